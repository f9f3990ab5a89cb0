"""A whole corpus with the senses of its studies, their inventory, and a report of what was left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotator.core import access
from annotator.corpora import corpora, ledgers, proposed, senses
from annotator.corpora.ledger import Excerpt, Ledger
from annotator.corpora.tally import Tally
from annotator.divisions import estimates, proposals
from annotator.divisions.synsets import all_synsets
from annotator.models.corpora import Corpus, Sample
from annotator.models.divisions import PACKED, Division
from annotator.models.studies import Study
from annotator.studies import features
from wsd.corpus import context
from wsd.corpus.proposals import Proposals
from wsd.corpus.senses import SenseTags
from wsd.division import state
from wsd.lexicon import tagging
from wsd.messages import Progress, no_progress

FORMATS = ("conllu", "vertical", "wsd")
INVENTORY = [
    "key",
    "lemma",
    "pos",
    "study",
    "number",
    "label",
    "tag",
    "parent",
    "definition",
    "synonyms",
    "hyperonym",
    "kind",
]


@dataclass(frozen=True)
class Dispute:
    position: int
    text: str
    keys: list[str]


@dataclass(frozen=True)
class Overview:
    """What an export without proposals would hold."""

    study_count: int
    sense_count: int
    tag_count: int
    untagged_count: int
    studies: list[tuple[Division, int]]
    """Those with the most hits that get no sense, and how many those are."""
    left_out: list[Study]
    disputes: list[Dispute]
    is_outdated: bool
    is_tagged: bool


@dataclass(frozen=True)
class Export:
    corpus: Corpus
    tally: Tally
    inventory: list[list[object]]
    divisions: list[Division]
    left_out: list[Study]
    """Studies with several divisions and none published."""
    unprepared: list[Study]
    """Studies whose proposals were asked for, but are still being computed."""
    outdated: list[Study]
    """Studies that have changed since the corpus was tagged."""
    untagged: dict[Study, int]
    """How many hits of each study get no sense, drawn or not. Those that were set aside do not count."""
    with_proposals: bool
    is_tagged: bool

    @property
    def untagged_count(self) -> int:
        return sum(self.untagged.values())

    @property
    def tag_count(self) -> int:
        return self.tally.tag_count

    def report(self) -> list[str]:
        unpublished = _("Left out: study %(id)s, %(study)s, has several divisions, and none is published.")
        unprepared = _("Proposals are missing: study %(id)s, %(study)s, is not prepared.")
        disputed = _("Left out: studies disagree on token %(position)s (%(keys)s): %(text)s")
        changed = _("Proposals are missing: study %(id)s, %(study)s, has changed since the corpus was tagged.")
        unsure = _("Hits left untagged: %(count)s of study %(id)s, %(study)s.")
        untagged = self.untagged if self.with_proposals else {}
        outdated = self.outdated if self.with_proposals else []
        return [
            *(unpublished % {"id": study.pk, "study": study} for study in self.left_out),
            *(unprepared % {"id": study.pk, "study": study} for study in self.unprepared),
            *(changed % {"id": study.pk, "study": study} for study in outdated),
            *(unsure % {"count": count, "id": study.pk, "study": study} for study, count in untagged.items()),
            *(disputed % (vars(it) | {"keys": ", ".join(it.keys)}) for it in _disputes(self.tally)),
        ]

    def files(self, kind: str, progress: Progress = no_progress) -> dict[str, Iterator[bytes]]:
        """The content of each file by the end of its name. The corpus comes first."""
        from wsd.corpus import export
        from wsd.formats.table import write_tsv

        index = corpora.index(self.corpus)
        tags = self.tally.tags
        more = self.tally.proposals if self.tally.proposal_count else None
        if kind == "conllu":
            files = {".conllu": export.as_conllu(index, tags, progress, more)}
        elif kind == "vertical":
            files = {".vert": export.as_vertical(index, tags, progress, more)}
        else:
            files = {".data.xml": export.as_framework(index, tags, progress, more)}
            files[".gold.key.txt"] = export.framework_keys(index, tags, proposed=False)
            if more or not np.isnan(tags.confidences).all():
                files[".proposals.txt"] = export.framework_keys(index, tags, proposed=True, more=more)
        files[".senses.tsv"] = iter([write_tsv([INVENTORY, *self.inventory])])
        report = self.report()
        if report:
            files[".report.txt"] = iter(["".join(f"{line}\n" for line in report).encode()])
        return files


def prepare(corpus: Corpus, min_confidence: float | None = None, synsets: bool = False) -> Export:
    """Take the division that stands for each study. A decided tag goes before any proposal.

    With `synsets`, a sense that is linked to one wordnet synset has that as its key.
    """
    index = corpora.index(corpus)
    kept = proposed.stored(corpus)
    samples = {sample.study_id: sample for sample in corpus.samples.all()}
    divisions = _divisions(corpus, samples, kept)
    entries = []
    offered = []
    inventory = []
    unprepared = []
    linked = all_synsets(corpus.project_id, divisions)
    for division in divisions:
        study = division.study
        current = division.load()
        sample = samples.get(study.pk)
        current = tagging.with_synsets(current, linked[division.pk], synsets) if division.pk in linked else current
        entry = ledgers.entry(index, kept, division, current, sample)
        entries.append(entry)
        inventory += _inventory(study, current, entry.names)
        if min_confidence is not None and sample and not entry.is_current:
            found = _proposed(division, current, sample, entry.names)
            offered.append(found.take(found.confidences >= min_confidence))
            unprepared += [] if features.complete(study) else [study]
    whole = Excerpt(Ledger.of(entries), np.ones(len(entries), bool), kept)
    tally = Tally(index, kept, [whole], min_confidence, SenseTags.join(offered))
    studies = {division.study_id: division.study for division in divisions}
    return Export(
        corpus,
        tally,
        inventory,
        divisions,
        list(_left_out(corpus)),
        unprepared,
        [studies[pk] for pk in tally.outdated],
        {studies[pk]: count for pk, _division, count in tally.untagged.T.tolist() if count},
        with_proposals=min_confidence is not None,
        is_tagged=kept is not None,
    )


def overview(corpus: Corpus, listed: int) -> Overview:
    """Its lists have at most so many items."""
    reader = ledgers.Reader(corpus, None)
    tally = Tally(corpora.index(corpus), reader.kept, reader.excerpts())
    studies, divisions, counts = tally.untagged
    first = np.lexsort((studies, -counts))[:listed]
    found = Division.objects.select_related("study", "owner").defer(*PACKED).in_bulk(divisions[first].tolist())
    pairs = zip(divisions[first].tolist(), counts[first].tolist(), strict=True)
    return Overview(
        len(studies),
        tally.sense_count,
        tally.tag_count,
        int(counts.sum()),
        [(found[pk], count) for pk, count in pairs if pk in found],
        list(_left_out(corpus)[:listed]),
        _disputes(tally, listed),
        bool(tally.outdated),
        reader.kept is not None,
    )


def is_finished(corpus: Corpus) -> bool:
    """Whether every study that has undecided lines was stopped as enough."""
    shown = access.shown_divisions(None, Study.objects.filter(samples__corpus=corpus))
    open_ones = list(shown.filter(done_count__lt=F("study__line_count")).values_list("pk", flat=True))
    return estimates.finished(Division.objects.filter(pk__in=open_ones)).count() == len(open_ones)


def _left_out(corpus: Corpus) -> QuerySet[Study]:
    unpublished = Study.objects.filter(project=corpus.project_id, deleted_at=None, published=None)
    begun = Division.objects.filter(Q(done_count__gt=0) | Q(sense_count__gt=0), study=OuterRef("pk"))
    is_drawn = Exists(corpus.samples.filter(study=OuterRef("pk")))
    standing = access.standing(Division.objects.filter(study=OuterRef("pk")))
    return unpublished.filter(Exists(begun), is_drawn, ~Exists(standing)).order_by("pk")


def _disputes(tally: Tally, limit: int | None = None) -> list[Dispute]:
    """Tokens on which studies disagree. They get none of those senses."""
    disputed = tally.disputed
    firsts = np.flatnonzero(np.diff(disputed.positions, prepend=-1, append=-1))[: None if limit is None else limit + 1]
    positions = disputed.positions[firsts[:-1]].astype(np.int32)
    texts = context.texts(tally.index, *context.bounds(tally.index, positions, positions + 1, 6, 6))
    keys = [disputed.take(slice(first, last)).keys() for first, last in pairwise(firsts.tolist())]
    return list(map(Dispute, positions.tolist(), texts, keys))


def _divisions(corpus: Corpus, samples: dict[int, Sample], kept: Proposals | None) -> list[Division]:
    """Those of the studies that were drawn from the corpus, and of the words that were tagged in it."""
    among = Study.objects.filter(project=corpus.project_id) if kept else Study.objects.filter(samples__corpus=corpus)
    found = access.shown_divisions(None, among).select_related("study", "owner").order_by("study")
    return [it for it in found if it.study_id in samples or (kept and kept.word(it.study_id) is not None)]


def _proposed(division: Division, current: state.Division, sample: Sample, names: list[tuple[str, ...]]) -> SenseTags:
    """A study's own proposals for its lines, which serve until the corpus is tagged with it."""
    others = senses.other_words(current)
    numbers, positions = sample.lines(len(current))
    found = proposals.for_lines(division, current, np.intersect1d(numbers, current.undecided()))
    own = found.where(~np.isin(found.senses, list(others)))
    return SenseTags(
        names=names,
        positions=positions[numbers.searchsorted(own.lines)],
        senses=np.searchsorted(sorted(current.senses), own.senses),
        confidences=own.confidences,
    )


def _inventory(study: Study, current: state.Division, names: list[tuple[str, ...]]) -> list[list[object]]:
    keys = {number: name[0] for number, name in zip(sorted(current.senses), names, strict=True)}
    others = senses.other_words(current)
    rows: list[list[object]] = []
    for number, key in keys.items():
        if number in others:
            continue
        sense = current.senses[number]
        described = [sense.label, sense.tag(number, study.lemma), keys.get(sense.parent, ""), sense.definition]
        related = [", ".join(sense.synonyms), sense.hyperonym]
        rows.append([key, study.lemma, study.pos, study.pk, number, *described, *related, sense.kind.value])
    return rows
