"""The weights of the positives and negatives under a rule, and under each of its refinements."""

import numpy as np
from numba import types
from numpy.typing import NDArray

from reference.compiled import helper, kernel
from reference.data.dataset import Floats, Ints

EQUAL, AT_MOST, ABOVE = range(3)
EXAMPLES = types.i8[::1], types.b1[::1], types.f8[::1]  # rows, whether each is positive, and its weight


@kernel(types.b1[::1], *EXAMPLES)
def tally(
    covered: NDArray[np.bool_], rows: Ints, positive: NDArray[np.bool_], weights: Floats
) -> tuple[float, float]:
    """p and n. ``covered`` has a place for every row of the table."""
    p = n = 0.0
    for i in range(len(rows)):
        weight = weights[i] * covered[np.uint64(rows[i])]
        p += weight * positive[i]
        n += weight * (not positive[i])
    return p, n


@helper
def _add_thresholds(
    feature: int, seen: Ints, bins: Floats, tests: NDArray[np.int32], counts: Floats, at: int
) -> int:
    """Two tests between each value and the next. Each side has its own sum, so that none is exactly 0."""
    below_p = below_n = above_p = above_n = 0.0
    gaps = max(len(seen) - 1, 0)
    for gap in range(gaps):
        below_p, below_n = below_p + bins[seen[gap], 1], below_n + bins[seen[gap], 0]
        above_p, above_n = above_p + bins[seen[gaps - gap], 1], above_n + bins[seen[gaps - gap], 0]
        here, mirrored = at + 2 * gap, at + 2 * (gaps - gap) - 1
        counts[0, here], counts[1, here] = below_p, below_n
        counts[0, mirrored], counts[1, mirrored] = above_p, above_n
        for side in range(2):
            tests[here + side, 0], tests[here + side, 1] = feature, AT_MOST + side
            tests[here + side, 2], tests[here + side, 3] = seen[gap] - 1, seen[gap + 1] - 1
    return at + 2 * gaps


@kernel(types.i4[:, ::1], types.i8[::1], types.b1[::1], types.f8[:, ::1], types.i8, *EXAMPLES)
def count_refinements(
    codes: NDArray[np.int32],
    sizes: Ints,
    is_number: NDArray[np.bool_],
    bins: Floats,
    first: int,
    rows: Ints,
    positive: NDArray[np.bool_],
    weights: Floats,
) -> tuple[NDArray[np.int32], Floats]:
    """Every test on the features from ``first`` on, with a line of p and a line of n.

    A code is 0 for unknown, and otherwise 1 more than a value's place. A test is its feature, its operator,
    and the places of its label or of the values on either side. ``bins`` is all zeros, before and after.
    """
    room = 0
    for feature in range(first, len(sizes)):
        room += 2 * min(sizes[feature], len(rows)) if is_number[feature] else sizes[feature]
    tests, counts = np.empty((room, 4), np.int32), np.empty((2, room))
    seen, at = np.empty(len(rows), np.int64), 0
    for feature in range(first, len(sizes)):
        column, size = codes[feature], sizes[feature]
        for i in range(len(rows)):  # An unsigned index spares Numba's test for a negative one.
            bins[np.uint32(column[np.uint64(rows[i])]), np.uint8(positive[i])] += weights[i]
        bins[0, 0] = bins[0, 1] = 0
        if not is_number[feature]:
            for code in range(1, size + 1):
                tests[at, 0], tests[at, 1], tests[at, 2], tests[at, 3] = feature, EQUAL, code - 1, code - 1
                counts[0, at], counts[1, at] = bins[code, 1], bins[code, 0]
                bins[code, 0] = bins[code, 1] = 0
                at += 1
            continue
        # A few rows are sooner sorted than every bin is visited.
        candidates = np.arange(size + 1) if size < 32 * len(rows) else np.sort(column[rows].astype(np.int64))
        found = 0
        for code in candidates:
            if bins[code, 0] + bins[code, 1] > 0 and (found == 0 or seen[found - 1] != code):
                seen[found] = code
                found += 1
        at = _add_thresholds(feature, seen[:found], bins, tests, counts, at)
        for code in seen[:found]:
            bins[code, 0] = bins[code, 1] = 0
    return tests[:at], counts[:, :at]
