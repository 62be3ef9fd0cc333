"""The two compiled loops beneath ``folds``."""

from numba import types

from reference.compiled import kernel
from reference.data.dataset import Ints

MULTIPLIER = 0x5DEECE66D
MASK = 2**48 - 1


@kernel(types.i8[::1], types.i8)
def shuffle(rows: Ints, state: int) -> int:
    """Shuffle in place with the draws of ``java.util.Random.nextInt``, and return the generator's state."""
    for size in range(len(rows), 1, -1):
        while True:
            state = (state * MULTIPLIER + 11) & MASK
            draw = state >> 17
            other = (size * draw) >> 31 if size & (size - 1) == 0 else draw % size
            if size & (size - 1) == 0 or draw - other + size - 1 < 2**31:
                break
        rows[size - 1], rows[other] = rows[other], rows[size - 1]
    return state


@kernel(types.i8[::1], types.i8[::1])
def group_by_class(rows: Ints, classes: Ints) -> None:
    """Bring each class together in place, by exchanges. This is not a stable sort, and nor is Weka's."""
    cursor = 1
    while cursor < len(rows):
        wanted = classes[rows[cursor - 1]]
        for i in range(cursor, len(rows)):
            if classes[rows[i]] == wanted:
                rows[cursor], rows[i] = rows[i], rows[cursor]
                cursor += 1
        cursor += 1
