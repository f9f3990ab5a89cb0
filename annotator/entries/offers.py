"""Good examples to offer for each sense."""

import functools
from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from annotator.entries import quoting
from annotator.models.divisions import Division
from annotator.models.studies import SameLines
from annotator.studies import features
from wsd.division import state
from wsd.formats.dictionary.draft import Citation
from wsd.lexicon.examples import SURE, Candidate, common_words, good_examples
from wsd.predict.combined import probabilities
from wsd.predict.settings import Settings

POOL = 400
"""About how many decided lines are read for examples, and as many undecided ones are tried."""
OFFERED = 6
"""The examples offered for a sense, unless more are asked for."""


@dataclass(frozen=True)
class Offer:
    candidate: Candidate
    citation: Citation

    @property
    def line(self) -> int:
        return self.candidate.line


def examples(
    division: Division, current: state.Division, senses: Collection[int], count: int = OFFERED, proposed: bool = True
) -> dict[int, list[Offer]]:
    """For those senses that have lines, the best that nobody has chosen yet: starred ones first.

    With `proposed`, undecided lines that surely have the sense are among them.
    """
    pools = _confidences(division, current, senses, proposed)
    if not pools:
        return {}
    study = division.study
    chosen = {example.line for held in current.examples().values() for example in held}
    sentences = quoting.sentences(study, (line for pool in pools.values() for line in pool))
    is_common = _common_words(SameLines.of(study))
    best = {}
    for sense, pool in pools.items():
        free = {line: confidence for line, confidence in pool.items() if line not in chosen}
        starred = {line: free.pop(line) for line in list(free) if current.stars[line]}
        ranked = [it for part in (starred, free) for it in good_examples(sentences, part, is_common, count)]
        best[sense] = ranked[:count]
    cited = quoting.citations(study, (it.line for some in best.values() for it in some))
    return {sense: [Offer(it, cited[it.line]) for it in some] for sense, some in best.items()}


@functools.lru_cache(maxsize=8)
def _common_words(lines: SameLines) -> Callable[[str], bool]:
    return common_words(lines.study.texts_by_number(range(min(POOL, lines.study.line_count))).values())


def _confidences(
    division: Division, current: state.Division, senses: Collection[int], proposed: bool
) -> dict[int, dict[int, float]]:
    """For each sense, some lines and how surely they show it.

    A decided line has at least `SURE`, and the more the better the other lines predict it: a clear case.
    """
    filled = {sense for sense, size in current.sizes().items() if size}
    pools: dict[int, dict[int, float]] = {}
    for sense in filled.intersection(senses):
        members = current.members(sense)
        some = [*members[current.stars[members] > 0][:OFFERED], *members[: max(POOL // len(filled), OFFERED)]]
        pools[sense] = dict.fromkeys(map(int, some), SURE)
    known = features.load(division.study) if pools else None
    if not known:
        return pools
    undecided = current.undecided()[: POOL if proposed and len(filled) > 1 else 0]
    lines = np.array([*(line for pool in pools.values() for line in pool), *undecided], np.intp)
    lines = lines[lines < len(known)]
    numbers, table = probabilities(known, current.labels[: len(known)], lines, Settings.from_json(division.settings))
    labels = current.labels[lines]
    for sense, chances in zip(numbers.tolist(), table.T, strict=True):
        if sense in pools:
            own = labels == sense
            sure = (labels == 0) & (chances >= SURE)
            pools[sense] |= zip(lines[own].tolist(), (SURE + (1 - SURE) * chances[own]).tolist(), strict=True)
            pools[sense] |= zip(lines[sure].tolist(), (SURE * chances[sure]).tolist(), strict=True)
    return pools
