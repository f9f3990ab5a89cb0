"""From what people type, in the search box or in a list of headwords, to CQL."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wsd.corpus.cql import escape, exactly, pattern
from wsd.headwords.shapes import Joint, is_unspaced, shapes
from wsd.language import tokens

_LONGEST_HEADWORD = 200
_QUOTED_PHRASE = re.compile(r"""\s*["“„]\s*([\w'’-]+(?: +[\w'’-]+)+)\s*["“”]\s*""")


class Listed(NamedTuple):
    """A line of a list of headwords."""

    lemma: str
    pos: str = ""

    def __str__(self) -> str:
        return f"{self.lemma} {self.pos}".strip()


def as_cql(text: str, language: str = "") -> str:
    """What was typed in a search box. Text with a bracket, a quotation mark or a tag is CQL already.

    In other text each word is a form or a lemma, in any case, and `*` stands for any letters. With a language, the
    text is also sought as a headword. Several words in one pair of quotation marks are a phrase.
    """
    quoted = _QUOTED_PHRASE.fullmatch(text)
    if quoted:
        return f"{exactly(quoted[1])} | {_phrase(quoted[1], language)}"
    if re.search(r"""[\["“„]|<[/\w]""", text):
        return text.rstrip().removesuffix(";")
    phrase = _phrase(text, language)
    if not language or not re.search(r"\w", text) or re.search(r"[*|]", text) or len(text) > _LONGEST_HEADWORD:
        return phrase
    headword = headword_query(Listed(" ".join(text.split())))
    if len(text.split()) == 1:
        return f"{phrase} | {headword}"
    if any(shape.can_be_parted for shape in shapes(text, language)):
        return f"{phrase} | ({headword} !within {phrase})"
    return phrase


def phrase_in_one_token(query: str) -> str:
    """The first value in some CQL that is several words, which a single token hardly ever is."""
    found = re.search(r"""=\s*["“„]([\w'’-]+(?: [\w'’-]+)+)["“”]""", query)
    return found[1] if found else ""


def _phrase(text: str, language: str) -> str:
    words = re.findall(r"[^\s,;!?()]+|\S", re.sub(r" ?\| ?", "|", text))
    return " ".join(_word(word, language) for word in words)


def _word(word: str, language: str) -> str:
    """Corpora differ on whether “don't” and “e-mail” are one token, so both are sought."""
    either = [it for it in word.split("|") if it]
    if len(either) > 1:
        return f"({' | '.join(_word(it, language) for it in either)})"
    ways = [(word,), tuple(part for part in re.split(r"(n['’]t$|['’]\w+|[-.])", word) if part)]
    if "*" not in word and (language or is_unspaced(word)):
        ways.append(tuple(tokens(word, language)))
    sequences = [" ".join(map(_token, way)) for way in dict.fromkeys(ways) if way]
    return f"({' | '.join(sequences)})" if len(sequences) > 1 else sequences[0]


def _token(word: str) -> str:
    value = pattern(".*".join(map(escape, word.split("*"))))
    return f"[lc={value} | lemma_lc={value}]"


def headword_query(headword: Listed, without: Sequence[Listed] = ()) -> str:
    """CQL for a headword in any corpus, less the occurrences of some others."""
    arguments = [headword.lemma, headword.pos] if headword.pos else [headword.lemma]
    query = f"headword({', '.join(map(exactly, arguments))})"
    others = " | ".join(headword_query(Listed(other.lemma)) for other in without)
    return f"{query} !within {others}" if others else query


def derived_verbs(headwords: Sequence[Listed], language: str) -> dict[str, list[Listed]]:
    """By their bare verb, the reflexive, phrasal and separable verbs of a list: *stát se* under *stát*."""
    found: dict[str, dict[Listed, None]] = {}
    for headword in headwords:
        for shape in shapes(headword.lemma, language):
            if (shape.reflexive and not shape.rest) or shape.joint in (Joint.PARTICLE, Joint.PREFIX):
                found.setdefault(shape.head, {})[headword] = None
    return {verb: list(derived) for verb, derived in found.items()}
