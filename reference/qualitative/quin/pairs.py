"""Which pairs of examples to compare. Each function gives rows ``(i, j)`` with ``i < j``, none of them twice."""

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from reference.data.dataset import Floats, Ints
from reference.errors import InputError

NEIGHBOURS = 20
MOST_ROWS_FOR_ALL_PAIRS, MOST_ROWS_FOR_LOCAL_PAIRS = 1000, 10_000
GROUPS = 125, 500
FEW_ROWS = 100
"""In a table of so few rows, often a grid, all equally near neighbours are taken."""


def all_pairs(rows: int) -> Ints:
    if rows > MOST_ROWS_FOR_ALL_PAIRS:
        raise InputError(
            f"ep-QUIN compares every pair, so it takes at most {MOST_ROWS_FOR_ALL_PAIRS:,} rows, "
            f"not {rows:,}. Use heuristic QUIN."
        )
    return np.column_stack(np.triu_indices(rows, 1))


def local_pairs(points: Floats) -> Ints:
    """Pairs in which either example is among the other's nearest. Of equally near ones, the earlier is taken."""
    if len(points) > MOST_ROWS_FOR_LOCAL_PAIRS:
        raise InputError(
            f"Basic QUIN takes at most {MOST_ROWS_FOR_LOCAL_PAIRS:,} rows, not {len(points):,}. Use heuristic QUIN."
        )
    count, found = min(NEIGHBOURS, len(points) - 1), []
    for rows in np.array_split(np.arange(len(points)), len(points) // 200 + 1):
        distances = cdist(points[rows], points).round(12)
        distances[np.arange(len(rows)), rows] = np.inf
        reach = np.partition(distances, count - 1)[:, [count - 1]]
        nearer, tied = distances < reach, distances == reach
        room = count - nearer.sum(axis=1, keepdims=True)
        first, second = np.nonzero(nearer | tied & (tied.cumsum(axis=1) <= room))
        found.append(np.column_stack([rows[first], second]))
    return _distinct(np.vstack(found))


def pairs_at_two_scales(points: Floats) -> Ints:
    """Neighbours within random groups of the rows: small groups, and then larger ones.

    In a large table a row's nearest neighbours are so near that the class differs only by noise. Its neighbours
    in a small group are further off, and show the trend.
    """
    if len(points) <= FEW_ROWS:
        distances = cdist(points, points).round(12)
        reach = np.sort(distances)[:, [min(NEIGHBOURS, len(points) - 1)]]
        return _distinct(np.argwhere(distances <= reach))
    sizes = (
        sorted({min(len(points), size) for size in GROUPS})
        if len(points) >= 2 * min(GROUPS)
        else [len(points)]
    )
    random, found = np.random.default_rng(0), []
    for size in sizes:
        for rows in np.array_split(random.permutation(len(points)), len(points) // size):
            count = min(NEIGHBOURS // len(sizes) + 1, len(rows))
            _, nearest = KDTree(points[rows]).query(points[rows], count)
            found.append(np.column_stack([rows.repeat(count), rows[nearest].ravel()]))
    return _distinct(np.vstack(found))


def _distinct(pairs: Ints) -> Ints:
    low, high = np.minimum(*pairs.T), np.maximum(*pairs.T)
    rows = int(high.max()) + 1
    codes = np.sort((low * rows + high)[low != high])
    return np.column_stack(np.divmod(codes[np.diff(codes, prepend=-1) > 0], rows))
