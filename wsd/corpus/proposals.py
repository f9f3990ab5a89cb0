"""The senses that words' models propose for a corpus's tokens: arrays in a folder beside the index.

A row is one hit of one word, and a word's rows lie together. A set of words is laid out once, in a numbered folder.
Only senses and confidences change after that, from 0 to their values, so work that is cut short shows what is left.
"""

import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from wsd import disk
from wsd.corpus.arrays import ranges
from wsd.corpus.hits import Hits
from wsd.messages import Progress, no_progress

FORMAT = 1
KEY = [("study", "<i8"), ("model", "<u8"), ("query", "<u8"), ("rank", "<i8")]
WORD = np.dtype([*KEY, ("rows", "<i8", 2), ("labels", "<i8", 2), ("patterns", "<u4")])
ARRAYS = {
    "starts": "<i4",
    "lengths": "<i2",
    "senses": "<i4",
    "confidences": "<f2",
    "labels": "<i4",
    "positions": "<i4",
    "rows": "<u4",
}
LONGEST = 200
"""A longer hit is kept by its first tokens."""
SORTED_TOKENS = 1 << 18
"""Rows are put in the corpus's order for so many tokens at a time, which bounds memory."""


@dataclass(frozen=True)
class Word:
    """What a word's proposals were made from."""

    study: int
    model: int
    query: int
    """Digests of its model and of how its hits are found. If both are as before, so are its rows."""
    rank: int
    """Of the words that have a hit at one token, that of the highest rank tags it."""
    labels: np.ndarray
    """The senses that its model was taught."""
    patterns: int = 0
    """A checksum of the patterns that were given to them."""

    @property
    def key(self) -> tuple[int, int, int, int]:
        return self.study, self.model, self.query, self.rank


class Proposals:
    def __init__(self, folder: Path, mode: str = "r") -> None:
        self.folder = folder
        self.words = np.load(folder / f"words-{FORMAT}.npy")
        """In the order of their studies."""
        self.starts = _mapped(folder, "starts")
        self.lengths = _mapped(folder, "lengths")
        """Negative where another word tags the token."""
        self.senses = _mapped(folder, "senses", mode)
        self.confidences = _mapped(folder, "confidences", mode)
        self._labels = _mapped(folder, "labels")
        self.positions = _mapped(folder, "positions")
        self.rows = _mapped(folder, "rows")
        """The tokens to be tagged in the corpus's order, and the row of each."""
        self._firsts = np.ascontiguousarray(self.words["rows"][:, 0])
        self._studies = np.ascontiguousarray(self.words["study"])
        size = self.words["rows"][:, 1].max(initial=0)
        sizes = {len(array) for array in (self.starts, self.lengths, self.senses, self.confidences)}
        if sizes != {size} or len(self.positions) != len(self.rows):
            raise ValueError("The arrays are of different lengths.")

    def word(self, study: int) -> np.void | None:
        place = self._studies.searchsorted(study)
        return self.words[place] if place < len(self.words) and self._studies[place] == study else None

    def places_of(self, studies: np.ndarray) -> np.ndarray:
        """That of each study in `words`, or -1."""
        places = self._studies.searchsorted(studies)
        return np.where(np.append(self._studies, -1)[places] == studies, places, -1)

    def labels(self, word: np.void) -> np.ndarray:
        return self._labels[slice(*word["labels"])]

    def rows_of(self, word: np.void) -> np.ndarray:
        """Those of the word's hits that are its to tag."""
        first, last = word["rows"]
        return first + np.flatnonzero(self.lengths[first:last] > 0)

    def words_of(self, rows: np.ndarray) -> np.ndarray:
        return self.words[self.word_places(rows)]

    def word_places(self, rows: np.ndarray) -> np.ndarray:
        return self._firsts.searchsorted(rows, "right") - 1

    def rows_in_blocks(self, places: np.ndarray, size: int) -> Iterator[np.ndarray]:
        """`rows_of` the words at some places, at most so many at a time."""
        firsts, lasts = self.words["rows"][places].T
        ends = (lasts - firsts).cumsum()
        for start in range(0, int(ends.max(initial=0)), size):
            rows = ranges((lasts - ends + start).clip(firsts, lasts), (lasts - ends + start + size).clip(firsts, lasts))
            yield rows[self.lengths[rows] > 0]

    @cached_property
    def hit_counts(self) -> np.ndarray:
        """The number of `rows_of` each word."""
        counts = np.diff(self.words["rows"])[:, 0]
        for start in range(0, len(self.lengths), SORTED_TOKENS):
            lost = start + np.flatnonzero(self.lengths[start : start + SORTED_TOKENS] < 0)
            counts -= np.bincount(self.word_places(lost), minlength=len(counts))
        return counts

    def rows_between(self, start: int, stop: int) -> np.ndarray:
        """Those of a stretch of tokens, in the corpus's order."""
        return self.rows[slice(*self.positions.searchsorted(np.array([start, stop], np.int32)))]

    def rounded_confidences(self, rows: np.ndarray) -> np.ndarray:
        """As they are shown, and compared with a threshold."""
        return self.confidences[rows].astype(float).round(3)

    def rows_at(self, positions: np.ndarray) -> np.ndarray:
        """The rows of those of some tokens that have one."""
        wanted = np.asarray(positions, np.int32)
        return self.rows[ranges(self.positions.searchsorted(wanted), self.positions.searchsorted(wanted, "right"))]

    def is_tagged(self, rows: np.ndarray | slice) -> np.ndarray:
        return (self.senses[rows] > 0) & (self.confidences[rows] > 0)

    def lacks_senses(self, study: int) -> bool:
        word = self.word(study)
        return word is not None and not self.is_tagged(self.rows_of(word)).all()

    def hits(self, rows: np.ndarray | slice) -> Hits:
        return Hits(self.starts[rows], self.starts[rows] + np.abs(self.lengths[rows]))


def _mapped(folder: Path, name: str, mode: str = "r") -> np.ndarray:
    path = folder / name
    if not path.stat().st_size:
        return np.zeros(0, ARRAYS[name])
    return np.asarray(np.memmap(path, ARRAYS[name], mode))  # type: ignore[call-overload]


def latest(root: Path) -> Proposals | None:
    """Those that were last laid out under a folder. Damaged ones count as none, and so are made again."""
    names = sorted(path.name for path in root.glob("[0-9]*"))
    try:
        return opened(root / names[-1]) if names else None
    except (OSError, ValueError, EOFError):
        return None


@lru_cache(maxsize=8)
def opened(folder: Path) -> Proposals:
    return Proposals(folder)


def lay_out(
    root: Path, size: int, words: Sequence[Word], find: Callable[[Word], Hits], progress: Progress = no_progress
) -> Proposals:
    """Rows for the hits of these words in a corpus of `size` tokens. What is known of unchanged words is kept.

    Only one process at a time may do this, or tag, under one `root`.
    """
    ordered = sorted(words, key=lambda word: word.study)
    before = latest(root)
    for left_over in [*root.glob(".draft-*"), *sorted(root.glob("[0-9]*"))[:-1]]:
        disk.remove(left_over)
    if before and [word.key for word in ordered] == before.words[[name for name, _ in KEY]].tolist():
        return before
    draft = root / f".draft-{uuid.uuid4().hex}"
    draft.mkdir(parents=True)
    table = _write_rows(draft, ordered, before, find, progress)
    _write_order(draft, table, size)
    np.save(draft / f"words-{FORMAT}.npy", table)
    earlier = list(root.glob("[0-9]*"))
    number = max((int(path.name.partition("-")[0]) for path in earlier), default=0) + 1
    folder = root / f"{number:08}-{uuid.uuid4().hex[:12]}"
    disk.replace(draft, folder)
    for path in earlier:
        disk.remove(path)
    return opened(folder)


def _write_rows(
    draft: Path, words: Sequence[Word], before: Proposals | None, find: Callable[[Word], Hits], progress: Progress
) -> np.ndarray:
    table = np.zeros(len(words), WORD)
    rows = 0
    labels = 0
    with ExitStack() as stack:
        files = {name: stack.enter_context((draft / name).open("wb")) for name in ARRAYS}
        for place, word in enumerate(words):
            progress(place / len(words))
            arrays = _rows_of(word, before, find) | {"labels": word.labels}
            for name, array in arrays.items():
                files[name].write(array.astype(ARRAYS[name]).tobytes())
            count = len(arrays["starts"])
            table[place] = (*word.key, (rows, rows + count), (labels, labels + len(word.labels)), word.patterns)
            rows += count
            labels += len(word.labels)
    return table


def _rows_of(word: Word, before: Proposals | None, find: Callable[[Word], Hits]) -> dict[str, np.ndarray]:
    known = before.word(word.study) if before else None
    if before and known is not None and int(known["query"]) == word.query:
        rows = slice(*known["rows"])
        hits = before.hits(rows)
        if int(known["model"]) == word.model:
            return _columns(hits, before.senses[rows], before.confidences[rows])
    else:
        hits = find(word)
    return _columns(hits, np.zeros(len(hits)), np.zeros(len(hits)))


def _columns(hits: Hits, senses: np.ndarray, confidences: np.ndarray) -> dict[str, np.ndarray]:
    lengths = (hits.ends - hits.starts).clip(1, LONGEST)
    return {"starts": hits.starts, "lengths": lengths, "senses": senses, "confidences": confidences}


def _write_order(draft: Path, table: np.ndarray, size: int) -> None:
    """Merge the words' rows, each in the corpus's order already, and give every token to one word."""
    starts = _mapped(draft, "starts")
    lengths = _mapped(draft, "lengths", "r+")
    firsts = table["rows"][:, 0].copy()
    with (draft / "positions").open("wb") as positions, (draft / "rows").open("wb") as order:
        for stop in range(SORTED_TOKENS, size + SORTED_TOKENS, SORTED_TOKENS):
            lasts = _first_from(starts, firsts, table["rows"][:, 1], stop)
            rows = ranges(firsts, lasts)
            rows = rows[np.lexsort((-rows, -table["rank"].repeat(lasts - firsts), starts[rows]))]
            is_first = np.diff(starts[rows], prepend=-1) > 0
            lengths[rows[~is_first]] *= -1
            positions.write(starts[rows[is_first]].tobytes())
            order.write(rows[is_first].astype(ARRAYS["rows"]).tobytes())
            firsts = lasts


def _first_from(starts: np.ndarray, lows: np.ndarray, highs: np.ndarray, position: int) -> np.ndarray:
    """In each range of rows, the first that starts at the position or later: a bisection of all ranges at once."""
    lows = lows.copy()
    highs = highs.copy()
    while (lows < highs).any():
        open_ones = np.flatnonzero(lows < highs)
        middles = (lows[open_ones] + highs[open_ones]) // 2
        is_before = starts[middles] < position
        lows[open_ones[is_before]] = middles[is_before] + 1
        highs[open_ones[~is_before]] = middles[~is_before]
    return lows
