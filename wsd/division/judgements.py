"""Pair judgements of several people on DURel's scale: 4 identical, 3 closely related, 2 distantly, 1 unrelated.

0 means "cannot decide". The conventions are those of the DWUG data sets (Schlechtweg et al.).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from wsd.division.agreement import Figure, alpha
from wsd.division.clustering import Weights
from wsd.division.state import Division, Verdict

THRESHOLD = 2.5
"""Pairs judged above this belong to one sense."""


class Judgement(NamedTuple):
    a: int
    b: int
    annotator: str
    grade: float
    comment: str = ""
    round: str = ""


def of_verdicts(division: Division, annotator: str) -> list[Judgement]:
    """A division's verdicts on the scale: "same" is 4, "different" 1 and "unsure" 0, where no grade was given.

    A grade need not be transitive, so it counts even if overruled. A plain verdict that was overruled does not.
    """
    plain = {Verdict.SAME: 4, Verdict.DIFFERENT: 1, Verdict.UNSURE: 0}
    return [
        Judgement(a, b, annotator, grade or plain[verdict])
        for a, b, verdict, grade, overruled in division.verdicts.tolist()
        if grade or not overruled
    ]


def opinions(judgements: Iterable[Judgement]) -> dict[tuple[int, int], dict[str, float]]:
    """For each pair, smaller line first, each annotator's median grade. Zeros are dropped."""
    grades: defaultdict[tuple[int, int], dict[str, list[float]]] = defaultdict(dict)
    for a, b, annotator, grade, *_ in judgements:
        if grade:
            grades[(a, b) if a < b else (b, a)].setdefault(annotator, []).append(grade)
    return {pair: {who: median(it) if it[1:] else it[0] for who, it in by.items()} for pair, by in grades.items()}


def shared_grades(judgements: Iterable[Judgement]) -> list[list[float]]:
    """Each annotator's median, for each pair that two people or more have judged. Alpha rests on those alone."""
    return [list(by.values()) for by in opinions(judgements).values() if len(by) > 1]


def judged_alpha(units: Sequence[Sequence[float]]) -> Figure:
    """Ordinal alpha over `shared_grades`. With two grades in use it equals nominal alpha."""
    values, value = np.unique([grade for unit in units for grade in unit], return_inverse=True)
    counts = np.zeros((len(units), len(values)))
    np.add.at(counts, (np.repeat(np.arange(len(units)), np.array(list(map(len, units)), dtype=int)), value), 1)
    return alpha(counts, "ordinal")


def noise(judgements: Iterable[Judgement]) -> set[int]:
    """The lines for which at least half of the judgements are "cannot decide"."""
    balance: Counter[int] = Counter()
    for a, b, _, grade, *_ in judgements:
        vote = -1 if grade else 1
        balance[a] += vote
        balance[b] += vote
    return {line for line, undecided in balance.items() if undecided >= 0}


def weights(judgements: Sequence[Judgement]) -> Weights:
    """Each pair's median over its annotators, less 2.5. Noise lines are left out."""
    left_out = noise(judgements)
    return {
        (a, b): median(by.values()) - THRESHOLD
        for (a, b), by in opinions(judgements).items()
        if a != b and a not in left_out and b not in left_out
    }
