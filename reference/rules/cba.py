"""Classification by association: mine every confident rule for a class, and keep those that are needed.

After B. Liu, W. Hsu and Y. Ma, "Integrating Classification and Association Rule Mining", 1998.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from reference.data.dataset import Dataset, Floats, Ints
from reference.itemsets.apriori import Apriori, Level, TooMany
from reference.itemsets.kernels.bits import Bits, Sets, next_useful
from reference.itemsets.transactions import Interval, Transactions
from reference.rules.intervals import entropy_cuts
from reference.rules.learners import teaching_rows
from reference.rules.model import RuleList
from reference.rules.table import Body, Table
from reference.settings import require_share, require_whole

MOST_CANDIDATES = 200_000
"""Bodies grow no longer once the next length would need more sets counted than this."""


class ClassRules(NamedTuple):
    """Mined rules, best first. A body is a line of item numbers, filled out by repeating its last."""

    miner: Apriori
    bodies: Sets
    heads: Ints

    def body(self, index: int) -> Body:
        items = [self.miner.items[i] for i in dict.fromkeys(self.bodies[index].tolist())]
        return tuple(c for item in items for c in (item.conditions if isinstance(item, Interval) else [item]))


class Step(NamedTuple):
    """A rule that is kept, and the default class and training errors if the list were to end with it."""

    body: Body
    head: int
    default: int
    errors: float


def learn_cba(
    data: Dataset,
    *,
    min_support: float = 0.01,
    min_count: float = 2,
    min_confidence: float = 0.5,
    max_length: int | None = None,
) -> RuleList:
    """CBA. ``max_length`` counts the items of a body. Numbers are first cut into intervals, by entropy."""
    steps = list(select(class_rules(teaching_rows(data), min_support, min_count, min_confidence, max_length)))
    last = min(range(len(steps)), key=lambda i: round(steps[i].errors, 9))
    rules = [(step.body, step.head) for step in steps[1 : last + 1]]
    return RuleList.counted("CBA", [*rules, ((), steps[last].default)], Table(data))


def class_rules(
    data: Dataset, min_support: float, min_count: float, min_confidence: float, max_length: int | None = None
) -> ClassRules:
    """By falling confidence, then falling count, then shorter bodies, then the order of the conditions."""
    require_share("The least confidence", min_confidence)
    if max_length is not None:
        require_whole("The greatest length", max_length, 1)
    transactions = Transactions.from_dataset(
        data, with_class=False, cuts=lambda column: entropy_cuts(column, data.y, data.weights)
    )
    miner = Apriori(transactions, min_count, min_support, data.y)
    levels = [Level(np.empty((0, 1), np.int32), np.empty((0, len(miner.starts) - 1)))]
    with suppress(TooMany):
        levels.extend(miner.levels(max_length, MOST_CANDIDATES))
    width = levels[-1].sets.shape[1]
    sets = np.concatenate([s[:, np.minimum(np.arange(width), s.shape[1] - 1)] for s, _ in levels])
    counts = np.concatenate([level.counts for level in levels])
    confidence = counts / counts.sum(axis=1, keepdims=True)
    bodies, heads = np.nonzero(miner.is_frequent(counts) & (confidence >= min_confidence))
    order = np.lexsort((-counts[bodies, heads], -confidence[bodies, heads]))
    return ClassRules(miner, np.ascontiguousarray(sets[bodies[order]]), heads[order])


def select(rules: ClassRules) -> Iterator[Step]:
    """Keep each rule that is right about an example which no earlier one covers. The first step has no rule."""
    miner = rules.miner

    def by_class(chosen: Bits) -> Floats:
        return np.asarray(miner.count(np.zeros((1, 1), np.int32), chosen.reshape(1, -1))[0])

    remaining = np.packbits(miner.weights > 0, bitorder="little").view("<u8")
    index, errors, body, head = -1, 0.0, Body(), -1
    while True:
        rest = by_class(remaining)
        yield Step(body, head, int(rest.argmax()), errors + rest.sum() - rest.max())
        index = next_useful(rules.bodies, rules.heads, index + 1, miner.bits, miner.starts, remaining)
        if index < 0:
            return
        body, head = rules.body(index), int(rules.heads[index])
        covered = remaining & np.bitwise_and.reduce(miner.bits[rules.bodies[index]])
        errors += np.delete(by_class(covered), head).sum()
        remaining = remaining & ~covered
