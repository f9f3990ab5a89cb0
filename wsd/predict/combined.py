"""The combined predictor: word form, decision list, neighbours and regression, weighed into calibrated chances.

P(s | line) ∝ exp(w · clues(line, s)), a conditional logit model over the known senses and one not yet seen.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from wsd.messages import Message
from wsd.predict.evidence import Evidence, gather
from wsd.predict.features import Features
from wsd.predict.hints import Hints
from wsd.predict.predictor import Proposal, Training
from wsd.predict.reasons import explain
from wsd.predict.settings import Settings

__all__ = ["Proposal", "best_of", "chances", "likeliest", "probabilities", "propose"]

WEIGHTS = np.array([3.65, 0.41, 0.97, 0.12, 1.05, 0.42, -0.33])
"""One for each of `evidence.CLUES`, for all words and languages. `python -m benchmarks.calibration` fits them."""
CAUTION = 0.92
"""Flattens the chances a little, so that they hold for words that are harder than the average."""
MAX_LOG_ODDS = 50
"""Keeps the odds finite, and above 0."""
LEAST_CHANCE = 1e-9
"""Added to each known sense's chance, so that they can be scaled to a sum of 1 even if all are 0."""
HINT_SENSE_LINES = 4
"""So many decided lines in the hinted sense would alone halve a hint's weight."""
HINT_STUDY_LINES = 25
"""So would so many in the whole study. Beyond that the weight falls with the square of their number."""
HINT_LEAD = 1e-6
"""However unsure a hint is, its sense leads the others by this much."""
HINT_EXPLAINS = 0.5
"""From this weight on a hint counts as much as the predictors, and its reason is the one shown."""
REMEMBERED_LINES = range(300, 20_001)
"""Chances for so many lines are kept, as an entry's page asks for the same after every edit."""


@dataclass(frozen=True)
class _Request:
    """Two are equal if their chances must be."""

    features: Features
    settings: Settings
    content: tuple[bytes, ...]
    labels: np.ndarray = field(compare=False)
    lines: np.ndarray = field(compare=False)
    hints: Hints | None = field(compare=False)


def chances(
    features: Features, labels: np.ndarray, lines: ArrayLike, settings: Settings, hints: Hints | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The senses in ascending order, and for each of `lines` the chance of each, and last that of a new one."""
    lines = np.asarray(lines, np.intp)
    if len(lines) not in REMEMBERED_LINES:
        return _all_chances(features, labels, lines, settings, hints)
    hinted = (hints.senses, hints.confidences, hints.firm_at(lines)) if hints else ()
    content = tuple(array.tobytes() for array in (labels, lines, *hinted))
    senses, found = _remembered(_Request(features, settings, content, labels, lines, hints))
    return senses.copy(), found.copy()


@lru_cache(maxsize=32)
def _remembered(asked: _Request) -> tuple[np.ndarray, np.ndarray]:
    return _all_chances(asked.features, asked.labels, asked.lines, asked.settings, asked.hints)


def _all_chances(
    features: Features, labels: np.ndarray, lines: np.ndarray, settings: Settings, hints: Hints | None
) -> tuple[np.ndarray, np.ndarray]:
    training = Training(features, labels)
    senses = _senses(training, hints)
    blocks = [
        _chances(training, block, evidence, hints, senses)[0]
        for block, evidence in _blocks(features, training, lines, settings)
    ]
    return senses, np.vstack([np.zeros((0, len(senses) + 1)), *blocks])


def probabilities(
    features: Features, labels: np.ndarray, lines: ArrayLike, settings: Settings, hints: Hints | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The same, given that each line has one of the senses."""
    senses, found = chances(features, labels, lines, settings, hints)
    known = found[:, :-1] + LEAST_CHANCE
    return senses, known / known.sum(1, keepdims=True)


def likeliest(
    features: Features, labels: np.ndarray, lines: ArrayLike, settings: Settings, hints: Hints | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The senses and confidences that `propose` gives, without reasons; zeros where it gives none."""
    return best_of(*chances(features, labels, lines, settings, hints))


def best_of(senses: np.ndarray, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`likeliest`, from what `chances` gives."""
    confidences = found[:, :-1].max(1, initial=0)
    best = senses[found[:, :-1].argmax(1)] if len(senses) else 0
    return np.where(confidences > 0, best, 0), confidences


def propose(
    features: Features, labels: np.ndarray, lines: ArrayLike, settings: Settings, hints: Hints | None = None
) -> list[Proposal | None]:
    """Each line's likeliest sense. Its confidence allows for senses not yet seen. None if there is nothing to go by."""
    training = Training(features, labels)
    senses = _senses(training, hints)
    if not len(senses):
        return [None] * np.size(lines)
    proposals: list[Proposal | None] = []
    for block, evidence in _blocks(features, training, np.asarray(lines, np.intp), settings):
        found, hinted = _chances(training, block, evidence, hints, senses)
        columns = found[:, :-1].argmax(1)
        best = senses[columns]
        confidences = found[np.arange(len(block)), columns]
        reasons = explain(features, training, block, best, evidence) if evidence else [(None, ())] * len(block)
        for row, (line, sense, (reason, clue)) in enumerate(zip(block.tolist(), best.tolist(), reasons, strict=True)):
            if hints and hinted[row] and hints.senses[line] == sense and (hinted[row] >= HINT_EXPLAINS or not reason):
                reason = hints.reasons[line] or Message("suggested from outside this division")
                clue = ()
            proposals.append(Proposal(sense, float(confidences[row]), reason, clue) if reason else None)
    return proposals


def _blocks(
    features: Features, training: Training, lines: np.ndarray, settings: Settings
) -> Iterator[tuple[np.ndarray, Evidence | None]]:
    """Some of `lines` at a time, with their evidence if any line is decided."""
    if not len(training.lines):
        yield lines, None
        return
    for evidence in gather(features, training, lines, settings):
        yield evidence.lines, evidence


def _senses(training: Training, hints: Hints | None) -> np.ndarray:
    """The senses that have lines or are hinted at, in ascending order."""
    if not hints:
        return training.senses
    hinted = np.bincount(hints.senses)[1:].nonzero()[0] + 1
    return np.union1d(training.senses, hinted)


def _chances(
    training: Training, lines: np.ndarray, evidence: Evidence | None, hints: Hints | None, senses: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chances of `senses` and of a new one, and the weight that each line's hint has."""
    chances = np.zeros((len(lines), len(senses) + 1))
    sizes = np.zeros_like(chances)
    hinted = np.zeros(len(lines))
    chances[:, -1] = 1
    if evidence:
        columns = senses.searchsorted(training.senses)
        odds = np.exp(CAUTION * (evidence.clues @ WEIGHTS).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS))
        chances[:, columns] = odds[:, :-1] * (evidence.sizes > 0)
        chances[:, -1] = odds[:, -1]
        chances /= chances.sum(1, keepdims=True)
        sizes[:, columns] = evidence.sizes
    if hints and len(senses):
        named, confidences = hints.at(lines)
        cells = np.arange(len(lines)), senses.searchsorted(named)
        fading = 1 + sizes[cells] / HINT_SENSE_LINES + (sizes.sum(1) / HINT_STUDY_LINES) ** 2
        hinted = (named > 0) / fading
        each_other_sense = (1 - confidences) / len(senses)
        outside = each_other_sense[:, None].repeat(len(senses) + 1, 1)
        outside[cells] = np.maximum(confidences, each_other_sense + HINT_LEAD)
        outside /= outside.sum(1, keepdims=True)
        firm = hints.firm_at(lines)
        hinted[firm] = 0
        chances += hinted[:, None] * (outside - chances)
        _raise_to(chances, np.flatnonzero(firm), cells[1][firm], confidences[firm] + HINT_LEAD)
        hinted[firm] = 1
    return chances, hinted


def _raise_to(chances: np.ndarray, rows: np.ndarray, columns: np.ndarray, least: np.ndarray) -> None:
    """Give one cell of some rows at least a certain chance. The others shrink in proportion."""
    own = chances[rows, columns]
    raised = np.maximum(own, np.minimum(least, 1))
    chances[rows] *= ((1 - raised) / np.maximum(1 - own, LEAST_CHANCE))[:, None]
    chances[rows, columns] = raised
