"""A query bound to an index: patterns that find their matches and extend those of their neighbours.

Matches are the columns of an int32 matrix whose rows are the start, the end, and the position of each label (-1
while unbound). A sequence finds its rarest part, and grows those matches to the right and to the left.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import inf
from time import monotonic

import numpy as np

from wsd.corpus.arrays import ranges
from wsd.corpus.selections import Selection
from wsd.messages import LimitError

START = 0
END = 1
MAX_CELLS = 24_000_000
"""The size of the largest matrix of partial matches."""
MAX_KEPT_CELLS = 200_000_000
"""The size of the largest matrix of whole matches."""
_WINDOW_MATCHES = 1 << 17

Filter = Callable[[np.ndarray], np.ndarray]
"""Says which of some matches to keep."""


class _CrowdedError(Exception):
    """Too many partial matches at once: try a narrower window."""


class Run:
    """What the patterns of one search share: the corpus's size, the height of the matrix, and the clock."""

    def __init__(self, size: int, labels: int, seconds: float | None) -> None:
        self.size = size
        self.height = 2 + labels
        self.seconds = seconds
        self.deadline = inf if seconds is None else monotonic() + seconds

    def spans(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        found = np.empty((self.height, len(starts)), np.int32)
        found[START] = starts
        found[END] = ends
        found[2:] = -1
        return found

    def nothing(self) -> np.ndarray:
        return np.empty((self.height, 0), np.int32)

    def check(self, count: int = 0) -> None:
        if monotonic() > self.deadline:
            raise LimitError(
                "The query was stopped after {seconds} seconds. "
                "Add a rarer word, shorten a repetition, or keep it within a sentence.",
                seconds=round(self.seconds or 0),
            )
        if count * self.height > MAX_CELLS:
            raise _CrowdedError

    def join(self, parts: list[np.ndarray]) -> np.ndarray:
        if sum(part.size for part in parts) > MAX_KEPT_CELLS:
            raise _too_many()
        return parts[0] if len(parts) == 1 else np.concatenate([self.nothing(), *parts], axis=1)


class Pattern:
    """`cost` estimates the matches that `find` starts from, and `longest` bounds a match's length."""

    def __init__(self, run: Run, cost: float, longest: int, shortest: int) -> None:
        self.run = run
        self.cost = cost
        self.longest = min(longest, run.size)
        self.shortest = shortest

    def find(self, start: int, stop: int) -> np.ndarray:
        """At least the matches that begin in a range, possibly repeated."""
        positions = np.arange(start, min(stop, self.run.size + 1), dtype=np.int32)
        return self.extend(self.run.spans(positions, positions), END)

    def extend(self, found: np.ndarray, side: int) -> np.ndarray:
        """Every way to add a match of this pattern at the START or the END of the given ones."""
        table, keys = self._by_start if side == END else self._by_end
        firsts = keys.searchsorted(found[side])
        lasts = keys.searchsorted(found[side], "right")
        self.run.check(int((lasts - firsts).sum()))
        found = found.repeat(lasts - firsts, axis=1)
        added = table.take(ranges(firsts, lasts), axis=1)
        found[side] = added[side]
        np.maximum(found[2:], added[2:], out=found[2:])
        return found

    def windows(self, start: int, stop: int) -> Iterator[np.ndarray]:
        """The matches that begin in a range, a window of starts at a time, so that memory stays bounded."""
        width = max(int(self.run.size * _WINDOW_MATCHES / max(self.cost, 1)), 1)
        while start < stop:
            end = min(start + width, stop)
            try:
                self.run.check()
                found = self.find(start, end)
            except _CrowdedError:
                if end - start == 1:
                    raise _too_many() from None
                width = max((end - start) // 8, 1)
                continue
            yield keep(found, (found[START] >= start) & (found[START] < end))
            start = end

    @cached_property
    def everywhere(self) -> np.ndarray:
        """All distinct matches, in the order of their starts."""
        parts: list[np.ndarray] = []
        cells = 0
        for found in self.windows(0, self.run.size + 1):
            parts.append(distinct(found))
            cells = cells + parts[-1].size
            if cells > MAX_KEPT_CELLS:
                raise _too_many()
        return self.run.join(parts)

    @property
    def _by_start(self) -> tuple[np.ndarray, np.ndarray]:
        return self.everywhere, self.everywhere[START]

    @cached_property
    def _by_end(self) -> tuple[np.ndarray, np.ndarray]:
        table = self.everywhere.take(self.everywhere[END].argsort(), axis=1)
        return table, table[END]


class One(Pattern):
    def __init__(self, run: Run, tokens: Selection) -> None:
        super().__init__(run, tokens.count, 1, 1)
        self.tokens = tokens

    def find(self, start: int, stop: int) -> np.ndarray:
        positions = self.tokens.between(start, min(stop, self.run.size))
        self.run.check(len(positions))
        return self.run.spans(positions, positions + 1)

    def extend(self, found: np.ndarray, side: int) -> np.ndarray:
        self.run.check()
        if not found.size or not self.tokens.count:
            return self.run.nothing()
        positions = found[END] if side == END else found[START] - 1
        inside = positions.clip(0, self.run.size - 1)
        found = found.compress(self.tokens.has(inside) & (inside == positions), axis=1)
        found[side] += 1 if side == END else -1
        return found


class Chain(Pattern):
    def __init__(self, run: Run, parts: list[Pattern]) -> None:
        self.parts = parts
        self.anchor = min(range(len(parts)), key=lambda number: parts[number].cost)
        longest = sum(part.longest for part in parts)
        shortest = sum(part.shortest for part in parts)
        super().__init__(run, parts[self.anchor].cost, longest, shortest)

    def find(self, start: int, stop: int) -> np.ndarray:
        before = self.parts[: self.anchor]
        after = self.parts[self.anchor + 1 :]
        reach = min(stop + sum(part.longest for part in before), self.run.size + 1)
        found = self.parts[self.anchor].find(start, reach)
        while before or after:
            leftward = not after or (before and _rarest(before) < _rarest(after))
            found = before.pop().extend(found, START) if leftward else after.pop(0).extend(found, END)
        return found

    def extend(self, found: np.ndarray, side: int) -> np.ndarray:
        for part in self.parts if side == END else reversed(self.parts):
            found = part.extend(found, side)
        return found


class AnyOf(Pattern):
    def __init__(self, run: Run, parts: list[Pattern]) -> None:
        longest = max(part.longest for part in parts)
        shortest = min(part.shortest for part in parts)
        super().__init__(run, sum(part.cost for part in parts), longest, shortest)
        self.parts = parts

    def find(self, start: int, stop: int) -> np.ndarray:
        return _collect(self.run, (part.find(start, stop) for part in self.parts))

    def extend(self, found: np.ndarray, side: int) -> np.ndarray:
        return _thin(_collect(self.run, (part.extend(found, side) for part in self.parts)), found)


class Repeated(Pattern):
    """`fits` drops partial matches that have already left the structure which the query must stay within."""

    def __init__(self, run: Run, part: Pattern, least: int, most: int, fits: Filter | None) -> None:
        super().__init__(run, part.cost if least else 2 * run.size, part.longest * most, part.shortest * least)
        self.part = part
        self.least = least
        self.most = most
        self.fits = fits

    def find(self, start: int, stop: int) -> np.ndarray:
        if not self.least:
            return super().find(start, stop)
        return _collect(self.run, self._rounds(self.part.find(start, stop), END, 1))

    def extend(self, found: np.ndarray, side: int) -> np.ndarray:
        return _thin(_collect(self.run, self._rounds(found, side, 0)), found)

    def _rounds(self, found: np.ndarray, side: int, done: int) -> Iterator[np.ndarray]:
        for count in range(done, self.most + 1):
            if count >= self.least:
                yield found
            if count == self.most or not found.size:
                return
            found = self.part.extend(found, side)
            if self.part.shortest != self.part.longest:
                found = distinct(found)
            if self.fits and count % 4 == 3:
                found = keep(found, self.fits(found))


class Named(Pattern):
    """Binds a label to the last token of its part; in a repetition, of its last round."""

    def __init__(self, run: Run, part: Pattern, row: int) -> None:
        super().__init__(run, part.cost, part.longest, part.shortest)
        self.part = part
        self.row = row

    def find(self, start: int, stop: int) -> np.ndarray:
        found = self.part.find(start, stop)
        return self._bind(found, found[END] - 1)

    def extend(self, found: np.ndarray, side: int) -> np.ndarray:
        if side == START:
            return self.part.extend(self._bind(found.copy(), found[START] - 1), START)
        found = self.part.extend(found, END)
        return self._bind(found, found[END] - 1)

    def _bind(self, found: np.ndarray, positions: np.ndarray) -> np.ndarray:
        np.maximum(found[self.row], positions, out=found[self.row])
        return found


class Spans(Pattern):
    """Matches that are known beforehand, in order: structures, or their edges."""

    def __init__(self, run: Run, starts: np.ndarray, ends: np.ndarray, longest: int) -> None:
        super().__init__(run, len(starts), longest, min(longest, 1))
        self.starts = starts
        self.ends = ends

    def find(self, start: int, stop: int) -> np.ndarray:
        rows = slice(*self.starts.searchsorted(np.array([start, stop], np.int32)))
        return self.run.spans(self.starts[rows], self.ends[rows])


class Filtered(Pattern):
    def __init__(self, run: Run, part: Pattern, passes: Filter) -> None:
        super().__init__(run, part.cost, part.longest, part.shortest)
        self.part = part
        self.passes = passes

    def find(self, start: int, stop: int) -> np.ndarray:
        found = self.part.find(start, stop)
        return keep(found, self.passes(found))


def keep(found: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return found if wanted.all() else found.compress(wanted, axis=1)


def distinct(found: np.ndarray) -> np.ndarray:
    """Each match once, in the order of start, end and labels."""
    if (found[START, 1:] > found[START, :-1]).all():
        return found
    keys = found[START].astype(np.int64) << 32 | found[END]
    if len(found) == 2:
        keys.sort()
        keys = keys[np.r_[True, keys[1:] != keys[:-1]]]
        return np.array([keys >> 32, keys], np.int32)
    order = keys.argsort(kind="stable")
    if not np.diff(keys[order]).all():
        order = order[np.lexsort((*found[:1:-1].take(order, axis=1), keys[order]))]
    found = found.take(order, axis=1)
    return keep(found, np.r_[True, (found[:, 1:] != found[:, :-1]).any(axis=0)])


def _collect(run: Run, parts: Iterator[np.ndarray]) -> np.ndarray:
    collected = []
    count = 0
    for part in parts:
        collected.append(part)
        count = count + part.shape[1]
        run.check(count)
    return run.join(collected)


def _thin(found: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Ambiguous queries reach one match in many ways. Repeats are dropped where they could multiply."""
    return distinct(found) if 2 * found.size > 3 * before.size else found


def _rarest(parts: list[Pattern]) -> float:
    return min(part.cost for part in parts)


def _too_many() -> LimitError:
    return LimitError("The query matches in too many ways. Add a rarer word, or shorten a repetition.")
