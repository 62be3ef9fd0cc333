import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from reference.data import read_dataset
from reference.errors import InputError
from reference.itemsets import (
    Transactions,
    association_rules,
    closed_itemsets,
    frequent_itemsets,
    maximal_itemsets,
)
from reference.itemsets.transactions import equal_frequency_cuts
from reference.textbook import TABLES

BASKETS = Transactions.of(map(set, ["abc", "abcd", "ab", "acd", "bc", "abc"]))


def spelt(sets):
    return {"".join(sorted(items)): count for items, count in sets.items()}


def test_six_baskets():
    closed = {"a": 5, "b": 5, "c": 5, "ab": 4, "ac": 4, "bc": 4, "abc": 3, "acd": 2}
    assert spelt(frequent_itemsets(BASKETS, 2)) == closed | {"d": 2, "ad": 2, "cd": 2}
    assert spelt(closed_itemsets(BASKETS, 2)) == closed
    assert spelt(maximal_itemsets(BASKETS, 2)) == {"abc": 3, "acd": 2}
    assert [rule.confidence for rule in association_rules(BASKETS, 2)] == [1] * 5 + [0.8] * 6


def test_the_weather():
    days = Transactions.from_dataset(read_dataset(TABLES / "weather.csv"))
    assert Counter(map(len, frequent_itemsets(days, 2))) == {1: 12, 2: 47, 3: 39, 4: 6}
    assert (len(closed_itemsets(days, 2)), len(maximal_itemsets(days, 2))) == (60, 26)
    assert len(association_rules(days, 2, min_confidence=1)) == 58


@pytest.mark.parametrize("seed", range(20))
def test_everything_agrees_with_brute_force(seed):
    chance = random.Random(seed)
    baskets = [
        set(chance.sample("abcdef", chance.randint(0, 6))) for _ in range(chance.choice([1, 8, 12, 64, 130]))
    ]
    weights = [chance.randint(0, 3) if seed % 2 else 1 for _ in baskets]
    transactions, least = (
        replace(Transactions.of(baskets), weights=np.array(weights, float)),
        1 + len(baskets) // 5,
    )
    subsets = [frozenset(items) for size in range(1, 7) for items in combinations("abcdef", size)]
    count = {x: sum(w for basket, w in zip(baskets, weights, strict=True) if x <= basket) for x in subsets}
    frequent = {x: n for x, n in count.items() if n >= least}
    closed = {x: n for x, n in frequent.items() if all(count[y] < n for y in subsets if x < y)}
    maximal = {x: n for x, n in frequent.items() if not any(x < y for y in frequent)}
    for length in None, 2:
        for mine, wanted in (
            (frequent_itemsets, frequent),
            (closed_itemsets, closed),
            (maximal_itemsets, maximal),
        ):
            assert mine(transactions, least, 0, length) == {
                x: n for x, n in wanted.items() if len(x) <= (length or 6)
            }
    assert maximal.keys() <= closed.keys()
    for x, n in frequent.items():
        closure = transactions.closure(x)
        assert transactions.closure(closure) == closure in closed
        assert n == transactions.count(x) == max(m for y, m in closed.items() if x <= y)

    for sure, head in (Fraction(2, 3), None), (Fraction(5, 6), 1), (Fraction(0), 2):
        rules = association_rules(transactions, least, 0, float(sure), max_head=head)
        assert Counter((frozenset(rule.body), frozenset(rule.head)) for rule in rules) == Counter(
            (x, z - x)
            for z in frequent
            for x in frequent
            if x < z and Fraction(count[z], count[x]) >= sure and len(z - x) <= (head or 6)
        )
        for rule in rules:
            assert rule.lift == pytest.approx(rule.confidence * sum(weights) / count[frozenset(rule.head)])


def test_a_share_exactly_at_the_threshold_is_enough():
    baskets = Transactions.of([{"a", "b"}] * 7 + [{"a"}] * 93)
    assert len(association_rules(baskets, min_support=0.07, min_confidence=0.07)) == 2


def test_no_transactions_and_no_items():
    assert [closed_itemsets(Transactions.of(baskets)) for baskets in ([], [[], []])] == [{}, {}]


def test_a_frame_of_flags_is_read_as_baskets_and_text_is_not():
    flags = pd.DataFrame({"a": [1, 1, 0], "b": [True, False, False]})
    assert spelt(frequent_itemsets(Transactions.of(flags))) == {"a": 2, "b": 1, "ab": 1}
    for wrong in ["tea, milk"], pd.DataFrame({"a": ["x"]}):
        with pytest.raises(InputError):
            Transactions.of(wrong)


@pytest.mark.parametrize(
    ("column", "cuts"),
    [(range(1, 10), [3, 6]), ([0] * 9 + [1], [0]), ([1, 2, 3] + [9] * 20, [3]), ([5, np.nan], [])],
)
def test_numbers_are_cut_into_bins_of_like_size(column, cuts):
    assert equal_frequency_cuts(np.array(column, float), 3).tolist() == cuts


def test_too_many_are_refused():
    with pytest.raises(InputError, match="sets of 2 items"):
        frequent_itemsets(Transactions.of([range(7000)]))
    with pytest.raises(InputError, match="1,000,000 frequent"):
        frequent_itemsets(Transactions.of([range(200)]))
