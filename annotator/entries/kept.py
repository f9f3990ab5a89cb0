"""The entries of published words, kept so that writing the dictionary need not work each out from its lines again.

A kept entry has a stamp of all that it was made from. Synsets and the kinds of usage labels are not kept, since they
change for many words at once, and are cheap to look up.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, fields
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.dispatch import receiver
from django.urls import reverse

from annotator.core import jobs, versions
from annotator.divisions import publishing, synsets, usage
from annotator.entries import drafts, heads
from annotator.models.corpora import Sample
from annotator.models.divisions import Division
from annotator.models.entries import KeptEntry
from annotator.models.projects import Project
from annotator.models.studies import Study
from annotator.studies import features
from wsd.division.state import Kind
from wsd.formats.dictionary.draft import Citation, Draft, DraftSense, Label
from wsd.formats.dictionary.entries import Example
from wsd.messages import Message, Progress

FORMAT = 1
"""Raise it when `drafts.printed` would give another entry. They are then worked out again."""
AT_ONCE = 200
"""So many words are read in one query, and their new entries stored in one transaction."""
AHEAD = 20
"""The most entries that are worked out after a word is published. Any others are left to the export."""


def entries(project: Project, study_ids: Sequence[int], progress: Progress) -> Iterator[Draft]:
    """In the order given, less those that are no longer published."""
    kinds_by_language: dict[str, dict[str, str]] = {}
    for start in range(0, len(study_ids), AT_ONCE):
        some = study_ids[start : start + AT_ONCE]
        divisions = _published(project, some)
        kept = _kept(divisions, lambda share: progress((start + share * len(some)) / len(study_ids)))  # noqa: B023
        linked = synsets.all_synsets(project.pk, divisions)
        for division in divisions:
            study = division.study
            if study.language not in kinds_by_language:
                kinds_by_language[study.language] = usage.kinds(study)
            entry = kept[study.pk]
            kinds = kinds_by_language[study.language]
            senses = [drafts.looked_up(_sense(it), linked.get(division.pk, {}), kinds) for it in entry.senses]
            yield Draft(study.lemma, study.language, entry.pos, senses, project.name, heads.pos_name(study, entry.pos))


@receiver(publishing.published)
def _start_keeping(study: Study, **more: Any) -> None:
    KeptEntry.objects.filter(study=study).delete()
    link = reverse("project", args=[study.project_id])
    jobs.start_routine(keep_newest, Message("Preparing entries for export"), study.project, link)


@jobs.task("keep-entries")
def keep_newest(progress: Progress, project_id: int) -> None:
    project = Project.objects.get(pk=project_id)
    lacking = project.studies.filter(published__isnull=False, deleted_at=None, kept_entry=None).exclude(features="")
    _kept(_published(project, list(lacking.order_by("-pk").values_list("pk", flat=True)[:AHEAD])), progress)


def _published(project: Project, study_ids: Sequence[int]) -> list[Division]:
    found = Division.objects.filter(study__in=study_ids, study__published=F("pk"), study__deleted_at=None)
    by_study = {division.study_id: division for division in found.select_related("study")}
    for division in by_study.values():
        division.study.project = project
    return [by_study[pk] for pk in study_ids if pk in by_study]


def _kept(divisions: Sequence[Division], progress: Progress) -> dict[int, KeptEntry]:
    """By study. After a restore, an entry stands until its study has features again."""
    stamps = _stamps(divisions)
    kept = KeptEntry.objects.in_bulk(stamps)
    fresh = []
    for done, division in enumerate(divisions):
        study = division.study
        progress(done / len(divisions))
        entry = kept.get(study.pk)
        if not entry or entry.stamp != stamps[study.pk] or study.features not in ("", entry.features):
            if division.done_count < study.line_count and division.sense_count > 1:  # Its shares need proposals.
                features.obtain(study, lambda share: progress(done / len(divisions)))  # noqa: B023
            made = {"pos": heads.pos_of(study), "senses": [_json(sense) for sense in drafts.printed(division)]}
            kept[study.pk] = KeptEntry(study_id=study.pk, stamp=stamps[study.pk], features=study.features, **made)
            fresh.append(kept[study.pk])
    columns = ["stamp", "features", "pos", "senses"]
    if fresh:
        with suppress(IntegrityError), transaction.atomic():  # A study was erased meanwhile.
            KeptEntry.objects.bulk_create(fresh, update_conflicts=True, update_fields=columns, unique_fields=["study"])
    return kept


def _stamps(divisions: Sequence[Division]) -> dict[int, str]:
    """By study."""
    sources: dict[int, list[Any]] = defaultdict(list)
    samples = Sample.objects.filter(study__in=[division.study_id for division in divisions]).order_by("pk")
    for pk, *source, deleted_at in samples.values_list("study", "corpus__name", "hit_count", "corpus__deleted_at"):
        sources[pk].append([*source, bool(deleted_at)])
    stamps = {}
    for division in divisions:
        study = division.study
        of_division = [division.pk, division.version, division.settings, division.hinted]
        of_study = [study.lemma, study.language, study.pos, study.line_count, study.picked, sources[study.pk]]
        stamps[study.pk] = versions.of([FORMAT, of_division, of_study])
    return stamps


def _json(sense: DraftSense) -> dict[str, Any]:
    """Without what is empty."""
    data = {field.name: getattr(sense, field.name) for field in fields(sense)} | {
        "kind": sense.kind.value,
        "usage": [label.text for label in sense.usage],
        "examples": [astuple(cited) for cited in sense.examples],
        "children": [_json(child) for child in sense.children],
    }
    return {name: value for name, value in data.items() if value or name == "lines"}


def _sense(data: Mapping[str, Any]) -> DraftSense:
    typed = {
        "kind": Kind(data["kind"]),
        "usage": tuple(map(Label, data.get("usage", ()))),
        "examples": tuple(Citation(Example(*example), source) for example, source in data.get("examples", ())),
        "children": tuple(map(_sense, data.get("children", ()))),
        "synonyms": tuple(data.get("synonyms", ())),
        "collocations": tuple(data.get("collocations", ())),
    }
    return DraftSense(**{**data, **typed})
