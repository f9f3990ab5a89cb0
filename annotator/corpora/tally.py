"""The one tag that each token gets in an export, and how many hits get none.

Stored proposals are as many as the corpus is long, so they are only ever read a stretch at a time.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from annotator.corpora.ledger import NONE, Excerpt
from annotator.corpora.senses import NO_TAGS, Said
from wsd.corpus.arrays import ascending, is_among
from wsd.corpus.index import Index
from wsd.corpus.proposals import Proposals
from wsd.corpus.senses import SenseTags

BLOCK_ROWS = 1 << 17


class Tally:
    def __init__(
        self,
        index: Index,
        kept: Proposals | None,
        parts: Sequence[Excerpt],
        min_confidence: float | None = None,
        offered: SenseTags = NO_TAGS,
    ) -> None:
        """`offered` are studies' own proposals for their lines. Without `min_confidence` there are no proposals."""
        self.index = index
        self.kept = kept
        self.parts = parts
        self.min_confidence = min_confidence
        self._said = Said.join([part.said() for part in parts])
        if kept and offered:
            offered = SenseTags.join([offered, self._reaching(kept.rows_at(np.unique(offered.positions)))])
        self.tags, self.disputed = self._said.admitted(index, offered).over(self._said.all()).settled()
        """With blanks, where a tag of the files no longer holds. Stored proposals are not among them."""

    @cached_property
    def _settled(self) -> np.ndarray:
        """The tokens that have one of `tags` or one of the files', or that a person has withheld; in order."""
        tagged = self.tags.over(SenseTags.of_files(self.index)).without_blanks()
        return ascending(tagged.positions, self._said.withheld)

    @cached_property
    def _closed(self) -> np.ndarray:
        return ascending(self._settled, self.disputed.positions)

    def _reaching(self, rows: np.ndarray) -> SenseTags:
        if self.min_confidence is None:
            return NO_TAGS
        found = SenseTags.join([part.proposals(rows) for part in self.parts])
        return found.take(found.confidences >= self.min_confidence)

    def proposals(self, start: int, stop: int) -> SenseTags:
        """The stored ones that go out with some tokens, in no order."""
        if not self.kept or self.min_confidence is None:
            return NO_TAGS
        found = self._reaching(self.kept.rows_between(start, stop))
        return found.take(~is_among(found.positions, self._closed))

    @cached_property
    def proposal_count(self) -> int:
        """Of the stored ones that go out."""
        return self._counts[1]

    @cached_property
    def untagged(self) -> np.ndarray:
        """Three rows: each study, its division, and how many of its hits are neither tagged nor set aside."""
        columns = []
        by_word = self._counts[0]
        for part in self.parts:
            entries = part.ledger.entries
            owners, drawn = part.facts("drawn")
            is_settled = np.isin(drawn, self._settled, kind="table")
            counts = entries["undrawn"] + np.bincount(owners[~is_settled], minlength=len(entries))
            counts += np.append(by_word, 0)[part.words]
            columns.append(np.array([entries["study"], entries["division"], counts])[:, part.chosen])
        return np.hstack(columns)

    @cached_property
    def _counts(self) -> tuple[np.ndarray, int]:
        """The untagged hits of each word that the corpus was tagged with, and the number of proposals."""
        kept = self.kept
        if not kept:
            return np.zeros(0, int), 0

        def by_word(rows: np.ndarray) -> np.ndarray:
            return np.bincount(kept.word_places(rows), minlength=len(kept.words))

        untagged = kept.hit_counts - by_word(np.sort(kept.rows_at(self._settled)))
        total = 0
        for part in self.parts:
            for block in self._blocks(part):
                rows, senses = part.proposed_senses(block)
                is_other = part.ledger.is_other[senses]
                goes_out = np.zeros(len(rows), bool)
                if self.min_confidence is not None:
                    is_sure = kept.rounded_confidences(rows) >= self.min_confidence
                    goes_out = is_sure & ~is_other & ~is_among(kept.starts[rows], self._closed)
                is_other[is_other] = ~is_among(kept.starts[rows[is_other]], self._settled)
                untagged -= by_word(rows[goes_out | is_other])
                total += int(goes_out.sum())
        return untagged, total

    def _blocks(self, part: Excerpt) -> Iterator[np.ndarray]:
        """The rows whose proposals count. If none go out, those are of words that have another word among them."""
        words = part.words if self.min_confidence is not None else part.words[np.unique(part.facts("others")[0])]
        return self.kept.rows_in_blocks(words[words != NONE], BLOCK_ROWS) if self.kept else iter(())

    @cached_property
    def outdated(self) -> list[int]:
        """The studies that have changed since the corpus was tagged."""
        entries = [part.ledger.entries[part.words != NONE] for part in self.parts]
        return sorted(study for some in entries for study in some["study"][~some["is_current"]].tolist())

    @property
    def sense_count(self) -> int:
        return sum(int(it.ledger.entries["senses"][it.chosen].sum()) - it.facts("others").shape[1] for it in self.parts)

    @property
    def tag_count(self) -> int:
        return len(self.tags.without_blanks()) + self.proposal_count
