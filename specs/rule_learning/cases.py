"""Strategies for counts, tables and transactions."""

import random
from itertools import combinations
from typing import Any

from hypothesis import strategies as st

from grader import Cases

from .probes import HEURISTICS, in_rows

Row = dict[str, str]

# Two attributes share their values, so that a condition cannot be known by its value alone.
ATTRIBUTES = {
    "sky": ["clear", "grey", "rain"],
    "wind": ["calm", "gusty"],
    "tide": ["low", "mid", "high"],
    "busy": ["no", "yes"],
    "tired": ["no", "yes"],
}
ITEMS = ["bread", "eggs", "jam", "milk", "tea"]

heuristics = st.sampled_from(list(HEURISTICS))
names = st.tuples(st.permutations(list(ATTRIBUTES)), st.sampled_from([1, 2, 3, 3, 4, 4])).map(
    lambda drawn: drawn[0][: drawn[1]]
)


@st.composite
def counts(draw: st.DrawFn) -> tuple[int, int, int, int]:
    """p, n, P and N."""
    P = draw(st.integers(0, 40))
    N = draw(st.integers(0 if P else 1, 40))
    return draw(st.integers(0, P)), draw(st.integers(0, N)), P, N


@st.composite
def rows(draw: st.DrawFn, attributes: list[str], fewest: int, most: int) -> list[Row]:
    """They may repeat."""
    size = draw(st.sampled_from(range(fewest, most + 1)))
    return [{name: draw(st.sampled_from(ATTRIBUTES[name])) for name in attributes} for _ in range(size)]


@st.composite
def tables(draw: st.DrawFn) -> tuple[list[Row], list[Row]]:
    """Positives and negatives, which may contradict each other."""
    attributes = draw(names)
    return draw(rows(attributes, 1, 12)), draw(rows(attributes, 0, 10))


@st.composite
def split_tables(draw: st.DrawFn) -> tuple[list[Row], ...]:
    """A growing set and a pruning set."""
    attributes = draw(names)
    return tuple(draw(rows(attributes, *sizes)) for sizes in ((1, 12), (0, 9), (0, 8), (0, 4)))


@st.composite
def rules_and_tables(
    draw: st.DrawFn, shortest: int = 0
) -> tuple[list[tuple[str, str]], list[Row], list[Row]]:
    """The rule is mostly part of a row, so that it covers something."""
    pos, neg = draw(tables())
    source = draw(st.sampled_from([*pos, *pos, *neg, *draw(rows(list(pos[0]), 1, 1))]))
    conditions = draw(st.permutations(list(source.items())))
    return conditions[: draw(st.sampled_from(range(shortest, len(conditions) + 1)))], pos, neg


baskets = st.lists(st.frozensets(st.sampled_from(ITEMS), min_size=1), min_size=1, max_size=9)


def frequent(transactions: list[frozenset[str]], min_count: int) -> dict[frozenset[str], int]:
    """By brute force, and in an order that no answer should rely on."""
    subsets = [frozenset(items) for size in (2, 5, 1, 4, 3) for items in combinations(ITEMS, size)]
    counted = {items: sum(items <= basket for basket in transactions) for items in subsets}
    return {items: count for items, count in counted.items() if count >= min_count}


def followed_by(arguments: tuple[Any, ...], last: Any) -> tuple[Any, ...]:
    return *arguments, last


def tangled(seed: int, *sizes: int) -> tuple[list[Row], ...]:
    """Positives and negatives in turn, with no pattern and few repeats, so that good rules are long and well hidden."""
    chance = random.Random(seed)
    attributes = chance.sample(list(ATTRIBUTES), 4)
    return tuple(
        [
            {name: chance.choice(ATTRIBUTES[name]) for name in attributes}
            for _ in range(chance.randint(size // 2, size))
        ]
        for size in sizes
    )


def needs_every_condition(size: int) -> tuple[list[str], list[str], str]:
    """One positive, and a negative that differs from it in each attribute. The best rule tests them all."""
    return ["1" * size], ["1" * place + "0" + "1" * (size - place - 1) for place in range(size)], "accuracy"


def wide_table(seed: int) -> tuple[list[str], list[str], str]:
    """Two of the 16 attributes tell the classes apart. Over 500,000 rules cover a positive."""
    chance, attributes = random.Random(seed), [f"a{i:02}" for i in range(16)]
    pos, neg = ([{name: "01"[chance.random() < 0.5] for name in attributes} for _ in range(10)] for _ in "+-")
    first, second = attributes[3 + seed], attributes[11 + seed]
    for i in range(10):
        pos[i] |= {first: "1", second: "0"}
        neg[i] |= {first: "001"[i % 3], second: "011"[i % 3]}
    return ["".join(row.values()) for row in pos], ["".join(row.values()) for row in neg], "rate_difference"


frequents = st.builds(frequent, baskets, st.integers(1, 3))

COUNTS = Cases("counts", counts(), 60)
COUNTS_AND_M = Cases(
    "counts and m", st.builds(followed_by, counts(), st.sampled_from([2, 0.5, 1, 22.466])), 60
)
RULES = Cases("rules and tables", rules_and_tables(), 80)
REFINEMENTS = Cases(
    "refinements", rules_and_tables(1).map(lambda case: (case[0][:-1], case[0][-1], *case[1:])), 80
)
TABLES = Cases("tables", st.builds(followed_by, tables(), heuristics), 60)
TANGLED = Cases(
    "tangled tables", [(*tangled(seed, 12, 16), list(HEURISTICS)[seed % 4]) for seed in range(60)]
)
ROUNDS = Cases("tables and rounds", st.builds(followed_by, tables(), st.sampled_from([6, 1, 2, 3, 4, 6])), 40)
TANGLED_ROUNDS = Cases("tangled tables and rounds", [(*tangled(seed, 10, 10), 6) for seed in range(20)])
SPLITS = Cases("split tables", split_tables(), 60)
TANGLED_SPLITS = Cases("tangled split tables", [tangled(seed, 14, 10, 14, 5) for seed in range(60)])
WIDE = Cases("wide tables", [*map(wide_table, range(2)), needs_every_condition(11)])
LONG = Cases("long rules", [in_rows(*needs_every_condition(size)) for size in (4, 5, 6)])
BASKETS = Cases("transactions", st.tuples(baskets, st.integers(1, 4)), 60)
FREQUENT = Cases("frequent sets", st.tuples(frequents), 60)
# These shares are exact in binary, so it does not matter whether a student divides or multiplies.
CONFIDENCES = Cases(
    "frequent sets and confidence", st.tuples(frequents, st.sampled_from([0.5, 0.25, 0.75, 1])), 60
)
RARE = Cases("few positives", [(*tangled(seed, 4, 14), "accuracy") for seed in range(12)])
