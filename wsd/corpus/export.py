"""A whole corpus with its senses, a block at a time.

A corpus that came as CoNLL-U or as a vertical goes out in that format from its stored source, so that only the senses
differ. Any other export is written from the index.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from math import isnan

import numpy as np
import polars as pl

from wsd.corpus import source
from wsd.corpus.arrays import ascending
from wsd.corpus.context import glued, spaced_words
from wsd.corpus.index import Column, Index, Structure
from wsd.corpus.senses import SenseTags
from wsd.formats import xml
from wsd.formats.corpus import WRITTEN, conllu, vertical, wsd_framework
from wsd.formats.corpus.blocks import Block, start_tag
from wsd.formats.corpus.vertical_columns import SENSE_COLUMNS
from wsd.messages import Progress, no_progress

BLOCK_TOKENS = 100_000
LONGEST_SENTENCE = 1000
"""Text outside any sentence or paragraph is cut into pieces of this length."""
_SPACED = pl.when("glued").then("word").otherwise(pl.col("word") + " ")
Stretches = Callable[[int, int], SenseTags]
"""Gives the proposals for the tokens from one position to another. It has at least one, and none for a tagged token."""


class _Tags:
    """Those in memory, and proposals that are too many for that."""

    def __init__(self, held: SenseTags, more: Stretches | None) -> None:
        self.held = held
        self.more = more
        self.proposes = more is not None or not np.isnan(held.confidences).all()

    def between(self, start: int, stop: int) -> SenseTags:
        held = self.held.take(slice(*self.held.positions.searchsorted(np.array([start, stop], np.int32))))
        if not self.more:
            return held
        found = self.more(start, stop).over(held)
        return found.take(found.positions.argsort())


def as_conllu(
    index: Index, tags: SenseTags, progress: Progress = no_progress, more: Stretches | None = None
) -> Iterator[bytes]:
    """`tags`, here and below, are in the corpus's order, and one a token. They go over those of the files,
    and one with an empty key takes the file's away.
    """
    if index.source_format != "conllu":
        return _Writer(index, tags, progress, more).conllu()
    return (
        (conllu.with_senses(text, part.positions - start, _marks(part)) if len(part) else text).encode()
        for text, start, part in _source(index, _Tags(tags, more), "\n\n", progress)
    )


def as_vertical(
    index: Index, tags: SenseTags, progress: Progress = no_progress, more: Stretches | None = None
) -> Iterator[bytes]:
    """Senses take a further column, or the source's own for them; proposals take two more, with their confidence."""
    if index.source_format != "vertical":
        yield from _Writer(index, tags, progress, more).vertical()
        return
    merged = _Tags(_with_those_of_files(index, tags), more)
    had_proposals = set(SENSE_COLUMNS) <= set(index.columns)
    names = [name if had_proposals or name == "sense" else "-" for name in index.columns]
    width = 0
    for text, start, part in _source(index, merged, "\n", progress):
        if len(tags) or more:
            width = width or vertical.width_of(text, len(names))
            cells = _cells(part, had_proposals or merged.proposes)
            text = vertical.with_columns(text, part.positions - start, cells, names, width)
        yield text.encode()


def as_framework(
    index: Index, tags: SenseTags, progress: Progress = no_progress, more: Stretches | None = None
) -> Iterator[bytes]:
    return _Writer(index, tags, progress, more).framework()


def framework_keys(index: Index, tags: SenseTags, proposed: bool, more: Stretches | None = None) -> Iterator[bytes]:
    """The key file of `as_framework` for the decided tags, or for the proposals."""
    writer = _Writer(index, tags, no_progress, more if proposed else None)
    for *_, found in writer.blocks():
        part = found.take(np.isnan(found.confidences) != proposed)
        pairs = zip(writer.instance_ids(part.positions), part.keys(), strict=True)
        yield "".join(f"{name} {key}\n" for name, key in pairs).encode()


def _source(index: Index, tags: _Tags, gap: str, progress: Progress) -> Iterator[tuple[str, int, SenseTags]]:
    """Each block's text, first position and tags. A file that another follows is made to end in `gap`."""
    start = 0
    last_file = 1
    ending = gap
    for text, size, file in source.read(index.folder):
        if file != last_file:
            text = text.removeprefix("\ufeff") if start else text
            missing = len(gap) - (len(ending) - len(ending.rstrip("\n")))
            yield "\n" * missing, start, tags.between(start, start)
        progress(start / max(len(index), 1))
        yield text, start, tags.between(start, start + size)
        start = start + size
        last_file = file
        ending = (ending + text[-4:].replace("\r", ""))[-2:]


def _with_those_of_files(index: Index, tags: SenseTags) -> SenseTags:
    merged = tags.over(SenseTags.of_files(index)).settled()[0] if index.senses else tags
    return merged.without_blanks()


def _marks(tags: SenseTags) -> list[str]:
    pairs = zip(tags.keys(), tags.confidences.tolist(), strict=True)
    return [conllu.sense_mark(key, None if isnan(confidence) else confidence) for key, confidence in pairs]


def _cells(tags: SenseTags, with_proposals: bool) -> dict[str, list[str]]:
    pairs = list(zip(tags.keys(), tags.confidences.tolist(), strict=True))
    cells = {"sense": [key if isnan(confidence) else "" for key, confidence in pairs]}
    if with_proposals:
        cells["proposed"] = ["" if isnan(confidence) else key for key, confidence in pairs]
        cells["confidence"] = ["" if isnan(confidence) else f"{confidence:.3f}" for _, confidence in pairs]
    return cells


def _spread(size: int, rows: np.ndarray, values: list[str] | pl.Series) -> pl.Series:
    return pl.repeat("", size, eager=True).scatter(rows, pl.Series(values, dtype=pl.String))


class _Writer:
    """Writes from the index, in blocks of whole sentences."""

    def __init__(self, index: Index, tags: SenseTags, progress: Progress, more: Stretches | None) -> None:
        self.index = index
        self.tags = _Tags(_with_those_of_files(index, tags), more)
        self.progress = progress
        documents = index.documents
        self.texts = np.unique(np.r_[np.int32(0), documents.starts, documents.ends, np.int32(len(index))])
        """Where each document, or stretch between two, begins; and the end of the corpus."""
        units = index.sentences or index.structures.get("l") or index.structures.get("p") or documents
        cuts = ascending(self.texts, units.starts, units.ends)
        long = np.flatnonzero(np.diff(cuts) > LONGEST_SENTENCE)
        long = long[index.sentences.containing(cuts[long]) < 0] if index.sentences else long
        pieces = [np.arange(cuts[n], cuts[n + 1], LONGEST_SENTENCE, dtype=np.int32) for n in long]
        self.cuts = ascending(cuts, *pieces)
        """The same for sentences."""

    def blocks(self) -> Iterator[tuple[int, int, np.ndarray, SenseTags]]:
        """The start and end of each block, the starts of its sentences, and its tags."""
        marks = np.arange(0, len(self.index), BLOCK_TOKENS, dtype=np.int32)
        numbers = np.unique(np.r_[self.cuts.searchsorted(marks), len(self.cuts) - 1]).tolist()
        for first, last in pairwise(numbers):
            start = int(self.cuts[first])
            stop = int(self.cuts[last])
            self.progress(start / len(self.index))
            yield start, stop, self.cuts[first:last], self.tags.between(start, stop)

    def values(self, column: Column, start: int, stop: int) -> pl.Series:
        return column.lexicon.series.gather(column.ids[start:stop])

    def conllu(self) -> Iterator[bytes]:
        index = self.index
        names = {name: name for name in conllu.ATTRIBUTES if name in index.attributes}
        if "upos" not in names and "tag" in names and set(index.attributes["tag"].lexicon.values) <= conllu.UPOS:
            names["upos"] = names.pop("tag")
        for start, stop, sentences, tags in self.blocks():
            table = pl.DataFrame({name: self.values(index.attributes[own], start, stop) for name, own in names.items()})
            positions = np.arange(start, stop)
            numbers = positions - sentences.repeat(np.diff(sentences, append=stop)) + 1
            if index.heads is not None:
                table = table.with_columns(head=np.where(index.heads[start:stop], numbers + index.heads[start:stop], 0))
            table = table.with_columns(id=numbers, glued=glued(index, positions))
            table = table.with_columns(
                spaced=pl.Series(spaced_words(index, positions)) if index.written else _SPACED,
                range_row=self._range_rows(start, stop, numbers),
                mark=_spread(stop - start, tags.positions - start, _marks(tags)),
            )
            if index.written:
                table = table.with_columns(glued=pl.col("glued") & pl.Series(index.written.containing(positions) < 0))
            documents = self._starting(index.documents, start, stop)
            about = dict(
                zip(
                    (index.documents.starts[documents] - start).tolist(),
                    _about(index.documents, documents),
                    strict=True,
                )
            )
            yield conllu.write(table, self.sentence_ids(sentences), about).encode()

    def _range_rows(self, start: int, stop: int, numbers: np.ndarray) -> pl.Series:
        written = self.index.written
        if written is None:
            return pl.repeat("", stop - start, eager=True)
        spans = self._starting(written, start, stop)
        rows = written.starts[spans] - start
        firsts = numbers[rows]
        lasts = firsts + written.ends[spans] - written.starts[spans] - 1
        forms = written.attributes["form"].at(spans)
        is_glued = glued(self.index, written.ends[spans] - 1)
        return _spread(stop - start, rows, list(map(conllu.range_row, firsts, lasts, forms, is_glued)))

    def vertical(self) -> Iterator[bytes]:
        index = self.index
        outermost = sorted(
            index.structures.items(),
            key=lambda item: (
                item[0] == WRITTEN,
                len(item[1]),
                -item[1].longest,
                item[1] is not index.documents,
                item[0],
            ),
        )
        for start, stop, _, tags in self.blocks():
            columns = {name: self.values(column, start, stop) for name, column in index.attributes.items()}
            for name, cells in _cells(tags, self.tags.proposes).items():
                columns[f"+{name}"] = _spread(stop - start, tags.positions - start, cells)
            positions = []
            marks = []
            for name, structure in reversed(outermost):
                positions.append(
                    structure.ends[slice(*structure.ends.searchsorted(np.array([start, stop], np.int32), "right"))]
                )
                marks += [f"</{name}>"] * len(positions[-1])
            for name, structure in outermost:
                numbers = self._starting(structure, start, stop)
                positions.append(structure.starts[numbers])
                marks += [start_tag(name, about) for about in _about(structure, numbers)]
            joined = np.zeros(0, int) if index.glue is None else np.flatnonzero(index.glue[start:stop])
            block = Block(columns, np.concatenate(positions) - start, pl.Series(marks, dtype=pl.String), joined)
            yield vertical.write(block).encode()

    def framework(self) -> Iterator[bytes]:
        index = self.index
        columns = [index.lemmas, index.attributes.get("upos") or index.attributes.get("tag"), index.words]
        escaped = {it: pl.Series(map(xml.escape, it.lexicon.values), dtype=pl.String) for it in columns if it}
        yield wsd_framework.header(index.language).encode()
        for start, stop, sentences, tags in self.blocks():
            parts = [escaped[it].gather(it.ids[start:stop]) if it else pl.lit("") for it in columns]
            lines = pl.select(pl.format(wsd_framework.WORD_FORM, *parts)).to_series()
            rows = tags.positions - start
            if self.keeps_ids:
                rows = np.union1d(rows, np.flatnonzero(self.values(index.attributes["instance"], start, stop) != ""))
            lines.scatter(rows, pl.Series(self._instances(columns, rows + start, tags), dtype=pl.String))
            openings = _spread(stop - start, sentences - start, self._openings(sentences))
            yield (openings + lines).str.join("").item().encode()
        yield b"</sentence>\n</text>\n</corpus>\n" if len(index) else b"</corpus>\n"

    def _instances(self, columns: list[Column | None], positions: np.ndarray, tags: SenseTags) -> list[str]:
        pairs = zip(tags.positions.tolist(), tags.confidences.tolist(), strict=True)
        extras = {at: {"source": "proposed", "confidence": f"{sure:.3f}"} for at, sure in pairs if not isnan(sure)}
        values = (column.at(positions) if column else [""] * len(positions) for column in columns)
        return [
            wsd_framework.element(wsd_framework.Token(word, lemma, pos, "", name, extras.get(at, {})))
            for at, name, lemma, pos, word in zip(
                positions.tolist(), self.instance_ids(positions), *values, strict=True
            )
        ]

    def _openings(self, sentences: np.ndarray) -> list[str]:
        """What stands before each sentence: the end of the one before, and perhaps a new text."""
        openings = [f'</sentence>\n<sentence id="{xml.escape(name)}">\n' for name in self.sentence_ids(sentences)]
        rows = np.flatnonzero(np.isin(sentences, self.texts))
        for row, name in zip(rows.tolist(), self.text_ids(sentences[rows]), strict=True):
            closing = "</sentence>\n</text>\n" if sentences[row] else ""
            openings[row] = f'{closing}<text id="{xml.escape(name)}">\n' + openings[row].partition("\n")[2]
        return openings

    @cached_property
    def keeps_ids(self) -> bool:
        """Whether the files gave each instance an id of its own."""
        column = self.index.attributes.get("instance") if self.index.source_format == "wsd" else None
        return column is not None and int((column.counts > 1).sum()) <= (column.lexicon.find("") is not None)

    def text_ids(self, starts: np.ndarray) -> list[str]:
        column = self._own_ids(self.index.documents, self.texts)
        if column:
            return column.at(self.texts.searchsorted(starts))
        return [f"d{number:03}" for number in self.texts.searchsorted(starts).tolist()]

    def sentence_ids(self, starts: np.ndarray) -> list[str]:
        numbers = self.cuts.searchsorted(starts)
        column = self._own_ids(self.index.sentences, self.cuts)
        if column:
            return column.at(numbers)
        texts = self.texts.searchsorted(starts, "right") - 1
        numbers -= self.cuts.searchsorted(self.texts[texts])
        return [f"d{text:03}.s{number:03}" for text, number in zip(texts.tolist(), numbers.tolist(), strict=True)]

    def instance_ids(self, positions: np.ndarray) -> list[str]:
        """New instances among the files' own are numbered with `w`, so that they never take one of their ids."""
        positions = positions.astype(np.int32)
        starts = self.cuts[self.cuts.searchsorted(positions, "right") - 1]
        own = self.index.attributes["instance"].at(positions) if self.keeps_ids else [""] * len(positions)
        places = zip(own, self.sentence_ids(starts), (positions - starts).tolist(), strict=True)
        letter = "w" if self.keeps_ids else "t"
        return [wsd_framework.key_for(name or f"{sentence}.{letter}{place:03}") for name, sentence, place in places]

    @staticmethod
    def _own_ids(structure: Structure | None, cuts: np.ndarray) -> Column | None:
        """A structure's ids, if it covers the corpus and they tell all its spans apart."""
        column = structure.attributes.get("id") if structure else None
        if structure and column and len(column.lexicon) == len(structure) == len(cuts) - 1:
            return column if column.lexicon.find("") is None else None
        return None

    @staticmethod
    def _starting(structure: Structure, start: int, stop: int) -> np.ndarray:
        return np.arange(*structure.starts.searchsorted(np.array([start, stop], np.int32)))


def _about(structure: Structure, numbers: np.ndarray) -> list[dict[str, str]]:
    about: list[dict[str, str]] = [{} for _ in numbers]
    for name, column in structure.attributes.items():
        for values, value in zip(about, column.at(numbers), strict=True):
            if value:
                values[name] = value
    return about
