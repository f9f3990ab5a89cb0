"""Frequencies and collocations of hits. Each row carries a query that finds exactly the hits that it counts."""

from dataclasses import dataclass
from itertools import chain, repeat
from math import log2, sqrt

import numpy as np

from wsd.corpus.arrays import ascending, ranges
from wsd.corpus.concordance import structure_values
from wsd.corpus.cql import exactly
from wsd.corpus.hits import Hits
from wsd.corpus.index import Column, Index
from wsd.corpus.senses import DECIDED, SenseTags
from wsd.messages import InputError, LimitError

MAX_HITS = 20_000_000
MAX_PHRASE = 20
"""Longer hits are counted together, as `LONGER`."""
LONGER = "…"
LEAST_TOGETHER = 3
_BLOCK_CELLS = 1 << 22
"""How many tokens of windows are read at once."""


@dataclass(frozen=True)
class Frequency:
    value: str
    count: int
    per_million: float
    """For metadata, of the tokens that have the value; otherwise of the corpus."""
    query: str


@dataclass(frozen=True)
class Collocate:
    value: str
    count: int
    frequency: int
    log_dice: float
    mutual_information: float
    t_score: float
    query: str


def nearby(query: str, other: str, before: int, after: int, negated: bool = False) -> str:
    """CQL for the hits that have, or lack, a match of another query in the tokens before or after them."""
    return f"(near ({query}) {'!' * negated}({other}) {before} {after})"


def frequencies(
    index: Index, hits: Hits, query: str, by: str, limit: int, position: int = 0
) -> tuple[list[Frequency], int]:
    """The commonest values of an attribute such as `lemma` or `doc.year`, and how many values there are.

    `position` is 0 for the hit itself, -1 for the token before it, 1 for the token after it, and so on.
    """
    _check_size(len(hits))
    if "." in by and by not in index.attributes:
        return _by_metadata(index, hits, query, by, limit)
    column = _attribute(index, by)
    hits = _at(index, hits, position)
    lengths = hits.ends - hits.starts
    classes = column.ids.take(hits.starts).astype(np.int64) + 1
    for step in range(1, min(lengths.max(initial=0), MAX_PHRASE)):
        following = np.where(lengths > step, column.ids.take(hits.starts + step, mode="clip").astype(np.int64) + 1, 0)
        classes = np.unique(classes << 32 | following, return_inverse=True)[1] + 1
    classes[lengths > MAX_PHRASE] = 0
    counts = np.bincount(classes)
    examples = np.zeros(len(counts), np.int64)
    examples[classes] = np.arange(len(hits))
    rows = []
    for number in _commonest(counts, limit):
        example = examples[number]
        values = column.at(range(hits.starts[example], hits.ends[example])) if number else [LONGER]
        phrase = " ".join(f"[{by}=={exactly(value)}]" for value in values)
        if not number:
            narrowed = f"(hits ({query})) !within {MAX_PHRASE}"
        elif position:
            narrowed = _having(query, phrase, position)
        else:
            narrowed = f"(hits ({query})) within {phrase}" + (f" containing {phrase}" if len(values) > 1 else "")
        count = int(counts[number])
        rows.append(Frequency(" ".join(values), count, 1e6 * count / len(index), narrowed))
    return rows, int(np.count_nonzero(counts))


def _at(index: Index, hits: Hits, position: int) -> Hits:
    """The token at a position beside each hit, where the corpus has one; at 0, the hits themselves."""
    if not position:
        return hits
    starts = hits.starts + position if position < 0 else hits.ends + (position - 1)
    starts = starts[(starts >= 0) & (starts < len(index))]
    return Hits(starts, starts + 1)


def _having(query: str, token: str, position: int) -> str:
    return f"(meet (hits ({query})) {token} {position} {position})"


def _by_metadata(index: Index, hits: Hits, query: str, by: str, limit: int) -> tuple[list[Frequency], int]:
    """A hit that runs out of its structure has no value, like one outside any."""
    column, ids = structure_values(index, hits, by)
    kind, _, name = by.partition(".")
    structure = index.structures[kind]
    ids[structure.containing(hits.starts) != structure.containing(hits.ends - 1)] = -1
    spans = structure.ends - structure.starts
    counts = np.bincount(ids + 1)
    sizes = np.r_[len(index) - spans.sum() or len(index), np.bincount(column.ids, spans)]
    rows = []
    for number in _commonest(counts, limit):
        value = column.lexicon[number - 1] if number else ""
        count = int(counts[number])
        place = f"within <{kind} {name}=={exactly(value)}/>" if number else f"!within <{kind}/>"
        rows.append(Frequency(value, count, 1e6 * count / float(sizes[number]), f"(hits ({query})) {place}"))
    return rows, int(np.count_nonzero(counts))


def counted_tokens(index: Index, hits: Hits, position: int) -> np.ndarray:
    """Those that `sense_frequencies` looks at."""
    _check_size(len(hits))
    counted = _at(index, hits, position)
    furthest = np.maximum.accumulate(np.r_[0, counted.ends])
    return ranges(np.maximum(counted.starts, furthest[:-1]), np.maximum(counted.starts, furthest[1:]))


def sense_frequencies(
    index: Index, hits: Hits, query: str, tags: SenseTags, limit: int, position: int = 0, by: str = DECIDED
) -> tuple[list[Frequency], int]:
    """How many hits hold a token of each sense, or have one at a position. A sense counts for any key that finds it."""
    _check_size(len(hits))
    hits = _at(index, hits, position)
    tags = tags.of_kind(by)
    tags = tags.take(tags.positions.argsort())
    firsts = tags.positions.searchsorted(hits.starts)
    lasts = tags.positions.searchsorted(hits.ends)
    _check_size((lasts - firsts).sum())
    holders = np.arange(len(hits)).repeat(lasts - firsts)
    senses = tags.senses[ranges(firsts, lasts)]
    present = np.flatnonzero(np.bincount(senses))
    names = [tags.names[sense] for sense in present.tolist()]
    keys = sorted({own[0] for own in names})
    ids = dict(zip(keys, range(len(keys)), strict=True))
    key_ids = np.fromiter(map(ids.get, chain.from_iterable(names), repeat(-1)), int)
    owners = present.repeat(list(map(len, names)))[key_ids >= 0]
    sizes = np.bincount(owners)
    ends = sizes.cumsum()[senses]
    found_by = key_ids[key_ids >= 0][ranges(ends - sizes[senses], ends)]
    pairs = ascending(holders.repeat(sizes[senses]) << 32 | found_by)
    counts = np.bincount(pairs & 0xFFFFFFFF, minlength=len(keys))
    rows = []
    for number in _commonest(counts, limit):
        token = f"[{by}=={exactly(keys[number])}]"
        narrowed = _having(query, token, position) if position else f"(hits ({query})) containing {token}"
        rows.append(Frequency(keys[number], int(counts[number]), 1e6 * int(counts[number]) / len(index), narrowed))
    return rows, len(keys)


def collocations(
    index: Index, hits: Hits, query: str, by: str, left: int, right: int, limit: int, least: int = LEAST_TOGETHER
) -> list[Collocate]:
    """The values from `left` tokens before the hits to `right` after them, by logDice, counted as Manatee does.

    With x hits, xy of which have in their window a value that occurs y times in N tokens:
    logDice = 14 + log2(2xy / (x + y)), MI = log2(xy N / (x y)), and T = (xy - x y / N) / sqrt(xy).
    A value must be near `least` hits; where there are fewer hits than that, near any.
    """
    _check_size(len(hits))
    column = _attribute(index, by)
    together = _hits_near_each(column, hits, left, right)
    is_enough = together >= (least if len(hits) >= least else 1)
    dice = np.where(is_enough, 2 * together / np.maximum(len(hits) + column.counts, 1), 0)
    rows = []
    for number in _commonest(dice, limit):
        value = column.lexicon[number]
        both = int(together[number])
        frequency = int(column.counts[number])
        expected = len(hits) * frequency / len(index)
        log_dice = 14 + log2(dice[number])
        information = log2(both / expected)
        t_score = (both - expected) / sqrt(both)
        narrowed = nearby(query, f"[{by}=={exactly(value)}]", left, right)
        rows.append(Collocate(value, both, frequency, log_dice, information, t_score, narrowed))
    return rows


def _hits_near_each(column: Column, hits: Hits, left: int, right: int) -> np.ndarray:
    """For each id, how many hits have it in their window. A window leaves out its own hit, and no other."""
    together = np.zeros(len(column.lexicon), np.int64)
    block = _BLOCK_CELLS // max(left + right, 1)
    for first in range(0, len(hits), block):
        some = hits.take(slice(first, first + block))
        before = some.starts[:, None] + np.arange(-left, 0, dtype=np.int32)
        after = some.ends[:, None] + np.arange(right, dtype=np.int32)
        positions = np.concatenate([before, after], axis=1)
        ids = column.ids.take(positions, mode="clip").astype(np.int32)
        ids[(positions < 0) | (positions >= len(column.ids))] = -1
        ids.sort(axis=1)
        is_first = np.diff(ids, axis=1, prepend=np.int32(-1)) > 0
        together += np.bincount(ids[is_first], minlength=len(together))
    return together


def _commonest(scores: np.ndarray, limit: int) -> list[int]:
    present = np.flatnonzero(scores)
    return present[np.argsort(-scores[present], kind="stable")[:limit]].tolist()


def _attribute(index: Index, name: str) -> Column:
    if name not in index.attributes:
        raise InputError("This corpus has no attribute “{name}”.", name=name)
    return index.attributes[name]


def _check_size(count: int) -> None:
    if count > MAX_HITS:
        raise LimitError("At most {limit} hits can be counted. Take a sample first.", limit=MAX_HITS)
