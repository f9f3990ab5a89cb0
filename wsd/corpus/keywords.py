"""Which word a query's hits are about, and which of a hit's tokens carries the sense."""

from collections import Counter
from itertools import dropwhile, islice

import numpy as np

from wsd.corpus import occurrences, syntax
from wsd.corpus.arrays import ranges
from wsd.corpus.concordance import lemma_hits
from wsd.corpus.cql import parse
from wsd.corpus.hits import Hits
from wsd.corpus.index import Index
from wsd.language import base_language
from wsd.predict.stoplists import FUNCTION_WORDS

_HITS_READ = 200
_TOKENS_READ = 10
"""The most hits, and tokens of each, from which the lemma is found."""
_MOST_CHOICES = 6


def lemmas(index: Index, hits: Hits, query: str) -> list[str]:
    """What a study of these hits may be of, the likeliest first. If there are several, a person should choose.

    Those are the lemmas that most hits hold and the query spells out, function words aside; or their whole phrase.
    """
    parts = list(syntax.nodes(parse(query)))
    phrases = _phrases(index, hits)
    commonest, count = Counter(phrases).most_common(1)[0]
    headword = next((part.lemma for part in parts if isinstance(part, syntax.Headword)), "")
    is_part_of_headword = len(commonest) < len(headword.split()) or headword[1:].endswith(commonest[0])
    if headword and (is_part_of_headword or not any(isinstance(part, syntax.Token) for part in parts)):
        return [headword]
    held = Counter(lemma for phrase in phrases for lemma in dict.fromkeys(phrase))
    if max(map(len, phrases)) == 1 or (len(commonest) == 1 and 2 * count > len(phrases)):
        return [held.most_common(1)[0][0]]
    function_words = set(FUNCTION_WORDS.get(base_language(index.language), "").split())
    content = [lemma for lemma, _ in held.most_common() if _is_content(lemma, function_words)]
    usual = [lemma for lemma in content if 2 * held[lemma] > len(phrases)]
    named = _named(index, parts)
    by_length = sorted(usual, key=lambda lemma: (-held[lemma], -len(lemma)))  # A clitic is shorter than its host.
    chosen = [lemma for lemma in usual if lemma.lower() in named] or (by_length if named else usual)
    phrase = list(dropwhile(lambda lemma: not _is_content(lemma, function_words), commonest))
    if 2 * count > len(phrases) and len(phrase) > 1 and all(lemma.lower() in named for lemma in phrase):
        whole = " ".join(phrase).replace(" - ", "-")
        return [whole] if headword or len(chosen) < 2 else [whole, *chosen]
    return (chosen or content or [held.most_common(1)[0][0]])[:_MOST_CHOICES]


def _is_content(lemma: str, function_words: set[str]) -> bool:
    return lemma.lower() not in function_words and any(map(str.isalnum, lemma))


def _phrases(index: Index, hits: Hits) -> list[tuple[str, ...]]:
    some = hits.take(slice(None, None, len(hits) // _HITS_READ + 1))
    ends = np.minimum(some.ends, some.starts + _TOKENS_READ)
    found = iter(index.lemmas.at(ranges(some.starts, ends)))
    return [tuple(islice(found, length)) for length in (ends - some.starts).tolist()]


def _named(index: Index, parts: list[syntax.Query]) -> set[str]:
    """The words that the query spells out, and their lemmas, in lower case."""
    named = set()
    for value in (value for part in parts if isinstance(part, syntax.Token) for value in syntax.values(part.test)):
        text = syntax.literal(value)
        if text and value.attribute in ("word", "lc", "lemma", "lemma_lc"):
            number = index.words.lexicon.find(text)
            named.add(text.lower())
            if number is not None:
                named.update(map(str.lower, index.lemmas.at(index.words.positions(number)[:_HITS_READ])))
    return named


def narrowed(index: Index, hits: Hits, lemma: str) -> Hits:
    """Each hit narrowed to its first occurrence of the lemma, if it has one. Its first token carries the sense."""
    if (hits.ends - hits.starts).max(initial=0) < 2:
        return hits
    own = lemma_hits(index, lemma) or occurrences.find(index, lemma)
    if not own:
        return hits
    nearest = own.take(np.minimum(own.starts.searchsorted(hits.starts), len(own) - 1))
    holds = (nearest.starts >= hits.starts) & (nearest.starts < hits.ends)
    starts, rows = np.unique(np.where(holds, nearest.starts, hits.starts), return_index=True)
    return Hits(starts, np.where(holds, np.minimum(nearest.ends, hits.ends), hits.ends)[rows])
