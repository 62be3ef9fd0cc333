from dataclasses import replace

import numpy as np
import pytest

from reference.rules import cba, learn_cba
from reference.rules.cba import class_rules, select
from reference.rules.intervals import entropy_cuts


def test_the_weather(weather, spelt):
    mined = class_rules(weather, 0, 2, 0.8)
    assert len(mined.heads) == 21
    assert [step.errors for step in select(mined)][1:6] == [5, 2, 2, 1, 0]
    assert [
        (spelt(rule.conditions), rule.label) for rule in learn_cba(weather, min_confidence=0.8).rules
    ] == [
        *[("Overcast", "Yes"), ("Low & Weak", "Yes"), ("Sunny & High", "No")],
        *[("Rainy & Weak", "Yes"), ("Sunny & Low", "Yes"), ("", "No")],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_list_is_cut_where_it_errs_least_and_a_weight_counts_as_repeats(random_table, seed):
    data = random_table(seed, rows=150, numeric=1, classes=3, gaps=0.1)
    times = np.random.default_rng(seed).integers(1, 4, len(data))
    repeated = data.take(np.repeat(np.arange(len(data)), times))
    model = learn_cba(repeated, min_support=0.02)
    errors = (model.probabilities(repeated).argmax(axis=1) != repeated.y).sum()
    assert errors == min(step.errors for step in select(class_rules(repeated, 0.02, 2, 0.5)))
    assert learn_cba(replace(data, weights=times * 1.0), min_support=0.02).rules == model.rules


def test_bodies_stop_growing_where_there_are_too_many(weather, monkeypatch):
    monkeypatch.setattr(cba, "MOST_CANDIDATES", 10)
    assert learn_cba(weather).rules == learn_cba(weather, max_length=1).rules


def test_numbers_are_cut_where_the_class_changes_and_not_in_noise():
    numbers, ones = np.append(np.arange(90.0), np.nan), np.ones(91)
    assert entropy_cuts(numbers, np.arange(91) // 30 % 2, ones).tolist() == [29.5, 59.5]
    assert entropy_cuts(numbers, np.arange(91) % 2, ones).tolist() == []
