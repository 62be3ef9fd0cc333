"""Scores every pair of a class at once, as a product of sparse matrices."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from grader.similarity.traits import Trait

COMMON, RARE = 0.5, 0.05
"""A trait counts for nothing once half of the class has it, and is pointed out while a twentieth or fewer do."""
FEW = 3
"""In however small a class, what only these share is rare."""
TEXT_WEIGHT = 0.5
"""Beside code, since the phrases of one comment overlap."""
DRAWS, ORDERS = 12, 3
BLOCK = 500

Ranked = tuple[float, int, int]


def rank(
    works: Iterable[Iterable[Trait]], teams: Sequence[str], top: int
) -> tuple[list[Ranked], Callable[[Trait], int]]:
    """The best scores, each with two indices; and a function for how many have a trait, which is 0 unless it is rare."""
    rows = [
        np.array([(hash(trait), trait.kind == "code") for trait in work], np.int64).reshape(-1, 2)
        for work in works
    ]
    flat = np.concatenate([np.empty((0, 2), np.int64), *rows])
    keys, columns, counts = np.unique(flat[:, 0], return_inverse=True, return_counts=True)
    counts[counts > max(COMMON * len(rows), FEW)] = 0
    # The surprise that a second student has it. What one alone has counts only against likeness.
    surprise = np.where(counts > 0, np.log2(len(rows) / np.maximum(counts - 1, 1)), 0)
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    surprise /= _company(owners, columns, len(rows), len(keys)) ** np.where(counts > FEW, 1, 0.5)
    parts = []
    for is_code, weight in (True, 1), (False, TEXT_WEIGHT):
        weights = weight * surprise[columns] * (flat[:, 1] == is_code)
        matrix = sparse.csr_array((np.sqrt(weights), (owners, columns)), shape=(len(rows), len(keys)))
        matrix.eliminate_zeros()
        parts.append(
            (matrix, matrix.T.tocsr(), np.sqrt(np.maximum(np.bincount(owners, weights, len(rows)), 1)))
        )
    team = np.unique([name or f"\n{index}" for index, name in enumerate(teams)], return_inverse=True)[1]
    best: list[Ranked] = []
    for start in range(0, len(rows), BLOCK):
        block = slice(start, start + BLOCK)
        scores = sum(_scores(*part, block) for part in parts) * (team[block, None] != team)
        scores = np.triu(scores, start + 1).round(6)
        least = np.partition(scores, -min(top, scores.size), axis=None)[-min(top, scores.size)]
        found = (
            (float(scores[i, j]), start + int(i), int(j)) for i, j in np.argwhere(scores >= max(least, 1e-6))
        )
        best = heapq.nsmallest(top, [*best, *found], key=lambda pair: (-pair[0], pair[1:]))

    def holders(trait: Trait) -> int:
        at = int(np.searchsorted(keys, hash(trait)))
        count = int(counts[at]) if at < len(keys) and keys[at] == hash(trait) else 0
        return count if count <= max(RARE * len(rows), FEW) else 0

    return best, holders


def _company(owners: Any, columns: Any, students: int, traits: int) -> Any:
    """How many traits have nearly the same holders as each. One choice of a student's shows in all of those.

    It is estimated by min-hashing: two traits are counted together when the same holders come first for both.
    """
    random, company = np.random.default_rng(0), np.zeros(traits)
    for _ in range(DRAWS):
        signature = np.zeros(traits, np.int64)
        for _ in range(ORDERS):
            first = np.full(traits, students)
            np.minimum.at(first, columns, random.permutation(students)[owners])
            signature = signature * students + first
        _, group, sizes = np.unique(signature, return_inverse=True, return_counts=True)
        company += sizes[group] / DRAWS
    return company


def _scores(matrix: Any, transposed: Any, sizes: Any, block: slice) -> Any:
    """The surprise that two share, cut down by whatever they do not share: the square of their cosine."""
    shared = (matrix[block] @ transposed).toarray()
    return shared * (shared / sizes[block, None] / sizes) ** 2
