"""The model answer to Part 2."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise, product
from math import log2
from typing import Any

Row = Sequence[float]
Signs = tuple[int, ...]

ERROR_BOUND = 0.05


def change_vectors(rows: Sequence[Row], thresholds: Row) -> list[Signs]:
    return [
        tuple((b - a > limit) - (a - b > limit) for a, b, limit in zip(*pair, thresholds, strict=True))
        for pair in combinations(rows, 2)
    ]


@cache
def predictions(qcf: Signs, vector: Signs) -> set[int]:
    """Those that are not zero."""
    return {sign * vector[attribute] for attribute, sign in enumerate(qcf)} - {0}


def is_ambiguous(qcf: Signs, vector: Signs) -> bool:
    return len(predictions(qcf, vector)) != 1


def is_consistent(qcf: Signs, vector: Signs) -> bool:
    return predictions(qcf, vector) != {-vector[-1]}


def lg(value: int) -> float:
    return log2(max(value, 1))


def counts(qcf: Signs, vectors: Sequence[Signs]) -> tuple[int, int, int]:
    """U, B and A."""
    tally = Counter(vectors).items()
    ambiguous = sum(count for vector, count in tally if is_ambiguous(qcf, vector))
    inconsistent = sum(count for vector, count in tally if not is_consistent(qcf, vector))
    return len(vectors) - ambiguous, inconsistent, ambiguous


def leaf_cost(qcf: Signs, vectors: Sequence[Signs]) -> float:
    n, m = len(qcf), sum(map(abs, qcf))
    u, b, a = counts(qcf, vectors)
    return lg(n) + m * (lg(n) + 1) + lg(u) + b * max(1, lg(u)) + lg(a) + a


def best_qcf(vectors: Sequence[Signs], n: int) -> Signs:
    return min(filter(any, product((1, 0, -1), repeat=n)), key=lambda qcf: leaf_cost(qcf, vectors))


def learn_tree(rows: Sequence[Row], thresholds: Row, min_leaf: int) -> Any:
    n = len(thresholds) - 1

    def leaf(rows: Sequence[Row]) -> tuple[Signs, float, bool]:
        """The best QCF, its cost, and whether it is within the error bound."""
        vectors = change_vectors(rows, thresholds)
        qcf = best_qcf(vectors, n)
        unambiguous, inconsistent, _ = counts(qcf, vectors)
        return qcf, leaf_cost(qcf, vectors), inconsistent <= ERROR_BOUND * unambiguous

    def grow(rows: Sequence[Row]) -> tuple[Any, float]:
        qcf, cost, good_enough = leaf(rows)
        if good_enough:
            return qcf, cost
        splits = []
        for attribute in range(n):
            values = sorted({row[attribute] for row in rows})
            test_cost = lg(n) + lg(len(values) - 1)
            for low, high in pairwise(values):
                left = [row for row in rows if row[attribute] <= low]
                right = [row for row in rows if row[attribute] > low]
                if min(len(left), len(right)) >= min_leaf:
                    total = test_cost + leaf(left)[1] + leaf(right)[1]
                    splits.append((total, attribute, (low + high) / 2, test_cost, left, right))
        if not splits:
            return qcf, cost
        _, attribute, threshold, test_cost, left, right = min(splits)
        (below, left_cost), (above, right_cost) = grow(left), grow(right)
        total = test_cost + left_cost + right_cost
        if round(total - cost, 9) >= 0:
            return qcf, cost
        return {"attribute": attribute, "threshold": threshold, "left": below, "right": above}, total

    return grow(rows)[0]
