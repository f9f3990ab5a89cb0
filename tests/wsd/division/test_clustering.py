from itertools import combinations, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.simulation import random_judgements
from wsd.division import judgements
from wsd.division.agreement import compare
from wsd.division.clustering import cluster, loss
from wsd.division.judgements import Judgement
from wsd.division.layout import layout


def graphs(size):
    return st.dictionaries(
        st.sampled_from(list(combinations(range(size), 2))), st.sampled_from([-1.5, -0.5, 0, 0.5, 1.5])
    )


@settings(deadline=None, derandomize=True, max_examples=60)
@given(graphs(6))
def test_small_graphs_get_the_least_possible_loss(weights):
    every = product(*(range(1, line + 2) for line in range(6)))
    assert loss(weights, cluster(6, weights)) == min(loss(weights, np.array(labels)) for labels in every)


def test_planted_senses_survive_wrong_judgements_and_the_result_repeats():
    rng = np.random.default_rng(0)
    truth = np.repeat([1, 2, 3], [30, 20, 10])
    pairs = [pair for pair in combinations(range(60), 2) if rng.random() < 0.5]
    weights = {(a, b): 1.5 if (truth[a] == truth[b]) != (rng.random() < 0.05) else -1.5 for a, b in pairs}
    assert cluster(60, weights).tolist() == cluster(60, dict(reversed(weights.items()))).tolist() == truth.tolist()


def test_slips_do_not_shatter_the_senses_of_a_sparse_graph():
    senses, weights = random_judgements(800, 4000, [1, 1, 1, 1], slips=0.1)
    assert compare(senses, cluster(800, weights)).adjusted_rand.value > 0.55


def test_many_senses_that_are_well_judged_stay_apart():
    senses = np.arange(360) // 6 + 1
    weights = {(a, b): 1.5 if senses[a] == senses[b] else -1.5 for a in range(360) for b in range(a + 1, 360)[:12]}
    weights[0, 1] = -1.5
    weights[0, 7] = 1.5
    assert cluster(360, weights).tolist() == senses.tolist()


def test_lines_in_no_pair_have_no_cluster():
    assert cluster(3, {}).tolist() == [0, 0, 0]
    assert cluster(4, {(1, 3): -0.5}).tolist() == [0, 1, 0, 2]


def test_weights_take_each_annotator_once_and_leave_noise_out():
    given = [
        (0, 1, "a", 4),
        (1, 0, "a", 4),
        (0, 1, "a", 4),
        (0, 1, "b", 2),
        (0, 1, "c", 0),
        (1, 2, "a", 0),
        (1, 2, "b", 4),
    ]
    judged = [Judgement(*row) for row in given]
    assert judgements.noise(judged) == {2}
    assert judgements.weights(judged) == {(0, 1): 0.5}


def test_alpha_of_judgements():
    agreeing = [Judgement(0, b, who, grade) for b, grade in [(1, 4), (2, 1)] for who in "ab"]
    assert judgements.judged_alpha(judgements.shared_grades([*agreeing, Judgement(0, 1, "c", 0)])).value == 1
    assert judgements.judged_alpha([]).value is None


@settings(deadline=None)
@given(graphs(30))
def test_no_two_lines_are_drawn_on_each_other(weights):
    points = layout(np.arange(30) ** 2 % 7, weights)
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.eye(30)
    assert distances.min() > 0.9
