import csv
import io

import numpy as np
import pytest
from playwright.sync_api import expect
from rest_framework.test import APIClient

from annotator.core import access, jobs
from annotator.divisions import answers, cues, editing, estimates, hints
from annotator.models.divisions import Division
from annotator.patterns import collocations
from annotator.samples import sampling
from annotator.sketches import sketches
from harness.key_studies import ready_study
from tests.support.corpus_studies import positions
from tests.support.party_corpus import party_sentences
from wsd.division import estimate
from wsd.division.state import Kind
from wsd.lines import Line

COUNTS = {"political party": 60, "party for": 30, "life of the party": 9, "contracting party": 6, "Tea Party": 5}


class Calls:
    def __init__(self, division):
        self.division = division
        self.client = APIClient()
        self.client.force_authenticate(division.owner)
        self.url = f"/api/studies/{division.study_id}/"

    def listed(self):
        return {it["text"]: it for it in self.client.get(f"{self.url}patterns/").json()["results"]}

    def lines(self, key, limit=100):
        return self.client.get(f"{self.url}patterns/lines/", {"pattern": key, "limit": limit}).json()["lines"]

    def give(self, text, shown=100, outside=False, **how):
        key = self.listed()[text]["key"]
        ids = [it["id"] for it in self.lines(key) if not outside or ":" in it["id"]][:shown]
        body = {"pattern": key, "lines": ids} | how
        return self.client.post(f"{self.url}patterns/", body, format="json")

    def exported(self, word):
        """The sense and source of each line that has the word before or after its keyword."""
        response = self.client.get(f"{self.url}export/", {"as": "tsv", "min_confidence": 0.5})
        rows = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")), dialect=csv.excel_tab)
        return [(it["sense"], it["source"]) for it in rows if word in (it["left"].split()[-1], it["right"].split()[0])]

    def fresh(self):
        jobs.run_all()
        division = Division.objects.get(pk=self.division.pk)
        return division, division.load()


@pytest.fixture
def calls(party):
    return Calls(party)


def test_patterns_are_counted_in_all_hits_and_open_exactly_their_lines(calls):
    listed = calls.listed()
    assert {text: it["count"] for text, it in listed.items()} == COUNTS
    for text, it in listed.items():
        lines = calls.lines(it["key"])
        assert len({line["ref"] for line in lines}) == it["count"]
        assert all(text in f"{line['left']} {line['kwic']} {line['right']}".replace("ies", "y") for line in lines)


def test_an_uploaded_study_has_the_patterns_of_its_own_lines(project, annotator):
    study = ready_study(project, [Line(*parts) for parts in party_sentences()], "party")
    calls = Calls(access.own_division(annotator, study))
    assert {text: it["count"] for text, it in calls.listed().items()} == COUNTS
    assert calls.give("party for", 3, kind="phrase").status_code == 201
    assert sorted(calls.exported("for")) == [("party for", "confirmed")] * 3 + [("party for", "proposed")] * 27


def test_a_pattern_proposes_through_merges_until_it_is_undone(calls, annotator):
    """It is given to the sense that the predictors would never choose."""
    undecided = [sense for sense, source in calls.exported("for") if source == "proposed"]
    assert set(undecided) == {"fun"}
    given = calls.give("party for", 1, outside=True, sense=1).json()["id"]
    assert {sense for sense, source in calls.exported("for") if source == "proposed"} == {"politics"}
    division, _ = calls.fresh()
    assert len(division.load().undecided()) == 30
    editing.edit(division, annotator, "merge", senses=[1, 2])
    assert calls.listed()["party for"]["sense"] == 1
    answers.undo(division, annotator, answers.undoable(division).pk)
    answers.undo(division, annotator, given)
    assert calls.listed()["party for"]["sense"] is None
    assert {sense for sense, _source in calls.exported("for")} == {"fun"}


def test_a_line_that_was_not_accepted_is_left_out_and_counts_against_the_pattern(calls):
    ids = [it["id"] for it in calls.lines(calls.listed()["party for"]["key"]) if not it["sense"]]
    inside = [it for it in ids if ":" not in it]
    key = calls.listed()["party for"]["key"]
    decided = [it["id"] for it in calls.lines(key) if it["sense"]]
    body = {"pattern": key, "kind": "phrase", "lines": [*decided, *ids[-9:]], "shown": [inside[0], ids[-10]]}
    assert calls.client.post(f"{calls.url}patterns/", body, format="json").status_code == 201
    division, current = calls.fresh()
    [rule] = cues.rules(division, current)
    assert rule.confidence == pytest.approx((len(decided) + 9.5) / (len(decided) + 12))
    assert hints.load(division, current).firm[list(map(int, inside))].tolist() == [False] + [True] * (len(inside) - 1)


def test_a_phrase_takes_decided_lines_along_but_a_sense_leaves_them(calls):
    decided = calls.listed()["party for"]["decided"]["2"]
    calls.give("party for", decided + 1, sense=1)
    assert calls.listed()["party for"]["decided"] == {"2": decided, "1": 1}
    calls.give("party for", decided + 1, kind="phrase")
    assert calls.listed()["party for"]["decided"] == {"3": decided + 1}
    _, current = calls.fresh()
    assert [(it.kind, len(it.cues)) for it in current.senses.values()] == [(Kind.SENSE, 0)] * 2 + [(Kind.PHRASE, 1)]
    calls.give("party for", kind="nothing")
    assert calls.listed()["party for"]["sense"] is None


def test_a_retry_changes_nothing_and_a_refusal_takes_no_line_in(calls, party):
    key = calls.listed()["Tea Party"]["key"]
    ids = [it["id"] for it in calls.lines(key)]
    body = {"pattern": key, "lines": ids, "kind": "name", "version": party.version, "key": "once"}
    other = calls.lines(calls.listed()["party for"]["key"])[-1]["id"]
    refused = [{"lines": [*ids, other]}, {"lines": []}, {"lines": ["9:9"]}, {"sense": 1}, {"version": 0}]

    def post(sent):
        return calls.client.post(f"{calls.url}patterns/", sent, format="json")

    assert [post(body | change).status_code for change in refused] == [400, 400, 400, 400, 409]
    assert post({"pattern": key, "lines": ids, "sense": 77}).status_code == 400
    assert calls.fresh()[0].study.line_count == 60
    assert post(body).json() == post(body).json()
    division, current = calls.fresh()
    assert division.study.line_count == 60 + sum(":" in it for it in ids) > 60
    assert current.sizes()[3] == 5


def test_lines_taken_in_change_no_share_and_leave_a_colleague_finished(calls, party, annotator, teammate):
    editing.edit(party, annotator, "move", lines=list(range(30, 60)), sense=2)
    theirs = access.own_division(teammate, party.study)
    editing.edit(theirs, teammate, "split", lines=list(range(60)))
    before = {sense: it.share for sense, it in estimates.shares(*calls.fresh()).items()}
    calls.give("political party", 20, outside=True, sense=1)
    division, current = calls.fresh()
    assert division.study.line_count == 80
    assert {sense: it.share for sense, it in estimates.shares(division, current).items()} == before
    assert estimates.is_finished(Division.objects.get(pk=theirs.pk))


def test_lines_taken_in_are_no_part_of_the_estimate(calls):
    calls.give("political party", 40, outside=True, sense=1)
    guide = estimates.guide(*calls.fresh())
    estimated, surveyed = estimate.assess(guide, 0.95)
    assert len(surveyed.tested_columns) == len(surveyed.lines) == 30
    assert estimated.right == pytest.approx(1 - surveyed.risks.sum() / 60)


@pytest.mark.parametrize("size", [100, 200, None])
def test_a_sample_that_grows_later_is_the_same_fair_draw(calls, party, parties, annotator, size):
    calls.give("political party", 25, outside=True, sense=1)
    study = calls.fresh()[0].study
    sampling.grow(study, annotator, size)
    study.refresh_from_db()
    fair = np.array(positions(study))[study.fair_lines()]
    untouched = sampling.create([parties], annotator, '[lemma="party"]', size=len(fair))
    assert sorted(fair) == sorted(positions(untouched))
    assert len(set(positions(study))) == study.line_count == (size or 300)
    assert bool(study.picked) == bool(size)


def test_collocations_come_from_all_hits_by_sense(calls, client, annotator):
    division, current = calls.fresh()
    offers = collocations.collocations(division, current, current.senses)
    assert [(it.relation, it.text, it.count) for it in offers[1]] == [("word before", "political party", 60)]
    assert ("with a preposition", "party for", 30) in [(it.relation, it.text, it.count) for it in offers[2]]
    client.force_login(annotator)
    assert client.get(collocations.address(division, offers[1][0].key)).context["page"].paginator.count == 60


def test_collocations_are_grouped_by_the_relations_of_word_sketches(calls, parties):
    sketches.build(parties, '=modifier\n2:[lemma="political|contracting"] 1:[lemma="party"]\n')
    [offer] = collocations.collocations(*calls.fresh(), [1])[1]
    assert (offer.relation, offer.text, offer.count) == ("modifier", "political party", 60)
    assert len(calls.lines(offer.key)) == 60


def test_the_entry_gives_a_ready_relation_in_plain_words(calls, parties, client, annotator):
    sketches.build(parties, '=a_modifier\n2:[lemma="political"] 1:[lemma="party"]\n')
    client.force_login(annotator)
    offered = client.get(f"/divisions/{calls.fresh()[0].pk}/senses/offers/?at=1").text
    assert '<span class="muted">its adjectives</span>' in offered


def test_one_key_makes_a_phrase_of_the_lines_shown(party, annotator, visit, accessible):
    page = visit(annotator, f"/divisions/{party.pk}/patterns/")
    page.get_by_role("link", name="life of the party").click()
    expect(page.locator("h2.words")).to_have_text("life of the party")
    accessible(page)
    page.locator("[name=lines]").last.uncheck()
    page.keyboard.press("f")
    expect(page.locator(".notice.success")).to_contain_text("life of the party")
    expect(page.locator(".lines .sense")).to_have_text(["life of the party"] * 8)
    page.keyboard.press("z")
    expect(page.locator(".notice.success")).to_have_count(0)
    page.get_by_role("link", name="Unusual lines").click()
    expect(page.locator("[name=lines]:checked")).to_have_count(0)
    page.keyboard.press("x")
    page.keyboard.press("s")
    expect(page.locator(".giving .sense")).to_have_count(3)
