"""The text around hits, as it was written: with its own spaces, and its multiword tokens whole."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from wsd.corpus.arrays import ranges
from wsd.corpus.index import Index, Structure
from wsd.lines import Line, Spaces

MAX_SIDE = 60
"""The most tokens on one side of a line."""
MAX_KEYWORD = 200
"""A longer hit, such as a whole document, is shown by its first tokens."""
REACH_WITHOUT_SENTENCES = 20
"""The least tokens asked for on each side in a corpus that marks no sentences."""
MAX_METADATA = 200
"""The most characters of a document's attribute that a line carries."""
_BATCH = 5000
_OPENING = "([{„«¿¡"
_CLOSING = [*".,;:!?)]}%…»”", "...", "n't", "n’t", *(a + b for a in "'’" for b in ("s", "re", "ve", "ll", "d", "m"))]


def lines(index: Index, starts: np.ndarray, ends: np.ndarray, around: int = 12) -> list[Line]:
    """A line for each span. Its sides are whole sentences that reach `around` tokens away, inside the document."""
    starts = np.asarray(starts, np.int32)
    ends = np.asarray(ends, np.int32)
    batches = (slice(first, first + _BATCH) for first in range(0, len(starts), _BATCH))
    return [line for rows in batches for line in _lines(index, starts[rows], ends[rows], around)]


def _lines(index: Index, starts: np.ndarray, ends: np.ndarray, around: int) -> Iterator[Line]:
    firsts, lasts = _whole_words(index, starts, np.minimum(ends, starts + MAX_KEYWORD))
    lefts, rights = _whole_words(index, *bounds(index, firsts, lasts, around))
    sides = texts(index, lefts, firsts), texts(index, firsts, lasts), texts(index, lasts, rights)
    before = ~glued(index, np.maximum(firsts - 1, 0))
    after = ~glued(index, lasts - 1)
    spaces = map(Spaces.of, before.tolist(), after.tolist())
    rows = zip(*sides, starts.tolist(), metadata(index, starts), spaces, strict=True)
    for left, kwic, right, start, about, spacing in rows:
        yield Line(left, kwic, right, f"{about.get('id', '')}#{start}", about, spaces=spacing)


def _whole_words(index: Index, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Spans widened so that they cut no multiword token, unless its words spell it and so can be shown apart."""
    written = index.written
    if written is None:
        return starts, ends
    first = _contractions(index, written, starts)
    last = _contractions(index, written, ends - 1)
    return np.where(first < 0, starts, written.starts[first]), np.where(last < 0, ends, written.ends[last])


def _contractions(index: Index, written: Structure, positions: np.ndarray) -> np.ndarray:
    """For each position the multiword token around it that its words do not spell, such as “zum”; or -1."""
    numbers = written.containing(positions)
    distinct = np.unique(numbers[numbers >= 0])
    starts = written.starts[distinct]
    ends = written.ends[distinct]
    words = index.words.at(ranges(starts, ends))
    stops = (ends - starts).cumsum().tolist()
    spelt = ["".join(words[start:stop]) for start, stop in pairwise([0, *stops])]
    forms = written.attributes["form"].at(distinct)
    differs = np.array([form not in ("", "_", own) for form, own in zip(forms, spelt, strict=True)], bool)
    return np.where(np.isin(numbers, distinct[differs]), numbers, -1)


def bounds(
    index: Index, starts: np.ndarray, ends: np.ndarray, around: int, most: int = MAX_SIDE
) -> tuple[np.ndarray, np.ndarray]:
    """Where the context of each span begins and ends."""
    documents = index.documents
    sentences = index.sentences
    first = documents.containing(starts)
    last = documents.containing(ends - 1)
    floor = np.maximum(np.where(first < 0, 0, documents.starts[first]), starts - most)
    ceiling = np.minimum(np.where(last < 0, len(index), documents.ends[last]), ends + most)
    reach = around if sentences else max(around, REACH_WITHOUT_SENTENCES)
    lefts = np.maximum(starts - reach, floor)
    rights = np.minimum(ends + reach, ceiling)
    if sentences:
        first = sentences.containing(lefts)
        last = sentences.containing(rights - 1)
        lefts = np.where(first < 0, lefts, np.maximum(sentences.starts[first], floor))
        rights = np.where(last < 0, rights, np.minimum(sentences.ends[last], ceiling))
    return lefts, rights


def texts(index: Index, starts: np.ndarray, ends: np.ndarray) -> list[str]:
    """The text of each span. One that holds part of a contraction gets all of it."""
    starts, ends = np.where(ends > starts, _whole_words(index, starts, ends), (starts, ends))
    words = spaced_words(index, ranges(starts, ends))
    stops = (ends - starts).cumsum().tolist()
    return ["".join(words[start:stop]).strip() for start, stop in zip([0, *stops], stops, strict=False)]


def passage(index: Index, start: int, stop: int, cuts: set[int]) -> list[list[tuple[int, str]]]:
    """The paragraphs of a span. Each is cut into pieces at the given positions; a piece is its start and its text."""
    paragraphs = index.structures.get("p", index.documents).starts
    low, high = paragraphs.searchsorted(np.array([start, stop], np.int32))
    breaks = {start, *paragraphs[low:high].tolist()}
    inner_cuts = {at for at in cuts if start < at < stop}
    single_tokens = [at for at in cuts if at + 1 in cuts]
    words = spaced_words(index, np.arange(start, stop), single_tokens)
    found: list[list[tuple[int, str]]] = []
    for first, last in pairwise(sorted(inner_cuts | breaks | {stop})):
        if first in breaks:
            found.append([])
        found[-1].append((int(first), "".join(words[first - start : last - start])))
    return found


def spaced_words(index: Index, positions: np.ndarray, favoured: Sequence[int] = ()) -> list[str]:
    """Each word with the space that follows it. Of a contraction's words one has its form, and the others nothing.

    That is the first, unless one is `favoured`.
    """
    distinct, inverse = np.unique(index.words.ids[positions], return_inverse=True)
    words = index.words.lexicon.take(distinct)
    choices = np.array([f"{word} " for word in words] + words, object)
    spaced = choices[inverse + len(words) * glued(index, positions)]
    written = index.written
    if written is not None:
        numbers = _contractions(index, written, positions)
        rows = np.flatnonzero(numbers >= 0)
        numbers = numbers[rows]
        chosen = dict(zip(written.containing(np.array(favoured)).tolist(), favoured, strict=True))
        shown = [chosen.get(n, start) for n, start in zip(numbers.tolist(), written.starts[numbers], strict=True)]
        forms = np.array(written.attributes["form"].at(numbers), object)
        forms[~glued(index, written.ends[numbers] - 1)] += " "
        spaced[rows] = np.where(positions[rows] == shown, forms, "")
    return spaced.tolist()


def glued(index: Index, positions: np.ndarray) -> np.ndarray:
    """Whether the next token follows without a space. Where the files do not tell, punctuation decides."""
    if index.glue is not None:
        return index.glue[positions]
    (opening, closing) = _punctuation(index)
    ids = index.words.ids
    return opening[ids[positions]] | closing[ids.take(positions + 1, mode="clip")]


@lru_cache(maxsize=16)
def _punctuation(index: Index) -> np.ndarray:
    lexicon = index.words.lexicon
    tables = np.zeros((2, len(lexicon)), bool)
    low, high = (0 if number is None else index.words.counts[number] for number in map(lexicon.find, "„”"))
    # “ closes what „ opens, as in Czech, and otherwise opens.
    sides = (_OPENING, [*_CLOSING, "“"]) if low > high else (_OPENING + "“", _CLOSING)
    for table, signs in zip(tables, sides, strict=True):
        numbers = map(lexicon.find, signs)
        table[[number for number in numbers if number is not None]] = True
    return tables


def metadata(index: Index, positions: np.ndarray) -> list[dict[str, str]]:
    """The attributes of each position's document, leaving out long ones such as summaries."""
    numbers = index.documents.containing(positions)
    distinct = np.unique(numbers[numbers >= 0])
    about: dict[int, dict[str, str]] = {number: {} for number in [-1, *distinct.tolist()]}
    for name, column in index.documents.attributes.items():
        for number, value in zip(distinct.tolist(), column.at(distinct), strict=True):
            if 0 < len(value) <= MAX_METADATA:
                about[number][name] = value
    return [dict(about[number]) for number in numbers.tolist()]
