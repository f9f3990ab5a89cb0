"""Whether a word, out of context, is a form of a lemma."""

import re
from enum import IntEnum
from functools import cached_property, lru_cache

from wsd.headwords import analogy, inflection
from wsd.headwords.dictionary import dictionary
from wsd.headwords.languages import facts, looks_like_verb, spelling
from wsd.language import base_language, lemmatise

LEAST_SUPPORT = 0.1
LEAST_SUPPORT_IF_TAKEN = 0.4
"""The analogy that a word needs if the lemmatiser does not know it, and if it gives it to another lemma."""


class Fit(IntEnum):
    NONE = 0
    SHARED = 1
    """A form of the lemma that may just as well be another word: *left*, for *leave*."""
    OWN = 2


@lru_cache(maxsize=1 << 16)
def _readings(word: str, language: str) -> tuple[str, frozenset[str]]:
    """A word's `spelling`, and the lemmas that the lemmatiser gives to it as written and so spelt."""
    known = facts(language)
    plain = spelling(word, known)
    return plain, frozenset(spelling(lemmatise(form, language), known) for form in (word, plain))


class Forms:
    """The forms of one lemma.

    >>> Forms("leave", "en").fit("left")
    <Fit.SHARED: 1>
    """

    def __init__(self, lemma: str, language: str, is_verb: bool = False) -> None:
        """`is_verb` keeps out the forms of a noun that is spelt the same."""
        self.language = base_language(language)
        self.facts = facts(language)
        self.written = lemma
        self.lemma = spelling(lemma, self.facts)
        self.is_verb = is_verb
        self.may_be_verb = is_verb or looks_like_verb(self.lemma, self.facts)
        self.negation = self.facts.negation if self.may_be_verb else ""
        self.fit = lru_cache(maxsize=None)(self._fit)

    @cached_property
    def passives(self) -> dict[str, str]:
        """Passive forms, each with the adjective that is commonly given as its lemma."""
        return inflection.czech_passives(self.lemma) if self.language == "cs" and self.may_be_verb else {}

    @cached_property
    def by_rule(self) -> set[str]:
        if self.language == "en":
            return inflection.english_forms(self.lemma)
        if self.language == "de" and self.may_be_verb and self.written.islower():
            return inflection.german_forms(self.lemma, self.facts.prefixes)
        return set(inflection.japanese_stems(self.lemma)) if self.language == "ja" else set()

    def beginnings(self) -> set[str]:
        """How the forms begin, other than those that are listed here or that the lemmatiser knows."""
        stem = self.lemma[:-1] if self.language == "ja" and self.by_rule else analogy.stem(self.lemma)
        return {stem, self.negation + stem}

    def _fit(self, word: str) -> Fit:
        plain, given = _readings(word, self.language)
        if plain == self.lemma:
            return Fit.OWN
        if self.is_verb and self.language == "cs" and plain.startswith(self.lemma) and plain != self.lemma + "i":
            return Fit.NONE  # An infinitive takes no ending, so "státu" is the noun.
        if self.lemma in given:
            return Fit.OWN
        if plain in self.passives:
            return Fit.OWN if self.passives[plain] in given or not self._is_taken(plain) else Fit.NONE
        if self.language == "ja":
            return self._japanese_fit(plain)
        if plain in self.by_rule:
            return self._unless_taken(plain)
        if self.language == "en":
            return Fit.NONE
        if self.negation and plain.startswith(self.negation) and self.fit(plain.removeprefix(self.negation)):
            return min(self._unless_taken(plain), self.fit(plain.removeprefix(self.negation)))
        return self._fit_by_analogy(plain)

    def _japanese_fit(self, word: str) -> Fit:
        """Word splitters differ on whether the auxiliaries stay with the stem."""
        auxiliaries = f"(?:{inflection.JAPANESE_AFTER_STEM}[ぁ-ゖ]*)?"
        return Fit.OWN if any(re.fullmatch(re.escape(stem) + auxiliaries, word) for stem in self.by_rule) else Fit.NONE

    def _fit_by_analogy(self, word: str) -> Fit:
        if not word.startswith(analogy.stem(self.lemma)) or not dictionary(self.language):
            return Fit.NONE
        is_noun = self.facts.capitalises_nouns and self.written.istitle()
        pair = (word.capitalize(), self.lemma.capitalize()) if is_noun else (word, self.lemma)
        least = LEAST_SUPPORT_IF_TAKEN if self._is_taken(pair[0]) else LEAST_SUPPORT
        support = analogy.support(*pair, self.language, self.written[:1].isupper())
        return self._unless_taken(pair[0]) if support >= least else Fit.NONE

    def _unless_taken(self, word: str) -> Fit:
        return Fit.SHARED if self._is_taken(word) else Fit.OWN

    def _is_taken(self, word: str) -> bool:
        return word in dictionary(self.language)
