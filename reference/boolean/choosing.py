"""Two ways to choose, from all the candidates, a few that keep the classes apart.

A *pair* is two rows of different classes. At consistency level c it *needs* c discriminants that separate it,
or all that there are if those are fewer. It counts as the product of its rows' weights.
"""

from typing import NamedTuple

import numpy as np

from reference.boolean.candidates import Candidates
from reference.boolean.kernels.blocks import Blocks, tally
from reference.boolean.kernels.cells import Cells
from reference.boolean.kernels.eliminating import eliminate
from reference.boolean.pairs import ShortPairs
from reference.data.dataset import Ints


class Step(NamedTuple):
    """One decision: the candidate, its weight or its gain, and whether it is in the mapping."""

    number: int
    pairs: int
    kept: bool


def ideal(candidates: Candidates, level: int) -> list[Step]:
    """IDEAL, after Moreira: start from all the candidates, and drop each that no pair needs.

    The lightest is tested first. Its weight is the number of pairs that it alone separates, among the
    discriminants left on its attribute. One pass is enough, because what is needed stays needed.
    """
    steps = eliminate(_cells(candidates, level), candidates.numbers, level)
    return [Step(number, weight, bool(kept)) for number, weight, kept in steps.tolist()]


def simple_greedy(candidates: Candidates, level: int) -> list[Step]:
    """Simple-Greedy (Almuallim and Dietterich, 1991): keep adding what separates the most pairs still short."""
    short, steps = ShortPairs(candidates.classes, level, candidates.cells), []
    is_cut, weights = candidates.has_cuts[candidates.owners], candidates.weights.units

    def separated(blocks: Blocks) -> Ints:
        counts = tally(blocks, short.order, candidates.cells, candidates.has_cuts, weights, len(is_cut))
        return np.where(is_cut, np.cumsum(counts * is_cut), counts)[candidates.numbers]

    gains = separated(short.blocks)
    while gains[best := gains.argmax()] > 0:
        number = int(candidates.numbers[best])
        steps.append(Step(number, int(gains[best]), True))
        gains[best] = 0
        gains -= separated(short.add_bit(candidates.bit(number)))
    return steps


def _cells(candidates: Candidates, level: int) -> Cells:
    cells, owners, last_cells = candidates.cells, candidates.owners, candidates.last_cells
    numbers, last = np.arange(len(owners)), last_cells[owners]
    class_count = candidates.classes.max() + 1
    places, weights = cells * class_count + candidates.classes, np.tile(candidates.weights.units, len(cells))
    counts = np.bincount(places.ravel(), weights, len(owners) * class_count).astype(np.int64)
    sizes = np.bincount(cells.ravel(), None, len(owners))
    # Deal out the projections from the most telling to the least, so that each part tells rows apart.
    by_collisions = np.argsort(np.bincount(owners, sizes**2.0), kind="stable")
    parts = np.argsort(by_collisions) % level if level < len(cells) else np.full(len(cells), -1)
    salts = np.random.default_rng(0).integers(2**40, size=len(owners))
    return Cells(
        of=cells.T.copy(),
        classes=candidates.classes,
        has_cuts=candidates.has_cuts,
        owners=owners,
        above=np.where(candidates.has_cuts[owners], np.minimum(numbers + 1, last), last),
        below=np.where(np.diff(owners, prepend=-1), numbers, numbers - 1),
        counts=counts.reshape(-1, class_count),
        rows=np.argsort(cells, axis=1, kind="stable").ravel(),
        start=np.cumsum(sizes) - sizes,
        stop=np.cumsum(sizes),
        parts=parts,
        salts=salts,
        keys=np.array([salts[cells[parts == part]].sum(axis=0) for part in range(max(parts.max() + 1, 1))]),
    )
