"""Keeping the list of words in step with the studies.

A list of 200,000 words is sorted and filtered in one table. Whatever changes a study only counts a change on its word,
in the same transaction. Whoever reads the list first has the changed words worked out again.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, Sum
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from filelock import FileLock

from annotator.core import access, jobs
from annotator.divisions import estimates, publishing
from annotator.models.corpora import Sample
from annotator.models.dictionaries import Alignment
from annotator.models.divisions import Answer, Division
from annotator.models.jobs import Job
from annotator.models.projects import Membership, Project
from annotator.models.studies import Study
from annotator.models.teams import Assignment, Review
from annotator.models.words import Part, Word, mark_changed
from annotator.teams import worklist
from annotator.words import rows
from wsd.division.entry import lacks_of_json
from wsd.division.state import Sense
from wsd.messages import Message, Progress

AT_ONCE = 200
"""So many changed words are worked out in one go. A request does that once, and leaves any others to a job."""


def refresh(project: Project) -> Job | None:
    """Bring the list up to date. Where too much has changed, return the job that does the rest."""
    if _step(project) < AT_ONCE:
        return None
    running = Job.objects.filter(state__in=Job.OPEN, task=refresh_all.name, project=project).first()
    title = Message("Bringing the list of words up to date")
    return running or jobs.start(refresh_all, title, project, project_id=project.pk)


@jobs.task("refresh-words")
def refresh_all(progress: Progress, project_id: int) -> None:
    project = Project.objects.get(pk=project_id)
    done = 0
    while _step(project) == AT_ONCE:
        done += AT_ONCE
        progress(done / (done + project.words.filter(changes__gt=0).count()))


def lock(project: Project) -> FileLock:
    """Held while words are worked out or handed out. Never take it in a transaction."""
    return FileLock(jobs.lock_path(f"words-{project.pk}"), is_singleton=True)


def _step(project: Project) -> int:
    """Work out some changed words, and return how many."""
    with lock(project):
        rows.adopt_studies(project)
        changed = list(project.words.filter(changes__gt=0).order_by("changes")[:AT_ONCE])
        if changed:
            rows.drop_twins_of_restored(project, changed)
            _work_out(changed)
    return len(changed)


def _work_out(words: Sequence[Word]) -> None:
    ids = [word.study_id for word in words if word.study_id]
    studies = worklist.with_state(Study.objects.filter(pk__in=ids), person=0).annotate(
        agreement=F("review__agreement"), published_as_of=F("review__published_as_of")
    )
    by_id = {study.pk: study for study in studies}
    hits = dict(Sample.objects.filter(study__in=ids).values_list("study").annotate(Sum("hit_count")))
    hits |= {pk: by_id[pk].frequency() or None for pk in hits if by_id[pk].picked}
    results = _results(ids)
    own = Division.objects.filter(study__in=ids, kind=Division.Kind.OWN, version__gt=0)
    work: dict[int, dict[int, datetime | None]] = defaultdict(dict)
    for study_id, owner, submitted_at in own.values_list("study", "owner", "submitted_at"):
        work[study_id][owner] = submitted_at
    assigned: dict[int, set[int]] = defaultdict(set)
    for study_id, user in worklist.assignments().filter(study__in=ids).values_list("study", "user"):
        assigned[study_id].add(user)
    with transaction.atomic():
        Part.objects.filter(word__in=[word.pk for word in words if word.study_id]).delete()
        parts = []
        for word in words:
            fields: dict[str, Any] = {}
            study = by_id.get(word.study_id)
            if study:
                fields = _of_study(word, study, work[study.pk]) | results[study.pk]
                fields["frequency"] = hits.get(study.pk, word.frequency)
                parts += [] if study.deleted_at else _parts(word, fields, work[study.pk], assigned[study.pk])
            Word.objects.filter(pk=word.pk).update(changes=F("changes") - word.changes, **fields)
        Part.objects.bulk_create(parts)


def _of_study(word: Word, study: Any, work: dict[int, datetime | None]) -> dict[str, Any]:
    as_of = study.reviewed_as_of
    is_finished = study.published_id and not study.deleted_at
    return {
        "state": Word.State.TRASHED if study.deleted_at else study.stage,
        "agreement": study.agreement,
        "has_late_work": bool(as_of and any(at and at > as_of for at in work.values())),
        "finished_at": (word.finished_at or study.published_as_of or study.created_at) if is_finished else None,
    }


def _results(ids: list[int]) -> dict[int, dict[str, Any]]:
    """By study, the facts of the division that stands for it, else of the agreed one."""
    nothing = dict.fromkeys(("senses", "precision", "lacks", "lack_count", "need", "author_id"))
    standing = list(access.standing(Division.objects.filter(study__in=ids)).values_list("pk", flat=True))
    agreed = Q(study__in=ids, kind=Division.Kind.AGREED)
    among = Division.objects.filter(Q(pk__in=standing) | agreed)
    estimates.refresh(among)
    needs: dict[int, float] = {}
    compared = Alignment.objects.filter(division__in=standing, dictionary__removed_at=None)
    for pk, summary in compared.values_list("division", "summary"):
        if summary.get("lines"):
            needs[pk] = max(needs.get(pk, 0), summary["need"])
    columns = ("pk", "study", "owner", "kind", "source__kind", "version", "done_count", "senses")
    found = among.values(*columns, "study__line_count", "estimate__version", "estimate__right")
    results: dict[int, dict[str, Any]] = defaultdict(lambda: nothing)
    for it in sorted(found, key=lambda it: it["pk"] in standing):
        lacks = list(lacks_of_json(it["senses"]))
        estimated = it["estimate__right"] if it["estimate__version"] == it["version"] else None
        results[it["study"]] = {
            "senses": count_uses(it["senses"]),
            "precision": 1 if it["done_count"] >= it["study__line_count"] else estimated,
            "lacks": f" {' '.join(lacks)} " if lacks else "",
            "lack_count": len(lacks),
            "need": needs.get(it["pk"]),
            "author_id": it["owner"] if Division.Kind.OWN in (it["kind"], it["source__kind"]) else None,
        }
    return results


def count_uses(senses: Mapping[str, Any]) -> int:
    """A division's senses and phrases. A class of names, or of another word's lines, is no sense of the word."""
    return sum(Sense.from_json(sense).kind.is_use for sense in senses.values())


def _parts(word: Word, fields: dict[str, Any], work: dict[int, datetime | None], assigned: set[int]) -> list[Part]:
    return [
        Part(
            word=word,
            project_id=word.project_id,
            user_id=user,
            is_assigned=user in assigned,
            is_submitted=bool(work.get(user)),
            done_at=work.get(user) or (fields["finished_at"] if user == fields["author_id"] else None),
        )
        for user in assigned | work.keys()
    ]


def rework(project: Project, word_id: int) -> None:
    """Work out one word now, however many others have changed. Hold the `lock`."""
    changed = list(project.words.filter(pk=word_id, changes__gt=0))
    if changed:
        _work_out(changed)


@receiver(post_save, sender=Answer)
def _answered(instance: Answer, **more: Any) -> None:
    """Every answer runs this, so it is written out: see `models.direct`."""
    with connection.cursor() as cursor:
        sql = "UPDATE annotator_word SET changes = changes + 1 WHERE study_id = %s"
        cursor.execute(sql, [instance.division.study_id])


@receiver(post_save, sender=Study)
def _saved(instance: Study, created: bool, **more: Any) -> None:
    if not created:
        mark_changed(study=instance.pk)


@receiver(post_save, sender=Review)
@receiver(post_save, sender=Assignment)
def _reviewed_or_assigned(instance: Review | Assignment, **more: Any) -> None:
    mark_changed(study=instance.study_id)


@receiver(post_save, sender=Membership)
def _member_changed(instance: Membership, created: bool, **more: Any) -> None:
    if not created:
        unfinished = (Word.State.OPEN, Word.State.SUBMITTED, Word.State.REVIEWED)
        mark_changed(project=instance.project_id, state__in=unfinished, study__assignments__user=instance.user_id)


@receiver(publishing.published)
def _published(study: Study, **more: Any) -> None:
    Word.objects.filter(study=study, finished_at=None).update(finished_at=timezone.now())
    mark_changed(study=study)
