"""Sorting a node's rows, with equal values left in the very order that Weka leaves them.

That order decides the last bits of sums of fractional weights. It is the order of a median-of-three
quicksort with Hoare's partition.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reference.c45.kernels.layout import ROW, Ints, Records
from reference.compiled import helper

POSITION = 2**32 - 1
"""A key is a code in its upper half and the row's position in the lower, which comparisons ignore."""


class Sorter(NamedTuple):
    """Working memory."""

    keys: Ints
    highs: NDArray[np.uint32]
    lows: NDArray[np.uint32]
    ranges: Ints
    rows: Records


@helper
def new_sorter(size: int) -> Sorter:
    highs, lows = np.empty(size + 1, np.uint32), np.empty(size + 1, np.uint32)
    return Sorter(np.empty(size, np.int64), highs, lows, np.empty(128, np.int64), np.empty(size, ROW))


@helper
def sort_rows(rows: Records, codes: NDArray[np.int32], sorter: Sorter) -> None:
    """Sort by code, in place. Afterwards ``sorter.keys[i] >> 32`` is the code of row ``i``."""
    keys, unsorted = sorter.keys, sorter.rows
    for i in range(len(rows)):
        keys[i] = np.int64(codes[i]) << 32 | i
        unsorted[i] = rows[i]
    quicksort(keys, len(rows), sorter.highs, sorter.lows, sorter.ranges)
    for i in range(len(rows)):
        rows[i] = unsorted[keys[i] & POSITION]


@helper
def ordered(a: int, b: int) -> tuple[int, int]:
    exchange = a > b | POSITION
    return (b if exchange else a), (a if exchange else b)


@helper
def quicksort(
    keys: Ints, size: int, highs: NDArray[np.uint32], lows: NDArray[np.uint32], ranges: Ints
) -> None:
    at = np.uint64  # An unsigned index spares Numba's test for a negative one.
    lo, hi, waiting = 0, size - 1, 0
    while True:
        if hi > lo:
            mid = (lo + hi) >> 1
            first, middle = ordered(keys[at(lo)], keys[at(mid)])
            first, last = ordered(first, keys[at(hi)])
            middle, last = ordered(middle, last)
            if hi - lo == 1:
                keys[at(lo)], keys[at(hi)] = ordered(keys[at(lo)], keys[at(hi)])
            else:
                keys[at(lo)], keys[at(mid)], keys[at(hi)] = first, middle, last
        if hi - lo < 3:
            if waiting == 0:
                return
            waiting -= 2
            lo, hi = ranges[at(waiting)], ranges[at(waiting + 1)]
            continue

        pivot = keys[at(mid)]
        keys[at(mid)], keys[at(hi - 1)] = keys[at(hi - 1)], pivot
        # Hoare's markers would stop at these places. Listing them first takes no unpredictable jumps.
        floor, ceiling, high, low = pivot & ~POSITION, pivot | POSITION, 0, 0
        for i in range(lo, hi - 1):
            key = keys[at(i)]
            highs[at(high)] = lows[at(low)] = i
            high += key >= floor
            low += key <= ceiling
        highs[at(high)] = hi - 1
        high, cut = int(highs[0] == lo), hi - 1
        while highs[at(high)] < lows[at(low - 1)]:
            left, right = highs[at(high)], lows[at(low - 1)]
            keys[left], keys[right] = keys[right], keys[left]
            high, low, cut = high + 1, low - 1, int(right)
        cut = min(cut, int(highs[at(high)]))
        keys[at(cut)], keys[at(hi - 1)] = pivot, keys[at(cut)]

        # The longer side waits, so that at most log2(size) do.
        if cut - lo > hi - cut:
            ranges[at(waiting)], ranges[at(waiting + 1)], lo = lo, cut - 1, cut + 1
        else:
            ranges[at(waiting)], ranges[at(waiting + 1)], hi = cut + 1, hi, cut - 1
        waiting += 2
