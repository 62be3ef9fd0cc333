"""The positive and negative examples of one class."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from reference.data.dataset import Dataset, Floats, Ints
from reference.itemsets.settings import require_whole
from reference.names import as_label, match
from reference.rules.kernels.counting import count_refinements, tally
from reference.rules.table import Body, Bools, Table
from reference.trees.tree import Condition


class Refinements(NamedTuple):
    """Every condition that could be added to a rule, in declared order, with what the rule would then cover."""

    table: Table
    tests: Ints
    p: Floats
    n: Floats

    def condition(self, index: int) -> Condition:
        return self.table.coded.condition(*self.tests[index].tolist())


@dataclass(eq=False, repr=False)
class Examples:
    """Some rows of a table, each with a weight above 0. P and N are sums of weights."""

    table: Table
    rows: Ints
    positive: Bools
    weights: Floats

    def __post_init__(self) -> None:
        self.P, self.N = self.count(())

    @classmethod
    def of(cls, data: Dataset, label: object) -> "Examples":
        """Rows of this class are positive, and rows of any other negative."""
        data.require_classes()
        place = data.classes.index(match(as_label(label), data.classes, "class"))
        rows = np.flatnonzero((data.y >= 0) & (data.weights > 0))
        return cls(Table(data), rows, data.y[rows] == place, data.weights[rows])

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<Examples: {self.P:g} positive, {self.N:g} negative>"

    def count(self, body: Body) -> tuple[float, float]:
        """p and n."""
        return self.count_rows(self.table.covers(tuple(body)))

    def count_rows(self, chosen: Bools) -> tuple[float, float]:
        """p and n among the chosen rows of the whole table."""
        return tally(chosen, self.rows, self.positive, self.weights)

    def path(self, body: Body) -> list[tuple[float, float]]:
        """p and n of each prefix of a body, from the empty one."""
        covered, counts = self.table.covers(()), [(self.P, self.N)]
        for condition in body:
            covered = covered & self.table.covers((condition,))
            counts.append(self.count_rows(covered))
        return counts

    def covers(self, body: Body) -> Bools:
        return self.table.covers(tuple(body)).take(self.rows)

    def covered_by(self, body: Body) -> "Examples":
        return self.where(self.covers(body)) if body else self

    def without(self, *bodies: Body) -> "Examples":
        """Those that none of the bodies covers."""
        return self.where(~self.any_covers(bodies).take(self.rows)) if bodies else self

    def any_covers(self, bodies: Iterable[Body]) -> Bools:
        """For each row of the whole table."""
        covered = np.zeros(len(self.table.data), bool)
        for body in bodies:
            covered |= self.table.covers(body)
        return covered

    def where(self, chosen: Bools) -> "Examples":
        kept = chosen.nonzero()[0]
        return Examples(self.table, self.rows.take(kept), self.positive.take(kept), self.weights.take(kept))

    def weighted(self, weights: Floats) -> "Examples":
        return replace(self, weights=weights).where(weights > 0)

    def refinements(self, first_feature: int = 0) -> Refinements:
        """A number is tested at the midpoints between the values that these examples have."""
        coded = self.table.coded
        tests, (p, n) = count_refinements(
            coded.codes, coded.sizes, coded.is_number, coded.bins, first_feature,
            self.rows, self.positive, self.weights,
        )  # fmt: skip
        return Refinements(self.table, tests, p, n)


Split: TypeAlias = Callable[[Examples], tuple[Examples, Examples]]


def random_split(seed: int = 1, folds: int = 3) -> Split:
    """Each call deals every class out afresh, and holds one fold back: (growing set, pruning set).

    A row of weight 3 is dealt as three rows would be, so it may be in both.
    """
    require_whole("The seed", seed, 0)
    require_whole("The number of pruning folds", folds, 2)
    random = np.random.default_rng(seed)

    def split(examples: Examples) -> tuple[Examples, Examples]:
        held = np.empty(len(examples))
        for members in (examples.positive.nonzero()[0], (~examples.positive).nonzero()[0]):
            random.shuffle(members)
            dealt = np.concatenate(([0.0], examples.weights[members].cumsum()))
            rounds = np.floor(dealt / folds)
            held_so_far = rounds + np.maximum(dealt - rounds * folds - (folds - 1), 0)
            held[members] = held_so_far[1:] - held_so_far[:-1]
        kept = examples.weights - held
        return examples.weighted(kept * (kept > 1e-9)), examples.weighted(held * (held > 1e-9))

    return split
