import csv
from dataclasses import replace

import numpy as np
import pytest

from reference.data import Attribute, Dataset, read_dataset
from reference.evaluation.experiment import cross_validate
from reference.rules import Examples, learn_irep, learn_ripper, random_split
from reference.rules.description import description_length, rule_bits
from reference.rules.heuristics import accuracy, ripper_value
from reference.rules.irep import grow, irep, prune
from reference.rules.ripper import add_rules, delete_rules, optimise
from reference.trees import Condition

SUNNY, RAINY = Condition("Outlook", "=", "Sunny"), Condition("Outlook", "=", "Rainy")
HIGH, STRONG = Condition("Humidity", "=", "High"), Condition("Wind", "=", "Strong")
HOT = Condition("Temperature", "=", "Hot")


def the_same(examples):
    return examples, examples


def test_irep_and_ripper_prune_to_different_prefixes():
    p, n = [20, 18, 12, 5], [10, 4, 1, 1]
    assert accuracy(p, n, 20, 20) == pytest.approx([0.75, 0.85, 0.775, 0.6])
    assert ripper_value(p, n, 20, 20) == pytest.approx([0.3333, 0.6364, 0.8462, 0.6667], abs=5e-5)
    rows = [
        {f"a{k}": i < covered[k] for k in range(4)} | {"c": c}
        for c, covered in (("+", p), ("-", n))
        for i in range(20)
    ]
    body, pruning = (
        tuple(Condition(f"a{k}", "=", "True") for k in range(4)),
        Examples.of(Dataset.from_rows(rows, "c"), "+"),
    )
    assert (prune(body, pruning, accuracy), prune(body, pruning, ripper_value)) == (body[:2], body[:3])


@pytest.mark.parametrize("seed", range(10))
def test_a_pruned_rule_is_the_shortest_prefix_with_the_best_score(random_table, seed):
    growing, pruning = random_split(seed)(Examples.of(random_table(seed, rows=90, numeric=1), "a"))
    body = grow(growing)
    for worth in accuracy, ripper_value:
        scores = [worth(*pruning.count(body[: k + 1]), pruning.P, pruning.N) for k in range(len(body))]
        assert prune(body, pruning, worth) == body[: scores.index(max(scores)) + 1]


def test_description_lengths_on_the_weather(weather):
    no = Examples.of(weather, "No")
    assert [rule_bits(k, 10) for k in range(4)] == pytest.approx([0, 2.345, 4.110, 5.863], abs=5e-4)
    lengths = [description_length([(SUNNY, HIGH), (RAINY, STRONG)][:k], no) for k in range(3)]
    assert lengths == pytest.approx([18.888, 16.173, 12.126], abs=5e-4)


def test_a_rule_that_covers_no_pruning_example_is_judged_on_the_growing_set(weather):
    rules = irep(Examples.of(weather, "No"), lambda left: (left, left.weighted(0 * left.weights)))
    assert list(map(set, rules)) == [{SUNNY, HIGH}, {RAINY, STRONG}]


def test_irep_stops_at_a_rule_that_is_wrong_half_of_the_time_on_the_pruning_set():
    pairs = ["a+", "b-", "a+", "a-"]
    examples = Examples.of(Dataset.from_rows([{"x": x, "c": c} for x, c in pairs], "c"), "+")
    first = np.array([1.0, 1, 0, 0])
    assert irep(examples, lambda left: (left.weighted(first), left.weighted(1 - first))) == []


def test_optimising_revises_replaces_and_deletes(weather):
    no = Examples.of(weather, "No")
    assert optimise([(SUNNY,), (RAINY, STRONG)], no, the_same) == [(SUNNY, HIGH), (RAINY, STRONG)]
    assert optimise([(SUNNY, HOT), (RAINY, STRONG)], no, the_same) == [(HIGH, SUNNY), (RAINY, STRONG)]
    assert delete_rules([(SUNNY, HIGH), (SUNNY, HOT), (RAINY, STRONG)], no) == [
        (SUNNY, HIGH),
        (RAINY, STRONG),
    ]


def test_rules_stop_when_they_cost_64_bits_more_than_the_best_so_far(random_table):
    noise = Examples.of(random_table(0, rows=400, nominal=30), "a")
    rules = add_rules([], noise, the_same, ripper_value)
    lengths = [description_length(rules[:k], noise) for k in range(len(rules) + 1)]
    assert noise.without(*rules).P > 0
    assert 40 < lengths[-1] - min(lengths) <= 64


def test_a_split_is_stratified_seeded_and_shares_out_heavy_rows(random_table):
    examples = Examples.of(random_table(0, rows=100), "a")
    growing, pruning = random_split(1)(examples)
    assert (pruning.P, pruning.N) == (examples.P // 3, examples.N // 3)
    assert sorted([*growing.rows, *pruning.rows]) == list(range(100))
    assert [random_split(seed)(examples)[1].rows.tolist() == pruning.rows.tolist() for seed in (1, 2)] == [
        True,
        False,
    ]
    growing, pruning = random_split(1)(examples.weighted(examples.weights * 30))
    assert (set(growing.weights), set(pruning.weights)) == ({20}, {10})


@pytest.mark.parametrize("learn", [learn_irep, learn_ripper])
@pytest.mark.parametrize("weight", [1, 1 / 2000])
def test_a_concept_is_found_under_noise(random_table, learn, weight):
    data = random_table(3, rows=2000, numeric=2)
    a0, a1, _, _, n0, _, _ = data.values.T
    truth = ((a0 == 0) & (n0 > 3)) | (a1 == 2)
    data.values[:, -1] = truth ^ (np.random.default_rng(0).random(2000) < 0.05)
    model = learn(replace(data, weights=data.weights * weight))
    assert (model.probabilities(data).argmax(axis=1) == truth).mean() > 0.99
    assert len(model.rules) <= 6


def test_a_declared_label_that_is_a_question_mark_is_not_unknown():
    marks = np.tile([0, 1, np.nan], 20)
    columns = [
        (Attribute("x", "nominal", ("?", "y")), marks),
        (Attribute("c", "nominal", ("a", "b")), 1.0 * (marks != 0)),
    ]
    assert "if x = ? then a (20/0)" in str(learn_ripper(Dataset.from_columns(columns, 1)))


def test_ripper_is_as_accurate_as_jrip_with_about_as_few_rules(outside_data):
    with (outside_data / "weka-output/jrip.tsv").open() as file:
        jrip = [row for row in csv.DictReader(file, delimiter="\t") if row["dataset"] != "adult-train"]
    tables = [read_dataset(outside_data / "arff" / f"{row['dataset']}.arff") for row in jrip]
    ours = np.mean([100 * cross_validate(learn_ripper, data).accuracy for data in tables])
    assert len(tables) == 29
    assert ours >= np.mean([float(row["cv_accuracy_pct"]) for row in jrip]) - 1
    assert sum(len(learn_ripper(data).rules) for data in tables) <= 1.5 * sum(
        int(row["rules"]) for row in jrip
    )
