from functools import partial
from itertools import product

import numpy as np
import pytest

from reference.data import Dataset, read_dataset
from reference.errors import InputError
from reference.evaluation.experiment import cross_validate
from reference.rules import (
    HEURISTICS,
    Examples,
    Scored,
    best_rules,
    holdout,
    learn_covering,
    learn_heuristic,
    pattern_team,
    random_split,
    search,
)
from reference.rules.heuristics import precision
from reference.rules.meta import log_rules
from reference.rules.selection import significance
from reference.trees import Condition


def every_body(data):
    def tests(index):
        feature = data.attributes[index]
        if feature.is_number:
            return [Condition(feature.name, sign, t + 0.5) for t in range(5) for sign in ("<=", ">")]
        return [Condition(feature.name, "=", label) for label in feature.labels]

    return [tuple(filter(None, body)) for body in product(*([None, *tests(i)] for i in data.feature_indices))]


@pytest.mark.parametrize(
    ("heuristic", "body", "value", "evaluated"),
    [("wra", "Low", 0.1071, 26), ("laplace", "Overcast", 0.8333, 28)],
)
def test_few_of_the_weathers_143_bodies_are_evaluated(weather, yes, spelt, heuristic, body, value, evaluated):
    found = best_rules(yes, heuristic)
    assert (found.evaluated, len(every_body(weather)) - 1) == (evaluated, 143)
    assert [(spelt(rule.body), round(rule.value, 4)) for rule in found.rules] == [(body, value)]


@pytest.mark.parametrize("seed", range(6))
def test_pruning_loses_none_of_the_best_values(random_table, seed):
    numeric = seed % 2
    data = random_table(seed, nominal=4 - numeric, numeric=numeric, gaps=0.1 * (not numeric))
    examples, top = Examples.of(data, "a"), 1 if numeric else 1 + 2 * seed
    bodies = [body for body in every_body(data) if len(set(examples.path(body))) > len(body)]
    for length in None, 2:
        p, n = np.array([examples.count(b) for b in bodies if len(b) <= (length or 9)]).T
        for h in HEURISTICS.values():
            values = h(p, n, examples.P, examples.N)[(p + n if h.name == "information_gain" else p) > 0]
            rules = best_rules(examples, h, top, length).rules
            assert [rule.value for rule in rules] == pytest.approx(sorted(values, reverse=True)[:top]), h
            assert all(examples.count(rule.body) == (rule.p, rule.n) for rule in rules)


def test_a_heuristic_that_promises_no_bound_is_searched_in_full(yes):
    [rule] = best_rules(yes, lambda p, n, P, N: n / p if p else 0).rules
    assert (rule.p, rule.n) == (1, 2)


def test_a_search_that_is_too_large_is_refused(yes, monkeypatch):
    monkeypatch.setattr(search, "MOST_WORK", 30_000)
    with pytest.raises(InputError, match="shorter greatest length"):
        best_rules(yes)


def test_a_team_takes_the_rules_that_add_most_and_none_that_add_nothing():
    rows = [{"a": a, "same": a, "b": b, "rare": a and b, "c": a} for a in (0, 1) for b in (0, 1)]
    pool = [Scored((Condition(name, "=", "1"),), 0, 0, 0) for name in ("rare", "a", "same", "b")]
    examples = Examples.of(Dataset.from_rows(rows, "c"), 1)
    assert [pattern_team(pool, examples, size) for size in (1, 4)] == [[pool[1]], [pool[1], pool[3]]]


def test_fishers_test_is_one_sided_and_corrected_for_the_number_of_rules(weather):
    no = Examples.of(weather, "No")
    [rule] = best_rules(no).rules
    [alone], twice = significance([rule], no), significance([rule, rule], no)
    assert alone.p_value == pytest.approx(5 / 14 * 4 / 13 * 3 / 12)
    assert (alone.holds, twice[0].holds) == (True, False)
    assert significance([rule], Examples.of(weather, "Yes"))[0].p_value == pytest.approx(1)


def test_holding_out_keeps_a_real_pattern_and_drops_noise(random_table):
    def find(half):
        assert len(half) in (200, 201)
        return best_rules(half, top=5, max_length=2).rules

    data = random_table(1, rows=400, nominal=12)
    assert [tested.holds for tested in holdout(Examples.of(data, "a"), find)] == [False] * 5
    data = random_table(1, rows=400, nominal=12)
    data.values[:250, -1] = data.values[:250, 0]
    assert holdout(Examples.of(data, "a"), find)[0].holds


def test_the_learned_heuristic_predicts_better_than_precision_and_can_drive_covering(random_table):
    tables = [random_table(seed, rows=200, nominal=6) for seed in range(4)]
    for data in tables:
        data.values[:120, -1] = data.values[:120, 0]
    h = learn_heuristic(tables[:3], explorers=["precision", "wra"])
    *counts, truth = np.array(list(log_rules(*random_split(1, 2)(Examples.of(tables[3], "a")), precision))).T
    learned, observed = (np.mean((guess.scores(*counts) - truth) ** 2) for guess in (h, precision))
    assert learned < observed
    assert learn_covering(tables[3], h).rules[0].conditions[0].feature == "a0"
    with pytest.raises(InputError, match="too few"):
        learn_heuristic([])


def test_a_heuristic_learned_on_some_public_sets_serves_on_others(outside_data):
    def read(names):
        return [read_dataset(outside_data / "arff" / f"{name}.arff") for name in names.split()]

    def accuracy(h):
        learn = partial(learn_covering, heuristic=h)
        return np.mean(
            [cross_validate(learn, data).accuracy for data in read("diabetes lymph vote credit-g")]
        )

    learned = learn_heuristic(read("autos breast-cancer colic glass heart-c iris labor zoo"))
    assert accuracy(learned) > accuracy("m_estimate") - 0.02


@pytest.mark.parametrize(("bins", "best"), [(None, "x > 5.5 (p = 7, n = 0)"), (3, "x > 4 (p = 7, n = 1)")])
def test_with_bins_a_number_is_tested_only_at_their_edges(saved, bins, best):
    data = read_dataset(
        saved("line.csv", "x,class\n" + "".join(f"{x},{'yes' if x > 5 else 'no'}\n" for x in range(1, 13)))
    )
    examples = Examples.of(data, "yes", bins)
    [rule] = best_rules(examples, "accuracy").rules
    assert (str(rule), examples.count(rule.body)) == (best, (rule.p, rule.n))
