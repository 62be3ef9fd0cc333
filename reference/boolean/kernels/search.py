"""Whether a discriminant is needed, without going through the pairs.

It is needed at level c if it separates a pair whose distance is c or less. Such a pair differs on fewer
than c other attributes. So if the attributes are dealt into c parts, the pair agrees on the whole of some
part, and hashing on each part in turn will find it.
"""

import numpy as np

from reference.boolean.kernels.cells import Cells
from reference.compiled import helper
from reference.data.dataset import Ints


@helper
def is_needed(cells: Cells, d: int, level: int) -> bool:
    owner, size = cells.owners[d], len(cells.classes)
    if cells.has_cuts[owner]:
        lowest, highest = d, cells.above[d]  # Rows further from the cut are too far from the other side.
        for _ in range(level - 1):
            lowest, highest = cells.below[lowest], cells.above[highest]
        left = cells.rows[cells.start[lowest] : cells.stop[d]]
        right = cells.rows[cells.stop[d] : cells.stop[highest]]
    else:
        left = cells.rows[cells.start[d] : cells.stop[d]]
        right = np.concatenate(
            (cells.rows[owner * size : cells.start[d]], cells.rows[cells.stop[d] : (owner + 1) * size])
        )
    if len(left) > len(right):
        left, right = right, left
    for part in range(len(cells.keys)):  # noqa: SIM110
        if _has_close_pair(cells, left, right, owner, part, level):
            return True
    return False


@helper
def _has_close_pair(cells: Cells, few: Ints, many: Ints, owner: int, part: int, level: int) -> bool:
    """Put the few rows in a hash table, and look up each of the many."""
    of, classes, above, has_cuts = cells.of, cells.classes, cells.above, cells.has_cuts
    keys, salts, leave_out = cells.keys[part], cells.salts, cells.parts[owner] == part

    def key_of(row: int) -> int:
        return int(keys[row] - salts[of[row, owner]] if leave_out else keys[row])

    def is_within(one: int, other: int, limit: int) -> bool:
        for projection in range(len(has_cuts)):
            low, high = of[one, projection], of[other, projection]
            if low != high:
                low, high = min(low, high), max(low, high)
                if has_cuts[projection]:
                    while low != high and limit >= 0:
                        low, limit = above[low], limit - 1
                else:
                    limit -= 1 if above[high] == high else 2
                if limit < 0:
                    return False
        return True

    mask = 63
    while mask < 4 * len(few):
        mask = 2 * mask + 1
    latest, earlier = np.full(mask + 1, -1), np.empty(len(few), np.int64)
    for i, row in enumerate(few):
        slot = key_of(row) & mask
        last = latest[slot]
        if last < 0 or classes[few[last]] != classes[row] or not is_within(few[last], row, 0):
            earlier[i], latest[slot] = last, i  # A copy of the last row would add nothing.
    for row in many:
        i = latest[key_of(row) & mask]
        while i >= 0:
            if classes[few[i]] != classes[row] and is_within(few[i], row, level):
                return True
            i = earlier[i]
    return False
