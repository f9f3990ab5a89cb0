"""Whether a corpus holds a sense that a word's division lacks, and whether its senses' shares have moved there.

A new sense shows as new lines that have only new lines around them, and that fit no known sense. The study's lines and
a sample of the corpus's are read alike, into one space, and those two measures are weighed into a score.

That space is scaled to the word, so in it another genre lies as far off as another sense. With an encoder, the score
also asks how far the keyword has moved in the encoder's own units, and whether its context has not moved as much.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from wsd.corpus.context import REACH_WITHOUT_SENTENCES
from wsd.corpus.hits import Hits, sample
from wsd.corpus.index import Index
from wsd.lines import Line
from wsd.predict import combined, gpu, regression
from wsd.predict.audit import wilson
from wsd.predict.features import Features
from wsd.predict.settings import Settings
from wsd.predict.vectors import LEAST_SPREAD

FORMAT = 3
SAMPLE = 200
"""So many of a word's hits in the corpus are read."""
STUDY_LINES = 400
"""And at most so many of its study's at random, besides some decided ones of each sense."""
SENSE_LINES = 40
SHOWN = 5
LEAST_LINES = 3
"""Fewer new lines are no group."""
RUN = 40
"""So many of a line's nearest lines are looked at, new or decided."""
ENRICHMENT = 20
"""Inside a new sense, the odds that such a line is new are expected to be so many times those of chance."""
RUN_WEIGHT = 0.37
"""The weight of that evidence. It counts by its logarithm, since in another genre every line has much of it."""
FIT = 4
"""The weight of how well a line's group fits a known sense, less how well the decided lines fit each other's."""
GROUP = 10
"""So many lines show how far the keyword has moved around one of them."""
GROUP_MOVE = 4.5
USUAL_MOVE = 0.55
"""The weight of that distance, and the distance that tells neither way."""
KEYWORD_MOVE = 13
CONTEXT_MOVE = 23
"""The weights of how far the keyword has moved in all new lines, and against that, how far the words around it have."""
SHOWN_FIT = 0.5
"""The weight of a line's own fit, against its likeness to the strangest lines, in choosing which to show."""
INTERCEPT = -0.9
"""It turns the strangest lines' mean into the log odds of a new sense, where half the words have one."""
SAME_CHARACTERS = 30
"""Lines that agree in so many characters on each side are copies. Copies resemble each other, but are no sense."""
LEAST_MOVE = 0.1
"""A share has moved if it differs by so much, and the two 95% intervals do not meet."""


@dataclass(frozen=True)
class Comparison:
    lemma: str
    language: str
    encoder: str
    old: list[Line]
    labels: np.ndarray
    """The sense of each old line, or 0."""
    random: np.ndarray
    """Which old lines are a random sample of the study, and so show its shares."""
    new: list[Line]


class Move(NamedTuple):
    sense: int
    old: float
    new: float


@dataclass(frozen=True)
class Novelty:
    score: float
    """log(1 + the odds of a new sense), so from 0 up. It ranks words; a change of genre raises it for most of them."""
    lines: list[int]
    """The new lines that show it best."""
    moves: list[Move]


def sampled(index: Index, found: Hits, seed: int) -> Hits:
    """Which to read of some hits, which are in order. Those of one sentence share its words, so its first counts."""
    if index.sentences:
        sentences = index.sentences.containing(found.starts)
        is_first = (np.diff(sentences, prepend=-1) != 0) | (sentences < 0)
    else:
        is_first = np.diff(found.starts, prepend=-REACH_WITHOUT_SENTENCES) >= REACH_WITHOUT_SENTENCES
        is_first |= np.diff(index.documents.containing(found.starts), prepend=-1) != 0
    return sample(found.take(is_first), SAMPLE, seed)


def study_lines(labels: np.ndarray, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of a study's usable lines to compare with, and which of those are a random sample."""
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(usable))
    of_senses = [shuffled[labels[shuffled] == sense][:SENSE_LINES] for sense in np.unique(labels[labels > 0])]
    numbers = np.unique(np.concatenate([shuffled[:STUDY_LINES], *of_senses]))
    return numbers, np.isin(numbers, shuffled[:STUDY_LINES])


def compare(given: Comparison) -> Novelty:
    distinct = _distinct(given.new)
    if len(distinct) < LEAST_LINES:
        return Novelty(0, [], [])
    lines = [*given.old, *(given.new[place] for place in distinct)]
    encoder = gpu.encoder(given.encoder)
    features = Features.build(lines, given.lemma, given.language, encoder)
    labels = np.pad(given.labels, (0, len(distinct)))
    new = np.arange(len(given.old), len(lines))
    score, shown = strangeness(features.vectors, encoder.encode(lines) if encoder else None, labels, new)
    undecided = np.flatnonzero(labels == 0)
    labels[undecided] = combined.likeliest(features, labels.copy(), undecided, Settings())[0]
    return Novelty(score, [distinct[row] for row in shown], _moves(labels[np.flatnonzero(given.random)], labels[new]))


def _distinct(lines: Sequence[Line]) -> list[int]:
    places: dict[tuple[str, str], int] = {}
    for place, line in enumerate(lines):
        places.setdefault((line.left[-SAME_CHARACTERS:], line.right[:SAME_CHARACTERS]), place)
    return list(places.values())


def strangeness(
    vectors: np.ndarray, encoded: np.ndarray | None, labels: np.ndarray, new: np.ndarray
) -> tuple[float, list[int]]:
    """The score of the lines `new`, and the places among them of those to show. `encoded` is the encoder's output."""
    decided = np.flatnonzero(labels)
    among = vectors[new] @ vectors[new].T
    across = vectors[new] @ vectors[decided].T
    nearest = np.argsort(-among, axis=1)
    fits, usual_fit = _fits(vectors[decided], labels[decided], across)
    misfits = usual_fit - fits[nearest[:, :SHOWN]].mean(1).max(1)
    by_line = RUN_WEIGHT * np.arcsinh(_runs(among, across)) + FIT * misfits
    if encoded is not None:
        by_line += _departures(encoded, decided, new, nearest[:, :GROUP])
    strangest = np.argsort(-by_line)[:SHOWN]
    telling = among[strangest].mean(0) - SHOWN_FIT * fits.max(1)
    score = np.logaddexp(0, by_line[strangest].mean() + INTERCEPT)
    return float(score), np.argsort(-telling)[:SHOWN].tolist()


def _fits(decided: np.ndarray, senses: np.ndarray, across: np.ndarray) -> tuple[np.ndarray, float]:
    """Each new line's score for each sense, and the best score that a decided line usually gets from the others."""
    members = 1.0 * (senses[:, None] == np.unique(senses))
    inverse = linalg.inv(decided @ decided.T + regression.OFFSET + regression.NOISE * np.eye(len(decided)))
    duals = inverse @ members
    left_out = members - duals / inverse.diagonal()[:, None]
    return (across + regression.OFFSET) @ duals, float(left_out.max(1).mean())


def _departures(encoded: np.ndarray, decided: np.ndarray, new: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each new line, the evidence in how far the keyword has moved from the decided lines.

    A genre moves all the words of a line. A sense moves the keyword, and what could stand in its place, above all.
    """
    keyword, context, mask = encoded.astype(np.float32).swapaxes(0, 1)
    unit = float(np.median(np.abs(encoded)))  # The same for any word, unlike their spread.
    own, around = (_unexplained(view / unit, decided, new) for view in ((keyword + mask) / 2, context))
    in_groups = np.array([_shared(own[group]) for group in groups])
    return GROUP_MOVE * (in_groups - USUAL_MOVE) + KEYWORD_MOVE * _shared(own) - CONTEXT_MOVE * _shared(around)


def _unexplained(view: np.ndarray, decided: np.ndarray, new: np.ndarray) -> np.ndarray:
    """What is left of each new line's vector after a ridge regression on the decided lines'.

    So a known sense that has only become commoner leaves little. Each dimension is first given the median spread.
    """
    spreads = view.std(0) + LEAST_SPREAD
    view = (view - view[decided].mean(0)) * np.median(spreads) / spreads
    gram = view[decided] @ view[decided].T
    ridge = (gram.diagonal().mean() + LEAST_SPREAD) * np.eye(len(decided))
    return view[new] - linalg.solve(gram + ridge, view[decided] @ view[new].T).T @ view[decided]


def _shared(vectors: np.ndarray) -> float:
    """The root mean square of what they have in common. A line is never paired with itself, so few give no more."""
    count, width = vectors.shape
    products = np.square(vectors.sum(0)).sum() - np.square(vectors).sum()
    return float(np.sqrt(max(products, 0) / (count * (count - 1) * width)))


def _runs(among: np.ndarray, across: np.ndarray) -> np.ndarray:
    """For each new line, the log likelihood ratio that its nearest lines are nearly all new, not a chance mix.

    It is averaged over how many of them the sense takes in, and over a beta prior of the share of new ones.
    """
    count = among.shape[1] + across.shape[1] - 1
    others = np.hstack([across, np.where(np.eye(len(among), dtype=bool), -np.inf, among)])
    is_new = np.argsort(-others, axis=1)[:, : min(RUN, count)] >= across.shape[1]
    new, old = is_new.cumsum(1), (~is_new).cumsum(1)
    by_chance = (len(among) - 1) / count
    prior = ENRICHMENT * by_chance / (1 - by_chance)
    in_a_sense = special.betaln(prior + new, 1 + old) - special.betaln(prior, 1)
    ratios = (in_a_sense - new * np.log(by_chance) - old * np.log(1 - by_chance))[:, LEAST_LINES - 1 :]
    return special.logsumexp(ratios, axis=1) - np.log(ratios.shape[1])


def _moves(old: np.ndarray, new: np.ndarray) -> list[Move]:
    moves = []
    for sense in np.unique(old[old > 0]).tolist():
        move = Move(sense, float(np.mean(old == sense)), float(np.mean(new == sense)))
        lower, upper = sorted(wilson(int(np.sum(labels == sense)), len(labels)) for labels in (old, new))
        if lower[1] < upper[0] and abs(move.new - move.old) >= LEAST_MOVE:
            moves.append(move)
    return sorted(moves, key=lambda it: it.old - it.new)
