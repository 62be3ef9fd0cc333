"""Qualitative trees: the worked examples, the laws of change vectors, and regions found under noise."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.errors import InputError
from reference.qualitative.quin import ChangeVectors, Examples, quin
from reference.qualitative.quin.costs import Bits
from reference.qualitative.quin.crane import BRAKING, SLOWING, traces
from reference.qualitative.quin.fitting import all_qcfs, cheapest, exhaustive, greedy
from reference.qualitative.quin.growing import Region
from reference.qualitative.quin.pairs import all_pairs

GAS = [(315, 56, 11.25), (315, 62, 10.16), (330, 50, 13.20), (300, 50, 12.00), (300, 55, 10.91)]
GRID = np.array([(x, y, x * x - y * y) for x, y in product([-3, -2, -1, 1, 2, 3], repeat=2)])
QUADRANTS = {(1, 1): "M+,-(x,y)", (1, -1): "M+,+(x,y)", (-1, 1): "M-,-(x,y)", (-1, -1): "M-,+(x,y)"}

tables = st.lists(st.tuples(*[st.integers(-9, 9)] * 3), min_size=2, max_size=12).map(np.array)
qcfs = st.sampled_from(list(all_qcfs(2)))


def examples(rows):
    return Examples.from_columns(dict(zip("xyz", np.transpose(rows), strict=True)), "z")


def vectors(rows, no_change=0.01):
    table = examples(rows)
    return Region.whole(table, all_pairs(len(table)), no_change * table.ranges()).vectors


def fit(search, rows):
    [qcf], [cost] = search(found := vectors(rows), np.array([[len(rows), len(found)]]), Bits(2))
    return qcf, cost


def cost_of(qcf, rows):
    return fit(lambda *arguments: cheapest([qcf], *arguments), rows)[1]


def saddle(rows, noise, seed):
    random = np.random.default_rng(seed)
    x, y = random.uniform(-10, 10, (2, rows))
    return examples(np.column_stack([x, y, x**2 - y**2 + random.normal(0, noise, rows)]))


def share_right(tree):
    points = list(product(np.arange(-9.75, 10, 0.5), repeat=2))
    return np.mean([tree.predict({"x": x, "y": y}) == QUADRANTS[np.sign(x), np.sign(y)] for x, y in points])


@pytest.mark.parametrize(
    ("vector", "consistent", "ambiguous"),
    [
        *[((1, -1, z), True, False) for z in (0, 1)],
        *[((*changes, z), True, True) for changes in [(1, 1), (0, 0)] for z in (-1, 0, 1)],
        ((1, -1, -1), False, False),
    ],
)
def test_the_published_verdicts(vector, consistent, ambiguous):
    assert ChangeVectors.of([vector]).counts((1, -1)) == (not ambiguous, not consistent, ambiguous)


@pytest.mark.parametrize(
    ("qcf", "counts", "cost"),
    [
        ((1, 0), (8, 3, 2), 18.000),
        ((-1, 0), (8, 5, 2), 24.000),
        ((0, 1), (9, 8, 1), 32.529),
        ((0, -1), (9, 1, 1), 10.340),
        ((1, 1), (7, 5, 3), 26.429),
        ((1, -1), (6, 0, 4), 13.585),
        ((-1, 1), (6, 6, 4), 29.095),
        ((-1, -1), (7, 2, 3), 18.007),
    ],
)
def test_the_gas(qcf, counts, cost):
    assert (vectors(GAS).counts(qcf), round(cost_of(qcf, GAS), 3)) == (counts, cost)


def test_few_points_do_not_give_the_gas_law():
    assert fit(exhaustive, GAS)[0] == (0, -1)


def test_the_parabola():
    x = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
    parabola = Examples.from_columns({"x": x, "y": x**2}, "y")
    tree, leaf = quin(parabola, "ep"), quin(parabola, "ep", min_leaf=5)
    assert str(tree).splitlines() == ["x <= 0: M-(x) (4.0)", "x > 0: M+(x) (4.0)"]
    assert (round(tree.cost, 3), round(leaf.cost, 3)) == (9.977, 63.496)


@pytest.mark.parametrize("method", ["ep", "basic", "heuristic"])
def test_the_four_regions_of_the_grid(method):
    tree = quin(examples(GRID), method)
    assert (len(tree.leaves()), share_right(tree)) == (4, 1)


@pytest.mark.parametrize("method", ["ep", "basic"])
def test_the_costs_on_the_grid(method):
    tree = quin(examples(GRID), method)
    assert [round(node.cost, 3) for node in (tree, *tree.leaves())] == [97.665, *[21.925] * 4]
    assert (tree.root.branches[0][0].feature, round(fit(exhaustive, GRID)[1], 3)) == ("x", 1701.654)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("method", "rows", "noise", "least"),
    [("ep", 150, 5, 0.8), ("basic", 150, 5, 0.8), ("heuristic", 300, 5, 0.85), ("heuristic", 3000, 10, 0.9)],
)
def test_the_four_regions_under_noise(method, rows, noise, least, seed):
    tree = quin(saddle(rows, noise, seed), method, min_leaf=10)
    assert sorted(rule.label for rule in tree.tree.rules()) == sorted(QUADRANTS.values())
    assert share_right(tree) >= least


def test_noise_alone_has_no_trend():
    assert str(quin(examples(np.random.default_rng(0).normal(size=(500, 3)))).tree.label) == "no trend"


def test_unknown_values_and_the_order_of_rows():
    frame = pd.DataFrame(saddle(800, 2, 0).values, columns=[*"xyz"])
    frame = frame.mask(np.random.default_rng(1).random(frame.shape) < 0.05)
    tree = quin(Examples.from_columns(frame, "z"))
    assert share_right(tree) > 0.9
    assert str(tree) == str(quin(Examples.from_columns(frame[::-1], "z")))


@pytest.mark.parametrize("seed", range(2))
def test_the_strategy_of_the_crane(seed):
    speeding, slowing = quin(Examples.from_columns(traces(seed=seed), "velocity")).tree.rules()
    assert (speeding.label, slowing.label) == ("M+(x)", "M-,+(x,angle)")
    assert speeding.conditions[0].value == pytest.approx(SLOWING, abs=1)


def test_the_strategy_of_the_bold_operator():
    speeding, braking = quin(Examples.from_columns(traces(operator="bold"), "velocity")).tree.rules()
    assert (speeding.label, braking.label) == ("M+,+(x,angle)", "M-(x)")
    assert speeding.conditions[0].value == pytest.approx(BRAKING, abs=1)


@pytest.mark.parametrize(
    ("x", "turn"),
    [
        (np.append(np.arange(-10, 11), 5000), 0),
        (np.append(np.linspace(-10, 10, 300), [-1e9, 5000]), 0),
        *[(np.random.default_rng(0).lognormal(0, spread, 600), 1) for spread in (1, 4)],
    ],
)
def test_neither_an_outlier_nor_a_skew_decides_a_sign(x, turn):
    falling, rising = quin(Examples.from_columns({"x": x, "z": (x - turn) ** 2}, "z")).tree.rules()
    assert (falling.label, rising.label) == ("M-(x)", "M+(x)")
    assert abs(np.mean(x <= falling.conditions[0].value) - np.mean(x <= turn)) < 0.02


def test_stretching_the_scales_changes_no_leaf():
    rows = saddle(400, 5, 0).values
    plain, stretched = (quin(examples(table)).leaves() for table in (rows, np.exp(rows * (2, 1, 0.3))))
    assert plain == stretched


@given(tables, qcfs)
def test_pairs_count_once_and_either_way_round(rows, qcf):
    counts = vectors(rows).counts(qcf)
    assert counts == vectors(rows[::-1]).counts(qcf)
    assert counts.ambiguous + counts.unambiguous == len(rows) * (len(rows) - 1) // 2
    assert counts.inconsistent <= counts.unambiguous


@given(tables, qcfs)
def test_a_function_that_obeys_a_qcf_is_never_inconsistent(rows, qcf):
    rows[:, 2] = qcf[0] * rows[:, 0] ** 3 + qcf[1] * 5 * rows[:, 1]
    assert vectors(rows, no_change=0).counts(qcf).inconsistent == 0


@given(tables, qcfs, st.tuples(*[st.sampled_from([0.1, 1, 3, 1000])] * 3), st.integers(-50, 50))
def test_units_change_nothing_and_negating_the_class_flips_the_signs(rows, qcf, scales, shift):
    assert vectors(rows * scales + shift).counts(qcf) == vectors(rows).counts(qcf)
    best, cost = fit(exhaustive, rows)
    flipped = rows * (1, 1, -1)
    assert cost_of((-best[0], -best[1]), flipped) == fit(exhaustive, flipped)[1] == cost


@settings(max_examples=40)
@given(tables)
def test_more_search_never_costs_more(rows):
    leaf = fit(exhaustive, rows)[1]
    assert quin(examples(rows), "ep", min_leaf=2).cost <= leaf <= fit(greedy, rows)[1]


def test_ep_quin_refuses_a_large_table():
    with pytest.raises(InputError, match="Use heuristic QUIN"):
        quin(saddle(1001, 0, 0), "ep")
