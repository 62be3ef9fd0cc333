"""Finding the cheapest QCF.

As a threshold moves, one side of a split only gains pairs. So the pairs are put in that order, and a QCF is
fitted at once to a list of ever larger leaves, each of which holds the first so many pairs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import TypeAlias

import numpy as np

from reference.data.dataset import Floats, Ints
from reference.errors import InputError
from reference.qualitative.quin.changes import QCF, ChangeVectors
from reference.qualitative.quin.costs import Cost, Tally

MOST_ATTRIBUTES_FOR_ALL_QCFS = 6

Sizes: TypeAlias = Ints
"""For each leaf, its number of rows and its number of pairs."""
Fits: TypeAlias = tuple[list[QCF], Floats]
"""For each leaf, the best QCF and its cost."""
Search: TypeAlias = Callable[[ChangeVectors, Sizes, Cost], Fits]


def exhaustive(vectors: ChangeVectors, sizes: Sizes, cost: Cost) -> Fits:
    """Try every QCF."""
    if vectors.attributes > MOST_ATTRIBUTES_FOR_ALL_QCFS:
        raise InputError(
            f"ep-QUIN tries every QCF, so it takes at most {MOST_ATTRIBUTES_FOR_ALL_QCFS} numeric attributes, "
            f"not {vectors.attributes}. Use heuristic QUIN."
        )
    return cheapest(list(all_qcfs(vectors.attributes)), vectors, sizes, cost)


def greedy(vectors: ChangeVectors, sizes: Sizes, cost: Cost) -> Fits:
    """Take the best QCF of one attribute, and add the best attribute for as long as the cost falls."""
    best, least = [(0,) * vectors.attributes] * len(sizes), np.full(len(sizes), np.inf)
    growing = {best[0]: list(range(len(sizes)))}
    for _ in range(vectors.attributes):
        grown: dict[QCF, list[int]] = {}
        for qcf, places in growing.items():
            longer, costs = cheapest(list(extensions(qcf)), vectors, sizes[places], cost)
            for fit in np.flatnonzero(costs < least[places]).tolist():
                best[places[fit]], least[places[fit]] = longer[fit], costs[fit]
                grown.setdefault(longer[fit], []).append(places[fit])
        growing = {qcf: sorted(places) for qcf, places in grown.items()}
    return best, least


def greedy_or_none(vectors: ChangeVectors, sizes: Sizes, cost: Cost) -> Fits:
    """As ``greedy``, but claim no trend at all where that is no dearer."""
    best, least = greedy(vectors, sizes, cost)
    _, silence = cheapest([(0,) * vectors.attributes], vectors, sizes, cost)
    chosen = [qcf if pays else (0,) * len(qcf) for qcf, pays in zip(best, least < silence, strict=True)]
    return chosen, np.minimum(least, silence)


def all_qcfs(attributes: int) -> Iterator[QCF]:
    """In the order that settles ties: fewer attributes, earlier ones, and + before -."""
    for count in range(1, attributes + 1):
        for used, signs in product(combinations(range(attributes), count), product((1, -1), repeat=count)):
            chosen = dict(zip(used, signs, strict=True))
            yield tuple(chosen.get(attribute, 0) for attribute in range(attributes))


def extensions(qcf: QCF) -> Iterator[QCF]:
    for attribute, sign in product(range(len(qcf)), (1, -1)):
        if not qcf[attribute]:
            yield (*qcf[:attribute], sign, *qcf[attribute + 1 :])


def cheapest(qcfs: Sequence[QCF], vectors: ChangeVectors, sizes: Sizes, cost: Cost) -> Fits:
    """For each leaf, the first of these QCFs that costs least."""
    rows, pairs = sizes.T
    vectors = vectors.first(pairs[-1])
    starts = np.unique(np.append(0, pairs))[:-1]
    totals = np.zeros((3, len(qcfs), len(starts) + 1), np.int32)
    for place, qcf in enumerate(qcfs):
        for total, verdict in zip(totals, vectors.verdicts(qcf), strict=True):
            np.add.reduceat(verdict.view(np.uint8), starts, dtype=np.int32, out=total[place, 1:])
    verdicts = totals.cumsum(axis=2)[:, :, np.searchsorted(starts, pairs)]
    used = np.count_nonzero(qcfs, axis=1, keepdims=True)
    costs = cost.leaf(Tally(rows, pairs, used, *verdicts)).round(9)
    return [qcfs[place] for place in costs.argmin(axis=0).tolist()], costs.min(axis=0)
