"""Sense tags on the tokens of a corpus. They change as people work, so they stand beside the index."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsd.corpus.arrays import ascending, is_among
from wsd.corpus.index import Index

DECIDED = "sense"
PROPOSED = "proposed"
"""The attributes by which a query finds decided senses, and proposals."""
BLANK = ("",)


def sense_key(lemma: str, name: str) -> str:
    """A key such as `vazba%custody`. It can stand in any format, so it has no space and no `|`."""
    return re.sub(r"[\s|]+", "_", f"{lemma}%{name}")


def names_of_key(key: str) -> tuple[str, ...]:
    """What finds a tag of the files: itself, each of its keys if it has several, and its name without the lemma."""
    return key, *key.split(), key.partition("%")[2] or key


@dataclass(frozen=True)
class SenseTags:
    """Tags in any order. A token has several where several studies have tagged it."""

    positions: np.ndarray
    senses: np.ndarray
    """For each tag, a place in `names`."""
    names: list[tuple[str, ...]]
    """What each sense is called: first its key in exports, then any other name that a query may use."""
    confidences: np.ndarray
    """For each tag, the confidence of a proposal; NaN for a decided one."""

    def __len__(self) -> int:
        return len(self.positions)

    @classmethod
    def of_files(cls, index: Index) -> "SenseTags":
        """The tags that the corpus was imported with. A tag may hold several keys, with spaces between."""
        if index.senses is None:
            return cls.join([])
        values = index.senses.lexicon.values
        positions = index.senses.positions_of_any(np.flatnonzero([bool(value) for value in values]))
        names = [names_of_key(value) if value else BLANK for value in values]
        return cls(positions, index.senses.ids[positions].astype(int), names, np.full(len(positions), np.nan))

    @classmethod
    def blanks(cls, positions: np.ndarray) -> "SenseTags":
        """Tags with an empty key. Over other tags, they take those away."""
        return cls(positions, np.zeros(len(positions), int), [BLANK], np.full(len(positions), np.nan))

    def without_blanks(self) -> "SenseTags":
        if BLANK not in self.names:
            return self
        return self.take(np.array([names != BLANK for names in self.names], bool)[self.senses])

    @classmethod
    def join(cls, parts: Sequence["SenseTags"]) -> "SenseTags":
        parts = [part for part in parts if len(part)]
        if len(parts) == 1:
            return parts[0]
        shifts = np.cumsum([0, *(len(part.names) for part in parts)])
        return cls(
            np.concatenate([np.zeros(0, np.int32), *(part.positions for part in parts)]),
            np.concatenate([np.zeros(0, int), *(part.senses + n for part, n in zip(parts, shifts, strict=False))]),
            [name for part in parts for name in part.names],
            np.concatenate([np.zeros(0), *(part.confidences for part in parts)]),
        )

    def take(self, rows: np.ndarray | slice) -> "SenseTags":
        if isinstance(rows, np.ndarray) and rows.dtype == bool and rows.all():
            return self
        return SenseTags(self.positions[rows], self.senses[rows], self.names, self.confidences[rows])

    def of_kind(self, attribute: str) -> "SenseTags":
        """The decided tags or the proposals."""
        return self.take(np.isnan(self.confidences) == (attribute == DECIDED))

    def without(self, positions: np.ndarray) -> "SenseTags":
        return self.take(~is_among(self.positions, np.sort(positions)))

    def over(self, other: "SenseTags") -> "SenseTags":
        """These tags, and those of `other` on the tokens that have none here."""
        return self.join([self, other.without(self.positions)]) if len(other) else self

    def keys(self) -> list[str]:
        return [self.names[sense][0] for sense in self.senses.tolist()]

    def settled(self) -> tuple["SenseTags", "SenseTags"]:
        """One tag for each token whose tags agree, and the tags of the other tokens; both in the corpus's order."""
        ordered = self.take(np.sort(self.positions.astype(np.int64) << 32 | np.arange(len(self))) & 0xFFFFFFFF)
        repeats = np.diff(ordered.positions, prepend=-1) == 0
        rivals = ascending(ordered.senses[repeats], ordered.senses[np.roll(repeats, -1)])
        ids: dict[str, int] = {}
        key_ids = np.zeros(len(self.names), int)
        key_ids[rivals] = [ids.setdefault(self.names[sense][0], len(ids)) for sense in rivals.tolist()]
        keys = key_ids[ordered.senses]
        tokens = (~repeats).cumsum()
        disputed = np.isin(tokens, tokens[repeats & (np.diff(keys, prepend=-1) != 0)], kind="table")
        return ordered.take(~repeats & ~disputed), ordered.take(disputed)
