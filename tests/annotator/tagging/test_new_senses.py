"""Ranking words by the senses that they lack, and making a group a sense."""

import io
import json

import pytest
from django.core.management import call_command

from annotator.core import access
from annotator.corpora import searching
from annotator.dictionaries import evidence
from annotator.divisions import answers, editing, publishing
from annotator.models.divisions import Division
from annotator.models.studies import Study
from annotator.models.tagging import Finding
from annotator.tagging import findings
from harness.key_studies import key_lines, ready_study
from harness.people import browser_of
from wsd.messages import no_progress


def uploaded(project, user, senses, lemma="key"):
    lines = [line for line in key_lines(45, seed=3) if line.ref.split(".")[0] in senses]
    division = access.own_division(user, ready_study(project, lines, lemma))
    for sense in senses:
        editing.edit(division, user, "split", lines=[n for n, it in enumerate(lines) if sense in it.ref], label=sense)
    return division


@pytest.fixture
def lacking(project, annotator, corpus):
    division = uploaded(project, annotator, ["lock", "button"])
    findings.run(no_progress, corpus.pk)
    return division


def ranked():
    output = io.StringIO()
    call_command("new_senses", "keys", "--json", stdout=output)
    return json.loads(output.getvalue())


def decide(user, action, **given):
    finding = Finding.objects.order_by("-score").first()
    body = {"finding": finding.pk, "action": action, "positions": finding.positions} | given
    address = f"/api/corpora/{finding.corpus_id}/new-senses/decisions/"
    return browser_of(user).post(address, body, content_type="application/json")


def test_the_word_that_lacks_a_sense_comes_first_with_lines_of_it(project, lacking, annotator, corpus):
    whole = uploaded(project, annotator, ["lock", "music", "button"])
    absent = uploaded(project, annotator, ["lock"], "zebra")
    rows = ranked()
    assert [row["study"] for row in rows] == [lacking.study_id, whole.study_id, absent.study_id]
    assert [position // 9 % 3 for position in rows[0]["positions"]] == [1] * 5
    assert rows[2] == {"lemma": "zebra", "study": absent.study_id, "score": 0, "positions": []}
    assert findings.run(no_progress, corpus.pk).values["count"] == 0


def test_a_dismissed_group_stays_away_until_it_is_opened_again(lacking, reviewer, annotator):
    decide(reviewer, "dismiss")
    editing.edit(lacking, annotator, "clear", lines=[0])
    assert not ranked()
    decide(reviewer, "reopen")
    assert len(ranked()) == 1


def test_a_group_becomes_a_sense_of_a_copy_and_the_published_division_stays(lacking, reviewer, corpus):
    assert "Publish it first" in decide(reviewer, "take").json()["detail"]
    publishing.publish(lacking)
    chosen = Finding.objects.get().positions[:4]
    refused = [decide(reviewer, "take", **it) for it in ({"label": "lock"}, {"positions": []}, {"positions": [0]})]
    assert [reply.status_code for reply in refused] == [400, 400, 409]
    assert Study.objects.get().line_count == 30
    for _ in range(2):
        reply = decide(reviewer, "take", positions=chosen, label="music").json()
    agreed = Division.objects.get(pk=reply["division"])
    assert (agreed.kind, agreed.study.line_count, agreed.load().sizes()) == ("agreed", 34, {1: 15, 2: 15, 3: 4})
    assert answers.replay(agreed).pack() == agreed.load().pack()
    assert searching.hits(corpus, reviewer, '[sense="music"]', agreed).starts.tolist() == sorted(chosen)
    assert agreed.study.published == lacking and len(agreed.study.published.load().senses) == 2
    assert decide(reviewer, "dismiss").status_code == 409
    publishing.publish(agreed)
    findings.run(no_progress, corpus.pk)
    assert Finding.objects.get().score < 2.3


def test_a_reviewers_own_published_word_is_frozen_first(project, reviewer, corpus):
    own = uploaded(project, reviewer, ["lock", "button"])
    publishing.publish(own)
    findings.run(no_progress, corpus.pk)
    assert decide(reviewer, "take").json()["division"] == own.pk
    published = Study.objects.get().published
    assert (published.source, published.sense_count, published.source.sense_count) == (own, 2, 3)


def test_taking_a_group_leaves_the_words_frequency(project, reviewer, corpus):
    publishing.publish(uploaded(project, reviewer, ["lock", "button"]))
    findings.run(no_progress, corpus.pk)

    def frequency():
        return browser_of(reviewer).get("/api/words/").json()["results"][0]["frequency"]

    before = frequency()
    assert decide(reviewer, "take").status_code == 200
    assert frequency() == before


def test_a_group_that_was_taken_counts_as_no_sample_in_a_comparison(lacking, reviewer):
    publishing.publish(lacking)
    changed = Division.objects.get(pk=decide(reviewer, "take").json()["division"])
    shown = evidence.of(changed, changed.load())
    assert (shown.efficiency, shown.is_drawn) == (1, False)


def test_a_word_is_found_by_its_beginning_and_its_new_sense_is_linked(lacking, reviewer, corpus):
    def shown(query):
        return browser_of(reviewer).get(f"/corpora/{corpus.pk}/new-senses/{query}")

    Study.objects.filter(pk=lacking.study_id).update(lemma="žába")
    assert [len(shown(f"?word={beginning}").context["rows"]) for beginning in ("žá", "ŽÁB", "z")] == [1, 1, 0]
    publishing.publish(lacking)
    agreed = decide(reviewer, "take").json()["division"]
    assert f"/divisions/{agreed}/senses/?at=3" in shown("").text
