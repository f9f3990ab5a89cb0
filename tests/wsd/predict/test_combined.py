import numpy as np
import pytest

from harness.simulation import invented_word
from wsd.messages import Message
from wsd.predict import audit, combined, evaluation
from wsd.predict.hints import Hints
from wsd.predict.settings import Settings

DEFAULTS = Settings()
OUTSIDE = Message("a synonym")


def first(gold, count):
    return np.where(np.arange(len(gold)) < count, gold, 0).astype(np.int32)


def hinting(sense, count):
    return Hints(np.full(count, sense, np.int32), np.full(count, 0.8, np.float32), [OUTSIDE] * count)


@pytest.mark.parametrize("decided", [20, 160, 161, 640, 800])
def test_chances_are_sound_however_many_lines_are_decided(large_study, decided):
    features, gold = large_study
    senses, chances = combined.probabilities(features, first(gold, decided), range(800, 900), DEFAULTS)
    assert senses.tolist() == [2, 5, 9]
    assert chances.sum(1) == pytest.approx(1)
    assert np.mean(senses[chances.argmax(1)] == gold[800:]) > 0.85


@pytest.mark.parametrize("decided", [60, 400, 900])
def test_a_misplaced_line_does_not_vouch_for_itself(large_study, decided):
    features, gold = large_study
    labels, line = first(gold, decided), int(np.flatnonzero(gold == 9)[0])
    labels[line] = 2
    assert combined.probabilities(features, labels, [line], DEFAULTS)[1][0, 0] < 0.2


def test_senses_that_the_text_does_not_tell_apart_get_no_sure_proposals(large_study):
    features, gold = large_study
    labels = first(np.random.default_rng(1).permutation(gold), 100)
    assert (
        np.mean([it.confidence >= 0.9 for it in combined.propose(features, labels, range(100, 900), DEFAULTS)]) < 0.05
    )


def test_one_known_sense_is_no_certainty(study):
    features, gold = study
    other = int(np.flatnonzero(gold != gold[0])[0])
    assert combined.propose(features, first(gold, 1), [other], DEFAULTS)[0].confidence < 0.7
    assert combined.probabilities(features, first(gold, 0), [other], DEFAULTS)[1].shape == (1, 0)


def test_reasons_are_true_and_heed_switched_off_rules(study):
    features, gold = study
    labels = first(gold, 60)
    found = combined.propose(features, labels, range(60, 90), DEFAULTS)
    rules = [(it.sense, it.reason.values) for it in found if "feature" in it.reason.values]
    assert len(rules) > 10
    for sense, rule in rules:
        having = labels[(features.context.words == features.context.ids[rule["feature"]]).any(1)]
        assert (rule["sense"], rule["count"], rule["total"]) == (sense, sum(having == sense), sum(having > 0))
    found = combined.propose(features, labels, range(60, 90), Settings(rules_off=tuple(features.context.names)))
    assert {next(iter(it.reason.values)) for it in found} <= {"line", "form"}
    assert all(labels[it.reason.values["line"]] == it.sense for it in found if "line" in it.reason.values)


def test_hints_alone_propose_empty_senses_for_the_lines_that_they_reach(study):
    features, gold = study
    hinted, beyond = combined.propose(features, first(gold, 0), [3, 50], DEFAULTS, hinting(4, 10))
    assert (hinted.sense, hinted.confidence, hinted.reason, beyond) == (4, pytest.approx(0.8), OUTSIDE, None)


def test_hints_give_way_to_decisions(study):
    features, gold = study
    found = [combined.probabilities(features, first(gold, n), [89], DEFAULTS, hinting(4, 90)) for n in (6, 25, 80)]
    early, later, last = (chances[0, senses.tolist().index(4)] for senses, chances in found)
    assert early > 0.5 > later > 0.1 > last
    (proposal,) = combined.propose(features, first(gold, 80), [89], DEFAULTS, hinting(4, 90))
    assert proposal.sense == gold[89] and proposal.reason != OUTSIDE


def test_precision_coverage_curve_and_confusion():
    senses = np.array([1, 1, 2, 2])
    proposed = np.array([1, 2, 2, 0])
    outcome = evaluation.Outcome(senses, proposed, np.array([0.9, 0.5, 0.7, 0]), senses == proposed, np.ones(4))
    assert [(it.precision, it.coverage) for it in outcome.curve(step=1)] == [(1, 0.25), (1, 0.5), (2 / 3, 0.75)]
    assert outcome.at(1).precision is None
    assert outcome.confusion([2, 1]).tolist() == [[1, 0, 1], [1, 1, 0]]


def test_cross_validation_cannot_learn_random_senses(large_study):
    features, gold = large_study
    assert evaluation.cross_validate(features, gold, DEFAULTS)["combined"].at(0).precision > 0.95
    shuffled = evaluation.cross_validate(features, np.random.default_rng(0).permutation(gold), DEFAULTS)
    assert max(outcome.at(0).precision or 0 for outcome in shuffled.values()) < 0.65


def test_an_audit_counts_only_the_beginning_of_its_sample():
    proposed, labels, done = np.array([1, 1, 2, 2, 1]), np.array([1, 2, 0, 0, 1]), np.array([1, 1, 1, 0, 1], bool)
    assert audit.audit([2, 0, 1, 3, 4], proposed, labels, done) == audit.Audit(right=1, checked=3, waiting=[3])
    assert sorted(audit.draw(np.array([0, 3, 0, 1]), 5, seed=0)) == [1, 3]


def test_the_wilson_interval():
    assert audit.wilson(45, 50) == pytest.approx((0.7864, 0.9565), abs=1e-4)
    assert audit.wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_evaluation_is_not_flattered_by_deciding_the_easy_lines_first():
    gold, features = invented_word((100, 80, 50, 30, 20, 10, 10))
    labels = np.where(np.arange(len(gold)) < 10, gold, 0)
    proposals = combined.propose(features, labels, np.arange(len(gold)), DEFAULTS)
    easiest = np.argsort([-proposal.confidence for proposal in proposals])[:60]
    labels[easiest] = gold[easiest]
    everything = np.arange(len(gold))
    true = evaluation.score(combined.propose, features, labels, gold, everything, DEFAULTS).at(0).precision
    of_decided = evaluation.cross_validate(features, labels, DEFAULTS)["combined"].at(0).precision
    of_all = evaluation.cross_validate(features, labels, DEFAULTS, everything[labels == 0])["combined"].at(0).precision
    assert abs(of_all - true) < abs(of_decided - true)


def test_senses_dealt_by_chance_get_no_rule_as_a_reason(large_study):
    features, _ = large_study
    labels = np.zeros(len(features), np.int32)
    labels[:60] = np.random.default_rng(0).integers(1, 11, 60)
    found = combined.propose(features, labels, range(60, 460), DEFAULTS)
    assert not [it for it in found if it.clue or "feature" in it.reason.values]


def test_remembered_chances_are_those_of_the_same_request_alone(large_study, monkeypatch):
    features, gold = large_study
    lines = np.arange(500, 900)
    requests = [
        (first(gold, 30), lines, DEFAULTS),
        (first(gold, 31), lines, DEFAULTS),
        (first(gold, 30), lines[::-1], DEFAULTS),
        (first(gold, 30), lines, Settings(window=1)),
        (first(gold, 30), lines, DEFAULTS, hinting(5, len(gold))),
        (first(gold, 30), lines, DEFAULTS, hinting(9, len(gold))),
    ]
    for request in requests:
        combined.chances(features, *request)[1].fill(0)
    remembered = [combined.chances(features, *request)[1] for request in requests]
    monkeypatch.setattr(combined, "REMEMBERED_LINES", ())
    for request, found in zip(requests, remembered, strict=True):
        np.testing.assert_array_equal(found, combined.chances(features, *request)[1])


@pytest.mark.parametrize("decided", [40, 400])
def test_a_line_has_the_same_chances_among_many_as_alone(large_study, decided):
    features, gold = large_study
    labels = first(gold, decided)
    lines = np.random.default_rng(0).permutation(len(gold))
    together = combined.chances(features, labels, lines, DEFAULTS)[1]
    for place in range(0, len(lines), 61):
        alone = combined.chances(features, labels, [lines[place]], DEFAULTS)[1]
        assert together[place] == pytest.approx(alone[0], abs=1e-3)
