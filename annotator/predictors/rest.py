"""Tagging the rest: proposing a sense for every undecided line, and auditing a random sample of that."""

from dataclasses import dataclass

import numpy as np
from django.contrib.auth.models import User
from django.urls import reverse

from annotator.core import access, jobs
from annotator.core.errors import Conflict
from annotator.divisions import answers, proposals
from annotator.models.divisions import Division
from annotator.models.jobs import Job
from annotator.models.predictors import Tagging
from annotator.models.studies import Study
from annotator.samples import sampling
from annotator.studies import features
from wsd.division import state
from wsd.lines import MAX_LINES
from wsd.messages import InputError, Message, Progress
from wsd.predict import audit

BLOCK = 5000


@dataclass(frozen=True)
class Result:
    tagging: Tagging
    proposed: np.ndarray
    """The sense proposed for each line, or 0."""
    counts: dict[int, int]
    audit: audit.Audit
    outdated: bool
    """Whether a proposed sense has since been removed, which voids the audit."""

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def coverage(self) -> float:
        return self.total / max(1, self.tagging.undecided)


def unsampled(study: Study) -> int:
    """How many more hits of its corpus query the study can take."""
    return min(sampling.undrawn(study), MAX_LINES - study.line_count)


def start(division: Division, user: User, confidence: float, audit_size: int, whole_corpus: bool) -> Job:
    access.require_writer(user, division)
    study = division.study
    current = division.load()
    extending = whole_corpus and unsampled(study) > 0
    if not current.labels.any():
        raise InputError("Decide some lines first. The rest are tagged by what those teach.")
    if not extending and not len(current.undecided()):
        raise InputError("No line is undecided, so there is nothing left to tag.")
    running = job_of(division)
    if running and running.is_open:
        raise Conflict("The rest are being tagged already. Wait for that, or cancel it.")
    lane = Job.Lane.ENCODER if extending or not features.complete(study) else Job.Lane.LONG
    title = Message("Tagging the rest of {lemma}", lemma=study.lemma)
    link = reverse("rest", args=[division.pk])
    given = {"confidence": confidence, "audit_size": audit_size, "grower_id": user.pk if extending else None}
    return jobs.start(tag, title, study.project, user, lane=lane, link=link, division_id=division.pk, **given)


def job_of(division: Division) -> Job | None:
    return jobs.latest(tag, division_id=division.pk)


@jobs.task("tag-rest")
def tag(progress: Progress, division_id: int, confidence: float, audit_size: int, grower_id: int | None) -> Message:
    """With a `grower_id`, that user first extends the study's sample to every hit."""
    division = Division.objects.select_related("study__project").get(pk=division_id)
    study = division.study
    prepared = 0.0
    if grower_id:
        size = study.line_count + unsampled(study)
        sampling.grow(study, User.objects.get(pk=grower_id), size, lambda share: progress(0.1 * share))
    if not features.complete(study):
        features.obtain(study, lambda share: progress(0.1 + 0.8 * share))
        prepared = 0.9
    answers.refresh(division)
    current = division.load()
    undecided = current.undecided()
    proposed = np.zeros(len(current), "<i4")
    for done in range(0, len(undecided), BLOCK):
        progress(prepared + (1 - prepared) * done / len(undecided))
        found = proposals.for_lines(division, current, undecided[done : done + BLOCK])
        sure = found.where(found.confidences >= confidence)
        proposed[sure.lines] = sure.senses
    fields = {"confidence": confidence, "decided": np.count_nonzero(current.labels), "undecided": len(undecided)}
    fields |= {"senses": proposed.tobytes(), "audit": audit.draw(proposed, audit_size, division.version)}
    Tagging.objects.update_or_create(division=division, defaults=fields)
    count = int(np.count_nonzero(proposed))
    return Message("{count} of {total} undecided lines have a proposal.", count=count, total=len(undecided))


def result(division: Division, current: state.Division) -> Result | None:
    """The latest run, with its audit as far as the sample has been decided."""
    tagging = Tagging.objects.filter(division=division).first()
    if not tagging:
        return None
    stored = np.frombuffer(tagging.senses, "<i4")[: len(current)]
    proposed = current.inherited(stored)
    counts = {sense: count for sense, count in enumerate(np.bincount(proposed).tolist()) if sense and count}
    sample = [line for line in tagging.audit if line < len(current)]
    checked = audit.audit(sample, proposed, current.labels, current.sources != state.Source.NONE)
    return Result(tagging, proposed, counts, checked, bool(stored[proposed == 0].any()))
