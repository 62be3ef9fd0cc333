"""Every way in which ep-QUIN could divide some rows into regions, however it broke its ties."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

import numpy as np

from reference.data.dataset import Floats
from reference.qualitative.quin import ChangeVectors
from reference.qualitative.quin.costs import Bits, Tally
from reference.qualitative.quin.fitting import all_qcfs

from .forms import TIE, Rows, Signs

ERROR_BOUND = 0.05

Region = frozenset[int]
Outcomes = set[tuple[frozenset[Region], float]]
"""The regions of each possible tree, with its cost."""


def qcf_costs(vectors: Sequence[Signs], attributes: int, *, ambiguity: bool = True) -> dict[Signs, float]:
    table = ChangeVectors.of(np.reshape(vectors, (-1, attributes + 1)))
    costs = {}
    for qcf in all_qcfs(attributes):
        unambiguous, inconsistent, ambiguous = table.counts(qcf)
        ambiguous *= ambiguity
        tally = Tally(0, unambiguous + ambiguous, sum(map(abs, qcf)), ambiguous, inconsistent, 0)
        costs[qcf] = float(Bits(attributes).leaf(tally))
    return costs


class Trees:
    """A pair counts at a node if its rows' places there pass ``keeps``. Both must be inside, but for a mistake."""

    def __init__(self, rows: Rows, thresholds: Sequence[float], min_leaf: int, keeps: str = "both") -> None:
        self.rows, self.min_leaf, self.keeps = np.array(rows, np.float64), min_leaf, keeps
        self.cost, self.qcfs = Bits(len(thresholds) - 1), list(all_qcfs(len(thresholds) - 1))
        self.pairs = np.array(list(combinations(range(len(rows)), 2)), np.int64).reshape(-1, 2).T
        vectors = ChangeVectors.of(self.rows[self.pairs[1]] - self.rows[self.pairs[0]], np.array(thresholds))
        self.verdicts = np.array([vectors.verdicts(qcf) for qcf in self.qcfs], np.int64).transpose(1, 0, 2)
        self.leaves, self.outcomes = cache(self._leaves), cache(self._outcomes)

    def fault(self, found: dict[Region, Signs]) -> str | None:
        possible = [regions for regions, _ in self.outcomes(frozenset(range(len(self.rows))))]
        if frozenset(found) not in possible:
            sizes = " or ".join(map(str, sorted({len(regions) for regions in possible})))
            leaves = (
                f" The number of leaves should be {sizes}." if str(len(found)) not in sizes.split() else ""
            )
            return f"No way of breaking ties gives these regions.{leaves}"
        for region, qcf in found.items():
            costs, _ = self.leaves(region)
            if costs[self.qcfs.index(qcf)] > costs.min() + TIE:
                best = self.qcfs[costs.argmin()]
                return f"The regions are right, but in the one with row {min(region)}, `{best}` costs less than `{qcf}`."
        return None

    def _leaves(self, region: Region) -> tuple[Floats, set[bool]]:
        """Each QCF's cost, and whether the cheapest are within the error bound."""
        inside = np.zeros(len(self.rows), np.bool_)
        inside[list(region)] = True
        first, second = inside[self.pairs]
        kept = {"both": first & second, "either": first | second, "first": first}[self.keeps]
        ambiguous, inconsistent, silent = self.verdicts @ kept
        used, vectors = np.count_nonzero(self.qcfs, axis=1), int(kept.sum())
        costs = self.cost.leaf(Tally(len(region), vectors, used, ambiguous, inconsistent, silent))
        within = inconsistent <= ERROR_BOUND * (vectors - ambiguous)
        return costs, set(within[costs <= costs.min() + TIE].tolist())

    def _outcomes(self, region: Region) -> Outcomes:
        costs, within = self.leaves(region)
        leaf = frozenset([region]), float(costs.min())
        if False not in within or not (splits := list(self._splits(region))):
            return {leaf}
        outcomes, least = {leaf} if True in within else set(), min(total for total, *_ in splits)
        for total, test, left, right in splits:
            if total <= least + TIE:
                for (below, a), (above, b) in product(self.outcomes(left), self.outcomes(right)):
                    if test + a + b <= leaf[1] + TIE:
                        outcomes.add((below | above, round(test + a + b, 9)))
                    if test + a + b >= leaf[1] - TIE:
                        outcomes.add(leaf)
        return outcomes

    def _splits(self, region: Region) -> Iterator[tuple[float, float, Region, Region]]:
        for column in self.rows.T[:-1].tolist():
            values = sorted({column[row] for row in region})
            for value in values[:-1]:
                left = frozenset(row for row in region if column[row] <= value)
                if min(len(left), len(right := region - left)) >= self.min_leaf:
                    test = self.cost.split(len(values))
                    yield test + self.leaves(left)[0].min() + self.leaves(right)[0].min(), test, left, right
