"""How much of each word a tagged corpus covers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from annotator.corpora import corpora, proposed, senses
from annotator.models.corpora import Corpus
from annotator.models.divisions import Answer, Division
from annotator.models.studies import Study
from annotator.models.tagging import CorpusTagging
from annotator.tagging import words
from wsd.corpus import cql
from wsd.corpus.proposals import Proposals

SURE = 0.9
"""From this confidence on, a proposal is counted as sure."""
MOST_CHECKED = 50
"""Of the words that were worked on since, so many are read to see whether their lines have moved."""


@dataclass(frozen=True)
class Summary:
    words: int
    hits: int
    tagged: int
    """The hits that the last pass reached."""
    changed: int
    """Words that are new or changed since. Beyond `MOST_CHECKED`, any that were worked on count."""
    last: CorpusTagging | None


@dataclass(frozen=True)
class Covered:
    study: Study
    is_current: bool
    hits: int
    decided: int
    """With those that were set aside."""
    proposed: int
    sure: int
    expected: float | None
    """The proposals' mean confidence: the share of them that should be right."""
    query: str

    @property
    def share(self) -> float | None:
        return (self.decided + self.proposed) / self.hits if self.hits else None


def summary(corpus: Corpus) -> Summary | None:
    kept = proposed.stored(corpus)
    if not kept:
        return None
    last = CorpusTagging.objects.filter(corpus=corpus, folder=kept.folder.name).first()
    hits = len(kept.positions)
    if not last:
        tagged = int(np.count_nonzero((kept.senses > 0) & (kept.lengths > 0)))
        return Summary(len(kept.words), hits, tagged, 0, None)
    return Summary(len(kept.words), hits, hits, _changed(corpus, kept, last), last)


def _changed(corpus: Corpus, kept: Proposals, last: CorpusTagging) -> int:
    since = Answer.objects.filter(pk__gt=last.last_answer).values("division")
    worked_on = Division.objects.filter(pk__in=since).values("study")
    touched = list(
        words.studies(corpus.project_id, corpus.language).filter(pk__in=worked_on).values_list("pk", flat=True)
    )
    checked = words.divisions(touched[:MOST_CHECKED])
    count = sum(not proposed.is_current(kept, it.study_id, it.load()) for it in checked)
    return count + len(touched[MOST_CHECKED:])


def listed(corpus: Corpus, beginning: str = "") -> list[int]:
    """The studies that were tagged, the commonest word first."""
    kept = proposed.stored(corpus)
    if not kept:
        return []
    ordered = kept.words["study"][np.argsort(-kept.hit_counts, kind="stable")]
    living = words.studies(corpus.project_id, corpus.language).filter(words.begins("lemma", beginning))
    return ordered[np.isin(ordered, list(living.values_list("pk", flat=True)))].tolist()


def of(corpus: Corpus, studies: Sequence[int]) -> list[Covered]:
    kept = proposed.stored(corpus)
    if not kept:
        return []
    index = corpora.index(corpus)
    divisions = {division.study_id: division for division in words.divisions(studies)}
    samples = {sample.study_id: sample for sample in corpus.samples.filter(study__in=studies)}
    found = Study.objects.in_bulk(studies)
    rows = []
    for pk in studies:
        word = kept.word(pk)
        if word is None:
            continue
        hits = kept.starts[kept.rows_of(word)]
        division = divisions.get(pk)
        if not division:
            rows.append(Covered(found[pk], False, len(hits), 0, 0, 0, None, ""))
            continue
        current = division.load()
        said = senses.said(index, division, current, samples.get(pk))
        settled = np.isin(hits, np.r_[said.decided.positions, said.withheld])
        if index.senses:
            settled |= (np.array(index.senses.at(hits), object) != "") & ~np.isin(hits, said.cleared.positions)
        confidences = senses.proposals_of(kept, division, current, said).without(hits[settled]).confidences
        keys = "|".join(cql.escape(names[0]) for names in said.decided.names)
        rows.append(
            Covered(
                found[pk],
                proposed.is_current(kept, pk, current),
                len(hits),
                int(settled.sum()),
                len(confidences),
                int((confidences >= SURE).sum()),
                float(confidences.mean()) if len(confidences) else None,
                f"[proposed={cql.pattern(keys)}]",
            )
        )
    return rows
