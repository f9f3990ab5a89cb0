"""Whether a word could be a form of a lemma, by how the lemmatiser's dictionary inflects lemmas that end alike."""

from bisect import bisect_left
from functools import lru_cache

from wsd.headwords.dictionary import dictionary

MODELS = 40
"""How many lemmas with the likest endings are asked."""
LEAST_STEM = 3
LONGEST_DROPPED = 4
LONGEST_ENDING = 6
"""A form shares a stem with its lemma. It drops, and adds, at most so many letters."""


def stem(lemma: str) -> str:
    """What every form that analogy can find begins with."""
    return lemma[: max(LEAST_STEM, len(lemma) - LONGEST_DROPPED)]


def support(word: str, lemma: str, language: str, has_capital: bool) -> float:
    """The share of the models that have a form which is to them as the word is to the lemma.

    Names inflect in ways of their own, so they are models only for a headword that `has_capital`.
    """
    shared = _shared_length(word, lemma)
    dropped = lemma[shared:]
    ending = word[shared:]
    if shared < max(len(stem(lemma)), LEAST_STEM) or len(ending) > LONGEST_ENDING:
        return 0
    lemmas = dictionary(language)
    models = [model for model in _models(lemma, language, has_capital) if model.endswith(dropped)]
    agreeing = sum(lemmas.get(model.removesuffix(dropped) + ending) == model for model in models)
    return agreeing / max(len(models), MODELS // 4)


def _shared_length(one: str, other: str) -> int:
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


@lru_cache(maxsize=256)
def _models(lemma: str, language: str, with_names: bool) -> list[str]:
    backwards = _lemmas_backwards(language) if with_names else _lower_case_backwards(language)
    own = lemma[::-1]
    place = bisect_left(backwards, own)
    nearest = [other for other in backwards[max(place - MODELS, 0) : place + MODELS] if other != own]
    nearest.sort(key=lambda other: -_shared_length(other, own))
    return [other[::-1] for other in nearest[:MODELS]]


@lru_cache(maxsize=4)
def _lemmas_backwards(language: str) -> list[str]:
    """The lemmas that have other forms, each written backwards, so that those which end alike are neighbours."""
    inflected = {lemma for form, lemma in dictionary(language).items() if form.lower() != lemma.lower()}
    return sorted(lemma[::-1] for lemma in inflected)


@lru_cache(maxsize=4)
def _lower_case_backwards(language: str) -> list[str]:
    return [lemma for lemma in _lemmas_backwards(language) if not lemma[-1].isupper()]
