"""The test that one attribute offers at a node.

Each function fills in ``test``, its ``table`` and the ``counts`` of the known rows, and returns the test's
gain, or ``NOTHING``. ``weight`` is that of all the node's rows.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference.c45.kernels.counts import at_least, exceeds, tally, tally_known
from reference.c45.kernels.layout import (
    EACH_LABEL,
    ONE_LABEL,
    THRESHOLD,
    UNKNOWN,
    Floats,
    Ints,
    Records,
    Settings,
    copy_counts,
)
from reference.c45.kernels.scores import LN2, gain, gain_ceiling, gain_ratio, information
from reference.compiled import helper

NOTHING = -math.inf


@helper
def each_label(
    rows: Records,
    codes: NDArray[np.int32],
    weight: float,
    minimum: float,
    test: Any,
    table: Floats,
    counts: Floats,
) -> float:
    """A branch for every label, if at least two of them get the minimum weight."""
    test.kind, test.branches = EACH_LABEL, len(table)
    tally_known(rows, codes, test, table, counts)
    heavy = 0
    for b in range(len(table)):
        heavy += at_least(table[b, -1], minimum)
    return gain(table, information(counts), counts[-1], weight) if heavy >= 2 else NOTHING


@helper
def one_label(weight: float, minimum: float, test: Any, table: Floats, counts: Floats) -> float:
    """The label with the best ratio against all the others, from the table that ``each_label`` left."""
    before, known = information(counts), counts[-1]
    sides = np.empty((2, len(counts)))
    best, best_gain, best_ratio = 0, NOTHING, 0.0
    for label in range(len(table)):
        if at_least(table[label, -1], minimum) and at_least(known - table[label, -1], minimum):
            _against_the_rest(table[label], counts, sides)
            gained = gain(sides, before, known, weight)
            ratio = gain_ratio(sides, gained, known, weight)
            if label == 0 or exceeds(ratio, best_ratio):
                best, best_gain, best_ratio = label, gained, ratio
            elif best_gain == NOTHING:
                best_gain = 0.0
    if best_gain != NOTHING:
        test.kind, test.branches, test.code, test.value = ONE_LABEL, 2, best, best
        _against_the_rest(table[best], counts, table)
    return best_gain


@helper
def _against_the_rest(one: Floats, counts: Floats, sides: Floats) -> None:
    for c in range(len(counts)):
        sides[0, c], sides[1, c] = one[c], counts[c] - one[c]


@helper
def threshold(
    rows: Records,
    keys: Ints,
    levels: Floats,
    weight: float,
    settings: Settings,
    test: Any,
    table: Floats,
    counts: Floats,
) -> float:
    """The best cut of sorted rows, less the bits that it takes to say which cut (Quinlan, 1996)."""
    known = len(rows)
    while known and keys[known - 1] >> 32 == UNKNOWN:
        known -= 1
    rows = rows[:known]
    tally(rows, counts)
    side = 0.1 * counts[-1] / (len(counts) - 1)
    side = settings.minimum if at_least(settings.minimum, side) else 25.0 if exceeds(side, 25.0) else side
    if settings.count_rows and exceeds(2 * side, float(known)):
        return NOTHING

    cut, gained, eligible = _best_gap(rows, keys, levels, weight, side, table, counts)
    if eligible and settings.mdl:
        gained -= math.log(eligible) / LN2 / weight
    if at_least(0.0, gained):
        return NOTHING

    below, above = keys[cut - 1] >> 32, keys[cut] >> 32
    middle = (levels[above] + levels[below]) / 2
    if not levels[below] <= middle < levels[above]:
        middle = levels[below]
    # The threshold is the greatest value, in the whole training set, that is not above the middle.
    while above - below > 1:
        half = (below + above) // 2
        below, above = (half, above) if levels[half] <= middle else (below, half)
    test.kind, test.branches, test.code = THRESHOLD, 2, below
    test.value = levels[below] if settings.actual_values else middle
    tally(rows[:cut], table[0])
    tally(rows[cut:], table[1])
    counts[-1] = table[0, -1] + table[1, -1]
    return gained


@helper
def _best_gap(
    rows: Records, keys: Ints, levels: Floats, weight: float, side: float, table: Floats, counts: Floats
) -> tuple[int, float, int]:
    """How many rows lie below the best gap between values, its gain, and how many gaps were eligible."""
    table.fill(0.0)
    copy_counts(counts, table[1])
    before, known, below = information(counts), counts[-1], table[0]
    cut, best, eligible, left = 0, 0.0, 0, 0.0
    for i in range(len(rows) - 1):
        label, moved = rows[i].label, rows[i].weight
        table[0, label] += moved
        table[1, label] -= moved
        left += moved
        gap = levels[np.uint32(keys[i] >> 32)] + 1e-5 < levels[np.uint32(keys[i + 1] >> 32)]
        if gap and at_least(left, side) and at_least(known - left, side):
            eligible += 1
            table[0, -1], table[1, -1] = left, known - left
            if gain_ceiling(below, counts, weight) < best:
                continue
            gained = gain(table, before, known, weight)
            if exceeds(gained, best):
                cut, best = i + 1, gained
    return cut, best, eligible
