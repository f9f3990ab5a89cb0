"""What a division's lines show: which of them count in a comparison, and how much they rule out."""

import math
from dataclasses import dataclass

import numpy as np

from annotator.divisions import estimates
from annotator.models.divisions import Division
from wsd.division import state
from wsd.division.shares import Share
from wsd.division.state import Reason
from wsd.lexicon.comparison import sampling_efficiency

UNCLEAR = (Reason.UNSURE, Reason.BOTH_SENSES)
"""Lines set aside for these reasons are uses of the word, and may have any sense."""


@dataclass(frozen=True)
class Evidence:
    labels: np.ndarray
    """Decided lines; and, once the study is enough, proposed ones."""
    proposed: np.ndarray
    shares: dict[int, Share]
    """Estimates, where some lines are only proposed."""
    is_finished: bool
    undecided: int
    unclear: int
    """Lines set aside as `UNCLEAR`."""
    misplaced: int
    """At most so many of the proposals are wrong."""
    is_drawn: bool
    """Whether Samesense drew the lines at random. Of uploaded ones it cannot know."""
    efficiency: float


def of(division: Division, current: state.Division) -> Evidence:
    study = division.study
    labels = current.labels
    proposed = np.zeros(len(labels), bool)
    shares = {}
    misplaced = 0
    undecided = len(current.undecided())
    is_finished = not undecided or estimates.is_finished(division)
    if undecided and is_finished:
        estimate = estimates.of(division, current)
        completed = estimates.completed(division, current)
        labels = completed.labels
        proposed = completed.proposed
        shares = estimates.shares(division, current)
        misplaced = min(math.ceil((1 - estimate.low) * len(labels)), int(proposed.sum()))
    fair = study.fair_lines()
    # Picked lines would inflate their sense. They count only where they are all that shows it.
    labels = labels * (fair | ~np.isin(labels, labels[fair]))
    drawn = study.fair_draws()
    return Evidence(
        labels,
        proposed,
        shares,
        is_finished=is_finished,
        undecided=undecided - int(proposed.sum()),
        unclear=int(np.isin(current.reasons, UNCLEAR).sum()),
        misplaced=misplaced,
        is_drawn=bool(drawn),
        efficiency=sampling_efficiency(drawn),
    )
