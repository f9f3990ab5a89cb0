"""Lines as an entry quotes them: whole sentences, with their source."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from annotator.corpora import corpora
from annotator.models.corpora import Corpus
from annotator.models.studies import Line, LineText, Study
from wsd.division.state import Quotation
from wsd.formats.dictionary.draft import Citation
from wsd.formats.dictionary.entries import Example
from wsd.lexicon import quotations

CITED = (
    ("author", "autor"),
    ("title", "titul", "název", "book", "source", "zdroj"),
    ("year", "rok", "date", "pubyear"),
)
"""The parts of a source, each by the names that it has among a line's metadata."""


def sentences(study: Study, numbers: Iterable[int]) -> dict[int, Example]:
    """Each line's sentence: as its corpus marks it, or else as it is found in the line."""
    lines = list(study.lines_among(numbers).values_list(*LineText._fields, "corpus_id", "position", named=True))
    return _sentences(study, lines, _corpora(lines))


def citations(study: Study, numbers: Iterable[int]) -> dict[int, Citation]:
    """The same, each with its source."""
    lines = list(study.lines_by_number(numbers).values())
    drawn = _corpora(lines)
    found = _sentences(study, lines, drawn)
    return {line.number: Citation(found[line.number], _source(line, drawn.get(line.corpus_id))) for line in lines}


def shortened(citation: Citation, chosen: Quotation) -> Citation:
    return replace(citation, example=quotations.shortened(citation.example, chosen.cuts))


def _corpora(lines: Sequence[Line]) -> dict[int | None, Corpus]:
    return Corpus.objects.in_bulk({line.corpus_id for line in lines} - {None})


def _sentences(study: Study, lines: Sequence[Line], drawn: dict[int | None, Corpus]) -> dict[int, Example]:
    marked: dict[int, Example | None] = {}
    for corpus in drawn.values():
        own = [line for line in lines if line.corpus_id == corpus.pk]
        found = quotations.marked_sentences(corpora.index(corpus), own)
        marked |= {line.number: example for line, example in zip(own, found, strict=False)}
    return {line.number: marked.get(line.number) or quotations.sentence_of(line, study.language) for line in lines}


def _source(line: Line, corpus: Corpus | None) -> str:
    """Author, title and year, as far as they are known. Else the document, the corpus or the ref."""
    about = {re.sub(r".*[.]", "", name).lower(): value for name, value in line.metadata.items()}
    author, title, year = (next(filter(None, map(about.get, names)), "") for names in CITED)
    if not author and not title:
        title = _document(corpus, about.get("id", "")) if corpus else line.ref
    return ", ".join(filter(None, (author, title, year)))


def _document(corpus: Corpus, name: str) -> str:
    """A document's name, unless it is the corpus's only one. A mere number needs the corpus's name too."""
    if len(corpora.index(corpus).documents) < 2 or not name:
        return corpus.name
    return name if any(map(str.isalpha, name)) else f"{corpus.name} {name}"
