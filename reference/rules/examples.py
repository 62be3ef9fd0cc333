"""The positive and negative examples of one class."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reference.data.dataset import Dataset, Floats, Ints, recoded
from reference.names import as_label, match
from reference.rules.kernels.counting import ABOVE, AT_MOST, count_refinements, tally
from reference.rules.kernels.subsets import Bools, deal, select
from reference.rules.table import Body, Table
from reference.settings import require_whole
from reference.trees.tree import Condition


class Refinements(NamedTuple):
    """Every condition that could be added to a rule, in declared order, with what the rule would then cover."""

    table: Table
    tests: NDArray[np.int32]
    p: Floats
    n: Floats
    before: float  # p + n without any of them

    @property
    def narrows(self) -> Bools:
        return self.p + self.n < self.before * (1 - 1e-12)

    def condition(self, index: int) -> Condition:
        return self.table.coded.condition(*self.tests[index].tolist())


@dataclass(eq=False, repr=False)
class Examples:
    """Some rows of a table, each with a weight above 0. P and N are sums of weights."""

    table: Table
    rows: Ints
    positive: Bools
    weights: Floats
    P: float
    N: float

    @classmethod
    def of(cls, data: Dataset, label: object, bins: int | None = None) -> "Examples":
        """Rows of this class are positive, and rows of any other negative.

        With ``bins``, a number is tested only at the edges of so many intervals of about equal size.
        """
        data.require_classes()
        place = data.classes.index(match(as_label(label), data.classes, "class"))
        table, weights = Table(data, bins), data.weights * (data.y >= 0)
        return cls(table, *select(table.everything, True, np.arange(len(data)), data.y == place, weights))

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
        covered, counts = self.table.everything, [(self.P, self.N)]
        for condition in body:
            covered = covered & self.table.covers((condition,))
            counts.append(self.count_rows(covered))
        return counts

    def covers(self, body: Body) -> Bools:
        return self.table.covers(tuple(body)).take(self.rows)

    def covered_by(self, body: Body) -> "Examples":
        return self._where(self.table.covers(tuple(body)), True, self.weights) if body else self

    def without(self, *bodies: Body) -> "Examples":
        """Those that none of the bodies covers."""
        return self._where(self.any_covers(bodies), False, self.weights) if bodies else self

    def any_covers(self, bodies: Iterable[Body]) -> Bools:
        """For each row of the whole table."""
        covered = np.zeros(len(self.table.data), bool)
        for body in bodies:
            covered |= self.table.covers(body)
        return covered

    def weighted(self, weights: Floats) -> "Examples":
        return self._where(self.table.everything, True, weights)

    def of_class(self, place: int) -> "Examples":
        """The same rows, with another class as the positive one."""
        return replace(self, positive=self.table.data.y[self.rows] == place).weighted(self.weights)

    def _where(self, covered: Bools, wanted: bool, weights: Floats) -> "Examples":
        return Examples(self.table, *select(covered, wanted, self.rows, self.positive, weights))

    def refinements(self, first_feature: int = 0) -> Refinements:
        """A number is tested at the midpoints between the values that these examples have."""
        coded = self.table.coded
        tests, (p, n) = count_refinements(
            coded.codes, coded.sizes, coded.is_number, coded.sums, first_feature,
            self.rows, self.positive, self.weights,
        )  # fmt: skip
        return Refinements(self.table, tests, p, n, self.P + self.N)

    def all_refinements(self, first_feature: int = 0) -> Refinements:
        """The same, and for each number a test that only its unknown values fail, if the table has a threshold for it."""
        found, coded = self.refinements(first_feature), self.table.coded
        tests, counts = [], []
        for feature in coded.numbers_with_gaps[coded.numbers_with_gaps >= first_feature].tolist():
            codes = coded.codes[feature]
            known = codes[self.rows][codes[self.rows] > 0] - 1
            if not 0 < len(known) < len(self):
                continue
            if (top := int(known.max())) + 1 < coded.sizes[feature]:
                tests.append((feature, AT_MOST, top, top + 1))
            elif (bottom := int(known.min())) > 0:
                tests.append((feature, ABOVE, bottom - 1, bottom))
            else:
                continue
            counts.append(self.count_rows(codes > 0))
        if not tests:
            return found
        p, n = np.transpose(counts)
        more = np.vstack([found.tests, np.array(tests, np.int32)])
        return found._replace(tests=more, p=np.append(found.p, p), n=np.append(found.n, n))

    def in_alphabetical_order(self) -> "Examples":
        """The same examples, in a table whose columns and labels are sorted."""
        data, columns = self.table.data, []
        for index in sorted(data.feature_indices, key=lambda index: data.attributes[index].name):
            old = data.attributes[index]
            new = replace(old, labels=tuple(sorted(old.labels)))
            columns.append((new, recoded(data.values[:, index], old, new)))
        table = Dataset.from_columns(
            [*columns, (data.target, data.values[:, data.class_index])], len(columns)
        )
        return replace(self, table=Table(table, self.table.bins))


Split: TypeAlias = Callable[[Examples], tuple[Examples, Examples]]


def random_split(seed: int = 1, folds: int = 3) -> Split:
    """Each call deals every class out afresh, and holds one fold back: (growing set, pruning set).

    A row of weight 3 is dealt as three rows would be, so it may be in both.
    """
    require_whole("The seed", seed, 0)
    require_whole("The number of pruning folds", folds, 2)
    random = np.random.default_rng(seed)

    def split(examples: Examples) -> tuple[Examples, Examples]:
        kept, held = deal(random.random(len(examples)), folds, examples.positive, examples.weights)
        return examples.weighted(kept), examples.weighted(held)

    return split
