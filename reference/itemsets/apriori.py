"""Apriori: every subset of a frequent set is frequent, so longer sets are built from shorter ones.

After R. Agrawal and R. Srikant, "Fast Algorithms for Mining Association Rules", 1994.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reference.data.dataset import Floats, Ints
from reference.errors import InputError
from reference.itemsets.kernels.bits import Sets, count, locate
from reference.itemsets.transactions import Transactions
from reference.settings import require_number, require_share

MOST_FOUND = 1_000_000
MOST_CANDIDATES = 20_000_000


class TooMany(InputError):
    def __init__(self, most: int, what: str, remedy: str = "") -> None:
        super().__init__(
            f"There are over {most:,} {what}. Ask for more support{remedy}, or for a shorter greatest length."
        )


class Level(NamedTuple):
    """The frequent sets of one size, in sorted order."""

    sets: Sets
    counts: Floats  # [set, class]


class Apriori:
    """With ``classes``, one for each transaction, a set is frequent if it is so within one class."""

    def __init__(
        self, transactions: Transactions, min_count: float, min_support: float, classes: Ints | None = None
    ) -> None:
        require_number("The least count", min_count)
        require_share("The least support", min_support)
        self.min_count, self.min_support, self.total = min_count, min_support, transactions.weights.sum()
        held, rows, weights = transactions.held, transactions.rows, transactions.weights
        common = self.is_frequent(np.bincount(held, weights[rows], len(transactions.items)))
        self.items = [transactions.items[i] for i in np.flatnonzero(common)]

        # Each item gets a line with a bit for each transaction. Each class has a run of whole words.
        classes = np.zeros(len(weights), np.int64) if classes is None else classes
        sizes = np.bincount(classes, minlength=1)
        self.starts = np.concatenate(([0], np.cumsum(-(-sizes // 64))))
        places = np.empty(len(weights), np.int64)
        for group, size in enumerate(sizes):
            places[classes == group] = 64 * self.starts[group] + np.arange(size)
        self.weights = np.zeros(64 * self.starts[-1])
        self.weights[places] = weights
        self._unequal_weights = self.weights[: 0 if (weights == 1).all() else None]
        self.bits = np.zeros((len(self.items), self.starts[-1]), np.uint64)
        kept = common[held]
        lines, places = (np.cumsum(common) - 1)[held[kept]], places[rows[kept]]
        ones = np.uint64(1) << (places & 63).astype(np.uint64)
        np.add.at(self.bits.reshape(-1), lines * self.starts[-1] + (places >> 6), ones)

    def is_frequent(self, counts: np.ndarray) -> np.ndarray:
        # Dividing is exact at the threshold, where multiplying is not: 0.07 * 100 is above 7.
        return np.asarray(
            (counts > 0) & (counts >= self.min_count) & (counts / (self.total or 1) >= self.min_support)
        )

    def count(self, sets: Sets, bits: np.ndarray | None = None) -> Floats:
        return count(sets, self.bits if bits is None else bits, self.starts, self._unequal_weights)

    def levels(
        self, max_length: int | None = None, most_candidates: int = MOST_CANDIDATES
    ) -> Iterator[Level]:
        candidates, found = np.arange(len(self.items), dtype=np.int32).reshape(-1, 1), 0
        while len(candidates):
            counts = self.count(candidates)
            frequent = self.is_frequent(counts.max(axis=1))
            level = Level(candidates[frequent], counts[frequent])
            if (found := found + len(level.sets)) > MOST_FOUND:
                raise TooMany(MOST_FOUND, "frequent itemsets")
            yield level
            if candidates.shape[1] == max_length:
                return
            candidates = without_rare_subsets(join(level.sets, most_candidates), level.sets)


def join(sets: Sets, most: int = MOST_CANDIDATES) -> Sets:
    """The union of each two sets that differ only in their last item."""
    opens = np.concatenate(([True], (sets[1:, :-1] != sets[:-1, :-1]).any(axis=1)))[: len(sets)]
    ends = np.append(np.flatnonzero(opens)[1:], len(sets))[np.cumsum(opens) - 1]
    partners = ends - np.arange(len(sets)) - 1
    if partners.sum() > most:
        raise TooMany(most, f"sets of {sets.shape[1] + 1} items to count")
    second = np.arange(partners.sum()) + np.repeat(ends - np.cumsum(partners), partners)
    return np.column_stack([np.repeat(sets, partners, axis=0), sets[second, -1]])


def without_rare_subsets(candidates: Sets, frequent: Sets) -> Sets:
    for dropped in range(candidates.shape[1] - 2):  # The other two subsets are those that were joined.
        candidates = candidates[subsets(candidates, dropped, frequent) >= 0]
    return candidates


def subsets(sets: Sets, dropped: int, among: Sets) -> Ints:
    """Where each set stands among the shorter ones when it loses one of its items, or -1."""
    return locate(sets, np.delete(np.arange(sets.shape[1]), dropped), among)
