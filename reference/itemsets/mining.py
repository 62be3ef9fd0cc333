"""Frequent, closed and maximal itemsets, and association rules.

A set is frequent if it reaches both ``min_count`` and the share ``min_support``. The empty set is left out.

>>> baskets = Transactions.of([{"tea", "milk"}, {"tea", "milk", "jam"}, {"tea"}])
>>> [str(rule) for rule in association_rules(baskets, min_count=2, min_confidence=1)]
['milk -> tea']
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from reference.data.dataset import Floats, Ints
from reference.itemsets.apriori import MOST_FOUND, Apriori, Level, TooMany, subsets
from reference.itemsets.kernels.bits import Sets, locate
from reference.itemsets.transactions import Transactions
from reference.settings import require_share, require_whole

Itemsets: TypeAlias = dict[frozenset[Any], float]


class Association(NamedTuple):
    """Of the transactions that hold ``body``, the share ``confidence`` hold ``head`` too."""

    body: tuple[Any, ...]
    head: tuple[Any, ...]
    count: float  # type: ignore[assignment]
    support: float
    confidence: float
    lift: float

    def __str__(self) -> str:
        return " -> ".join(" and ".join(map(str, side)) for side in (self.body, self.head))


def frequent_itemsets(
    transactions: Transactions, min_count: float = 1, min_support: float = 0, max_length: int | None = None
) -> Itemsets:
    """Each frequent set with its count, shortest first."""
    miner = Apriori(transactions, min_count, min_support)
    return _named(miner, miner.levels(_length(max_length)))


def closed_itemsets(
    transactions: Transactions, min_count: float = 1, min_support: float = 0, max_length: int | None = None
) -> Itemsets:
    """The frequent sets whose every superset has a lower count."""
    miner = Apriori(transactions, min_count, min_support)
    return _named(miner, _unless_extended(miner, max_length, lambda own, longer: longer >= own * (1 - 1e-12)))


def maximal_itemsets(
    transactions: Transactions, min_count: float = 1, min_support: float = 0, max_length: int | None = None
) -> Itemsets:
    """The frequent sets that have no frequent superset."""
    miner = Apriori(transactions, min_count, min_support)
    return _named(miner, _unless_extended(miner, max_length, lambda own, longer: longer > 0))


def association_rules(
    transactions: Transactions,
    min_count: float = 1,
    min_support: float = 0,
    min_confidence: float = 0.8,
    max_length: int | None = None,
    max_head: int | None = None,
) -> list[Association]:
    """The confident ways to part a frequent set, by falling confidence and then count, shorter first."""
    require_share("The least confidence", min_confidence)
    miner = Apriori(transactions, min_count, min_support)
    levels = list(miner.levels(_length(max_length)))
    parts, found = [], 0
    for part in _confident_parts(levels, min_confidence, _length(max_head)):
        parts.append(part)
        if (found := found + len(part.counts)) > MOST_FOUND:
            raise TooMany(MOST_FOUND, "rules", " or confidence")

    items = [_items(miner, level.sets) for level in levels]
    rules: list[Association] = []
    for body_size, bodies, head_size, heads, counts in parts:
        confidence = counts / levels[body_size - 1].counts[bodies, 0]
        lift = confidence * miner.total / levels[head_size - 1].counts[heads, 0]
        rules += map(
            Association,
            map(items[body_size - 1].__getitem__, bodies.tolist()),
            map(items[head_size - 1].__getitem__, heads.tolist()),
            _numbers(counts),
            (counts / miner.total).tolist(),
            confidence.tolist(),
            lift.tolist(),
        )
    return sorted(rules, key=lambda rule: (-rule.confidence, -rule.count))


class _Part(NamedTuple):
    """Rules of one shape. A body or a head is its place among the frequent sets of its size."""

    body_size: int
    bodies: Ints
    head_size: int
    heads: Ints
    counts: Floats


def _confident_parts(levels: list[Level], min_confidence: float, max_head: int | None) -> Iterator[_Part]:
    """Moving an item from the body to the head never raises confidence, so only confident heads grow."""
    for size, (sets, counts) in enumerate(levels[1:], 2):
        waiting = [([place], sets, counts[:, 0]) for place in range(size)]
        for head, whole, count in waiting:
            body = np.delete(np.arange(size), head)
            bodies = locate(whole, body, levels[len(body) - 1].sets)
            sure = count / levels[len(body) - 1].counts[bodies, 0] >= min_confidence
            if sure.any():
                whole, count = whole[sure], count[sure]
                heads = locate(whole, np.array(head), levels[len(head) - 1].sets)
                yield _Part(len(body), bodies[sure], len(head), heads, count)
                if len(body) > 1 and len(head) != max_head:
                    waiting += [([*head, place], whole, count) for place in range(head[-1] + 1, size)]


def _unless_extended(
    miner: Apriori, max_length: int | None, absorbs: Callable[[Floats, Floats], Any]
) -> Iterator[Level]:
    """The sets that no frequent set with one more item absorbs, even if that one is too long to list."""
    levels = list(miner.levels(max_length + 1 if _length(max_length) and max_length else None))
    for level, longer in zip_longest(levels[:max_length], levels[1:]):
        kept = np.ones(len(level.sets), bool)
        for dropped in range(longer.sets.shape[1] if longer else 0):
            places = subsets(longer.sets, dropped, level.sets)
            kept[places[absorbs(level.counts[places, 0], longer.counts[:, 0])]] = False
        yield Level(level.sets[kept], level.counts[kept])


def _length(length: int | None) -> int | None:
    if length is not None:
        require_whole("The greatest length", length, 1)
    return length


def _items(miner: Apriori, sets: Sets) -> list[tuple[Any, ...]]:
    return list(zip(*np.fromiter(miner.items, object)[sets.T].tolist(), strict=True))


def _numbers(counts: Floats) -> list[float]:
    whole = counts.astype(np.int64)
    return list((whole if (whole == counts).all() else counts).tolist())


def _named(miner: Apriori, levels: Iterator[Level]) -> Itemsets:
    named: Itemsets = {}
    for sets, counts in list(levels):
        named.update(zip(map(frozenset, _items(miner, sets)), _numbers(counts[:, 0]), strict=True))
    return named
