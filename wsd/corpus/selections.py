"""Sets of tokens: what stands between the square brackets of a query, bound to an index."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from wsd.corpus.arrays import ascending
from wsd.corpus.cql import escape
from wsd.corpus.index import Column, Index
from wsd.corpus.lexicon import Lexicon, match_each
from wsd.corpus.morphology import feature
from wsd.corpus.senses import DECIDED, PROPOSED, SenseTags
from wsd.corpus.syntax import And, Not, Numbered, Or, QueryError, Test, Value

_POSTING_COST = 4
"""Sorting one posting costs about as much as scanning this many tokens."""


class Selection:
    """Every token. Its subclasses select fewer."""

    def __init__(self, count: int) -> None:
        self.count = count
        """At least as many as there are."""

    def has(self, positions: np.ndarray) -> np.ndarray:
        return np.ones(len(positions), bool)

    def between(self, start: int, stop: int) -> np.ndarray:
        """The selected positions of a range, in order."""
        positions = np.arange(start, stop, dtype=np.int32)
        return positions if type(self) is Selection else positions[self.has(positions)]


class _Values(Selection):
    def __init__(self, column: Column, ids: np.ndarray) -> None:
        super().__init__(column.count(ids))
        self.column = column
        self.ids = ids

    @cached_property
    def table(self) -> np.ndarray:
        table = np.zeros(len(self.column.lexicon), bool)
        table[self.ids] = True
        return table

    @cached_property
    def positions(self) -> np.ndarray:
        return self.column.positions_of_any(self.ids)

    def has(self, positions: np.ndarray) -> np.ndarray:
        return self._among(self.column.ids.take(positions))

    def between(self, start: int, stop: int) -> np.ndarray:
        if len(self.ids) == 1 or self.count * _POSTING_COST < stop - start or self.count < 10_000:
            return _cut(self.positions, start, stop)
        steps = range(start, stop, 1 << 17)
        found = [np.flatnonzero(self._among(self.column.ids[at : min(at + steps.step, stop)])) + at for at in steps]
        return np.concatenate([np.zeros(0, np.int32), *found], dtype=np.int32)

    def _among(self, ids: np.ndarray) -> np.ndarray:
        if len(self.ids) and self.ids[-1] - self.ids[0] == len(self.ids) - 1:
            return (ids >= int(self.ids[0])) & (ids <= int(self.ids[-1]))
        return self.table.take(ids)


class _Positions(Selection):
    def __init__(self, positions: np.ndarray) -> None:
        super().__init__(len(positions))
        self.positions = positions

    def has(self, positions: np.ndarray) -> np.ndarray:
        return self.positions.searchsorted(positions) < self.positions.searchsorted(positions, "right")

    def between(self, start: int, stop: int) -> np.ndarray:
        return _cut(self.positions, start, stop)


class _Range(Selection):
    def __init__(self, start: int, stop: int) -> None:
        super().__init__(max(stop - start, 0))
        self.start = min(start, stop)
        self.stop = stop

    def has(self, positions: np.ndarray) -> np.ndarray:
        return (positions >= self.start) & (positions < self.stop)

    def between(self, start: int, stop: int) -> np.ndarray:
        return np.arange(max(start, self.start), min(stop, self.stop), dtype=np.int32)


class _Without(Selection):
    def __init__(self, part: Selection, size: int) -> None:
        super().__init__(size)
        self.part = part

    def has(self, positions: np.ndarray) -> np.ndarray:
        return ~self.part.has(positions)


class _Every(Selection):
    def __init__(self, parts: list[Selection]) -> None:
        self.parts = sorted(parts, key=lambda part: part.count)
        super().__init__(self.parts[0].count)

    def has(self, positions: np.ndarray) -> np.ndarray:
        return np.logical_and.reduce([part.has(positions) for part in self.parts])

    def between(self, start: int, stop: int) -> np.ndarray:
        positions = self.parts[0].between(start, stop)
        for part in self.parts[1:]:
            positions = positions.compress(part.has(positions))
        return positions


class _Either(Selection):
    def __init__(self, parts: list[Selection]) -> None:
        super().__init__(sum(part.count for part in parts))
        self.parts = parts

    def has(self, positions: np.ndarray) -> np.ndarray:
        return np.logical_or.reduce([part.has(positions) for part in self.parts])

    def between(self, start: int, stop: int) -> np.ndarray:
        positions = np.sort(np.concatenate([part.between(start, stop) for part in self.parts]))
        return positions[np.diff(positions, prepend=np.int32(-1)) > 0]


def select(test: Test, size: int, leaf: Callable[[Value], Selection]) -> Selection:
    """Bind a test. Parts that look at one column are joined in its lexicon, before any token is read."""
    if isinstance(test, Value):
        return leaf(test)
    if isinstance(test, Numbered):
        return _Range(test.first, min(test.last + 1, size))
    if isinstance(test, Not):
        part = select(test.test, size, leaf)
        return _Values(part.column, np.flatnonzero(~part.table)) if isinstance(part, _Values) else _Without(part, size)
    assert isinstance(test, And | Or)
    join = np.intersect1d if isinstance(test, And) else np.union1d
    parts: dict[object, Selection] = {}
    for part in (select(each, size, leaf) for each in test.tests):
        key = part.column if isinstance(part, _Values) else part
        earlier = parts.get(key)
        if isinstance(earlier, _Values) and isinstance(part, _Values):
            part = _Values(part.column, join(earlier.ids, part.ids))
        parts[key] = part
    if len(parts) < 2:
        return next(iter(parts.values()), Selection(size))
    return (_Every if isinstance(test, And) else _Either)(list(parts.values()))


def tokens_with(value: Value, index: Index, senses: Callable[[], SenseTags]) -> Selection:
    """The tokens whose attribute, grammatical feature or sense has the value."""
    name = value.attribute
    if asks_for_senses(name, index):
        tags = senses().of_kind(name)
        wanted = np.zeros(len(tags.names), bool)
        wanted[_any_name(value, tags.names)] = True
        return _Positions(ascending(tags.positions[wanted.take(tags.senses)]))
    if name in index.attributes:
        return entries_with(value, index.attributes)
    if name in ("lc", "lemma_lc"):
        column = index.words if name == "lc" else index.lemmas
        return _Values(column, value_ids(Value(name, value.operator, value.text, True), column.lexicon))
    found = feature(index, name)
    if isinstance(found, Column):
        return _Values(found, value_ids(value, found.lexicon))
    if found:
        return _Values(found.column, _any_name(value, found.values))
    raise unknown_attribute(name, value.column, index.attributes)


def asks_for_senses(attribute: str, index: Index) -> bool:
    """A corpus that came with a column `proposed` keeps that."""
    return attribute in (DECIDED, PROPOSED) and attribute not in index.attributes


def entries_with(value: Value, columns: Mapping[str, Column]) -> Selection:
    if value.attribute not in columns:
        raise unknown_attribute(value.attribute, value.column, columns)
    column = columns[value.attribute]
    return _Values(column, value_ids(value, column.lexicon))


def unknown_attribute(name: str, column: int, known: Mapping[str, Column]) -> QueryError:
    return QueryError(
        "Column {column}: there is no attribute “{name}” here. There are: {known}.",
        column=column,
        name=name,
        known=", ".join(known) or "–",
    )


def value_ids(value: Value, lexicon: Lexicon) -> np.ndarray:
    if value.operator == "=":
        return lexicon.matching(value.text, value.ignore_case)
    if value.operator == "==":
        if value.ignore_case:
            return lexicon.matching(escape(value.text), True)
        number = lexicon.find(value.text)
        return np.array([] if number is None else [number], np.int64)
    return _passing(value, lexicon.values)


def _any_name(value: Value, entries: list[list[str]] | list[tuple[str, ...]]) -> np.ndarray:
    """The entries of which some name has the value."""
    names = list({name for entry in entries for name in entry})
    passing = {names[number] for number in _passing(value, names)}
    return np.flatnonzero([not passing.isdisjoint(entry) for entry in entries])


def _passing(value: Value, texts: list[str]) -> np.ndarray:
    if value.operator == "=":
        return match_each(value.text, value.ignore_case, texts)
    if value.operator == "==":
        return match_each(escape(value.text), value.ignore_case, texts)
    bound = _natural(value.text)
    within = bound.__ge__ if value.operator == "<=" else bound.__le__
    return np.flatnonzero([bool(text) and within(_natural(text)) for text in texts])


def _natural(text: str) -> str:
    """Runs of digits compare as numbers."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), text)


def _cut(positions: np.ndarray, start: int, stop: int) -> np.ndarray:
    return positions[slice(*positions.searchsorted(np.array([start, stop], np.int32)))]
