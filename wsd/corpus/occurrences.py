"""A headword in a corpus: `wsd.headwords` applied to the corpus's own forms, lemmas, tags and parse."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache

import numpy as np

from wsd.corpus.arrays import ranges
from wsd.corpus.cql import escape
from wsd.corpus.hits import Hits
from wsd.corpus.index import Column, Index
from wsd.corpus.tagsets import WORD_CLASSES, part_of_speech, tagsets, word_classes
from wsd.headwords.dictionary import dictionary
from wsd.headwords.finding import REACH, Passage, occurrence
from wsd.headwords.forms import Fit, Forms
from wsd.headwords.languages import facts, spelling
from wsd.headwords.shapes import Joint, Shape, shapes
from wsd.language import lemmatise

SHARED_RATIO = 1
FEW = 3
"""A form that may be another word's is taken if it occurs a few times, or at most so many times as often as the
headword's own forms together. A commoner one is mostly the other word."""
ALWAYS_REFLEXIVE = 0.8
LEAST_EVIDENCE = 10
"""If the pronoun is found for this share of so many tokens, the verb has no other use, and all its tokens count."""
LEAST_PARTICLES = 0.2
"""If the parse has a particle less often than this, for each time that the two words meet, the verb is one that
takes a preposition, such as *rely on*."""
_BLOCK = 2000
_VERB = WORD_CLASSES.index("verb")
_NOWHERE = np.zeros(0, np.int32)


def find(index: Index, headword: str, pos: str = "", check: Callable[[], None] = lambda: None) -> Hits:
    """The keyword of each occurrence, in order. `check` is called now and then, and may raise to stop the search."""
    tags = part_of_speech(index, pos) if pos else None
    if pos and not tags:
        return Hits(_NOWHERE, _NOWHERE)
    found = [_Search(index, shape, tags, check).hits() for shape in shapes(headword, index.language)]
    if not pos:
        found.append(_written(index, headword))
    found = [hits for hits in found if hits]
    if len(found) == 1:
        return found[0]
    starts = np.concatenate([_NOWHERE, *(hits.starts for hits in found)])
    ends = np.concatenate([_NOWHERE, *(hits.ends for hits in found)])
    order = np.lexsort((-ends, starts))
    return Hits(starts, ends).take(order[np.diff(starts[order], prepend=-1) > 0])


def _written(index: Index, headword: str) -> Hits:
    """Where it is one written word of several tokens, such as *zum*."""
    words = index.written
    if not words:
        return Hits(_NOWHERE, _NOWHERE)
    forms = words.attributes["form"]
    numbers = forms.positions_of_any(_spelt(index, forms, [headword]))
    return Hits(words.starts[numbers], words.ends[numbers])


class _Search:
    """One shape of a headword in one corpus."""

    def __init__(
        self, index: Index, shape: Shape, tags: tuple[Column, np.ndarray] | None, check: Callable[[], None]
    ) -> None:
        self.index = index
        self.shape = shape
        self.tags = tags
        self.check = check
        self.facts = facts(index.language)
        self.is_tagged = bool(tagsets(index)) or "upos" in index.attributes
        self.has_true_lemmas = "lemma" in index.attributes and (self.is_tagged or index.source_format != "text")
        """Whether each token's lemma was chosen in its context."""
        self.before = REACH if shape.can_be_parted else 0
        self.after = REACH if shape.can_be_parted else 2 * len(shape.rest)
        """How far the other parts may stand. In a fixed phrase, a hyphen may come before each."""
        self.forms = cache(lambda lemma: Forms(lemma, index.language, lemma == shape.head and bool(shape.reflexive)))

    def hits(self) -> Hits:
        starts = self._heads()
        if self.shape.is_one_word:
            return Hits(starts, starts + 1)
        candidates = self._with_the_rest_nearby(starts)
        ends = np.fromiter(self._ends(candidates), np.int32, len(candidates))
        found = Hits(candidates, ends).take(ends > 0)
        if self.shape.joint is Joint.PARTICLE and self.index.heads is not None:
            side_by_side = _Search(self.index, replace(self.shape, joint=Joint.FIXED), self.tags, self.check).hits()
            return found if len(found) >= LEAST_PARTICLES * len(side_by_side) else side_by_side
        if self.shape.rest:
            return found
        starts = starts[np.isin(starts, found.starts) | self._are_always_reflexive(starts, found.starts)]
        return Hits(starts, starts + 1)

    def _are_always_reflexive(self, starts: np.ndarray, reflexive: np.ndarray) -> np.ndarray:
        """For each token, whether its verb nearly always has the pronoun; or, without a parse, its form does."""
        if len(reflexive) >= max(LEAST_EVIDENCE, ALWAYS_REFLEXIVE * len(starts)):
            return np.ones(len(starts), bool)
        forms, numbers, counts = np.unique(self.index.words.ids[starts], return_inverse=True, return_counts=True)
        with_pronoun = np.bincount(numbers[np.isin(starts, reflexive)], minlength=len(forms))
        is_always = with_pronoun >= np.maximum(LEAST_EVIDENCE, ALWAYS_REFLEXIVE * counts)
        return is_always[numbers] & (self.index.heads is None)

    def _heads(self) -> np.ndarray:
        starts = self._tokens(self.shape.head)
        if self.tags:
            column, ids = self.tags
            starts = starts[np.isin(column.ids[starts], ids)]
        if self.has_true_lemmas and len(starts):
            is_verb = not self.tags or (word_classes(self.index, starts) == _VERB).any()
            passives = self._passives() if is_verb else _NOWHERE
            starts = np.union1d(starts, passives) if len(passives) else starts
        return starts

    def _tokens(self, lemma: str) -> np.ndarray:
        index = self.index
        if not self.has_true_lemmas:
            return index.words.positions_of_any(self._own_forms(self.forms(lemma)))
        exact = index.lemmas.lexicon.find(lemma)
        is_exact = exact is not None and not self.facts.optional_marks
        ids = np.array([exact]) if is_exact else _spelt(index, index.lemmas, [lemma])
        if not len(ids):
            return index.words.positions_of_any(_spelt(index, index.words, [lemma]))
        found = index.lemmas.positions_of_any(ids)
        slips = self._taggers_slips(lemma) if index.source_format == "text" else _NOWHERE
        return np.union1d(found, slips) if len(slips) else found

    def _passives(self) -> np.ndarray:
        """Treebanks give a passive participle the lemma of an adjective."""
        index = self.index
        found = [_NOWHERE]
        for form, adjective in self.forms(self.shape.head).passives.items():
            positions = index.words.positions_of_any(_spelt(index, index.words, [form]))
            if len(positions):
                adjectives = _spelt(index, index.lemmas, [adjective, self.facts.negation + adjective])
                found.append(positions[np.isin(index.lemmas.ids[positions], adjectives)])
        return np.concatenate(found)

    def _taggers_slips(self, lemma: str) -> np.ndarray:
        """The lemma's forms to which an automatic tagger gave a lemma that is no word."""
        index = self.index
        known = dictionary(index.language)
        if not known:
            return _NOWHERE
        positions = index.words.positions_of_any(self._own_forms(self.forms(lemma)))
        given = np.unique(index.lemmas.ids[positions])
        is_slip = [known.get(value) != value for value in index.lemmas.lexicon.take(given)]
        return positions[np.isin(index.lemmas.ids[positions], given[np.array(is_slip, bool)])]

    def _own_forms(self, forms: Forms) -> np.ndarray:
        """The ids of those words of the corpus that are forms of the lemma."""
        words = self.index.words
        candidates = self._candidates(forms)
        fits = np.array([self._fit(forms, word) for word in words.lexicon.take(candidates)], int)
        if not self.shape.is_one_word:
            return candidates[fits > Fit.NONE]  # The other parts tell which word a shared form is.
        counts = words.counts[candidates]
        limit = max(FEW, SHARED_RATIO * counts[fits == Fit.OWN].sum())
        return candidates[(fits == Fit.OWN) | ((fits == Fit.SHARED) & (counts <= limit))]

    def _fit(self, forms: Forms, word: str) -> Fit:
        if self.facts.capitalises_nouns and word[:1].isupper() != forms.written[:1].isupper():
            lemma = lemmatise(word, self.index.language)
            if lemma[:1].isupper() != forms.written[:1].isupper() and self._is_a_lemma(forms.written):
                return Fit.NONE  # Essen and essen are two words.
        return forms.fit(word)

    def _is_a_lemma(self, word: str) -> bool:
        return dictionary(self.index.language).get(word) == word

    def _candidates(self, forms: Forms) -> np.ndarray:
        index = self.index
        words = index.words
        found = [_spelt(index, words, [forms.lemma, *forms.by_rule, *forms.passives])]
        found += [words.lexicon.matching(escape(beginning) + ".*", True) for beginning in forms.beginnings()]
        if "lemma" in index.attributes:
            positions = index.lemmas.positions_of_any(_spelt(index, index.lemmas, [forms.lemma]))
            found.append(np.flatnonzero(np.bincount(words.ids[positions])))
        else:
            found.append(np.array(_forms_by_lemma(index).get(forms.lemma, []), np.int64))
        return np.unique(np.concatenate(found))

    def _with_the_rest_nearby(self, starts: np.ndarray) -> np.ndarray:
        """A quick test that spares reading most passages."""
        index = self.index
        for word in self.shape.rest:
            if not len(starts):
                break
            spellings = self.facts.placeholders.get(spelling(word, self.facts), [word])
            by_form = index.words.positions_of_any(_spelt(index, index.words, spellings))
            by_lemma = index.lemmas.positions_of_any(_spelt(index, index.lemmas, [word]))
            is_near = np.zeros(len(starts), bool)
            for places in (by_form, by_lemma if self.has_true_lemmas else self._tokens(word)):
                is_near |= places.searchsorted(starts - self.before) < places.searchsorted(starts + self.after, "right")
            starts = starts[is_near]
        return starts

    def _ends(self, starts: np.ndarray) -> Iterator[int]:
        """Where the keyword of each candidate ends; 0 if it is no occurrence."""
        for first in range(0, len(starts), _BLOCK):
            self.check()
            for at, low, passage in self._passages(starts[first : first + _BLOCK]):
                end = occurrence(self.shape, passage, at - low, self.facts)
                yield low + end if end else 0

    def _passages(self, starts: np.ndarray) -> Iterator[tuple[int, int, Passage]]:
        """Each position, with the first position of its passage, and that passage."""
        index = self.index
        lows, highs = self._bounds(starts)
        positions = ranges(lows, highs)
        words = self._spellings(index.words, positions)
        lemmas = self._spellings(index.lemmas, positions)
        if "lemma" not in index.attributes:
            lemmas = [lemmatise(word, index.language).lower() for word in words]
        verbs = None
        if tagsets(index):
            verbs = ((word_classes(index, positions) == _VERB) | np.isin(positions, self._passive_heads)).tolist()
        is_parsed = index.heads is not None and "deprel" in index.attributes
        relations = index.attributes["deprel"].at(positions) if is_parsed else []
        offset = 0
        for at, low, high in zip(starts.tolist(), lows.tolist(), highs.tolist(), strict=True):
            part = slice(offset, offset + high - low)
            offset = part.stop
            heads = None
            if is_parsed and index.heads is not None and index.heads[low:high].any():
                heads = (np.arange(high - low) + index.heads[low:high]).tolist()
            is_form = self._form_test(words[part])
            yield at, low, Passage(words[part], lemmas[part], is_form, verbs and verbs[part], heads, relations[part])

    @cached_property
    def _passive_heads(self) -> np.ndarray:
        return self._passives()

    def _form_test(self, words: list[str]) -> Callable[[int, str], bool]:
        return lambda place, lemma: not self.has_true_lemmas and bool(self.forms(lemma).fit(words[place]))

    def _bounds(self, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        units = self.index.sentences or self.index.documents
        numbers = units.containing(starts)
        floors = np.where(numbers < 0, 0, units.starts[numbers])
        ceilings = np.where(numbers < 0, len(self.index), units.ends[numbers])
        return np.maximum(starts - self.before, floors), np.minimum(starts + self.after + 1, ceilings)

    def _spellings(self, column: Column, positions: np.ndarray) -> list[str]:
        distinct, inverse = np.unique(column.ids[positions], return_inverse=True)
        values = [spelling(value, self.facts) for value in column.lexicon.take(distinct)]
        return np.array(values, object)[inverse].tolist()


def _spelt(index: Index, column: Column, words: Iterable[str]) -> np.ndarray:
    """The ids of the values that have the `spelling` of one of the words."""
    known = facts(index.language)
    spellings = {spelling(word, known) for word in words}
    if known.optional_marks:
        table = _by_spelling(column, index.language)
        return np.array(sorted(number for word in spellings for number in table.get(word, ())), np.int64)
    spellings |= {word.replace("'", "’") for word in spellings}
    found = [column.lexicon.matching(escape(word), True) for word in spellings]
    return np.unique(np.concatenate([np.zeros(0, np.int64), *found]))


@lru_cache(maxsize=8)
def _by_spelling(column: Column, language: str) -> dict[str, list[int]]:
    return _grouped(spelling(value, facts(language)) for value in column.lexicon.values)


@lru_cache(maxsize=4)
def _forms_by_lemma(index: Index) -> dict[str, list[int]]:
    """For a corpus that has no lemmas, the ids of the words that the lemmatiser gives to each."""
    known = facts(index.language)
    return _grouped(spelling(lemmatise(word, index.language), known) for word in index.words.lexicon.values)


def _grouped(keys: Iterable[str]) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for number, key in enumerate(keys):
        numbers[key].append(number)
    return dict(numbers)
