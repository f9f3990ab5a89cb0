"""A corpus on disk: for each attribute an array of ids, its postings and a lexicon, all memory-mapped."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from wsd.corpus.arrays import ranges
from wsd.corpus.lexicon import Lexicon
from wsd.formats.corpus import WRITTEN
from wsd.messages import InputError, Message

FORMAT_VERSION = 2
"""Format 1 is read too. It differs only in that its source never has a block's repeated lines once."""
REVISION = 1
"""Raised for an addition that `wsd.corpus.upgrading` can make to a stored index, and that older readers ignore."""
FORMATS = {"conllu": "CoNLL-U", "vertical": "vertical", "wsd": "WSD framework XML", "tei": "TEI", "text": "plain text"}
"""What a corpus can be read from."""
MAX_TOKENS = 1_000_000_000
"""Positions are int32, with room for a position plus a length."""


def _mapped(path: Path) -> np.ndarray:
    """A mapping keeps its file open, and a process may open few files, so small arrays are read instead."""
    array = np.asarray(np.load(path, mmap_mode="r" if path.stat().st_size > 1 << 20 else None))
    array.flags.writeable = False
    return array


class Column:
    """One attribute of all tokens, or of all structures of one kind."""

    def __init__(self, folder: Path, is_multivalue: bool = False) -> None:
        self._folder = folder
        self._is_multivalue = is_multivalue

    @cached_property
    def ids(self) -> np.ndarray:
        return _mapped(self._folder / "ids.npy")

    @cached_property
    def lexicon(self) -> Lexicon:
        text = _mapped(self._folder / "values.npy")
        return Lexicon(text, _mapped(self._folder / "value_offsets.npy"), self._is_multivalue)

    @cached_property
    def _postings(self) -> np.ndarray:
        return _mapped(self._folder / "postings.npy")

    @cached_property
    def _offsets(self) -> np.ndarray:
        return _mapped(self._folder / "posting_offsets.npy")

    @cached_property
    def counts(self) -> np.ndarray:
        """The frequency of each id."""
        return np.diff(self._offsets)

    @cached_property
    def commonest(self) -> list[str]:
        """A few of its values, to show what they are like."""
        ids = np.argpartition(-self.counts, min(12, len(self.counts) - 1))[:12] if len(self.counts) else self.counts
        return self.lexicon.take(ids[np.argsort(-self.counts[ids])])

    def count(self, ids: np.ndarray) -> int:
        return int((self._offsets[ids + 1] - self._offsets[ids]).sum())

    def positions(self, number: int) -> np.ndarray:
        """Where one id occurs, in order."""
        return self._postings[self._offsets[number] : self._offsets[number + 1]]

    def positions_of_any(self, ids: np.ndarray) -> np.ndarray:
        """Where any of the ids occurs, in order."""
        if len(ids) == 1:
            return self.positions(ids[0])
        if 0 < len(ids) <= 500:
            found = np.concatenate([self.positions(number) for number in ids.tolist()])
        else:
            found = self._postings[ranges(self._offsets[ids], self._offsets[ids + 1])]
        found.sort()
        return found

    def at(self, positions: Iterable[int] | np.ndarray) -> list[str]:
        return self.lexicon.take(self.ids[np.asarray(positions, np.int64)])


class Structure:
    """Spans of one kind, such as sentences. They are in order, never empty, and never overlap."""

    def __init__(self, folder: Path, attributes: list[str], multivalue: Iterable[str] = ()) -> None:
        self.starts = _mapped(folder / "starts.npy")
        self.ends = _mapped(folder / "ends.npy")
        self._folder = folder
        self.names = attributes
        self._multivalue = set(multivalue)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def attributes(self) -> dict[str, Column]:
        return {name: Column(self._folder / str(n), name in self._multivalue) for n, name in enumerate(self.names)}

    @cached_property
    def longest(self) -> int:
        return int((self.ends - self.starts).max(initial=0))

    def containing(self, positions: np.ndarray) -> np.ndarray:
        """The number of the span around each position, or -1."""
        positions = np.asarray(positions, np.int32)
        if not len(self):
            return np.full(len(positions), -1)
        numbers = self.starts.searchsorted(positions, "right") - 1
        return np.where(self.ends[numbers] > positions, numbers, -1)


class Index:
    """An indexed corpus. It never changes, so threads and processes can share it."""

    def __init__(self, folder: Path, tagged_like: "Index | None" = None) -> None:
        self.folder = folder
        self.tagged_like = tagged_like
        """For a few lines, too few to tell their tagset by: the corpus whose tags they have."""
        try:
            about = json.loads((folder / "index.json").read_text("utf-8"))
        except (OSError, ValueError):
            raise InputError("The index of this corpus is missing or damaged. Import the corpus again.") from None
        if about["version"] not in (1, FORMAT_VERSION):
            raise InputError(
                "This corpus has index format {found}, and this version of Samesense reads format {known}. "
                "Upgrade Samesense, or import the corpus again.",
                found=about["version"],
                known=FORMAT_VERSION,
            )
        self._size: int = about["size"]
        self.language: str = about["language"]
        self.source_format: str = about["source_format"]
        self.revision: int = about.get("revision", 0)
        self.columns: list[str] = about.get("columns", [])
        """The names of the columns of a vertical's source."""
        self.notices = [Message.from_json(notice) for notice in about.get("notices", [])]
        """What the import mended or doubted."""
        multivalue: list[str] = about.get("multivalue", [])
        self.attributes = {
            name: Column(folder / "attributes" / str(n), name in multivalue) for name, n in about["attributes"].items()
        }
        self.senses = self.attributes.pop("sense", None)
        """The sense tags that came with the files; an untagged token has the empty value."""
        self.structures = {
            name: Structure(
                folder / "structures" / str(number),
                attributes,
                [it for it in attributes if f"{name}.{it}" in multivalue],
            )
            for number, (name, attributes) in enumerate(about["structures"].items())
        }
        self.heads = _mapped(folder / "heads.npy") if (folder / "heads.npy").exists() else None
        """For each token of a parsed corpus, its head's position minus its own; 0 for a root."""
        self.glue = _mapped(folder / "glue.npy") if (folder / "glue.npy").exists() else None
        """Whether the next token follows without a space, if the files say so."""

    def __len__(self) -> int:
        return self._size

    @property
    def words(self) -> Column:
        return self.attributes["word"]

    @property
    def lemmas(self) -> Column:
        return self.attributes.get("lemma", self.words)

    @cached_property
    def direction(self) -> str:
        """`rtl` if most letters of its commonest words are written from right to left, else `ltr`."""
        kinds = Counter(map(unicodedata.bidirectional, "".join(self.words.commonest)))
        return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"

    @property
    def sentences(self) -> Structure | None:
        return self.structures.get("s", self.structures.get("sentence"))

    @property
    def written(self) -> Structure | None:
        """The runs of tokens that are written as one word, which is their attribute `form`."""
        structure = self.structures.get(WRITTEN)
        return structure if structure and "form" in structure.names else None

    @property
    def documents(self) -> Structure:
        return self.structures["doc" if "doc" in self.structures else "text"]
