"""The list of words, the editor's figures, and the dictionary's file."""

import io
import json
import random
import re
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.core import access, jobs
from annotator.dictionaries import links, revisions
from annotator.divisions import editing
from annotator.models.studies import Study
from annotator.models.words import Word
from annotator.teams import reviews, worklist
from annotator.trash import trash
from annotator.words import facts
from harness.key_dictionaries import make_dictionary
from harness.key_studies import ready_study
from harness.lettered_divisions import divide
from harness.people import api_of, browser_of
from tests.support.word_lists import LEMMAS, lemmas, listed
from wsd.formats.xlsx import read_sheets
from wsd.messages import InputError

IN_ORDER = ["cena", "čaj", "dům", "hora", "chata", "ucho", "úl", "žába"]


def finish(user, lemma, senses="ab", publish=True):
    study = Study.objects.get(lemma=lemma)
    division = divide(user, study, (senses * 12)[: study.line_count], submit=not publish)
    if publish:
        reviews.publish(division, user)
    return division


def test_words_are_sorted_and_filtered(admin, add):
    add(*LEMMAS, prepare=True)
    finish(admin, "hora", "abc")
    division = finish(admin, "úl", "a")
    editing.edit(division, admin, "describe", sense=1, definition="a hive")
    assert lemmas(admin, "sort=lemma") == IN_ORDER
    assert [lemmas(admin, f"letter={letter}") for letter in ("C", "Ch", "U")] == [["cena"], ["chata"], ["ucho", "úl"]]
    assert lemmas(admin, "sort=senses")[:2] == lemmas(admin, "lacks=definition") == ["hora", "úl"]
    reviews.publish(division, admin)
    assert lemmas(admin, "lacks=definition") == lemmas(admin, "least_senses=2") == ["hora"]
    assert lemmas(admin, "most_frequency=6&sort=frequency") == ["úl", "žába"]
    assert listed(admin, "state=published")[0]["precision"] == 1


def test_words_go_by_the_name_of_their_first_assignee(admin, annotator, teammate, add):
    add("cena", "chata", "hora", "dům")
    first, second = sorted([annotator, teammate], key=lambda user: user.username)
    for lemma, users in {"chata": [second], "hora": [second, first], "dům": [first]}.items():
        given = {"action": "assign", "all": True, "users": [user.pk for user in users]}
        api_of(admin).post(f"/api/words/?text={lemma}", given)
    assert lemmas(admin, "sort=assignee") == ["hora", "dům", "chata", "cena"]


def test_a_blind_annotator_learns_nothing_from_any_order_or_filter(admin, annotator, teammate, add):
    add("cena", "chata", "čaj")
    api_of(admin).post("/api/words/?text=chata", {"action": "assign", "all": True, "users": [annotator.pk]})
    finish(admin, "chata", "abc")
    finish(teammate, "čaj", publish=False)
    assert [(it["senses"], it["precision"], it["lacks"]) for it in listed(annotator)] == [(None, None, None)] * 3
    for query in ("least_senses=1", "most_senses=9", "lacks=anything", "lacks=nothing", "below_precision=1"):
        assert not lemmas(annotator, query)
    assert lemmas(annotator, "sort=senses") == lemmas(annotator, "sort=lacks") == ["cena", "chata", "čaj"]
    assert lemmas(annotator, "state=published") == []
    finish(annotator, "chata", publish=False)
    assert lemmas(annotator, "least_senses=3") == ["chata"]


def test_many_words_are_published_and_removed_at_once(admin, annotator, add):
    add("cena", "chata", "čaj")
    finish(annotator, "cena", publish=False)
    divide(annotator, Study.objects.get(lemma="chata"), "ab")
    api = api_of(admin)
    job = api.post("/api/words/", {"action": "publish", "all": True}).json()["job"]
    jobs.run_all()
    assert api.get(f"/api/jobs/{job['id']}/").json()["outcome"].startswith("Words published: 1.")
    assert api.post("/api/words/?state=open", {"action": "remove", "all": True, "found": 2}).status_code == 409
    assert api_of(annotator).post("/api/words/", {"action": "remove", "all": True}).status_code == 403
    api.post("/api/words/?state=open", {"action": "remove", "all": True, "found": 1})
    assert lemmas(admin, "sort=lemma") == ["cena", "chata"]


def do_something(chance, admin, annotator):
    study = chance.choice(list(Study.objects.order_by("pk")))
    user = chance.choice([admin, annotator])
    own = access.own_division(user, study)
    steps = [
        lambda: trash.restore(study) if study.deleted_at or chance.random() < 0.7 else trash.delete(study),
        lambda: access.may_write(user, own) and editing.edit(own, user, "split", lines=[chance.randrange(9)]),
        lambda: reviews.submit(own, user),
        lambda: reviews.send_back(own, admin),
        lambda: reviews.publish(own, admin),
        lambda: reviews.withdraw(study, admin),
        lambda: worklist.assign(study.project, [study.pk], [user.pk], chance.random() < 0.5),
    ]
    chance.choice(steps)()


@pytest.mark.parametrize("seed", range(2))
def test_the_list_follows_whatever_is_done_to_studies(project, admin, annotator, add, seed):
    add("cena", "chata")
    chance = random.Random(seed)
    for _ in range(40):
        try:
            do_something(chance, admin, annotator)
        except InputError:
            continue
        kept = []
        for _ in range(2):
            facts.refresh(project)
            parts = project.words.values_list("parts__user", "parts__is_assigned", "parts__done_at")
            kept.append((list(project.words.order_by("pk").values()), set(parts)))
            project.words.update(changes=1)
        facts.refresh(project)
        assert kept[0] == kept[1]


def test_the_editor_sees_the_pace_and_the_end(project, admin, annotator, add):
    add(*LEMMAS, "nikde", prepare=True)
    for lemma in ("cena", "ucho"):
        finish(admin, lemma)
    finish(annotator, "úl", publish=False)
    facts.refresh(project)
    Word.objects.filter(lemma="cena").update(finished_at=timezone.now() - timedelta(3))
    report = api_of(admin).get("/api/words/progress/").json()
    assert (report["total"], report["finished"], report["per_day"]) == (8, 2, 0.5)
    assert report["ends_on"] == str(timezone.localdate() + timedelta(12))
    assert {"letter": "U", "total": 2, "finished": 1, "in_review": 1} in report["letters"]
    assert [(it["name"], it["done"]) for it in report["people"]] == [("admin", 2), ("annotator", 1)]
    assert browser_of(admin).get(f"/projects/{project.pk}/progress/").status_code == 200


READERS = {
    "tei": lambda content: re.findall("<orth>(.*?)</orth>", content.decode()),
    "dmlex": lambda content: [entry["headword"] for entry in json.loads(content)["entries"]],
    "xlsx": lambda content: [row[0] for row in read_sheets(content)["entries"][1::2]],
    "docx": lambda content: re.findall(
        f">({'|'.join(LEMMAS)})<", zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml").decode()
    ),
}


def test_all_finished_entries_go_out_in_the_alphabets_order(admin, add):
    add(*LEMMAS, prepare=True)
    api = api_of(admin)
    assert api.post("/api/dictionary-files/", {"kind": "tei"}).status_code == 400
    for lemma in LEMMAS[:-1]:
        finish(admin, lemma)
    for kind, read in READERS.items():
        job = api.post("/api/dictionary-files/", {"kind": kind}).json()["id"]
        jobs.run_all()
        assert list(dict.fromkeys(read(api.get(f"/api/dictionary-files/{job}/").getvalue()))) == IN_ORDER[:-1], kind


def test_a_large_project_ranks_only_its_neediest_words(project, admin, study, monkeypatch):
    dictionary = make_dictionary(project)
    for it, senses in ((study, "abcabcabcabc"), (ready_study(project), "aaaaaaaaaaaa")):
        links.refresh(links.alignment_of(divide(admin, it, senses, submit=False), dictionary))
    path = f"/projects/{project.pk}/revisions/"
    whole = [row.need for row in browser_of(admin).get(path).context["page"]]
    monkeypatch.setattr(revisions, "WHOLE_RANKING", 1)
    monkeypatch.setattr(revisions, "NEEDIEST", 1)
    assert [row.need for row in browser_of(admin).get(path).context["page"]] == [max(whole)] != whole
    assert [word["study"] for word in listed(admin, "sort=need")] == [
        row.study.pk for row in revisions.ranking(dictionary)
    ]
