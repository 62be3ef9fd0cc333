"""Sets of rows as bits, 64 to a word. Line l of ``literals`` is the set of rows where literal l holds.

Weights are whole numbers, held as *planes*: line b is the set of rows whose weight has the binary digit b.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from reference.compiled import kernel
from reference.data.dataset import Ints

Words: TypeAlias = NDArray[np.uint64]
SET, SETS = types.u8[::1], types.u8[:, ::1]


def _count_ones(_: Any, word: Any) -> Any:
    return types.i8(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


ones: Any = intrinsic(_count_ones)


@kernel(types.i8[:, ::1], SETS, SET)
def coverage(terms: Ints, literals: Words, among: Words) -> Ints:
    """How many of some rows each term covers. Neighbours that differ only at the end share their work."""
    counts, stem = np.empty(len(terms), np.int64), np.empty_like(among)
    last = terms.shape[1] - 1
    for t in range(len(terms)):
        same_stem = t > 0
        for i in range(last):
            same_stem = same_stem and terms[t, i] == terms[t - 1, i]
        if not same_stem:
            for w in range(len(stem)):
                stem[w] = among[w]
            for i in range(last):
                literal = terms[t, i]
                if literal != terms[t, i + 1]:
                    for w in range(len(stem)):
                        stem[w] &= literals[literal, w]
        count, literal = 0, terms[t, last]
        for w in range(len(stem)):
            count += ones(stem[w] & literals[literal, w])
        counts[t] = count
    return counts


@kernel(SETS, SET)
def shorten(term: Words, forbidden: Words) -> NDArray[np.bool_]:
    """Drop each literal in turn, unless the term would then cover a forbidden row. Return which are kept."""
    kept, before = np.zeros(len(term), np.bool_), forbidden.copy()
    after = np.full(term.shape, ~np.uint64(0))  # what the later literals let through
    for i in range(len(term) - 1, 0, -1):
        for w in range(len(before)):
            after[i - 1, w] = after[i, w] & term[i, w]
    for i in range(len(term)):
        for w in range(len(before)):
            kept[i] |= before[w] & after[i, w] != 0
        if kept[i]:
            for w in range(len(before)):
                before[w] &= term[i, w]
    return kept


@kernel(types.i8[:, ::1], SETS, SET)
def left_uncovered(terms: Ints, literals: Words, rows: Words) -> Words:
    """Those of some rows that no term covers."""
    left = rows.copy()
    for w in range(len(left)):
        for t in range(len(terms)):
            if left[w] == 0:
                break
            word = left[w]
            for i in range(terms.shape[1]):
                word &= literals[terms[t, i], w]
            left[w] &= ~word
    return left
