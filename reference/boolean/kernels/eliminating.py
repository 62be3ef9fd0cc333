"""IDEAL's loop. It is compiled because it runs once a candidate, and real data has them by the thousand."""

from heapq import heapify, heappop, heappush

import numpy as np
from numba import types

from reference.boolean.kernels.cells import CELLS_TYPE, Cells, remove, weight
from reference.boolean.kernels.search import is_needed
from reference.compiled import kernel
from reference.data.dataset import Ints


@kernel(CELLS_TYPE, types.i8[::1], types.i8)
def eliminate(cells: Cells, candidates: Ints, level: int) -> Ints:
    """One line for each candidate, in the order of testing: its number, its weight, and 1 if it is kept."""
    steps, done = np.zeros((len(candidates), 3), np.int64), 0
    untested = [(weight(cells, d), d) for d in candidates]
    heapify(untested)
    while untested:
        queued, d = heappop(untested)
        if weight(cells, d) > queued:  # Weights only ever grow, so they can be brought up to date this late.
            heappush(untested, (weight(cells, d), d))
            continue
        steps[done, 0], steps[done, 1] = d, queued
        if is_needed(cells, d, level):
            steps[done, 2] = 1
        else:
            remove(cells, d)
        done += 1
    return steps
