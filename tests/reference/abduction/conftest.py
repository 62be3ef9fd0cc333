from itertools import combinations, product
from random import Random
from typing import NamedTuple

import numpy as np
import pytest

from reference.abduction import Framework, ground
from reference.abduction.atoms import COMPARISONS
from reference.data import Attribute, Dataset, read_dataset
from reference.textbook import TABLES, learn_tree
from reference.trees import Condition, Tree

LABELS = {"sky": ("clear", "grey", "it's raining"), "Tide": ("low", "high"), "fare": ("low", "high")}
NUMBERS = (0.5, 1, 1.5, 2, 2.5)  # One from each interval that cuts at 1 and 2 can make.
VALUES = {**LABELS, "age": NUMBERS}
CLASSES = ("walk", "bus", "bike")


@pytest.fixture(scope="session")
def weather_data():
    return read_dataset(TABLES / "weather.csv")


@pytest.fixture(scope="session")
def weather(weather_data):
    """The weather table's framework, under some constraints."""
    tree = learn_tree(weather_data)
    return lambda *constraints: Framework.of(tree, weather_data, constraints)


class World(NamedTuple):
    """A random tree and denials, with brute force on plain values that uses nothing of the framework."""

    tree: Tree
    denials: list
    framework: Framework

    def is_consistent(self, row, strong=False):
        if strong:
            return any(self.is_consistent(total) for total in self.totals(row))
        return not any(
            all(a in row and COMPARISONS[op](row[a], v) for a, op, v in denial) for denial in self.denials
        )

    def totals(self, row):
        choices = ([row[name]] if name in row else values for name, values in VALUES.items())
        return [dict(zip(VALUES, total, strict=True)) for total in product(*choices)]

    def explanations(self, row, label, strong=False):
        unknown, found = [name for name in VALUES if name not in row], set()
        for names in (names for count in range(len(unknown) + 1) for names in combinations(unknown, count)):
            for values in product(*map(VALUES.get, names)):
                whole = row | (delta := dict(zip(names, values, strict=True)))
                if self.tree.predict(whole) == label and self.is_consistent(whole, strong):
                    found.add(frozenset(delta.items()))
        return {delta for delta in found if not any(other < delta for other in found)}

    def picks(self, atoms):
        """The framework's atoms as sets of plain values."""
        return [
            frozenset(zip(pick, values, strict=True))
            for pick in ground(atoms)
            for values in product(*(self.within(*item) for item in pick.items()))
        ]

    def within(self, name, value):
        return [x for x in NUMBERS if value.low < (x, 0) < value.high] if name == "age" else [value]


def random_tree(random, depth):
    if not depth:
        return Tree(random.choice(CLASSES))
    name = random.choice(list(VALUES))
    if name == "age":
        cut = random.choice([1.0, 2.0])
        tests = [("<=", cut), (">", cut)]
    else:
        label = random.choice(LABELS[name])
        tests = random.choice([[("=", value) for value in LABELS[name]], [("=", label), ("!=", label)]])
    below = [random_tree(random, random.randrange(depth // 2, depth)) for _ in tests]
    return Tree(
        branches=tuple((Condition(name, *test), child) for test, child in zip(tests, below, strict=True))
    )


@pytest.fixture(scope="session")
def worlds():
    """Each with a few partial instances."""
    attributes = [Attribute(name, "nominal", labels) for name, labels in LABELS.items()]
    header = Dataset(
        (*attributes, Attribute("age"), Attribute("go", "nominal", CLASSES)), np.empty((0, 5)), np.empty(0), 4
    )

    def comparison(random, name):
        if name == "age":
            return name, random.choice(list(COMPARISONS)), random.choice([1, 2])
        return name, random.choice(["=", "=", "!="]), random.choice(LABELS[name])

    def world(random):
        tree = random_tree(random, random.choice([0, 2, 3, 4, 4, 5]))
        denials = [
            [
                comparison(random, name)
                for name in random.sample(list(VALUES), random.choice([1, 2, 2, 2, 2, 3]))
            ]
            for _ in range(random.randrange(5))
        ]
        typed = [
            ", ".join(f"{name}{operator}{value}" for name, operator, value in denial) for denial in denials
        ]
        rows = [
            {n: random.choice(VALUES[n]) for n in random.sample(list(VALUES), size)} for size in (0, 1, 2, 4)
        ]
        return World(tree, denials, Framework.of(tree, header, typed)), rows

    return [world(Random(seed)) for seed in range(60)]
