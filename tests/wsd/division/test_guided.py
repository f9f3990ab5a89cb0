from dataclasses import replace

import numpy as np
import pytest

from harness.simulation import Annotator, invented_word, share_right
from wsd.division import edits, sorting, wording
from wsd.division.estimate import assess
from wsd.division.evidence import Evidence
from wsd.division.guide import Guide
from wsd.division.kinds import Enough, Options, Pair, question_from_json
from wsd.division.questions import next_question
from wsd.division.shares import shares
from wsd.division.state import Division, Reason
from wsd.lines import Line
from wsd.messages import InputError
from wsd.predict import clues
from wsd.predict.features import Features
from wsd.predict.settings import Settings

SIZES = (110, 60, 24, 6)
GUIDED = Options("guided")


def guide_of(division, features):
    return Guide(Evidence(division), features, Settings())


def estimate_of(division, features):
    return assess(guide_of(division, features), 0.95)[0]


def worked(gold, features, options=GUIDED):
    division = Division.empty(len(gold))
    return division, list(Annotator(gold).work(division, features, options))


def test_the_first_screen_is_groups_with_shares_marks_and_clues():
    lines = [Line(f"turn the rusty{'abc'[n % 3]}", "key", "in the lock") for n in range(60)]
    lines += [Line("a song in a minor", "key", f"for piano{'abc'[n % 3]}") for n in range(30)]
    screen = next_question(Division.empty(90), Features.build(lines, "key", "en"), GUIDED, Settings())
    assert len(set(screen.lines)) == 24 and question_from_json(screen.to_json()) == screen
    found = [group.share for group in screen.groups]
    assert sum(found) == pytest.approx(1) and found == sorted(found, reverse=True)
    for group in screen.groups:
        assert len({line < 60 for line in group.lines}) == 1
        line = group.lines[0]
        assert screen.proposed[line] == group.key
        marked = [text for side in clues.marked(lines[line], screen.clues[line]) for text, is_clue in side if is_clue]
        assert marked and all(word in " ".join(group.marks) for word in marked)


@pytest.mark.parametrize(
    ("lemma", "language", "common", "rare", "other", "mark"),
    [
        ("strana", "cs", "do politické |strany|", "to je politická |strana|", "na |straně| čtvrté", "politické strany"),
        ("avocat", "fr", "avec l'|avocat|", "L'|avocat|", "un bon |avocat| mûr", "l'avocat"),
        ("key", "en", "locks of the |key|", "lock of the |key|", "songs in the |key|", "locks"),
    ],
)
def test_a_mark_is_shown_in_its_commonest_form(lemma, language, common, rare, other, mark):
    texts = [rare] * 3 + [common] * 17 + [other] * 20
    lines = [Line.cut(text.replace("|", ""), text.index("|"), text.rindex("|") - 1) for text in texts]
    features = replace(Features.build(lines, lemma, language), clusters=np.repeat([0, 1], 20))
    screen = next_question(Division.empty(40), features, GUIDED, Settings())
    written = wording.as_written(screen, features, lambda numbers: {number: lines[number] for number in numbers})
    assert mark in [name for group in written.groups for name in group.marks]


def test_a_relation_marks_a_group_by_its_collocate_alone():
    lines = [Line("", "key", "", relations=(("is_obj_of", verb),)) for verb in ["turn"] * 20 + ["press"] * 20]
    features = replace(Features.build(lines, "key", "en"), clusters=np.repeat([0, 1], 20))
    screen = next_question(Division.empty(40), features, GUIDED, Settings())
    written = wording.as_written(screen, features, lambda numbers: {number: lines[number] for number in numbers})
    assert [group.marks for group in written.groups] == [["turn"], ["press"]]


def test_it_stops_early_with_every_sense_found_and_can_go_on():
    gold, features = invented_word(SIZES)
    division, screens = worked(gold, features)
    assert isinstance(next_question(division, features, GUIDED, Settings()), Enough)
    assert sorted(line for screen in screens for line in screen.lines) == np.flatnonzero(division.labels).tolist()
    assert len(division.undecided()) > len(gold) / 2 and len(division.senses) == len(SIZES)
    found = estimate_of(division, features)
    assert found.low <= share_right(division, features, gold) <= found.high + 0.02
    assert share_right(division, features, gold) >= 0.92
    for sense, share in shares(guide_of(division, features)).items():
        assert share.low - 0.02 <= np.mean(gold == gold[division.members(sense)[0]]) <= share.high + 0.02
    list(Annotator(gold).work(division, features, Options("guided", target=1)))
    assert not len(division.undecided()) and estimate_of(division, features).low == 1
    assert all(it.low == it.share == it.high for it in shares(guide_of(division, features)).values())


def test_a_large_hard_word_is_as_right_as_it_is_said_to_be():
    gold, features = invented_word((300, 200, 100))
    hidden = np.where((gold == 2) & (np.random.default_rng(0).random(len(gold)) < 0.5), 9, gold)
    division, _ = worked(hidden, features)
    assert 160 < np.count_nonzero(division.labels) < 400 and share_right(division, features, hidden) > 0.93


def test_a_word_with_one_sense_is_done_in_one_screen():
    gold, features = invented_word(SIZES)
    assert len(worked(np.ones_like(gold), features)[1]) == 1


@pytest.mark.parametrize("seed", range(3))
def test_senses_that_the_text_does_not_show_are_read_on_and_named(seed):
    gold, features = invented_word(SIZES)
    hidden = np.where((gold == 1) & (np.random.default_rng(seed).random(len(gold)) < 0.5), 9, gold)
    division, _ = worked(hidden, features)
    assert share_right(division, features, hidden) >= 0.9
    worst = estimate_of(division, features).confused[0]
    assert {hidden[division.members(sense)[0]] for sense in worst} == {1, 9}
    before = estimate_of(division, features).right
    edits.merge(division, worst)
    after = estimate_of(division, features)
    assert after.right > before and not after.confused


def test_lines_picked_by_hand_are_never_enough():
    gold, features = invented_word(SIZES)
    division = Division.empty(len(gold))
    edits.split(division, np.flatnonzero(gold == 1)[:80])
    found = estimate_of(division, features)
    assert not found.enough and found.low <= share_right(division, features, gold) and found.right < 0.9
    list(Annotator(gold).work(division, features, GUIDED))
    assert share_right(division, features, gold) >= 0.92


def test_lines_that_are_not_the_word_count_as_wrong_proposals():
    gold, features = invented_word(SIZES)
    division, _ = worked(gold, features)
    names = division.labels[(gold == 2) & (division.labels > 0)][0]
    edits.set_aside(division, division.members(names), Reason.NAME)
    assert estimate_of(division, features).right < 0.9
    screen = next_question(division, features, GUIDED, Settings())
    assert np.mean(gold[screen.lines] == 2) > 0.5


def test_two_annotators_share_the_first_screen_however_they_divide():
    gold, features = invented_word(SIZES)
    fine, coarse = worked(gold, features)[0], worked(gold % 2 + 1, features)[0]
    assert np.count_nonzero(fine.labels * coarse.labels) >= 24


def test_pairs_in_the_teaching_order_end_at_enough():
    gold, features = invented_word(SIZES)
    division, asked = worked(gold, features, Options("pairs", False, "teaching"))
    assert all(isinstance(question, Pair) for question in asked)
    assert len(division.undecided()) > len(gold) / 2 and share_right(division, features, gold) >= 0.92


@pytest.mark.parametrize("seed", range(12))
def test_any_division_has_a_sound_estimate_and_ends(seed):
    random = np.random.default_rng(seed)
    gold, features = invented_word([(1,), (1, 1), (9, 4, 1), (40, 30)][seed % 4])
    gold = np.append(gold, np.ones(seed % 3, int))  # Lines without features yet.
    features = None if seed == 11 else features
    division = Division.empty(len(gold))
    edits.set_aside(division, np.flatnonzero(random.random(len(gold)) < seed / 20), Reason(1 + seed % 5))
    edits.add_sense(division)
    for screen in Annotator(gold).work(division, features, replace(GUIDED, target=1)):
        found = estimate_of(division, features)
        assert len(set(screen.lines)) == len(screen.lines) <= 24
        assert np.mean(division.sources > 0) - 1e-9 <= found.low <= found.right + 1e-9 <= found.high + 2e-9 <= 1.001
        assert all(it.low <= it.share <= it.high <= 1 for it in shares(guide_of(division, features)).values())
    assert not len(division.undecided())


def test_an_answer_names_numbers_and_sets_aside():
    division = Division.empty(5)
    proposed = {0: "new:1", 1: "new:1", 2: "new:2", 3: "new:2", 4: None}
    sorting.sort_lines(division, proposed, {3: "aside:name", 4: "unsure"}, {"new:2": "door"}, {"new:2": 4})
    assert division.labels.tolist() == [5, 5, 4, 0, 0] and division.name(4) == "door"
    assert division.reasons[3:].tolist() == [Reason.NAME, Reason.UNSURE]


@pytest.mark.parametrize("moves", [{}, {0: 1}, {1: 7}, {1: "aside:none"}, {1: "other"}])
def test_bad_moves_are_refused(moves):
    with pytest.raises(InputError):
        sorting.sort_lines(Division.empty(2), {1: None}, moves)
