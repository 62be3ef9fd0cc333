from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from reference.data import Attribute, Dataset
from reference.rules import HEURISTICS, Examples, cover, find_rule, learn_covering, weighted_cover
from reference.rules.covering import PATIENCE, climb, weighted_rounds
from reference.rules.heuristics import wra
from reference.rules.table import midpoint
from reference.trees import Condition


def test_conditions_come_in_declared_order(yes):
    found = yes.refinements()
    assert [
        (found.condition(i).value, p, n) for i, (p, n) in enumerate(zip(found.p, found.n, strict=True))
    ] == [
        *[
            ("Sunny", 2, 3),
            ("Overcast", 4, 0),
            ("Rainy", 3, 2),
            ("Hot", 2, 2),
            ("Mild", 4, 2),
            ("Cool", 3, 1),
        ],
        *[("High", 3, 4), ("Low", 6, 1), ("Weak", 6, 2), ("Strong", 3, 3)],
    ]


CONSISTENT = [("Overcast", 4, 0), ("Low & Weak", 3, 0), ("Mild & Low", 1, 0), ("Rainy & Weak", 1, 0)]


@pytest.mark.parametrize(
    ("heuristic", "rules"),
    [
        ("precision", CONSISTENT),
        ("laplace", CONSISTENT),
        ("correlation", CONSISTENT),
        ("wra", [("Low", 6, 1), ("Overcast", 2, 0), ("Rainy & Weak", 1, 0)]),
        ("m_estimate", CONSISTENT[:2]),
    ],
)
def test_covering_the_weather(yes, spelt, heuristic, rules):
    assert [(spelt(rule.body), rule.p, rule.n) for rule in cover(yes, heuristic)] == rules


def test_the_m_estimate_stops_at_mild(yes, spelt):
    rule = find_rule(yes.without(*(rule.body for rule in cover(yes, "m_estimate"))), "m_estimate")
    assert (spelt(rule.body), rule.p, rule.n) == ("Mild", 2, 2)


@pytest.mark.parametrize(("gamma", "last_two"), [(None, [0.0981, 0.0960]), (0.5, [0.0970, 0.0924])])
def test_weighted_covering_of_the_weather(yes, spelt, gamma, last_two):
    rounds = list(weighted_rounds(yes, gamma, 4))
    assert [spelt(rule.body) for rule in rounds] == ["Low", "Overcast", "Low & Weak", "Overcast"]
    assert [rule.value for rule in rounds] == pytest.approx([0.1071, 0.1240, *last_two], abs=5e-5)
    assert [rule.p for rule in rounds[1:3]] == pytest.approx([3, 1.75 if gamma else 11 / 6])
    assert weighted_cover(yes, gamma, 4) == rounds[:3]


def every_condition(data, rows):
    """Each with the rows that meet it, by the tree type's own test."""
    table = data.rows()
    for feature in data.features:
        values = sorted({table[i][feature.name] for i in rows} - {None})
        tests = [("=", label) for label in feature.labels]
        if feature.is_number:
            tests = [(sign, (a + b) / 2) for a, b in pairwise(values) for sign in ("<=", ">")]
        for condition in (Condition(feature.name, *test) for test in tests):
            yield condition, [i for i in rows if condition.holds(table[i][feature.name])]


@pytest.mark.parametrize("seed", range(len(HEURISTICS)))
def test_each_added_condition_has_the_highest_value_at_its_step(random_table, seed):
    data = random_table(seed, nominal=2, numeric=2, gaps=0.1)
    data = replace(data, weights=np.random.default_rng(seed).integers(1, 8, len(data)) / 4)
    examples, h, rows = Examples.of(data, "a"), list(HEURISTICS.values())[seed], list(range(len(data)))

    def counts(rows):
        return np.bincount(data.y[rows], data.weights[rows], 2)

    for rule in climb(examples, h):
        options = {c: met for c, met in every_condition(data, rows) if counts(met)[0] and met != rows}
        parent = {"c": counts(rows)[0] / counts(rows).sum()} if h.name == "foil_gain" else {}
        values = {c: h(*counts(met), examples.P, examples.N, **parent) for c, met in options.items()}
        assert values[rule.body[-1]] == pytest.approx(max(values.values())) == rule.value
        rows = options[rule.body[-1]]
        assert [rule.p, rule.n] == counts(rows).tolist()
    assert len(rows) < len(data)


def test_a_few_rows_of_a_column_with_many_values_are_counted_alike():
    numbers = np.arange(500.0) // 2
    data = Dataset.from_columns(
        [(Attribute("x"), numbers), (Attribute("c", "nominal", ("a", "b")), numbers % 2)], 1
    )
    few = Examples.of(data, "a").weighted(np.isin(np.arange(500), [6, 8, 9, 400]) * 1.0)
    for _ in range(2):
        found = few.refinements()
        assert [str(found.condition(i)) for i in range(4)] == ["x <= 3.5", "x > 3.5", "x <= 102", "x > 102"]
        assert (found.p.tolist(), found.n.tolist()) == ([0, 3, 2, 1], [1, 0, 1, 0])


@pytest.mark.parametrize("seed", range(8))
def test_each_rule_is_mostly_right_on_what_was_left(random_table, seed):
    for h in HEURISTICS:
        left = Examples.of(random_table(seed, numeric=1, gaps=0.1), "a")
        for rule in cover(left, h):
            assert left.count(rule.body) == (rule.p, rule.n)
            assert rule.p > rule.n
            left = left.without(rule.body)


@pytest.mark.parametrize("seed", range(8))
def test_precision_fits_rows_that_do_not_contradict_each_other(random_table, seed):
    data = random_table(seed, rows=50, numeric=1, classes=3)
    data = data.take(np.unique(data.values[:, :-1], axis=0, return_index=True)[1])
    assert (learn_covering(data, "precision").probabilities(data).argmax(axis=1) == data.y).all()


def test_classes_are_learned_from_the_rarest_up_and_the_commonest_is_the_default():
    data = Dataset.from_rows([{"x": label, "c": label} for label in "cbbbaadd"], "c")
    assert [rule.label for rule in learn_covering(data).rules] == ["c", "a", "d", "b"]
    assert [rule.label for rule in learn_covering(data, positive="b").rules] == ["b", "d"]


def test_a_climb_gives_up_when_it_has_long_been_falling():
    numbers, steps = np.arange(1000.0), set()
    labels = (Attribute("c", "nominal", ("a", "b")), np.where(numbers < 600, numbers % 2, 1))
    examples = Examples.of(Dataset.from_columns([(Attribute("x"), numbers), labels], 1), "a")
    counting = replace(wra, formula=lambda p, n, P, N: steps.add(len(p)) or wra.scores(p, n, P, N))
    assert str(find_rule(examples, counting)) == "x <= 598.5 (p = 300, n = 299)"
    assert (len(steps), len(list(climb(examples, wra)))) == (1 + PATIENCE, 300)


def test_a_threshold_is_short_and_always_parts_its_values():
    assert midpoint(0.1, 0.2) == 0.15
    for low, high in (1.0, np.nextafter(1, 2)), (1e308, 1.7e308), (1e15 + 1, 1e15 + 3), (-5e-324, 0.0):
        assert low <= midpoint(low, high) < high
