"""Reading the words around all of a study's hits, or around its own lines. Each is done once in a process."""

import functools
import hashlib
from dataclasses import dataclass, field

import numpy as np
from django.contrib.auth.models import User
from django.dispatch import receiver

from annotator.corpora import corpora, searching
from annotator.divisions import cues
from annotator.models.corpora import Corpus, Sample
from annotator.models.studies import SameLines, Study
from annotator.studies.features import OPEN_STUDIES
from wsd import language
from wsd.corpus import keywords
from wsd.corpus.hits import Hits
from wsd.corpus.index import Index
from wsd.messages import LimitError
from wsd.patterns import mining, surroundings
from wsd.patterns.mining import Pattern
from wsd.patterns.surroundings import Surroundings

MAX_HITS = 2_000_000
"""Their surroundings take about 150 bytes each."""
OPEN_WORDS = 8
"""For how many words a process keeps the surroundings of all hits."""


@dataclass(frozen=True)
class Part:
    """A study's hits in one corpus. Two are equal if they are the same hits of the same index."""

    index: Index
    digest: bytes
    hits: Hits = field(compare=False)
    corpus: Corpus = field(compare=False)


@dataclass(frozen=True)
class Reading:
    """All the hits of a study's query, one corpus after another; for an uploaded study, its lines. Each is a row."""

    study: Study
    parts: tuple[Part, ...]
    around: Surroundings
    patterns: list[Pattern]
    lines: np.ndarray
    """Each row's line in the study, or -1."""

    @property
    def firsts(self) -> list[int]:
        """The first row of each part."""
        return np.cumsum([0, *(len(part.hits) for part in self.parts)]).tolist()[:-1]

    def hits(self, rows: np.ndarray) -> list[tuple[Part, np.ndarray, Hits]]:
        """Some rows by corpus: its part, the rows that are in it, and their hits."""
        found = []
        for part, first in zip(self.parts, self.firsts, strict=True):
            own = rows[(rows >= first) & (rows < first + len(part.hits))]
            found.append((part, own, part.hits.take(own - first)))
        return found

    def by_row(self, values: np.ndarray) -> np.ndarray:
        """A value for each line, as one for each row; 0 for the rows outside the study."""
        lines = np.where(self.lines < len(values), self.lines, -1)
        return np.append(values, values.dtype.type(0))[lines]


def read(study: Study, user: User | None) -> Reading:
    samples = list(study.samples.filter(corpus__deleted_at=None).select_related("corpus").order_by("pk"))
    if not samples:
        return Reading(study, (), *_mined_lines(SameLines.of(study)), np.arange(study.line_count))
    found = [_part(study, sample, user) for sample in samples]
    parts = tuple(part for part, _ in found)
    count = sum(len(part.hits) for part in parts)
    if count > MAX_HITS:
        raise LimitError("Patterns are found in at most {limit} hits, not {count}.", limit=MAX_HITS, count=count)
    return Reading(study, parts, *_mined(parts, study.lemma), np.concatenate([lines for _, lines in found]))


def _part(study: Study, sample: Sample, user: User | None) -> tuple[Part, np.ndarray]:
    """The hits, and the line that each is, or -1."""
    index = corpora.index(sample.corpus)
    whole = searching.hits(sample.corpus, user, sample.query)
    hits = keywords.narrowed(index, whole, study.lemma)
    numbers, positions = sample.lines(study.line_count)
    # A stored line may be a whole hit, which starts before its keyword.
    is_hit = np.isin(positions, hits.starts) | np.isin(positions, whole.starts)
    lines = np.full(len(hits), -1)
    lines[hits.starts.searchsorted(positions[is_hit])] = numbers[is_hit]
    digest = hashlib.blake2b(hits.starts.tobytes() + hits.ends.tobytes()).digest()
    return Part(index, digest, hits, sample.corpus), lines


@functools.lru_cache(maxsize=OPEN_WORDS)
def _mined(parts: tuple[Part, ...], lemma: str) -> tuple[Surroundings, list[Pattern]]:
    around = surroundings.joined([surroundings.of_hits(part.index, part.hits, lemma) for part in parts])
    return around, mining.patterns(around, lemma)


@functools.lru_cache(maxsize=OPEN_WORDS)
def _mined_lines(lines: SameLines) -> tuple[Surroundings, list[Pattern]]:
    around = _around_lines(lines)
    return around, mining.patterns(around, lines.study.lemma)


@receiver(cues.reading)
def around_lines(study: Study, **signal: object) -> Surroundings:
    """A row for each of the study's lines, in order."""
    return _around_lines(SameLines.of(study))


@functools.lru_cache(maxsize=OPEN_STUDIES)
def _around_lines(lines: SameLines) -> Surroundings:
    """A line of a corpus is read there, so that it matches the patterns that its hit does."""
    study = lines.study
    contents = study.contents()
    parts = []
    order = []
    for sample in study.samples.select_related("corpus").order_by("pk"):
        numbers, positions = sample.lines(len(contents))
        lengths = [max(1, len(language.tokens(contents[number].kwic, study.language))) for number in numbers.tolist()]
        hits = Hits(positions, positions + np.array(lengths, np.int32))
        parts.append(surroundings.of_hits(corpora.index(sample.corpus), hits, study.lemma))
        order += numbers.tolist()
    others = sorted(set(range(len(contents))) - set(order))
    if others:
        parts.append(surroundings.of_lines([contents[number] for number in others], study.language, study.lemma))
    return surroundings.joined(parts).reordered(np.argsort(order + others))
