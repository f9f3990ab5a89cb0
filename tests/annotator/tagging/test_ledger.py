"""A corpus's stored ledger gives what reading every division gives, however far behind it is."""

import numpy as np
import pytest
from django.utils import timezone

from annotator.core import access
from annotator.corpora import exporting, ledgers, narrowing, searching, senses, tally
from annotator.divisions import answers, editing, publishing
from annotator.models.divisions import Division
from annotator.models.studies import Study
from annotator.models.teams import Assignment
from annotator.samples import sampling
from annotator.tagging import tagging
from annotator.trash import emptying
from harness.key_corpora import key_conllu, make_corpus
from harness.people import browser_of
from tests.support.corpus_studies import KEY, divide
from wsd.corpus import export
from wsd.messages import no_progress


@pytest.mark.parametrize("few", [0, 20], ids=["stored at each step", "stored once"])
def test_each_member_finds_what_their_lines_show(corpus, divided, reviewer, annotator, teammate, monkeypatch, few):
    study = divided.study
    door = access.own_division(annotator, sampling.create([corpus], annotator, '"door"', size=4))
    editing.edit(door, annotator, "split", lines=[0, 1], label="all")
    tagging.run(no_progress, corpus.pk)
    ledgers.catch_up(corpus)
    assert len(ledgers._stored(corpus)) == 2
    monkeypatch.setattr(ledgers, "FEW", few)

    def change(action, **given):
        answers.refresh(divided)
        editing.edit(divided, reviewer, action, **given)

    steps = [
        lambda: publishing.publish(divided),
        lambda: Assignment.objects.create(study=study, user=annotator),
        lambda: divide(study, teammate, most=6),
        lambda: Division.objects.filter(study=study, owner=teammate).update(submitted_at=timezone.now()),
        lambda: change("merge", senses=[1, 2]),
        lambda: publishing.publish(divided),
        lambda: change("clear", lines=[0]),
        lambda: publishing.withdraw(study),
        lambda: Study.objects.filter(pk=door.study_id).update(deleted_at=timezone.now()),
    ]
    for step in steps:
        step()
        for user in (None, reviewer, annotator, teammate):
            shown = senses.at(corpus, user, np.arange(corpus.size))
            for name in ("lock", "music", "all", ".*"):
                named = {at: sense for at, sense in sorted(shown.items()) if name in (sense.name, ".*")}
                for attribute, is_decided in ("sense", True), ("proposed", False):
                    expected = [at for at, sense in named.items() if (sense.confidence is None) == is_decided]
                    assert searching.hits(corpus, user, f'[{attribute}="{name}"]').starts.tolist() == expected


def test_a_search_and_the_exports_page_read_no_division_that_is_stored(corpus, divided, reviewer, admin, monkeypatch):
    ledgers.catch_up(corpus)
    monkeypatch.delattr(Division, "load")
    monkeypatch.setattr(exporting, "is_finished", lambda _corpus: False)
    assert len(searching.hits(corpus, reviewer, '[sense=".*"]')) == 24
    assert "<strong>66</strong>" in browser_of(admin).get(f"/corpora/{corpus.pk}/export/").text


@pytest.mark.parametrize("is_published", [False, True])
def test_the_worker_also_stores_the_divisions_that_only_their_owners_are_shown(
    corpus, divided, teammate, monkeypatch, is_published
):
    divide(divided.study, teammate, most=6)
    if is_published:
        publishing.publish(divided)
    ledgers.catch_up(corpus)
    monkeypatch.delattr(Division, "load")
    assert len(searching.hits(corpus, teammate, '[sense=".*"]')) == 6


def test_a_search_counts_the_senses_that_it_found_though_they_change_meanwhile(corpus, divided, reviewer, monkeypatch):
    monkeypatch.setattr(narrowing, "FEW_TOKENS", 0)
    search = searching.Search(corpus, reviewer, '[sense="music"]', None, None, 1, "")
    found = search.hits()
    editing.edit(divided, reviewer, "clear", lines=divided.load().members(2).tolist())
    rows, _distinct = search.frequencies(found, {"by": "sense", "position": 0, "limit": 10})
    assert [(row.value, row.count) for row in rows] == [("key%music", len(found))]
    assert not searching.hits(corpus, reviewer, search.query)


def test_a_damaged_ledger_is_made_again_and_an_erased_study_leaves_it(corpus, divided, reviewer):
    ledgers.catch_up(corpus)
    path = ledgers._path(corpus)
    path.write_bytes(path.read_bytes()[:500])
    assert len(searching.hits(corpus, reviewer, '[sense=".*"]')) == 24
    assert b"music" in path.read_bytes()
    emptying._erase_if_trashed(Study.objects.filter(pk=divided.study_id))
    ledgers.catch_up(corpus)
    assert b"music" not in path.read_bytes()


@pytest.mark.parametrize("kind", exporting.FORMATS)
def test_an_export_is_the_same_in_blocks_of_any_size(corpus, divided, reviewer, monkeypatch, kind):
    tagging.run(no_progress, corpus.pk)
    divide(sampling.create([corpus], reviewer, KEY, size=40), reviewer, ["lock", "music", "other"], most=35)

    def exported():
        found = exporting.prepare(corpus, 0.8)
        files = {name: b"".join(content) for name, content in found.files(kind).items()}
        return files, found.tag_count, found.untagged[divided.study]

    files, count, untagged = whole = exported()
    assert (
        sum(text.count(b"key%") for name, text in files.items() if "senses" not in name and "report" not in name)
        == count
    )
    assert 24 < count == 90 - untagged < 90
    monkeypatch.setattr(export, "BLOCK_TOKENS", 50)
    monkeypatch.setattr(tally, "BLOCK_ROWS", 7)
    assert exported() == whole


def test_a_corpus_that_is_added_to_a_study_counts_its_hits_before_any_is_drawn(divided, reviewer, project, tmp_path):
    second = make_corpus(project, tmp_path, key_conllu(12), name="more keys")
    ledgers.catch_up(second)
    sampling.start_growing(divided.study, reviewer, 30, [second])
    assert exporting.overview(second, 10).studies == [(divided, 12)]
