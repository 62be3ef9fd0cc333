"""Pairs in bulk.

Rows of one class with the same bits so far are a *group*: a stretch of ``order``. Two groups of different
classes are a *block*, and all the pairs in a block are at one distance. A block is five numbers: the start
and the stop of each group, and the distance.
"""

import numpy as np
from numba import types
from numpy.typing import NDArray

from reference.compiled import helper, kernel
from reference.data.dataset import Ints

Blocks = NDArray[np.int32]
_BLOCKS, _TABLE = types.i4[:, ::1], types.i8[:, ::1]


@helper
def _partition(order: Ints, start: int, stop: int, bit: NDArray[np.bool_], spare: Ints) -> int:
    """Move a group's rows with the bit set to its end, in each line of ``order``. Return where they begin."""
    middle = start
    for line in order:
        middle, moved = start, 0
        for row in line[start:stop]:
            line[middle] = spare[moved] = row
            middle, moved = middle + 1 - bit[row], moved + bit[row]
        for i in range(moved):
            line[middle + i] = spare[i]
        if middle in (start, stop):
            break
    return middle


@kernel(_BLOCKS, _TABLE, types.b1[::1], types.i8)
def split(blocks: Blocks, order: Ints, bit: NDArray[np.bool_], level: int) -> tuple[Blocks, Blocks]:
    """Split each block in four by a new bit. Return the blocks still below the level, and those now at it."""
    middles, spare = np.full(order.shape[1], -1), np.empty(order.shape[1], np.int64)
    result = np.empty((4 * len(blocks), 5), np.int32)
    short, reached = 0, len(result)  # It fills from both ends.
    for b in range(len(blocks)):
        for side in (0, 2):
            if middles[blocks[b, side]] < 0:
                middles[blocks[b, side]] = _partition(order, blocks[b, side], blocks[b, side + 1], bit, spare)
        left = (np.int64(blocks[b, 0]), middles[blocks[b, 0]], np.int64(blocks[b, 1]))
        right = (np.int64(blocks[b, 2]), middles[blocks[b, 2]], np.int64(blocks[b, 3]))
        for i, j in ((0, 0), (0, 1), (1, 0), (1, 1)):
            if left[i] < left[i + 1] and right[j] < right[j + 1]:
                distance = blocks[b, 4] + (i != j)
                if distance < level:
                    at, short = short, short + 1
                else:
                    at = reached = reached - 1
                result[at, 0], result[at, 1], result[at, 4] = left[i], left[i + 1], distance
                result[at, 2], result[at, 3] = right[j], right[j + 1]
    return result[:short], result[reached:]


@kernel(_BLOCKS, _TABLE, _TABLE, types.b1[::1], types.i8[::1], types.i8)
def tally(
    blocks: Blocks, order: Ints, cells: Ints, has_cuts: NDArray[np.bool_], weights: Ints, size: int
) -> Ints:
    """For each of ``size`` cells, the pairs of these blocks that have one row in it and one outside it.

    Where there are cuts, a pair counts -1 in its upper cell, so that a running sum gives the pairs that lie
    across each cut. Line p of ``order`` has each group sorted by its cells in projection p.
    """
    counts = np.zeros(size, np.int64)
    totals = np.zeros((len(blocks), 2), np.int64)
    for b in range(len(blocks)):
        for side in (0, 2):
            for place in range(blocks[b, side], blocks[b, side + 1]):
                totals[b, side // 2] += weights[order[0, place]]
    for p in range(len(cells)):
        rows, cell_of, sign = order[p], cells[p], -1 if has_cuts[p] else 1
        for b in range(len(blocks)):
            for side in (0, 2):
                first, stop = blocks[b, 2 - side], blocks[b, 3 - side]
                lower = higher = first
                below, above = 0, totals[b, 1 - side // 2]  # of the other group
                for place in range(blocks[b, side], blocks[b, side + 1]):
                    cell = cell_of[rows[place]]
                    while lower < stop and cell_of[rows[lower]] < cell:
                        below, lower = below + weights[rows[lower]], lower + 1
                    while higher < stop and cell_of[rows[higher]] <= cell:
                        above, higher = above - weights[rows[higher]], higher + 1
                    counts[cell] += weights[rows[place]] * (above + sign * below)
    return counts
