"""What thousands of divisions say of one corpus, as a few arrays, so that a search need not read them one by one.

It has an entry for each division. Each table has a column for each fact, and its first row is that fact's entry.
A sense is given by its place among those of its division.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from annotator.corpora.senses import Said
from wsd import disk
from wsd.corpus.arrays import ranges
from wsd.corpus.lexicon import Lexicon, fold
from wsd.corpus.proposals import Proposals
from wsd.corpus.selections import value_ids
from wsd.corpus.senses import SenseTags
from wsd.corpus.syntax import Value

KEY = [("division", "<i8"), ("version", "<i8"), ("lines", "<i8"), ("study", "<i8"), ("model", "<u8")]
"""All that an entry depends on: the division, its study's size, and the digest of the model that tagged the corpus."""
ENTRY = np.dtype([*KEY, ("is_used", "?"), ("is_current", "?"), ("senses", "<i4"), ("undrawn", "<i8")])
TABLES = {"names": 3, "others": 2, "heirs": 2, "decided": 3, "followed": 3, "cleared": 2, "withheld": 2, "drawn": 2}
"""How many rows each has."""
NONE = -1
NOTHING = np.zeros(0, np.int32)


@dataclass(frozen=True)
class Entry:
    key: tuple[int, ...]
    said: Said | None
    """None if its word has neither lines nor proposals in the corpus."""
    others: np.ndarray
    """Its senses that are another word."""
    heirs: np.ndarray
    """By the number that a proposal has, the sense that it now is. Empty unless the word's proposals are current."""
    drawn: np.ndarray
    undrawn: int
    """Of a word that the corpus was not tagged with: the tokens of its lines, and how many more hits lack a sense."""

    @classmethod
    def unused(cls, key: tuple[int, ...]) -> "Entry":
        return cls(key, None, NOTHING, NOTHING, NOTHING, 0)

    @property
    def names(self) -> list[tuple[str, ...]]:
        return self.said.decided.names if self.said else []

    @property
    def is_current(self) -> bool:
        return len(self.heirs) > 0

    def facts(self) -> dict[str, Sequence[Sequence[int] | np.ndarray]]:
        """Its part of each table, but for the entry's number. The names are numbered from 0, in order."""
        said = self.said or Said.join([])
        places = [place for place, names in enumerate(self.names) for _name in names]
        return {
            "names": [places, range(len(places))],
            "others": [self.others],
            "heirs": [self.heirs],
            "decided": [said.decided.senses, said.decided.positions],
            "followed": [said.followed.senses, said.followed.positions],
            "cleared": [said.cleared.positions],
            "withheld": [said.withheld],
            "drawn": [self.drawn],
        }


class Ledger:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self.arrays = arrays
        self.entries = arrays["entries"]
        self.lexicon = Lexicon(arrays["text"], arrays["offsets"])
        self.first_senses = np.r_[0, self.entries["senses"].cumsum()]
        """All entries' senses are numbered through. This is the number of each one's first, and then their count."""

    def __len__(self) -> int:
        return len(self.entries)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Ledger":
        rows = [(*it.key, bool(it.said), it.is_current, len(it.names), it.undrawn) for it in entries]
        facts = [entry.facts() for entry in entries]
        tables = {}
        for table, height in TABLES.items():
            owners = np.arange(len(entries)).repeat([len(own[table][0]) for own in facts] or 0)
            others = [np.concatenate([NOTHING, *(own[table][row] for own in facts)]) for row in range(height - 1)]
            tables[table] = np.array([owners, *others], np.int32)
        names = [name for entry in entries for name in chain(*entry.names)]
        return cls._named(np.array(rows, ENTRY), tables, names)

    @classmethod
    def join(cls, parts: Sequence[tuple["Ledger", np.ndarray]]) -> "Ledger":
        """The entries of each that its mask marks."""
        tables: dict[str, list[np.ndarray]] = {table: [] for table in TABLES}
        names = []
        count = 0
        for ledger, wanted in parts:
            numbers = count + wanted.cumsum() - 1
            for table, pieces in tables.items():
                facts = ledger.facts(table, wanted)
                pieces.append(np.vstack([numbers[facts[0]], facts[1:]], dtype=np.int32))
            names += ledger.lexicon.take(tables["names"][-1][2])
            count += int(wanted.sum())
        entries = np.concatenate([ledger.entries[wanted] for ledger, wanted in parts])
        return cls._named(entries, {table: np.hstack(pieces) for table, pieces in tables.items()}, names)

    @classmethod
    def _named(cls, entries: np.ndarray, tables: dict[str, np.ndarray], names: list[str]) -> "Ledger":
        ids = {name: number for number, name in enumerate(sorted(set(names), key=fold))}
        tables["names"][2] = [ids[name] for name in names]
        lines = [name.replace("\n", " ").encode(errors="replace") + b"\n" for name in ids]
        lexicon = {"text": np.frombuffer(b"".join(lines), np.uint8), "offsets": np.cumsum([0, *map(len, lines)])}
        return cls({"entries": entries, **tables, **lexicon})

    def save(self, path: Path) -> None:
        """One process at a time."""
        draft = path.with_name(".draft.npz")
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft, **self.arrays)  # type: ignore[arg-type]
        disk.replace(draft, path)

    @classmethod
    def load(cls, path: Path) -> "Ledger":
        with path.open("rb") as file, np.load(file) as stored:
            return cls(dict(stored))

    def places_of(self, keys: np.ndarray) -> np.ndarray:
        """The entry that has each key, or `NONE`. It has at most one for a division."""
        if not len(self):
            return np.full(len(keys), NONE)
        order, divisions = self._by_division
        places = order.take(divisions.searchsorted(keys["division"]), mode="clip")
        is_same = np.all([self.entries[name][places] == keys[name] for name, _type in KEY], axis=0)
        return np.where(is_same, places, NONE)

    @cached_property
    def _by_division(self) -> tuple[np.ndarray, np.ndarray]:
        order = self.entries["division"].argsort()
        return order, self.entries["division"][order]

    def facts(self, table: str, wanted: np.ndarray) -> np.ndarray:
        """The part of a table that is about the entries of a mask."""
        whole = self.arrays[table]
        return whole if wanted.all() else whole.compress(wanted.take(whole[0]), axis=1)

    def senses_in(self, facts: np.ndarray) -> np.ndarray:
        return self.first_senses.take(facts[0]) + facts[1]

    @cached_property
    def _name_owners(self) -> np.ndarray:
        return self.senses_in(self.arrays["names"])

    @cached_property
    def names(self) -> list[tuple[str, ...]]:
        texts = np.array(self.lexicon.values, object)[self.arrays["names"][2]].tolist()
        edges = self._name_owners.searchsorted(np.arange(self.first_senses[-1] + 1)).tolist()
        return [tuple(texts[first:last]) for first, last in pairwise(edges)]

    def names_of(self, sense: int) -> tuple[str, ...]:
        own = slice(*self._name_owners.searchsorted([sense, sense + 1]))
        return tuple(self.lexicon.take(self.arrays["names"][2, own]))

    def senses_with(self, value: Value) -> np.ndarray:
        """A mask of those that have a name with the value."""
        passes = np.zeros(len(self.lexicon), bool)
        passes[value_ids(value, self.lexicon)] = True
        found = np.zeros(self.first_senses[-1], bool)
        found[self._name_owners[passes[self.arrays["names"][2]]]] = True
        return found

    @cached_property
    def is_other(self) -> np.ndarray:
        found = np.zeros(self.first_senses[-1], bool)
        found[self.senses_in(self.arrays["others"])] = True
        return found

    @cached_property
    def heirs(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each entry's begin, and the senses."""
        facts = self.arrays["heirs"]
        return facts[0].searchsorted(np.arange(len(self))), self.senses_in(facts)


class Excerpt:
    """Some of a ledger's entries, at most one for a study.

    For a query's `values`, one sense stands in for all that those cannot tell from it. The query then finds the same
    tokens, but has only a few names to try.
    """

    def __init__(
        self, ledger: Ledger, chosen: np.ndarray, kept: Proposals | None, values: Sequence[Value] | None = None
    ) -> None:
        self.ledger = ledger
        self.chosen = chosen & ledger.entries["is_used"]
        self.kept = kept
        self._values = values

    @cached_property
    def _found(self) -> list[np.ndarray]:
        return [self.ledger.senses_with(value) for value in self._values or ()]

    @cached_property
    def _naming(self) -> tuple[np.ndarray, list[tuple[str, ...]]]:
        """Each sense's place among some names."""
        count = self.ledger.first_senses[-1]
        if self._values is None:
            return np.arange(count), self.ledger.names
        groups = np.zeros(count, int)
        firsts = groups[:1]
        for found in self._found:
            _, firsts, groups = np.unique(2 * groups + found, return_index=True, return_inverse=True)
        return groups, [self.ledger.names_of(sense) for sense in firsts.tolist()]

    def _tags(self, senses: np.ndarray, positions: np.ndarray, confidences: np.ndarray | None = None) -> SenseTags:
        if not len(senses):
            return SenseTags.join([])
        places, names = self._naming
        confidences = np.full(len(senses), np.nan) if confidences is None else confidences
        return SenseTags(positions, places.take(senses), names, confidences)

    def facts(self, table: str) -> np.ndarray:
        return self.ledger.facts(table, self.chosen)

    def said(self) -> Said:
        tables = self.facts("decided"), self.facts("followed")
        decided, followed = (self._tags(self.ledger.senses_in(it), it[2]) for it in tables)
        return Said(decided, followed, SenseTags.blanks(self.facts("cleared")[1]), self.facts("withheld")[1])

    @cached_property
    def words(self) -> np.ndarray:
        """For each entry, its place among the words that the corpus was tagged with, or `NONE`."""
        if not self.kept:
            return np.full(len(self.ledger), NONE)
        return np.where(self.chosen, self.kept.places_of(self.ledger.entries["study"]), NONE)

    @cached_property
    def _entries_of_words(self) -> np.ndarray:
        entries = np.full(len(self.kept.words) if self.kept else 0, NONE)
        current = np.flatnonzero((self.words != NONE) & self.ledger.entries["is_current"])
        entries[self.words[current]] = current
        return entries

    def proposed_senses(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those of some rows that hold a current proposal of one of its words, and their senses."""
        if not self.kept:
            return NOTHING, NOTHING
        entries = self._entries_of_words[self.kept.word_places(rows)]
        is_held = (entries != NONE) & self.kept.is_tagged(rows)
        rows = rows[is_held]
        firsts, heirs = self.ledger.heirs
        return rows, heirs[firsts[entries[is_held]] + self.kept.senses[rows]]

    def proposals(self, rows: np.ndarray) -> SenseTags:
        rows, senses = self.proposed_senses(rows)
        if not self.kept:
            return SenseTags.join([])
        found = self._tags(senses, self.kept.starts[rows], self.kept.rounded_confidences(rows))
        return found.take(~self.ledger.is_other[senses])

    def rows(self) -> np.ndarray:
        """Those of its words, or of the ones that have a sense with one of the values."""
        if not self.kept:
            return NOTHING
        words = self.words
        if self._values is not None:
            senses = np.flatnonzero(np.any(self._found, axis=0))
            entries = self.ledger.first_senses.searchsorted(senses, "right") - 1
            words = words[entries[np.diff(entries, prepend=NONE) > 0]]
        rows = ranges(*self.kept.words["rows"][words[words != NONE]].T)
        return rows[self.kept.lengths[rows] > 0]
