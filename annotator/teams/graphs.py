"""A word's pooled judgements as a graph, its clusters, and the division that is made of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.contrib.auth.models import User
from django.urls import reverse

from annotator.core import access, jobs, versions
from annotator.core.errors import Conflict
from annotator.divisions import answers
from annotator.models.divisions import Division
from annotator.models.jobs import Job
from annotator.models.projects import Role
from annotator.models.studies import Study
from annotator.models.teams import FoundClusters, ImportedJudgements
from annotator.teams import adjudication, agreement, reviews
from wsd.division import clustering, judgements
from wsd.division.adjudication import MAX_CLUSTERS, place_clusters
from wsd.division.agreement import Labels
from wsd.division.clustering import Weights
from wsd.division.judgements import Judgement
from wsd.messages import InputError, Message, Progress, no_progress

PAGE_PAIRS = 200
"""The most pairs that a page clusters itself, in a tenth of a second or so. A job does more."""
REQUEST_PAIRS = 10_000
"""The most pairs that are clustered while a program waits."""


@dataclass
class Graph:
    """The pooled judgements, beside a division or a clustering of them. Without `labels`, a job must cluster them."""

    judgements: list[Judgement]
    weights: Weights
    division: Division | None
    labels: Labels | None = None
    job: Job | None = None
    """It clusters these judgements. Any `labels` are then those of fewer."""

    @property
    def loss(self) -> float | None:
        return None if self.labels is None else clustering.loss(self.weights, self.labels)


def graph(user: User, study: Study, division: Division | None = None, most: int = REQUEST_PAIRS) -> Graph:
    """The graph with a division's senses; by default the clustered division's, or else with the clusters found.

    With more than the `most` pairs, those are left to a job.
    """
    reviews.require_unblinded(user, study)
    seen = agreement.started(user, study)
    given = agreement.pooled(study, seen)
    weights = judgements.weights(given)
    division = division or next((it for it in seen if it.kind == Division.Kind.CLUSTERED), None)
    found = Graph(given, weights, division)
    if division:
        found.labels = division.load().labels
    elif len(weights) <= most or _known(study, weights):
        found.labels = find(user, study, weights)
    else:
        found.labels = _last(user, study)
        found.job = _start_finding(user, study, weights)
    return found


def find(user: User, study: Study, weights: Weights, progress: Progress | None = None) -> Labels:
    """The clusters of some pairs, found once and kept. Only a job, which has `progress`, takes on any number."""
    known = _known(study, weights)
    if known and known.user_id == user.pk:
        return _padded(known, study)
    if not known and not progress and len(weights) > REQUEST_PAIRS:
        _start_finding(user, study, weights)
        raise Conflict("The judgements are being clustered. Try again when that job is done.")
    if known:
        labels = _padded(known, study)
    else:
        labels = clustering.cluster(study.line_count, weights, progress=progress or no_progress)
    kept = {"digest": _digest(weights), "labels": labels.tolist()}
    FoundClusters.objects.update_or_create(study=study, user=user, defaults=kept)
    return labels


def last_shown(user: User, study: Study, weights: Weights) -> Labels:
    """The clusters that the user's graph has found, even if judgements have come in since."""
    labels = _last(user, study)
    return find(user, study, weights) if labels is None else labels


def _known(study: Study, weights: Weights) -> FoundClusters | None:
    return FoundClusters.objects.filter(study=study, digest=_digest(weights)).first()


def _last(user: User, study: Study) -> Labels | None:
    kept = FoundClusters.objects.filter(study=study, user=user).first()
    return _padded(kept, study) if kept else None


def _padded(kept: FoundClusters, study: Study) -> Labels:
    return np.pad(np.array(kept.labels, np.int32), (0, study.line_count - len(kept.labels)))


def _digest(weights: Weights) -> str:
    return versions.of(list(weights.items()))


def _start_finding(user: User, study: Study, weights: Weights) -> Job:
    """A job that failed or was cancelled is not started again for the same pairs."""
    digest = _digest(weights)
    last = jobs.latest(find_job, study_id=study.pk, user_id=user.pk)
    if last and (last.is_open or (last.state != Job.State.DONE and last.arguments["digest"] == digest)):
        return last
    return _start(find_job, study, user, digest=digest)


@jobs.task("find-clusters")
def find_job(progress: Progress, study_id: int, user_id: int, digest: str) -> None:
    study = Study.objects.get(pk=study_id)
    user = User.objects.get(pk=user_id)
    find(user, study, judgements.weights(agreement.pooled(study, agreement.started(user, study))), progress)


def start_clustering(study: Study, user: User) -> Job:
    """Have the clusters made the study's clustered division."""
    access.require(user, study.project_id, Role.REVIEWER)
    is_imported = ImportedJudgements.objects.filter(study=study).exists()
    if not is_imported and not any(it.verdicts for it in _shareable(user, study)):
        raise InputError("There are no imported or submitted judgements to cluster.")
    return _start(cluster_job, study, user)


def _start(task: jobs.Task, study: Study, user: User, **arguments: Any) -> Job:
    title = Message("Clustering the judgements of {lemma}", lemma=study.lemma)
    link = reverse("graph", args=[study.pk])
    return jobs.start(task, title, study.project, user, link=link, study_id=study.pk, user_id=user.pk, **arguments)


def _shareable(user: User, study: Study) -> list[Division]:
    """Others will see the division, so the verdicts of people still at work are left out, bar the reviewer's own."""
    return [it for it in agreement.started(user, study) if it.submitted_at or it.owner == user]


@jobs.task("cluster-judgements")
def cluster_job(progress: Progress, study_id: int, user_id: int) -> Message | None:
    study = Study.objects.get(pk=study_id)
    user = User.objects.get(pk=user_id)
    labels = cluster(study, user, agreement.pooled(study, _shareable(user, study)), progress)
    left_out = int((labels > MAX_CLUSTERS).sum())
    if not left_out:
        return None
    return Message(
        "The judgements are too sparse to join all lines. The largest {most} clusters are senses. "
        "Lines left undecided: {count}.",
        most=MAX_CLUSTERS,
        count=left_out,
    )


def cluster(study: Study, user: User, given: list[Judgement], progress: Progress = no_progress) -> Labels:
    """Turn the clusters of some judgements into the study's clustered division, and return them.

    What people have done to that division stays.
    """
    weights = judgements.weights(given)
    noise = sorted(judgements.noise(given))
    if not weights and not noise:
        raise InputError("There are no imported or submitted judgements to cluster.")
    known = _known(study, weights)
    labels = _padded(known, study) if known else clustering.cluster(study.line_count, weights, progress=progress)
    largest = np.where(labels <= MAX_CLUSTERS, labels, 0)
    division = reviews.shared_division(study, user, Division.Kind.CLUSTERED)
    past = adjudication.interventions(division)
    answers.log(division, user, "cluster", lambda current: place_clusters(current, largest, noise, past))
    return labels
