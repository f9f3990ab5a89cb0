"""A list of headwords, typed or in a file: one a line, or a table with their parts of speech and anything else."""

import re

from wsd.formats import table
from wsd.formats.text import nfc
from wsd.messages import InputError

LEMMA_COLUMNS = {"lemma", "lemmas", "headword", "headwords", "item", "heslo", "hesla", "heslové_slovo"}
WORD_COLUMNS = {"word", "words", "slovo"}
"""They hold the headwords where none of the `LEMMA_COLUMNS` does."""
POS_COLUMNS = {"pos", "upos", "tag", "part_of_speech", "word_class", "slovní_druh"}
OTHER_COLUMNS = POS_COLUMNS | {"frequency", "freq", "count", "rank", "frekvence", "četnost", "pořadí"}
LONGEST_LEMMA = 200
LONGEST_POS = 50
REMARKS = ("```", "# ")
"""How the fences of a list from Markdown begin, and comments."""
_FIGURE = re.compile(r"[\d\s.,%]*")

Headwords = dict[tuple[str, str], int]
"""Each lemma and part of speech, with its first line."""


def read_list(data: bytes) -> Headwords:
    """Without a header, ranks and frequencies are passed over.

    >>> read_list("1\\tstát\\tNOUN\\t4,240\\n2\\tbýt\\t\\t99\\n".encode())
    {('stát', 'NOUN'): 1, ('být', ''): 2}
    """
    rows = table.read_table(data)
    begins_with_heading = rows and LEMMA_COLUMNS & set(map(table.column_name, rows[0].cells))
    return _headwords(rows, 0 if begins_with_heading else _header(rows))


def read_typed(text: str) -> Headwords:
    """As a file, but a lone *item* in the first line is a headword too."""
    rows = table.split_table(text.lstrip("\ufeff"))
    return _headwords(rows, _header(rows))


def _headwords(rows: list[table.Row], header: int | None) -> Headwords:
    names = [] if header is None else [table.column_name(cell) for cell in rows[header].cells]
    lemma_columns = LEMMA_COLUMNS if LEMMA_COLUMNS & set(names) else WORD_COLUMNS
    headwords: Headwords = {}
    for row in rows if header is None else rows[header + 1 :]:
        if row.cells[0].lstrip().startswith(REMARKS):
            continue
        if names:
            words = [_cell(names, row.cells, lemma_columns), _cell(names, row.cells, POS_COLUMNS)]
        else:
            words = _without_figures(row.cells)
        lemma, pos, *others = [" ".join(nfc(word).split()) for word in [*words, "", ""]]
        if any(others) or len(lemma) > LONGEST_LEMMA or len(pos) > LONGEST_POS or "\0" in lemma + pos:
            raise InputError("Line {line} should hold one headword, and at most its part of speech.", line=row.number)
        if lemma:
            headwords.setdefault((lemma, pos.removesuffix(".") or pos), row.number)
    return headwords


def _without_figures(cells: list[str]) -> list[str]:
    """A number that stands alone in its line is a headword."""
    filled = [cell for cell in cells if cell.strip()]
    words = [part for cell in filled for part in re.split("[\t,;]", cell) if not _FIGURE.fullmatch(part)]
    return words or (filled if len(filled) == 1 else [])


def _cell(names: list[str], cells: list[str], wanted: set[str]) -> str:
    return next((cell for name, cell in zip(names, cells, strict=False) if name in wanted), "")


def _header(rows: list[table.Row]) -> int | None:
    """The first row that names both the headwords' column and another."""
    return table.find_header(
        rows, lambda names: bool((LEMMA_COLUMNS | WORD_COLUMNS) & set(names) and OTHER_COLUMNS & set(names))
    )
