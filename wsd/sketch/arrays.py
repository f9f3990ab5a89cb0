"""Joins on sorted arrays."""

import numpy as np

from wsd.corpus.arrays import ranges


def spread(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every number in each range, and beside it the number of its range.

    >>> [part.tolist() for part in spread(np.array([3, 7]), np.array([5, 8]))]
    [[0, 0, 1], [3, 4, 7]]
    """
    return np.repeat(np.arange(len(starts)), stops - starts), ranges(starts, stops)


def join(keys: np.ndarray, ordered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of indexes (i, j) with keys[i] == ordered[j]."""
    return spread(np.searchsorted(ordered, keys), np.searchsorted(ordered, keys, "right"))


def pack(high: np.ndarray, low: np.ndarray | int) -> np.ndarray:
    """Two 32-bit numbers as one key, which sorts by the first and then by the second."""
    return high.astype(np.int64) << 32 | low


def unpack(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return (keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32)


def sorted_with_order(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """32-bit numbers sorted, and where each was. Equal ones keep their order. Several times faster than `argsort`.

    >>> [part.tolist() for part in sorted_with_order(np.array([7, 3, 7]))]
    [[3, 7, 7], [1, 0, 2]]
    """
    keys = pack(numbers, np.arange(len(numbers)))
    keys.sort()
    return unpack(keys)


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1]][: len(ordered)])
