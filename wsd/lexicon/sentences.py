"""A corpus's readable sentences, as vectors, and each word's best among them."""

import re
from dataclasses import dataclass

import numpy as np

from wsd.corpus.arrays import ranges
from wsd.corpus.context import texts
from wsd.corpus.index import Index
from wsd.formats.dictionary.entries import language_code
from wsd.lexicon.examples import ENDS, SYMBOL, readability
from wsd.lexicon.links import content_words, function_words
from wsd.lines import Line

READABLE = 0.3
"""Less readable sentences are never glosses."""
CONCORDANCE = 40
"""How many of a word's most readable sentences are compared."""
TRIED = 5000
"""How many of a word's occurrences are looked at."""
RARE_ONCE_IN = 200_000
"""A lemma is rare if it comes less than once in so many tokens, or only once in all."""
_BLOCK = 100_000
"""How many sentences are scored at a time."""

_TAGS = {
    "noun": r"NOUN|PROPN|N[NP].*|k1.*",
    "verb": r"VERB|AUX|V.*|k5.*",
    "adjective": r"ADJ|JJ.?|A[ACGMOU2].{13}|k2.*",
    "adverb": r"ADV|RB.?|D[bg].{13}|k6.*",
}
"""Universal, Penn, Prague and ajka tags."""


@dataclass(frozen=True, slots=True)
class Concordance:
    """Occurrences of a word, the most readable first, one to a sentence."""

    positions: np.ndarray
    length: int
    sentences: np.ndarray
    lemmas: list[int]

    def __len__(self) -> int:
        return len(self.positions)

    def where(self, kept: np.ndarray | slice) -> "Concordance":
        return Concordance(self.positions[kept], self.length, self.sentences[kept], self.lemmas)


@dataclass(frozen=True, slots=True)
class Bags:
    """A few sparse unit vectors, as (row, lemma, value). At this size scipy's matrices cost more than the sums."""

    count: int
    rows: np.ndarray
    ids: np.ndarray
    values: np.ndarray

    def cosines(self, other: "Bags") -> np.ndarray:
        order = other.ids.argsort()
        first, last = (other.ids[order].searchsorted(self.ids, side) for side in ("left", "right"))
        mine = np.arange(len(self.ids)).repeat(last - first)
        theirs = order[ranges(first, last)]
        cells = self.rows[mine] * other.count + other.rows[theirs]
        products = self.values[mine] * other.values[theirs]
        return np.bincount(cells, products, self.count * other.count).reshape(self.count, other.count)


class Sentences:
    def __init__(self, index: Index, least: float = READABLE) -> None:
        self.index = index
        self.language = language_code(index.language)
        starts, ends = self._spans()
        tests = (str.isalpha, str.istitle, SYMBOL.search, ENDS.search)
        self._flags = np.array([[bool(test(word)) for word in index.words.lexicon.values] for test in tests])
        scores = np.concatenate([self._readability(starts[rows], ends[rows]) for rows in _blocks(len(starts))])
        kept = scores >= least
        self.starts = starts[kept]
        self.ends = ends[kept]
        self.readability = scores[kept]
        self._lemma_ids = {lemma: number for number, lemma in enumerate(index.lemmas.lexicon.values)}
        stopped = function_words(self.language)
        content = np.array([lemma[:1].isalpha() and lemma.lower() not in stopped for lemma in self._lemma_ids], bool)
        rarity = np.log1p(len(starts) / np.maximum(index.lemmas.counts, 1))
        self.weights = (content * rarity).astype(np.float32)
        """The inverse frequency of each lemma; 0 for function words."""
        self._tags = index.attributes.get("upos", index.attributes.get("tag"))
        self._parts = self._parts_of_speech()

    def tells(self, pos: str) -> bool:
        """Whether the corpus's tags show this part of speech."""
        return pos in self._parts

    def concordance(self, lemma: str, pos: str = "") -> Concordance:
        """A word of several tokens matches where the tokens have its parts' lemmas."""
        lemmas = self.index.lemmas
        parts = [self._lemma_of(part, alone=" " not in lemma) for part in lemma.split()]
        if not parts or None in parts or not len(self.starts):
            return Concordance(np.zeros(0, np.int32), 1, np.zeros(0, np.intp), [])
        ids = [part for part in parts if part is not None]
        rarest = int(np.argmin(lemmas.counts[ids]))
        positions = lemmas.positions(ids[rarest])
        positions = positions[:: len(positions) // TRIED + 1] - rarest
        rows = self.starts.searchsorted(positions, "right") - 1
        fits = (rows >= 0) & (positions + len(ids) <= self.ends[rows])
        for offset, number in enumerate(ids):
            fits &= lemmas.ids.take(positions + offset, mode="clip") == number
        if len(ids) == 1 and self._tags and pos in self._parts:
            fits &= self._parts[pos][self._tags.ids[positions]]
        rows, first = np.unique(rows[fits], return_index=True)
        best = np.argsort(-self.readability[rows], kind="stable")[:CONCORDANCE]
        return Concordance(positions[fits][first[best]], len(ids), rows[best], ids)

    def vectors(self, concordance: Concordance) -> Bags:
        """Unit TF-IDF vectors of the sentences' lemmas, less the keyword's."""
        starts = self.starts[concordance.sentences]
        ends = self.ends[concordance.sentences]
        ids = self.index.lemmas.ids[ranges(starts, ends)].astype(np.int64)
        rows = np.arange(len(concordance)).repeat(ends - starts)
        return self._unit_rows(rows, ids, len(concordance), concordance.lemmas)

    def text_vectors(self, descriptions: list[str], without: list[int]) -> Bags:
        """The same for other texts, such as definitions."""
        found = [
            (row, self._lemma_ids[lemma])
            for row, text in enumerate(descriptions)
            for lemma in content_words(text, self.language)
            if lemma in self._lemma_ids
        ]
        rows, ids = np.array(found, np.int64).reshape(-1, 2).T
        return self._unit_rows(rows, ids, len(descriptions), without)

    def lines(self, concordance: Concordance) -> list[Line]:
        """Each occurrence with its own sentence around it."""
        start = concordance.positions
        end = concordance.positions + concordance.length
        spans = (self.starts[concordance.sentences], start), (start, end), (end, self.ends[concordance.sentences])
        return [Line(*parts) for parts in zip(*(texts(self.index, *span) for span in spans), strict=True)]

    def _unit_rows(self, rows: np.ndarray, ids: np.ndarray, count: int, without: list[int]) -> Bags:
        width = len(self.weights)
        rows, ids = np.divmod(np.unique(rows * width + ids), width)
        values = self.weights[ids] * (ids[:, None] != without).all(axis=1)
        lengths = np.sqrt(np.bincount(rows, values**2, count))
        values /= lengths[rows] + 1e-9  # A row may have no weight at all.
        kept = values > 0
        return Bags(count, rows[kept].astype(np.int32), ids[kept].astype(np.int32), values[kept])

    def _lemma_of(self, word: str, alone: bool) -> int | None:
        """Inside a phrase a word may be inflected, as in *zpětná vazba*: it takes the lemma of its first occurrence."""
        form = None if alone else self.index.words.lexicon.find(word)
        if form is None:
            return self._lemma_ids.get(word)
        return int(self.index.lemmas.ids[self.index.words.positions(form)[0]])

    def _spans(self) -> tuple[np.ndarray, np.ndarray]:
        """The corpus's sentences; where it marks none, the stretches between full stops."""
        if self.index.sentences:
            return self.index.sentences.starts, self.index.sentences.ends
        stops = self.index.words.positions_of_any(self.index.words.lexicon.matching(r"[.!?]+")) + 1
        edges = np.unique(np.concatenate([[0, len(self.index)], stops, self.index.documents.starts])).astype(np.int32)
        return edges[:-1], edges[1:]

    def _readability(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        positions = ranges(starts, ends)
        lengths = ends - starts
        offsets = lengths.cumsum() - lengths
        is_word, capital, symbol, ending = self._flags[:, self.index.words.ids[positions]]
        frequencies = self.index.lemmas.counts[self.index.lemmas.ids[positions]]
        rare = is_word & (frequencies < max(2, len(self.index) / RARE_ONCE_IN))
        words, rares, capitals, symbols = (
            np.add.reduceat(it, offsets, dtype=np.int32) for it in (is_word, rare, capital, symbol)
        )
        whole = capital[offsets] & ending[offsets + lengths - 1]
        return readability(words, whole, rares, capitals - capital[offsets], symbols)

    def _parts_of_speech(self) -> dict[str, np.ndarray]:
        """For each part of speech that the tagset shows, which tags have it."""
        tags = self._tags.lexicon.values if self._tags else []
        found = {pos: np.array([bool(re.fullmatch(shape, tag)) for tag in tags], bool) for pos, shape in _TAGS.items()}
        return {pos: fits for pos, fits in found.items() if fits.any()}


def _blocks(count: int) -> list[slice]:
    return [slice(first, first + _BLOCK) for first in range(0, count, _BLOCK)]
