"""Fit the combined predictor's weights by maximum likelihood, over studies with and without the encoder."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks import gold
from wsd.predict import evidence
from wsd.predict.predictor import Training
from wsd.predict.settings import Settings

GIVEN = (2, 4, 8, 12, 20, 20, 30, 40, 40, 60, 80, 120, 150, 180) * 2
ASKED = 20


def cases(word: gold.Word) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Clues and the true column, for lines that were not chosen for being easy, at every stage of a study."""
    for seed, count in enumerate(GIVEN, 1000):
        labels, rest = word.given(count, seed)
        lines = rest[:ASKED]
        if len(lines):
            training = Training(word.features, labels)
            columns = np.full(word.gold.max() + 1, len(training.senses))
            columns[training.senses] = np.arange(len(training.senses))
            for block in evidence.gather(word.features, training, lines, Settings()):
                yield block.clues, columns[word.gold[block.lines]]


def fit(found: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    widths = {clues.shape[1] for clues, _ in found}
    groups = [
        [np.concatenate(part) for part in zip(*(c for c in found if c[0].shape[1] == n), strict=True)] for n in widths
    ]

    def loss(weights: np.ndarray) -> float:
        logs = [log_softmax(clues @ weights, 1)[np.arange(len(truth)), truth] for clues, truth in groups]
        return -np.concatenate(logs).mean()

    return minimize(loss, np.zeros(len(evidence.CLUES))).x


def main() -> None:
    arguments = gold.parser(__doc__).parse_args()
    encoders = {gold.encoder_named(arguments.encoder), None}
    words = [word for suite in arguments.suites for encoder in encoders for word in gold.words(suite, encoder)]
    for name, weight in zip(evidence.CLUES, fit([case for word in words for case in cases(word)]), strict=True):
        print(f"{name:15}{weight:6.2f}")


if __name__ == "__main__":
    main()
