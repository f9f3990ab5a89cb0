"""What the single predictors say for each sense of some lines, as numbers that the combined predictor weighs."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np

from wsd.predict import decision_list, regression, word_form
from wsd.predict.features import Features
from wsd.predict.predictor import Training
from wsd.predict.settings import Settings

CLUES = ("regression", "neighbours", "rules", "form", "share", "new", "decided lines")
REGRESSION, NEIGHBOURS, RULES, FORM, SHARE, NEW, DECIDED = range(len(CLUES))
"""The place of each clue. Those before `SHARE` are read from the text."""
SHARPNESS = 8.0
"""A decided line votes with the weight exp(SHARPNESS · cosine), so that the nearest count most."""
SIZE_PRIOR = 0.5
"""Added to each sense's size, so that no share is 0 when a sense's only line is left out."""
RULE_PRIOR = 4
"""A lemma or form is taken to have so many more lines, divided as the senses are, so that a rare one says little."""
RULE_SCALE = 5
"""The summed evidence of a line's lemmas levels off beyond about this, so that it cannot drown the other clues."""
LEAST_TRIED = 3
"""With fewer decided lines than this, `trust` is not tested."""
TRIED = 100
"""The most lines that `trust` tries."""
PRIOR = 1.5
"""The weight in `trust` of the prior slope of 1."""
BLOCK = 128
"""Lines gathered for at a time, to bound memory."""
SHARED_BLOCK = 512
"""The same while one regression serves them all."""


@dataclass(frozen=True, slots=True)
class Evidence:
    lines: np.ndarray
    clues: np.ndarray
    """[line, sense, clue]. The last sense stands for one that no line has yet; the last two clues are its alone."""
    sizes: np.ndarray
    """[line, sense]: how many other lines have the sense."""
    support: regression.Support
    rules: decision_list.Counts
    forms: np.ndarray


def gather(features: Features, training: Training, lines: np.ndarray, settings: Settings) -> Iterator[Evidence]:
    """A block of `lines` at a time."""
    weight = trust(features, training)
    tally = decision_list.Tally(features, training, lines, settings)
    size = SHARED_BLOCK if len(training.lines) <= regression.SHARED else BLOCK
    for start in range(0, len(lines), size):
        yield _of_block(features, training, lines[start : start + size], tally.counts(start, start + size), weight)


def _of_block(
    features: Features, training: Training, lines: np.ndarray, rules: decision_list.Counts, weight: float
) -> Evidence:
    """`weight` is what `trust` gives."""
    sizes = training.sizes - training.own(lines)
    smoothed = sizes + SIZE_PRIOR
    shares = smoothed / smoothed.sum(1, keepdims=True)
    support = regression.support(features, training, lines)
    forms = word_form.counts(features, training, lines)

    def total(rows: np.ndarray, columns: np.ndarray, values: np.ndarray) -> np.ndarray:
        cells = rows[:, None] * sizes.shape[1] + columns
        return np.bincount(cells.ravel(), values.ravel(), sizes.size).reshape(sizes.shape)

    rows = np.arange(len(lines))
    columns = training.columns.take(support.lines)
    clues = np.zeros((len(lines), sizes.shape[1] + 1, len(CLUES)))
    known = clues[:, :-1]
    known[..., REGRESSION] = total(rows, columns, support.weights)
    votes = total(rows, columns, np.exp(SHARPNESS * support.cosines))
    known[..., NEIGHBOURS] = np.log1p(votes)
    owners, _, table = rules
    lifts = total(owners, np.arange(sizes.shape[1]), _lift(table, shares[owners]))
    known[..., RULES] = np.tanh(lifts / RULE_SCALE)
    known[..., FORM] = _lift(forms, shares)
    known[..., :SHARE] *= weight
    known[..., SHARE] = (1 - weight) * np.log(shares / shares.max(1, keepdims=True))
    unseen = clues[:, -1]
    unseen[:, NEW] = 1
    unseen[:, DECIDED] = np.log(np.maximum(sizes.sum(1), 1))
    return Evidence(lines, clues, sizes, support, rules, forms)


def trust(features: Features, training: Training) -> float:
    """How far this study's senses show in its text, from 0 to 1.

    Some decided lines are each predicted by a vote of the others. This is the slope of their true senses on those
    votes, both taken as departures from the senses' shares. It is near 0 if the senses are arbitrary to the
    predictors, and then proposals fall back on the shares. With few lines it stays near 1.
    """
    if len(training.lines) < LEAST_TRIED:
        return 1.0
    step = ceil(len(training.lines) / TRIED)
    tried = training.lines[::step]
    truth = training.own(tried).astype(np.float32)
    weights = np.exp(SHARPNESS * features.similarity(tried, tried))
    np.fill_diagonal(weights, 0)
    shares = (truth.sum(0) - truth) / (len(tried) - 1)
    votes = weights @ truth / weights.sum(1, keepdims=True) - shares
    covariance = float((votes * (truth - shares)).sum() + PRIOR)
    variance = float((votes**2).sum() + PRIOR)
    return min(1.0, max(0.0, covariance / variance))


def _lift(table: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """How much each lemma or form speaks for each sense.

    It is log P(s|w) / P(s), with Král's equation 5 smoothed toward the senses' shares instead of toward equal ones.
    """
    return np.log((table / shares + RULE_PRIOR) / (table.sum(1, keepdims=True) + RULE_PRIOR))
