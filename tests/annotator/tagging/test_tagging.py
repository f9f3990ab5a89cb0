"""Tagging a corpus, and all that reads its proposals."""

import io
import re
from collections import Counter

import numpy as np
import pytest
from django.core.management import call_command
from django.utils import timezone

from annotator.core import access, jobs
from annotator.corpora import corpora, exporting, ledgers, narrowing, proposed, searching, senses
from annotator.divisions import answers, editing, publishing
from annotator.models.divisions import Answer
from annotator.models.studies import Line, Study
from annotator.models.teams import Assignment
from annotator.samples import sampling
from annotator.tagging import coverage, tagging, words
from harness.key_corpora import key_conllu, make_corpus
from harness.key_studies import CONTEXTS
from harness.people import browser_of
from tests.support.corpus_studies import KEY, divide, positions
from wsd import tagging as models
from wsd.corpus import engine
from wsd.corpus import proposals as stored
from wsd.corpus.cql import parse
from wsd.division import edits, state
from wsd.messages import no_progress
from wsd.patterns.cues import Cue, Match


def tag(corpus):
    return tagging.run(no_progress, corpus.pk).values["count"]


def proposals(corpus, user):
    """How many tokens have each proposal, once search, lines, counts, coverage and export are seen to agree."""
    searched = ledgers.Reader(corpus, user).searchable(with_proposals=True).of_kind("proposed")
    counts = Counter(searched.keys())
    shown = senses.at(corpus, user, np.arange(corpus.size))
    assert sorted(at for at, sense in shown.items() if sense.confidence) == sorted(searched.positions)
    for key, count in counts.items():
        assert len(searching.hits(corpus, user, f'[proposed="{key}"]')) == count
    rows = browser_of(user).get(f"/api/corpora/{corpus.pk}/frequencies/", {"q": "[]", "by": "proposed"}).json()
    assert {row["value"]: row["count"] for row in rows} == counts
    assert sum(row.proposed for row in coverage.of(corpus, coverage.listed(corpus))) == counts.total()
    export = exporting.prepare(corpus, 0)
    if export.is_tagged and not export.outdated:
        assert Counter(export.tally.proposals(0, corpus.size).keys()) == counts
    return {key.rpartition("%")[2]: count for key, count in counts.items()}


def edit(division, action, **given):
    return editing.edit(division, division.owner, action, **given)


def test_every_hit_gets_its_sense_and_nothing_else_changes(corpus, divided, reviewer, tmp_path):
    publishing.publish(divided)
    assert exporting.prepare(corpus).untagged_count == 66
    before = Answer.objects.count(), Line.objects.count()
    call_command("tag_corpus", "keys")
    assert (Answer.objects.count(), Line.objects.count()) == before
    assert sum(proposals(corpus, reviewer).values()) == 66
    for position, sense in senses.at(corpus, reviewer, np.arange(corpus.size)).items():
        assert sense.name == list(CONTEXTS)[position // 9 % 3]
    assert len(searching.hits(corpus, reviewer, '[sense=".*"]')) == 24
    errors = io.StringIO()
    call_command("export_corpus", "keys", output=tmp_path / "all.conllu", min_confidence=0, stderr=errors)
    written = (tmp_path / "all.conllu").read_text("utf-8")
    assert (written.count("key%"), len(re.findall("Confidence", written)), errors.getvalue()) == (90, 66, "")
    call_command("export_corpus", "keys", output=tmp_path / "none.conllu", min_confidence=1, stderr=errors)
    assert "left untagged: 66" in errors.getvalue()


def test_a_proposal_is_never_given_as_a_sense(corpus, divided, reviewer):
    tag(corpus)
    client = browser_of(reviewer)
    rows = client.get(f"/api/corpora/{corpus.pk}/concordance/", {"q": KEY, "limit": 90}).json()["results"]
    assert Counter((bool(row["sense"]), bool(row["proposed"])) for row in rows) == {
        (True, False): 24,
        (False, True): 66,
    }
    page = client.get(corpus.get_absolute_url(), {"q": '[proposed="music"]'}).text
    assert page.count("music?") == proposals(corpus, reviewer)["music"]


def test_proposals_follow_names_and_merges_and_go_when_a_line_moves(corpus, divided, reviewer):
    tag(corpus)
    first = proposals(corpus, reviewer)
    edit(divided, "describe", sense=1, label="metal")
    merge = edit(divided, "merge", senses=[2, 3])
    assert proposals(corpus, reviewer) == {"metal": first["lock"], "music": first["music"] + first["button"]}
    answers.undo(divided, reviewer, merge.pk)
    assert (coverage.summary(corpus).changed, tag(corpus)) == (0, 0)
    for action, given in ("move", {"lines": [29], "sense": 1}), ("clear", {"lines": [0]}), ("remove", {"sense": 3}):
        change = edit(divided, action, **given)
        assert not proposals(corpus, reviewer)
        assert coverage.summary(corpus).changed == 1
        assert "has changed since" in " ".join(exporting.prepare(corpus, 0).report())
        answers.undo(divided, reviewer, change.pk)
    assert sum(proposals(corpus, reviewer).values()) == 66


def test_work_after_publishing_changes_no_proposal(corpus, divided, reviewer):
    publishing.publish(divided)
    tag(corpus)
    first = proposals(corpus, reviewer)
    answers.refresh(divided)
    edit(divided, "move", lines=[0, 1, 2], sense=1)
    assert (proposals(corpus, reviewer), tag(corpus)) == (first, 0)


def test_lines_set_aside_and_other_words_get_no_proposal(corpus, divided, reviewer):
    tag(corpus)
    edit(divided, "aside", lines=[28, 29])
    assert sum(proposals(corpus, reviewer).values()) == 64
    other = state.Sense("button", kind=state.Kind.OTHER)
    answers.record(divided, reviewer, "describe", lambda current: edits.describe(current, 3, other))
    assert set(proposals(corpus, reviewer)) == {"lock", "music"}
    export = exporting.prepare(corpus, 0)
    assert {*export.tally.tags.keys(), *export.tally.proposals(0, corpus.size).keys()} == {
        "key%lock",
        "key%music",
    } and not export.untagged
    assert not searching.hits(corpus, reviewer, '[sense="button"]')


def test_only_a_changed_word_is_tagged_again_and_a_trashed_one_goes(corpus, divided, reviewer):
    the = access.own_division(reviewer, sampling.create([corpus], reviewer, '"door"', size=4))
    edit(the, "split", lines=[0, 1], label="all")
    doors = len(searching.hits(corpus, reviewer, '"door"'))
    assert tag(corpus) == 90 + doors
    edit(the, "split", lines=[2], label="other")
    assert tag(corpus) == doors
    Study.objects.filter(pk=the.study_id).update(deleted_at=timezone.now())
    assert set(proposals(corpus, reviewer)) == set(CONTEXTS)


def test_another_corpus_is_tagged_but_never_over_its_own_tags(project, divided, reviewer, tmp_path):
    text = key_conllu(30, seed=5) + key_conllu(12, seed=6, with_senses=True)
    later = make_corpus(project, tmp_path, text, name="later")
    tag(later)
    assert proposals(later, reviewer) == dict.fromkeys(CONTEXTS, 10)
    assert len(exporting.prepare(later, 0).inventory) == 3


def test_damaged_proposals_are_made_again(corpus, divided, reviewer):
    tag(corpus)
    folder = proposed.stored(corpus).folder
    stored.opened.cache_clear()
    (folder / "senses").write_bytes(b"")
    next(words.models_folder().rglob("*.safetensors")).write_bytes(b"x")
    assert not proposals(corpus, reviewer)
    assert tag(corpus) == 90


def test_whoever_must_divide_a_word_blind_sees_none_of_its_proposals(corpus, divided, annotator):
    publishing.publish(divided)
    tag(corpus)
    body = {"language": "en", "texts": ["the rusty key"]}

    def seen():
        reply = browser_of(annotator).post("/api/tag/", body, content_type="application/json").json()
        at = senses.at(corpus, annotator, np.arange(corpus.size))
        return [len(reply["results"][0]), len(searching.hits(corpus, annotator, '[proposed=".*"]')), len(at)]

    assert seen() == [1, 66, 90]
    Assignment.objects.create(study=divided.study, user=annotator)
    assert seen() == [0, 0, 0]


@pytest.mark.parametrize(
    "query",
    [
        '[sense="music"]',
        '[sense="MUS.*|.*ock"%c]',
        '[sense="key%b.tton"]',
        '[sense="s1-door.*"]',
        '[sense="(lock)"]',
        '[lemma="key" & sense="s1.*"]',
        '[lemma="key" & sense!="lock"]',
        '[lemma="door" & (sense="all" | proposed="all")]',
        '[] within [sense="all"] []',
        '1:[] & 1.sense="lock"',
    ],
)
def test_reading_only_some_studies_and_names_loses_no_hit(corpus, divided, reviewer, query):
    door = access.own_division(reviewer, sampling.create([corpus], reviewer, '"door"', size=4))
    searching.hits(corpus, reviewer, '[sense="all"]')
    edit(door, "split", lines=[0, 1], label="all")
    tag(corpus)
    assert narrowing.studies_for(corpus, parse('[lemma="key" & sense="music"]')) == {divided.study_id}
    narrowed = searching.hits(corpus, reviewer, query).starts.tolist()
    everything = ledgers.Reader(corpus, reviewer).searchable(with_proposals=True)
    assert narrowed and narrowed == engine.search(corpora.index(corpus), query, lambda: everything).starts.tolist()


def test_the_audit_counts_its_beginning_and_is_drawn_once(corpus, divided, reviewer):
    client = browser_of(reviewer)
    address = f"/api/corpora/{corpus.pk}/tagging/audit/"
    assert client.post(address).status_code == 409
    job = client.post(f"/api/corpora/{corpus.pk}/tagging/").json()
    assert client.post(f"/api/corpora/{corpus.pk}/tagging/").json()["id"] == job["id"]
    jobs.run_all()
    audit = client.post(address).json()
    assert audit["size"] == 66 and client.post(address).json() == audit
    for verdict in ["right"] * 9 + ["wrong"]:
        last = audit["next"]
        assert last["start"] not in positions(divided.study)[:24]
        audit = client.post(f"{address}verdicts/", {"hit": last["id"], "verdict": verdict}).json()
    assert (audit["all"]["precision"], np.round(audit["all"]["interval"], 2).tolist()) == (0.9, [0.6, 0.98])
    assert client.post(f"{address}verdicts/", {"hit": last["id"], "verdict": "undo"}).json()["next"] == last
    edit(divided, "clear", lines=[0])
    tag(corpus)
    assert client.get(address).json()["is_outdated"]
    assert client.post(address).json()["all"]["checked"] == 0
    assert client.post(f"{address}verdicts/", {"hit": last["id"], "verdict": "right"}).status_code == 409


def test_texts_are_tagged_at_once_with_the_senses_as_they_are_now(divided, reviewer, tmp_path):
    client = browser_of(reviewer)

    def sent(texts, language="English"):
        return client.post("/api/tag/", {"language": language, "texts": texts}, content_type="application/json")

    texts = ["  😀 The rusty Keys opened the gate.", "", "A sonata in a minor key."]
    (first,), none, (second,) = sent(texts).json()["results"]
    assert first | {"confidence": 0} == {
        **{"start": 14, "end": 18, "lemma": "key", "study": divided.study_id, "sense": "lock", "confidence": 0}
    }
    assert (none, second["sense"]) == ([], "music")
    edit(divided, "describe", sense=2, label="")
    assert sent(texts).json()["results"][2][0]["sense"] == "s2"
    assert sent(texts, "cs").json() == {"results": [[], [], []]}
    assert [sent(it).status_code for it in (["key"] * 1001, "key", [None], ["key " * 250_001])] == [400, 400, 400, 413]
    (tmp_path / "models.zip").write_bytes(b"".join(client.get("/api/models/?language=en").streaming_content))
    (saved,) = models.tag(models.load(tmp_path / "models.zip"), texts)[0]
    assert (saved.sense, round(saved.confidence, 3)) == ("lock", first["confidence"])


def test_a_word_of_two_unpublished_divisions_tags_nothing(corpus, divided, annotator, reviewer):
    divide(divided.study, annotator, most=6)
    assert "No word" in browser_of(reviewer).post(f"/api/corpora/{corpus.pk}/tagging/").json()["detail"]
    assert tag(corpus) == 0
    assert "/models/" not in browser_of(reviewer).get(f"/projects/{corpus.project_id}/tag/").text


def test_a_pattern_that_was_given_to_a_sense_overrules_the_model(corpus, divided, reviewer):
    tag(corpus)
    phrase = state.Sense("key door", cues=(Cue(Match.FORMS, (), "key", ("door",)).key,))
    answers.record(divided, reviewer, "add", lambda current: edits.add_sense(current, phrase))
    assert not proposals(corpus, reviewer)
    tag(corpus)
    expected = searching.hits(corpus, reviewer, '[word="key" & sense!=".*"] "door"').starts.tolist()
    assert expected and searching.hits(corpus, reviewer, '[proposed="key door"]').starts.tolist() == expected
    body = {"language": "en", "texts": ["The rusty key door opened."]}
    reply = browser_of(reviewer).post("/api/tag/", body, content_type="application/json").json()
    assert reply["results"][0][0]["sense"] == "key door"


def test_the_table_is_in_the_order_of_the_hits_that_it_shows(corpus, divided, reviewer):
    for query in KEY, '"keys"', '"door"':
        division = access.own_division(reviewer, sampling.create([corpus], reviewer, query, size=4))
        editing.edit(division, reviewer, "split", lines=[0, 1])
    tagging.run(no_progress, corpus.pk)
    hits = [row.hits for row in coverage.of(corpus, coverage.listed(corpus))]
    assert hits == sorted(hits, reverse=True) and hits[-1] == 0
