"""Scores every pair of a class at once, as a product of sparse matrices."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from grader.similarity.traits import Trait

COMMON, RARE = 0.5, 0.05
"""A trait counts for nothing once more than half of the class has it, and is pointed out while a twentieth or fewer do."""
FEW = 3
"""In however small a class, what only these share is rare."""
WEIGHTS = {"code": 1, "name": 1, "mistake": 1, "words": 0.5}
"""Words weigh less, since the phrases of one comment overlap."""
DAMPING = 10
"""The bits of surprise that each work is taken to have unshared, so that a little in common cannot score high."""
DRAWS, ORDERS = 12, 3
BLOCK = 500

Ranked = tuple[float, int, int]


@dataclass
class Census:
    """How many students have each trait."""

    students: int
    keys: Any
    """The traits' hashes, in order."""
    counts: Any
    typical: float = 0
    """The median of each student's best score."""

    @property
    def most_if_rare(self) -> int:
        return max(int(RARE * self.students), FEW)

    @property
    def most_if_uncommon(self) -> int:
        return max(int(COMMON * self.students), FEW)

    def holders(self, trait: Trait) -> int:
        at = int(self.keys.searchsorted(key := hash(trait)))
        return int(self.counts[at]) if at < len(self.keys) and self.keys[at] == key else 0

    def is_rare(self, trait: Trait) -> bool:
        return self.holders(trait) <= self.most_if_rare


def rank(works: Iterable[Iterable[Trait]], teams: Sequence[str], top: int) -> tuple[list[Ranked], Census]:
    """The best scores, each with two indices.

    A score is Dice's coefficient as a percentage, with each trait weighed by how surprising it is. It is taken over the
    code alone, or with names, comments and wrong answers if that is higher: a copier can change those at no cost.
    """
    kinds = {kind: number for number, kind in enumerate(WEIGHTS)}
    rows = [np.array([(hash(t), kinds[t.kind]) for t in work], np.int64).reshape(-1, 2) for work in works]
    flat = np.concatenate([np.empty((0, 2), np.int64), *rows])
    keys, columns, counts = np.unique(flat[:, 0], return_inverse=True, return_counts=True)
    census = Census(len(rows), keys, counts)
    # The surprise that a second student has it. What one alone has counts only against likeness.
    surprise = np.where(counts <= census.most_if_uncommon, np.log2(len(rows) / np.maximum(counts - 1, 1)), 0)
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    surprise /= _company(owners, columns, len(rows), len(keys)) ** np.where(counts > FEW, 1, 0.5)
    weights, is_code = (
        surprise[columns] * np.array(list(WEIGHTS.values()))[flat[:, 1]],
        flat[:, 1] == kinds["code"],
    )
    code, rest = (
        _Overlap(weights * its, owners, columns, (len(rows), len(keys))) for its in (is_code, ~is_code)
    )
    team = np.unique([name or f"\n{index}" for index, name in enumerate(teams)], return_inverse=True)[1]
    best: list[Ranked] = []
    closest: list[float] = []
    for start in range(0, len(rows), BLOCK):
        block = slice(start, start + BLOCK)
        shared = code.shared(block)
        whole = _dice(shared + rest.shared(block), code.sizes + rest.sizes, block)
        scores = np.maximum(_dice(shared, code.sizes, block), whole) * (team[block, None] != team)
        closest.extend(scores.max(axis=1))
        scores = np.triu(scores, start + 1).round(6)
        least = np.partition(scores, -min(top, scores.size), axis=None)[-min(top, scores.size)]
        found = (
            (float(scores[i, j]), start + int(i), int(j)) for i, j in np.argwhere(scores >= max(least, 1e-6))
        )
        best = heapq.nsmallest(top, [*best, *found], key=lambda pair: (-pair[0], pair[1:]))
    census.typical = float(np.median(closest or [0]))
    return best, census


class _Overlap:
    """The weight that each work has, and that each two share."""

    def __init__(self, weights: Any, owners: Any, columns: Any, shape: tuple[int, int]) -> None:
        self._matrix = sparse.csr_array((np.sqrt(weights), (owners, columns)), shape=shape)
        self._matrix.eliminate_zeros()
        self._transposed = self._matrix.T.tocsr()
        self.sizes = np.bincount(owners, weights, shape[0])

    def shared(self, block: slice) -> Any:
        return (self._matrix[block] @ self._transposed).toarray()


def _dice(shared: Any, sizes: Any, block: slice) -> Any:
    return 200 * shared / (sizes[block, None] + sizes + 2 * DAMPING)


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
