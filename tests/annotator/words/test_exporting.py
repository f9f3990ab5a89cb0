"""The dictionary's file is written from kept entries, which must be those of the entries' own pages."""

import pytest

from annotator.core import jobs
from annotator.divisions import editing, usage
from annotator.entries import drafts, heads, kept
from annotator.models.entries import KeptEntry
from annotator.models.studies import Study
from annotator.samples import sampling
from annotator.studies import features
from annotator.teams import reviews
from annotator.trash import trash
from harness.drafts import FULL
from harness.lettered_divisions import divide
from wsd.messages import no_progress


@pytest.fixture
def published(corpus, admin):
    study = sampling.create([corpus], admin, '[lemma="key"]', size=12)
    jobs.run_all()
    study.refresh_from_db()
    division = divide(admin, study, "ab.ab..b.bbb", submit=False, a="opener", b="scale")
    editing.edit(division, admin, "describe", sense=1, definition="It opens a lock.", usage=["music"])
    reviews.publish(division, admin)
    jobs.run_all()
    return division


def exported(study):
    return list(kept.entries(study.project, [study.pk], no_progress))


def worked_out(study):
    return [drafts.draft(Study.objects.get(pk=study.pk).published)]


def test_an_entry_is_kept_once_it_is_published_and_outlasts_a_restore(published, monkeypatch):
    expected = worked_out(published.study)
    monkeypatch.setattr(drafts, "printed", None)
    assert exported(published.study) == expected
    monkeypatch.setattr(features, "RESTORED_AT_ONCE", 0)
    features.restart_all()
    assert exported(published.study) == expected


def test_shares_are_never_taken_from_the_decided_lines_alone(published, monkeypatch):
    expected = worked_out(published.study)
    monkeypatch.setattr(features, "RESTORED_AT_ONCE", 0)
    features.restart_all()
    KeptEntry.objects.all().delete()
    assert exported(published.study) == expected


def test_every_part_of_an_entry_is_kept(published, monkeypatch):
    monkeypatch.setattr(drafts, "printed", lambda division: FULL.senses)
    senses = [placed.sense for placed in FULL.outline()]
    monkeypatch.setattr(usage, "kinds", lambda study: dict(label for it in senses for label in it.usage))
    linked = {published.pk: {it.number: it.synset for it in senses}}
    monkeypatch.setattr(kept.synsets, "all_synsets", lambda *given: linked)
    KeptEntry.objects.all().delete()
    for _fresh_and_stored in range(2):
        assert exported(published.study)[0].senses == FULL.senses


def test_a_kept_entry_follows_whatever_changes_the_published_one(published, admin, corpus):
    study = published.study

    def grow():
        sampling.grow(study, admin, 20)
        jobs.run_all()

    def publish_changed():
        editing.edit(published, admin, "describe", sense=2, definition="A set of notes.")
        assert exported(study) == seen[-1]
        reviews.publish(published, admin)

    seen = [exported(study)]
    for change in (
        publish_changed,
        grow,
        lambda: usage.replace(study.project, admin, register=["music"], domain=[], region=[]),
        lambda: trash.delete(corpus),
        lambda: heads.set_pos(study, admin, "verb", ""),
    ):
        change()
        seen.append(exported(study))
        assert seen[-1] == worked_out(study) != seen[-2], change
    trash.delete(study)
    assert exported(study) == []
