"""Ranges and sets of positions, as sorted arrays."""

import numpy as np


def ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """`range(start, end)` for each pair, one after another."""
    lengths = (ends - starts).astype(np.int64)
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())


def ascending(*numbers: np.ndarray) -> np.ndarray:
    """Their distinct values, none below 0. `np.unique` would hash them, which takes seconds for millions."""
    values = np.sort(np.concatenate(numbers))
    return values[np.diff(values, prepend=values.dtype.type(-1)) > 0]


def is_among(positions: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Unlike that of `np.isin`, its time does not follow the second array's length."""
    if not len(ordered):
        return np.zeros(len(positions), bool)
    return ordered.take(ordered.searchsorted(positions.astype(ordered.dtype)), mode="clip") == positions
