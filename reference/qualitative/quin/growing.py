"""Growing a qualitative tree from the top down, and keeping the splits that pay for themselves."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reference.data.dataset import Floats, Ints
from reference.qualitative.quin.changes import Bools, ChangeVectors
from reference.qualitative.quin.costs import Cost
from reference.qualitative.quin.examples import Examples
from reference.qualitative.quin.fitting import Search
from reference.qualitative.quin.tree import Leaf, Node, Split
from reference.trees import Condition

DEEPEST = 100


@dataclass(frozen=True)
class Region:
    """Some rows, and the pairs that have both their examples among them."""

    columns: Floats
    pairs: Ints
    vectors: ChangeVectors

    @classmethod
    def whole(cls, examples: Examples, pairs: Ints, thresholds: Floats) -> "Region":
        differences = examples.values[pairs[:, 1]] - examples.values[pairs[:, 0]]
        # The margin keeps a difference that is exactly on the threshold there, whatever the units.
        return cls(examples.splittable, pairs, ChangeVectors.of(differences, thresholds * (1 + 1e-9)))

    def where(self, inside: Bools) -> "Region":
        kept = np.flatnonzero(inside[self.pairs[:, 0]] & inside[self.pairs[:, 1]])
        return Region(self.columns[inside], (inside.cumsum() - 1)[self.pairs[kept]], self.vectors.take(kept))


class Cut(NamedTuple):
    """A split with a leaf on each side. The least is the best."""

    cost: float
    column: int
    threshold: float
    test_cost: float


@dataclass(frozen=True)
class Grower:
    examples: Examples
    search: Search
    cost: Cost
    min_leaf: int
    error_bound: float
    """A node is a leaf if at most this share of its unambiguous vectors is inconsistent."""
    patience: int = DEEPEST
    """How many splits on a path may fail to pay at once, in the hope that their subtrees will."""
    least_gain: float = 0.0
    """What a split must save for each row, if no attribute's sign is reversed beneath it."""
    thresholds_at_once: int | None = None
    """Of more thresholds than this, try an even spread, and then look closer round the best."""

    def grow(self, region: Region, depth: int = 0, unpaid: int = 0) -> Node:
        leaf = self.best_leaf(region)
        if leaf.counts.inconsistent <= self.error_bound * leaf.counts.unambiguous and any(leaf.qcf):
            return leaf
        cuts = (self.best_cut(region, column) for column in range(region.columns.shape[1]))
        if depth == DEEPEST or not (cut := min(filter(None, cuts), default=None)):
            return leaf
        unpaid += cut.cost >= leaf.cost
        if unpaid > self.patience:
            return leaf
        values = region.columns[:, cut.column]
        sides = values <= cut.threshold, values > cut.threshold
        children = [self.grow(region.where(side), depth + 1, unpaid) for side in sides]
        cost = cut.test_cost + sum(child.cost for child in children)
        split = Split(tuple(zip(self.tests(cut), children, strict=True)), cost)
        due = 0 if _reverses_a_trend(split) else self.least_gain * leaf.rows
        return split if round(leaf.cost - split.cost, 8) > due else leaf

    def best_leaf(self, region: Region) -> Leaf:
        [qcf], [cost] = self.search(
            region.vectors, np.array([[len(region.columns), len(region.pairs)]]), self.cost
        )
        return Leaf(qcf, len(region.columns), region.vectors.counts(qcf), float(cost))

    def best_cut(self, region: Region, column: int) -> Cut | None:
        """Try the gaps between a column's values. A row whose value is unknown goes to neither side."""
        values = region.columns[:, column]
        distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        gaps = np.flatnonzero(np.minimum(counts.cumsum(), counts.sum() - counts.cumsum()) >= self.min_leaf)
        if not len(gaps):
            return None
        # A pair is on the left once the threshold passes its higher end, and on the right until its lower.
        ends = values[region.pairs].T
        left, right = _in_order(region, np.maximum(*ends)), _in_order(region, -np.minimum(*ends))
        test_cost = self.cost.split(len(distinct))
        while True:
            step = -(-len(gaps) // (self.thresholds_at_once or len(gaps)))
            tried = gaps[::step]
            rows = counts.cumsum()[tried]
            left_costs = self.side_costs(*left, distinct[tried], rows)
            right_costs = self.side_costs(*right, -distinct[tried + 1][::-1], counts.sum() - rows[::-1])
            totals = (test_cost + left_costs + right_costs[::-1]).round(8)
            best = int(totals.argmin())
            if step == 1:
                low, high = distinct[tried[best] : tried[best] + 2].tolist()
                return Cut(float(totals[best]), column, _midpoint(low, high), test_cost)
            gaps = gaps[abs(gaps - tried[best]) < step]

    def side_costs(self, ends: Floats, vectors: ChangeVectors, limits: Floats, rows: Ints) -> Floats:
        """For each limit, what the best leaf costs for the pairs that end within it."""
        sizes = np.column_stack([rows, np.searchsorted(ends, limits, side="right")])
        return self.search(vectors, sizes, self.cost)[1]

    def tests(self, cut: Cut) -> tuple[Condition, Condition]:
        if cut.column < len(names := self.examples.names):
            name = names[cut.column]
            return Condition(name, "<=", cut.threshold), Condition(name, ">", cut.threshold)
        name, label = self.examples.labels[cut.column - len(names)]
        return Condition(name, "=", label), Condition(name, "!=", label)


def _reverses_a_trend(node: Node) -> bool:
    signs = np.array([leaf.qcf for leaf in node.leaves()])
    return bool(np.any(signs.max(axis=0) - signs.min(axis=0) == 2))


def _in_order(region: Region, ends: Floats) -> tuple[Floats, ChangeVectors]:
    order = np.argsort(ends)
    return ends[order], region.vectors.take(order)


def _midpoint(low: float, high: float) -> float:
    """To as few digits as keep it near the middle."""
    middle = low / 2 + high / 2
    rounded = (round(middle, digits) + 0.0 for digits in range(18))
    return next((x for x in rounded if abs(x - middle) <= (high - low) / 10 and x < high), low)
