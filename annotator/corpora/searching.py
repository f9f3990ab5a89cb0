"""Searching a corpus for someone, without keeping the server from those who judge."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.contrib.auth.models import User
from django.http import Http404

from annotator.core import access
from annotator.core.errors import Conflict
from annotator.corpora import corpora, ledgers, narrowing, senses
from annotator.models.corpora import Corpus
from annotator.models.divisions import Division
from wsd.corpus import concordance, context, engine, statistics
from wsd.corpus.arrays import ranges
from wsd.corpus.cql import parse
from wsd.corpus.engine import Hits
from wsd.corpus.index import Index
from wsd.corpus.selections import asks_for_senses
from wsd.corpus.senses import DECIDED, PROPOSED, SenseTags
from wsd.corpus.typed import as_cql
from wsd.lines import Line
from wsd.messages import InputError

_turns = threading.BoundedSemaphore(2)
KEPT_RESULTS = 8
KEPT_HITS = 16_000_000
"""In all those results together."""


class _Results:
    """The latest searches' hits, so that the next page of a slow query comes at once."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Hits] = {}
        self._lock = threading.Lock()

    def of(self, key: Hashable, search: Callable[[], Hits]) -> Hits:
        found = self._kept.get(key)
        found = search() if found is None else found
        if len(found) <= KEPT_HITS:
            with self._lock:
                self._kept.pop(key, None)
                self._kept[key] = found
                while len(self._kept) > KEPT_RESULTS or sum(map(len, self._kept.values())) > KEPT_HITS:
                    del self._kept[next(iter(self._kept))]
        return found

    def cache_clear(self) -> None:
        self._kept.clear()


_results = _Results()


@contextmanager
def turn() -> Iterator[None]:
    """Two searches run at a time, so that runaway ones cannot take all the server's threads."""
    if not _turns.acquire(timeout=2):
        raise Conflict("The server is busy with other long searches. Try again in a few seconds.")
    try:
        yield
    finally:
        _turns.release()


def hits(
    corpus: Corpus,
    user: User | None,
    query: str,
    division: Division | None = None,
    *,
    sample: int | None = None,
    seed: int = 1,
    sort: str = "",
) -> Hits:
    """The hits of CQL, perhaps sampled and sorted. `sense` finds what the user may see, or one division's tags."""
    return _hits(ledgers.Reader(corpus, user, division), query, sample, seed, sort)


def _hits(reader: ledgers.Reader, query: str, sample: int | None, seed: int, sort: str) -> Hits:
    index = corpora.index(reader.corpus)
    if DECIDED in query or PROPOSED in query:

        def tags() -> SenseTags:
            tree = parse(query)
            studies = None if reader.only else narrowing.studies_for(reader.corpus, tree)
            values = narrowing.sense_values(tree, index)
            with_proposals = any(value.attribute == PROPOSED for value in values)
            return reader.searchable(studies, with_proposals, values)

        return _arranged(index, engine.search(index, query, tags), sample, seed, sort)
    key = (index, query, sample, seed, sort)
    return _results.of(key, lambda: _arranged(index, engine.search(index, query), sample, seed, sort))


def _arranged(index: Index, found: Hits, sample: int | None, seed: int, sort: str) -> Hits:
    if sample:
        found = concordance.sample(found, sample, seed)
    return concordance.sort(index, found, sort) if sort else found


@dataclass(frozen=True)
class Row:
    start: int
    end: int
    line: Line
    sense: senses.TokenSense | None

    @property
    def decided(self) -> senses.TokenSense | None:
        return self.sense if self.sense and self.sense.confidence is None else None

    @property
    def proposed(self) -> senses.TokenSense | None:
        return None if self.decided else self.sense

    @property
    def length(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class Search:
    """A search as someone has asked for it, in a page or through the API."""

    corpus: Corpus
    user: User
    query: str
    division: Division | None
    sample: int | None
    seed: int
    sort: str

    @classmethod
    def of(cls, corpus: Corpus, user: User, given: Mapping[str, Any]) -> "Search":
        """`q` and `near` are CQL or plain words. A filter becomes part of the query."""
        query = as_cql(given["q"], corpus.language)
        if not query:
            raise InputError("Type a word, a phrase or a CQL query.")
        near = as_cql(given.get("near", ""))
        if near:
            for part in (query, near):
                parse(part)
            query = statistics.nearby(query, near, given["left"], given["right"], given["without"])
        division = access.division(user, given["division"]) if given.get("division") else None
        return cls(corpus, user, query, division, given.get("sample"), given["seed"], given.get("sort", ""))

    @property
    def query_of_hits(self) -> str:
        """CQL for just these hits, also if they are a sample."""
        return f"(sample ({self.query}) {self.sample} {self.seed})" if self.sample else self.query

    @cached_property
    def _reader(self) -> ledgers.Reader:
        return ledgers.Reader(self.corpus, self.user, self.division)

    def hits(self) -> Hits:
        return _hits(self._reader, self.query, self.sample, self.seed, self.sort)

    def rows(self, some: Hits) -> list[Row]:
        """Lines, each with the sense of its first token that has one."""
        ends = np.minimum(some.ends, some.starts + context.MAX_SIDE)
        tagged = senses.at(self.corpus, self.user, ranges(some.starts, ends), self.division)
        lines = context.lines(corpora.index(self.corpus), some.starts, some.ends)
        return [
            Row(start, end, line, _first_sense([tagged[at] for at in range(start, last) if at in tagged]))
            for start, end, last, line in zip(
                some.starts.tolist(), some.ends.tolist(), ends.tolist(), lines, strict=True
            )
        ]

    def frequencies(self, found: Hits, given: Mapping[str, Any]) -> tuple[list[statistics.Frequency], int]:
        index = corpora.index(self.corpus)
        query = self.query_of_hits
        by = given["by"]
        if asks_for_senses(by, index):
            studies = narrowing.studies_at(self.corpus, statistics.counted_tokens(index, found, given["position"]))
            tags = self._reader.searchable(studies, by == PROPOSED)
            return statistics.sense_frequencies(index, found, query, tags, given["limit"], given["position"], by)
        return statistics.frequencies(index, found, query, by, given["limit"], given["position"])

    def collocations(self, found: Hits, given: Mapping[str, Any]) -> list[statistics.Collocate]:
        index = corpora.index(self.corpus)
        by = given["by"] or ("lemma" if "lemma" in index.attributes else "word")
        return statistics.collocations(
            index, found, self.query_of_hits, by, given["left"], given["right"], given["limit"], given["least"]
        )


def _first_sense(found: list[senses.TokenSense]) -> senses.TokenSense | None:
    """A decided one goes before any proposal."""
    return min(found, key=lambda sense: sense.confidence is not None, default=None)


def token(corpus: Corpus, user: User, position: int) -> dict[str, Any]:
    index = corpora.index(corpus)
    if position >= len(index):
        raise Http404
    at = np.array([position], np.int32)
    row = Row(position, position + 1, context.lines(index, at, at + 1)[0], senses.at(corpus, user, at).get(position))
    attributes = {name: column.at(at)[0] for name, column in index.attributes.items()}
    return vars(row) | {"decided": row.decided, "proposed": row.proposed, "attributes": attributes}
