"""Where headwords come from: a typed list, a file, a dictionary, or the corpora's frequency list."""

from collections.abc import Sequence

from annotator.corpora import corpora
from annotator.models.corpora import Corpus
from annotator.models.dictionaries import Dictionary
from wsd.corpus import frequency_list
from wsd.corpus.tagsets import part_of_speech
from wsd.corpus.typed import Listed
from wsd.formats.headword_list import Headwords, read_list, read_typed
from wsd.language import base_language
from wsd.messages import InputError


def from_text(sources: Sequence[Corpus], text: str) -> list[Listed]:
    return _answerable(sources, read_typed(text))


def from_file(sources: Sequence[Corpus], content: bytes) -> list[Listed]:
    return _answerable(sources, read_list(content))


def from_dictionary(sources: Sequence[Corpus], dictionary: Dictionary) -> list[Listed]:
    """Its entries in the corpora's language, in its order. A part of speech that some corpus lacks is left off."""
    language = base_language(sources[0].language)
    senses = dictionary.senses.filter(under="").order_by("pk").values_list("lemma", "pos", "language")
    entries = [(lemma, pos) for lemma, pos, code in dict.fromkeys(senses) if base_language(code) == language]
    if not entries:
        raise InputError("The dictionary “{name}” has no entries in the corpus's language.", name=dictionary.name)
    tags = {pos for _lemma, pos in entries if pos}
    known = {pos for pos in tags if all(part_of_speech(corpora.index(corpus), pos) for corpus in sources)}
    return list(dict.fromkeys(Listed(lemma, pos if pos in known else "") for lemma, pos in entries))


def from_frequencies(sources: Sequence[Corpus], count: int, least: int, names: bool) -> list[Listed]:
    return frequency_list.commonest([corpora.index(corpus) for corpus in sources], count, least, names)


def _answerable(sources: Sequence[Corpus], read: Headwords) -> list[Listed]:
    """Every corpus must know every part of speech."""
    headwords = {Listed(*headword): line for headword, line in read.items()}
    first_with = {headword.pos: headword for headword in reversed(headwords) if headword.pos}
    for corpus in sources:
        for headword in sorted(first_with.values(), key=headwords.__getitem__):
            if not part_of_speech(corpora.index(corpus), headword.pos):
                raise InputError(
                    "Line {line}, “{lemma}”: the corpus “{name}” has no part of speech “{pos}”. "
                    "Leave it out, or use a corpus that is tagged so.",
                    line=headwords[headword],
                    lemma=headword.lemma,
                    name=corpus.name,
                    pos=headword.pos,
                )
    return list(headwords)
