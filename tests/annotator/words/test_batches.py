"""Adding headwords, preparing them, and batches."""

from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.core import jobs
from annotator.core.claims import Claims
from annotator.models.jobs import Job
from annotator.models.studies import Study
from annotator.models.words import Word
from annotator.studies import features
from annotator.trash import trash
from annotator.words import preparing
from harness.key_dictionaries import make_dictionary
from harness.key_studies import ready_study
from harness.lettered_divisions import divide
from harness.people import api_of, browser_of
from tests.support import tiny_models
from tests.support.word_lists import LEMMAS, lemmas, listed
from wsd import parallel
from wsd.predict import models, orders


@pytest.fixture(autouse=True)
def few_ahead(monkeypatch):
    """With the admin as the only member, two words are kept ready."""
    monkeypatch.setattr(preparing, "AHEAD", 1)


def act(user, batch, action):
    return api_of(user).post(f"/api/batches/{batch}/", {"action": action})


def test_each_headword_comes_once_also_beside_studies(project, admin, add):
    ready_study(project, lemma="hora", language="cs")
    first = add("cena, NOUN", "hora", "cena, n", "čaj", run=False)
    assert (first["added"], first["already_there"]) == (2, ["hora", "cena n"])
    assert add("cena", "čaj, NOUN", run=False) == {"batch": None, "added": 0, "already_there": ["cena", "čaj NOUN"]}
    assert [(it["lemma"], it["state"], it["frequency"]) for it in listed(admin)] == [
        ("hora", "open", None),
        ("cena", "waiting", 12),
        ("čaj", "waiting", 10),
    ]
    assert Study.objects.count() == 1


def test_an_upload_takes_the_place_of_its_waiting_headword(project, admin, annotator, add):
    add("hora", run=False)
    api_of(admin).post("/api/words/", {"action": "assign", "all": True, "users": [annotator.pk]})
    study = ready_study(project, lemma="hora", language="cs")
    assert Study.objects.count() == len(listed(admin))
    assert study.pk in [it["study"] for it in listed(admin)]


def test_only_words_whose_turn_nears_are_prepared(admin, add):
    batch = add("nikde", *LEMMAS)["batch"]
    assert [(it.lemma, it.state) for it in Study.objects.order_by("pk")] == [("cena", "ready"), ("chata", "ready")]
    counts = api_of(admin).get(f"/api/batches/{batch}/").json()
    assert [counts[name] for name in ("total", "missing", "prepared", "waiting")] == [9, 1, 2, 6]
    assert act(admin, batch, "prepare").json()["prepared"] == 2
    jobs.run_all()
    assert Study.objects.filter(state="ready").count() == 8
    assert set(Job.objects.filter(task__contains="prepare").values_list("lane", flat=True)) == {"next", "batch"}


def test_two_workers_make_one_study_of_a_word(add):
    add("cena", run=False)
    seen_by_one, seen_by_other = Word.objects.get(), Word.objects.get()
    assert preparing.draw(seen_by_one) == preparing.draw(seen_by_other) == Study.objects.get()


def test_progress_counts_words_that_are_ready(add):
    add(*LEMMAS[:4], run=False)
    reports = []
    preparing.prepare(
        list(Word.objects.values_list("pk", flat=True)),
        lambda share: reports.append((share * 4, Study.objects.filter(state="ready").count())),
    )
    assert all(said == ready for said, ready in reports)
    assert reports[-1] == (4, 4)


def test_a_batch_is_paused_cancelled_and_removed_as_one(admin, annotator, add):
    batch = add(*LEMMAS, run=False, prepare=True)["batch"]
    assert act(annotator, batch, "pause").status_code == 403
    act(admin, batch, "pause")
    jobs.run_all()
    assert not Study.objects.exists()
    assert api_of(admin).post("/api/words/next/").json()["study"] is None
    act(admin, batch, "resume")
    worked_on = preparing.draw(Word.objects.get(lemma="hora"))
    preparing.draw(Word.objects.get(lemma="cena"))
    act(admin, batch, "cancel")
    jobs.run_all()
    assert lemmas(admin) == ["cena", "hora"]
    assert act(admin, batch, "resume").status_code == 409
    divide(admin, worked_on, "ab", submit=False)
    assert act(admin, batch, "remove").status_code == 204
    assert lemmas(admin) == ["hora"]
    trash.restore(Study.objects.get(lemma="cena"))
    assert lemmas(admin) == ["cena", "hora"]


def test_a_study_back_from_the_trash_takes_the_place_of_its_headword(admin, add):
    add("cena")
    study = Study.objects.get()
    trash.delete(study)
    assert add("cena", "hora", run=False)["added"] == 2
    trash.restore(study)
    jobs.run_all()
    assert lemmas(admin, "sort=lemma") == ["cena", "hora"]
    assert Study.objects.get(lemma="cena") == study


def test_a_batch_whose_corpus_is_in_the_trash_pauses_and_says_why(admin, czech, add):
    batch = add("cena", run=False)["batch"]
    trash.delete(czech)
    jobs.run_all()
    found = api_of(admin).get(f"/api/batches/{batch}/").json()
    assert (found["state"], "is in the trash" in found["trouble"]) == ("paused", True)
    trash.restore(czech)
    act(admin, batch, "resume")
    jobs.run_all()
    assert Study.objects.get().state == "ready"


def test_headwords_come_from_frequencies_a_file_and_a_dictionary(project, admin, czech, corpus, add):
    add(source="frequency", count=3, run=False)
    assert [(it["lemma"], it["pos"]) for it in listed(admin)][1:] == [("cena", "noun"), ("chata", "noun")]
    file = SimpleUploadedFile("list.csv", "Corpus: czech\nItem;Frequency\nžába;5\ncena;12\n".encode("utf-8-sig"))
    browser_of(admin).post(f"/projects/{project.pk}/batches/new/", {"corpora": czech.pk, "file": file})
    assert lemmas(admin)[3:] == ["žába"]
    dictionary = make_dictionary(project)
    add(source="dictionary", dictionary=dictionary.pk, corpora=[corpus.pk], run=False)
    assert "key" in lemmas(admin)


def test_the_next_words_wait_for_no_batch_and_leave_it_the_word_that_it_has_in_hand(add):
    add(*LEMMAS[:3], run=False)
    with closing(Claims()) as of_a_batch:
        of_a_batch.take(f"word-{Word.objects.get(lemma='cena').pk}")
        assert jobs.run_next([Job.Lane.NEXT])
    assert [(it.lemma, it.state) for it in Study.objects.all()] == [("chata", "ready")]


def test_the_next_words_start_no_second_pool_beside_a_batch(add, monkeypatch):
    add(*LEMMAS[:3], run=False, prepare=True)
    monkeypatch.setattr(parallel, "each", None)
    jobs.run_next([Job.Lane.NEXT])
    assert Study.objects.filter(state="ready").count() == 2


def test_whoever_catches_up_with_the_queue_waits_for_the_work_under_way(admin, add, monkeypatch):
    add("cena", run=False)
    awaited = []
    fill = orders.fill

    def fill_while_watched(order):
        awaited.append(api_of(admin).get(f"/api/studies/{order.number}/encoder/").json()["job"]["id"])
        return fill(order)

    monkeypatch.setattr(orders, "fill", fill_while_watched)
    jobs.run_all()
    assert awaited == [job.pk for job in Job.objects.filter(lane__in=("quick", "encoder", "next"))]


def test_a_new_encoder_reaches_words_as_they_are_needed(project, admin, add, monkeypatch, tmp_path):
    def refined():
        jobs.run_all()
        return set(Study.objects.exclude(encoder="").values_list("lemma", flat=True))

    monkeypatch.setattr(features, "RESTORED_AT_ONCE", 1)
    add(*LEMMAS[:6], prepare=True)
    monkeypatch.setenv("SAMESENSE_ENCODER", str(tiny_models.checkpoint(tmp_path / "source")))
    monkeypatch.setattr(models, "default_cache", lambda: tmp_path / "cache")
    for _start_of_a_worker in range(2):
        features.catch_up()
        assert refined() == {"ucho"}
    preparing.look_ahead(project)
    assert refined() == {"ucho", "cena", "chata"}
    opened = Study.objects.get(lemma="dům")
    browser_of(admin).get(opened.get_absolute_url())
    jobs.cancel(jobs.latest(features.refine), admin)
    assert "Try again" in browser_of(admin).get(opened.get_absolute_url(), follow=True).text
    assert "dům" not in refined()
    api_of(admin).post(f"/api/studies/{opened.pk}/encoder/")
    browser_of(admin).get(Study.objects.get(lemma="čaj").get_absolute_url())
    assert refined() == set(LEMMAS[:6]) - {"hora"}
    assert api_of(admin).post("/api/words/", {"action": "prepare", "all": True}).json()["count"] == 1
    assert refined() == set(LEMMAS[:6])


def test_after_a_restore_words_are_prepared_when_they_are_used(admin, add, monkeypatch):
    monkeypatch.setattr(features, "RESTORED_AT_ONCE", 1)
    add(*LEMMAS[:3], prepare=True)
    features.restart_all()
    jobs.run_all()
    assert list(Study.objects.filter(state="ready").values_list("lemma", flat=True)) == ["čaj"]
    path = f"/api/studies/{Study.objects.get(lemma='cena').pk}/"
    assert api_of(admin).get(path).json()["state"] == "preparing"
    jobs.run_all()
    assert api_of(admin).get(path).json()["state"] == "ready"
