"""Taking some of the examples: those that a rule covers, or a random part."""

from typing import TypeAlias

import numpy as np
from numba import types
from numpy.typing import NDArray

from reference.compiled import kernel
from reference.data.dataset import Floats, Ints
from reference.rules.kernels.counting import EXAMPLES

Bools: TypeAlias = NDArray[np.bool_]


@kernel(types.b1[::1], types.b1, *EXAMPLES)
def select(
    covered: Bools, wanted: bool, rows: Ints, positive: Bools, weights: Floats
) -> tuple[Ints, Bools, Floats, float, float]:
    """The examples with some weight whose row is ``covered``, or else is not, and their P and N."""
    new_rows, new_positive, new_weights = np.empty_like(rows), np.empty_like(positive), np.empty_like(weights)
    size = np.uint64(0)
    for i in range(len(rows)):  # Writing every one and counting only the chosen takes no unpredictable jump.
        new_rows[size], new_positive[size], new_weights[size] = rows[i], positive[i], weights[i]
        size += np.uint64((covered[np.uint64(rows[i])] == wanted) & (weights[i] > 0))
    p = n = 0.0
    for i in range(size):
        p += new_weights[i] * new_positive[i]
        n += new_weights[i] * (not new_positive[i])
    return new_rows[:size], new_positive[:size], new_weights[:size], p, n


@kernel(types.f8[::1], types.i8, types.b1[::1], types.f8[::1])
def deal(draws: Floats, folds: int, positive: Bools, weights: Floats) -> tuple[Floats, Floats]:
    """Shuffle by ``draws``, and deal out each class's weight a unit at a time.

    It returns each example's weight in all folds but the last, and in the last.
    """
    order = np.empty(len(weights), np.uint32)
    for place in range(len(order)):
        other = np.uint64(draws[place] * (place + 1))
        order[place] = order[other]
        order[other] = place
    kept, held, dealt = np.empty(len(order)), np.empty(len(order)), np.zeros(2)
    for i in order:
        before = dealt[np.uint8(positive[i])]  # of the present round
        rounds = np.floor((before + weights[i]) / folds)
        after = dealt[np.uint8(positive[i])] = before + weights[i] - rounds * folds
        share = rounds + max(after - (folds - 1), 0) - max(before - (folds - 1), 0)
        held[i] = share * (share > 1e-9)
        kept[i] = (weights[i] - share) * (weights[i] - share > 1e-9)
    return kept, held
