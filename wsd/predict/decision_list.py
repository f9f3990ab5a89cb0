"""A decision list over context lemmas and relations (Král 2002, section 3.3, equations 4 and 5; Rivest 1987)."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from wsd.messages import Message
from wsd.predict.features import Features
from wsd.predict.predictor import Proposal, Training
from wsd.predict.settings import Settings, fold


@dataclass(frozen=True, slots=True)
class Rule:
    """A row of Král's Table 3: `count` of the `total` decided lines with this feature have this sense."""

    feature: str
    sense: int
    count: int
    total: int
    score: float


def propose(features: Features, labels: np.ndarray, lines: ArrayLike, settings: Settings) -> list[Proposal | None]:
    """The sense of each line's best rule. Abstains when no rule reaches the minimum score."""
    training = Training(features, labels)
    lines = np.asarray(lines, np.intp)
    owners, found, table = counts(features, training, lines, settings)
    order = _order(table, settings)
    places, firsts = np.unique(owners[order], return_index=True)
    best = _rules(features, training, found[order[firsts]], table[order[firsts]], settings)
    proposals: list[Proposal | None] = [None] * len(lines)
    for place, rule in zip(places, best, strict=True):
        proposals[place] = Proposal(rule.sense, rule.score, reason(rule.feature, rule.sense, rule.count, rule.total))
    return proposals


def reason(feature: str, sense: int, count: int, total: int) -> Message:
    return Message("“{feature}” → {sense}, {count} of {total}", feature=feature, sense=sense, count=count, total=total)


def scores(table: np.ndarray, epsilon: float) -> np.ndarray:
    """Equation 5 for each row's commonest sense: P(s|w) = (f(s, w) + ε) / (f(w) + nε), with n senses.

    With ε = 0 it is equation 4. A lemma counts once in a line, however often it stands there.
    """
    return (table.max(1, initial=0) + epsilon) / (table.sum(1) + table.shape[1] * epsilon)


Counts = tuple[np.ndarray, np.ndarray, np.ndarray]
"""For each feature of some lines that other decided lines share: its line's position, the feature, and f(s, w)."""


class Tally:
    """f(s, w) for the features of some lines. It reads every line with such a feature, so many lines share one."""

    def __init__(self, features: Features, training: Training, lines: np.ndarray, settings: Settings) -> None:
        self._training = training
        self._lines = lines
        self._owners, self._found = features.context.features_of(lines, settings)
        self._distinct = np.unique(self._found)
        self._table = _table(features, training, self._distinct, settings)

    def counts(self, start: int, stop: int) -> Counts:
        """Those of `lines[start:stop]`."""
        entries = slice(*self._owners.searchsorted((start, stop)))
        owners = self._owners[entries] - start
        found = self._found[entries]
        table = self._table[self._distinct.searchsorted(found)] - self._training.own(self._lines[start:stop])[owners]
        seen = table.any(1)
        return owners[seen], found[seen], table[seen]


def counts(features: Features, training: Training, lines: np.ndarray, settings: Settings) -> Counts:
    return Tally(features, training, lines, settings).counts(0, len(lines))


def rules(features: Features, labels: np.ndarray, settings: Settings) -> list[Rule]:
    """The list: every rule that reaches the minimum score, the best first, and also those that are switched off."""
    training = Training(features, labels)
    found = features.context.usable(replace(settings, rules_off=())).nonzero()[0]
    table = _table(features, training, found, settings)
    found = found[table.any(1)]
    table = table[table.any(1)]
    order = _order(table, settings)
    return _rules(features, training, found[order], table[order], settings)


def lines_of(features: Features, feature: str, settings: Settings) -> np.ndarray:
    """The lines, decided or not, in which a rule's feature stands within the window."""
    return features.context.lines_of(np.array([features.context.ids.get(fold(feature), 0)]), settings.window)[1]


def _table(features: Features, training: Training, found: np.ndarray, settings: Settings) -> np.ndarray:
    return training.tally(*features.context.lines_of(found, settings.window), len(found))


def _order(table: np.ndarray, settings: Settings) -> np.ndarray:
    """The rows that reach the minimum score: the highest score first, then the most lines."""
    found = scores(table, settings.epsilon)
    order = np.lexsort((-table.sum(1), -found))
    return order[found[order] >= settings.min_score]


def _rules(
    features: Features, training: Training, found: np.ndarray, table: np.ndarray, settings: Settings
) -> list[Rule]:
    if not len(table):
        return []
    columns = training.senses[table.argmax(1)], table.max(1), table.sum(1), scores(table, settings.epsilon)
    names = [features.context.names[feature] for feature in found.tolist()]
    return list(map(Rule, names, *(column.tolist() for column in columns)))
