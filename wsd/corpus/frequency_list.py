"""How often a corpus has each lemma, for all of them at once."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from wsd.corpus.index import Index
from wsd.corpus.tagsets import WORD_CLASSES, part_of_speech, tagsets
from wsd.corpus.typed import Listed
from wsd.headwords.closed_classes import function_words
from wsd.language import base_language, lemmatise_all

BLOCK = 1 << 24
"""So many tokens are counted at a time."""
LONGEST_WORD = 60
PROPER_NOUN = "PROPN"
CAPITALISED_NOUNS = {"de", "lb"}
"""The languages in which a capital does not mark a name."""


def commonest(indexes: Sequence[Index], count: int, least: int = 1, names: bool = False) -> list[Listed]:
    """The `count` commonest content words with `least` hits or more, each with its word class if all have tags.

    A class is counted by the tags that a search for it takes. Without `names`, proper nouns and lemmas with a capital
    are left out.
    """
    language = base_language(indexes[0].language)
    by_class = all(map(tagsets, indexes))
    classes = [*WORD_CLASSES] if by_class else [""]
    if names and by_class and all(part_of_speech(index, PROPER_NOUN) for index in indexes):
        classes.append(PROPER_NOUN)
    totals: Counter[Listed] = Counter()
    for index in indexes:
        lemmas = _lemmas(index)
        for pos in classes:
            counts = _with_tag(index, pos)
            for number in np.flatnonzero(counts).tolist():
                totals[Listed(lemmas[number], pos)] += int(counts[number])
    stopped = frozenset() if by_class else function_words(language)
    takes_capitals = names or language in CAPITALISED_NOUNS
    wanted = (
        headword
        for headword, hits in totals.most_common()
        if hits >= least
        and _is_word(headword.lemma)
        and headword.lemma.lower() not in stopped
        and (takes_capitals or not headword.lemma[0].isupper())
    )
    return [headword for headword, _ in zip(wanted, range(count), strict=False)]


def frequencies(indexes: Sequence[Index], headwords: Sequence[Listed]) -> list[int | None]:
    """The tokens of each headword's lemma. None where only a search can tell: a phrase, or a lemma that is unknown."""
    totals: Counter[Listed] = Counter()
    wanted = {headword.lemma for headword in headwords}
    for index in indexes:
        lemmas = {number: lemma for number, lemma in enumerate(_lemmas(index)) if lemma in wanted}
        for pos in {headword.pos for headword in headwords}:
            counts = _with_tag(index, pos)
            for number, lemma in lemmas.items():
                totals[Listed(lemma, pos)] += int(counts[number])
    return [totals[headword] or None for headword in headwords]


def _lemmas(index: Index) -> list[str]:
    """By the ids of `index.lemmas`, which are those of the words in a corpus without lemmas."""
    values = index.lemmas.lexicon.values
    return values if "lemma" in index.attributes else lemmatise_all(values, index.language)


def _is_word(lemma: str) -> bool:
    """Marks count as letters, since Indic scripts write their vowels with them."""
    is_long_enough = len(lemma) > 1 or not lemma.isascii()
    has_signs = any(it.isnumeric() or (it.isascii() and not it.isalpha() and it not in "-'") for it in lemma)
    return is_long_enough and len(lemma) <= LONGEST_WORD and lemma[:1].isalpha() and not has_signs


def _blocks(index: Index) -> Iterator[slice]:
    return (slice(start, min(start + BLOCK, len(index))) for start in range(0, len(index), BLOCK))


def _with_tag(index: Index, pos: str) -> np.ndarray:
    """By lemma id. Without a `pos`, all tokens count."""
    if not pos:
        return index.lemmas.counts
    counts = np.zeros(len(index.lemmas.lexicon), np.int64)
    tags = part_of_speech(index, pos)
    if tags:
        column, ids = tags
        for block in _blocks(index):
            counts += np.bincount(index.lemmas.ids[block][np.isin(column.ids[block], ids)], minlength=len(counts))
    return counts
