"""Links between the sketches of a word and of its equivalents (Baisa, section 4).

A link is a relation r, a collocate a of the word in r, and a collocate b of an equivalent in r, such that the
dictionary translates a as b. It is unique if no other equivalent has the same (r, a, b). Collocate a *decides* if
all its links lead to one equivalent: *small* may have a unique link to each of two, by two of its translations.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from wsd.corpus.arrays import ascending
from wsd.sketch.arrays import join, pack
from wsd.sketch.dictionary import Dictionary
from wsd.sketch.sketches import Collocation, Sketch, Sketches

PARTICLES = {"se", "si", "sa", "się", "sich", "to"}
"""Words that dictionaries cite with a verb, and that are no part of its lemma."""
FORM_OCCURRENCES = 100
"""How many occurrences of an inflected equivalent vote on its lemma."""
CACHED_COLLOCATES = 200_000
"""How many collocates' translations a translator remembers."""

Group = Sequence[str]
"""Equivalents that count as one translation."""


@dataclass(frozen=True)
class Links:
    """Arrays with an item for each link to each equivalent."""

    items: np.ndarray
    """Which of the word's collocations."""
    groups: np.ndarray
    """Which group of equivalents."""
    equivalents: np.ndarray
    """The equivalent's lemma id in the target corpus."""
    translations: np.ndarray
    """Its collocate's lemma id there."""
    counts: np.ndarray
    scores: np.ndarray
    """The count and logDice of the two in the target corpus."""
    relations: np.ndarray
    """The number of their relation there."""

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def unique(self) -> np.ndarray:
        return self._in_one_group(pack(self.items, self.translations))

    @cached_property
    def decisive(self) -> np.ndarray:
        return self._in_one_group(self.items)

    def _in_one_group(self, keys: np.ndarray) -> np.ndarray:
        which = np.unique(keys, return_inverse=True)[1]
        pairs = ascending(pack(which, self.groups))
        groups_per_key = np.bincount(pairs >> 32)  # The high half of a pair is its key.
        return groups_per_key[which] == 1


class Translator:
    """The sketches of two languages, and a dictionary from the first to the second."""

    def __init__(self, source: Sketches, target: Sketches, dictionary: Dictionary) -> None:
        self.source = source
        self.target = target
        self.dictionary = dictionary
        shared_names = dict.fromkeys(relation.shared_name for relation in target.relations)
        self.shared = {name: number for number, name in enumerate(shared_names)}
        self._target_relations = np.array([self.shared[relation.shared_name] for relation in target.relations], int)
        self._shared_names = {relation.name: relation.shared_name for relation in source.relations}
        self._ids = {lemma: number for number, lemma in enumerate(target.index.lemmas.lexicon.values)}
        self._translations = lru_cache(maxsize=CACHED_COLLOCATES)(self._look_up)

    def shared_name(self, relation: str) -> str:
        return self._shared_names.get(relation, relation)

    def lemma_of(self, equivalent: str) -> int | None:
        """An equivalent's lemma id in the target corpus. Dictionaries also list plurals, and verbs with particles."""
        lemma = self._as_lemma(equivalent)
        if lemma is not None:
            return lemma
        forms = self.target.index.words
        form = forms.lexicon.find(equivalent)
        if form is None:
            return None
        positions = forms.positions(form)[:FORM_OCCURRENCES]
        return int(np.bincount(self.target.index.lemmas.ids[positions]).argmax())

    def frequency(self, group: Group) -> int:
        return sum(int(self.target.index.lemmas.counts[lemma]) for lemma in self.lemmas_of(group))

    def lemmas_of(self, group: Group) -> list[int]:
        return [lemma for lemma in dict.fromkeys(map(self.lemma_of, group)) if lemma is not None]

    def groups(self, equivalents: Sequence[str]) -> list[list[str]]:
        """Each equivalent alone, but for those that are one lemma of the target corpus; the commonest first."""
        groups: dict[int | str, list[str]] = {}
        for equivalent in equivalents:
            lemma = self.lemma_of(equivalent)
            groups.setdefault(equivalent if lemma is None else lemma, []).append(equivalent)
        return sorted(groups.values(), key=self.frequency, reverse=True)

    def target_relations(self, sketch: Sketch) -> np.ndarray:
        """The number in `shared` of the relation of each collocation of an equivalent."""
        return self._target_relations[sketch.relations]

    def links(self, collocations: Sequence[Collocation], groups: Sequence[Group]) -> Links:
        """Steps 2 to 4: the links of a word's collocations to the sketches of its equivalents."""
        relations = np.array([self.shared.get(self.shared_name(name), -1) for name, _ in collocations], int)
        translated = [self._translations(lemma) for _, lemma in collocations]
        items = np.repeat(np.arange(len(translated)), np.fromiter(map(len, translated), int))
        wanted = pack(relations[items], np.fromiter(chain.from_iterable(translated), int))
        order = np.argsort(wanted, kind="stable")
        items = items[order]
        wanted = wanted[order]
        parts: list[tuple[np.ndarray, ...]] = [(np.zeros(0, int),) * len(fields(Links))]
        for number, group in enumerate(groups):
            for lemma in self.lemmas_of(group):
                sketch = self.target.sketch(lemma)
                theirs, ours = join(pack(self.target_relations(sketch), sketch.collocates), wanted)
                numbers = np.full(len(ours), number)
                equivalents = np.full(len(ours), lemma)
                translations = sketch.collocates[theirs]
                counts = sketch.counts[theirs]
                scores = sketch.scores[theirs]
                parts.append(
                    (items[ours], numbers, equivalents, translations, counts, scores, sketch.relations[theirs])
                )
        return Links(*map(np.concatenate, zip(*parts, strict=True)))

    def _look_up(self, collocate: str) -> list[int]:
        lemmas = dict.fromkeys(map(self._as_lemma, self.dictionary[collocate]))
        return [lemma for lemma in lemmas if lemma is not None]

    def _as_lemma(self, text: str) -> int | None:
        bare = " ".join(word for word in text.lower().split() if word not in PARTICLES)
        return next((self._ids[lemma] for lemma in (text, text.lower(), bare) if lemma in self._ids), None)
