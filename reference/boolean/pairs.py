"""The pairs that are still too close, held in blocks so that they need never be listed."""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from reference.boolean.candidates import Bits
from reference.boolean.kernels.blocks import Blocks, split
from reference.data.dataset import Ints
from reference.errors import InputError

MOST_BLOCKS = 12_000_000


class ShortPairs:
    """The pairs of rows of different classes whose distance is below the level. At first that is all of them.

    Each line of ``order`` keeps the rows of every group sorted by that line of ``keys``.
    """

    def __init__(self, classes: Ints, level: int, keys: Ints | None = None) -> None:
        self.level = level
        self.order = np.array([np.lexsort((key, classes)) for key in ([classes] if keys is None else keys)])
        sizes = np.unique(classes, return_counts=True)[1]
        groups = zip(np.cumsum(sizes) - sizes, np.cumsum(sizes), strict=True)
        self.blocks = np.array([(*a, *b, 0) for a, b in combinations(groups, 2)], np.int32).reshape(-1, 5)

    def add_bit(self, bit: Bits) -> Blocks:
        """Count one more discriminant in the distances. Return the blocks that it brings up to the level."""
        if len(self.blocks) > MOST_BLOCKS:
            raise InputError(
                f"At level {self.level}, too many pairs of these {len(bit):,} rows are close to keep track of. "
                "Lower the level, or take a sample of the rows."
            )
        self.blocks, reached = split(self.blocks, self.order, np.array(bit), self.level)
        return reached

    def __len__(self) -> int:
        sizes = np.diff(self.blocks).astype(np.int64)
        return int(sizes[:, 0] @ sizes[:, 2])

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each pair as the places of its two rows, the lower first."""
        rows = self.order[0].tolist()
        for start, stop, other_start, other_stop, _ in self.blocks:
            for one, other in product(rows[start:stop], rows[other_start:other_stop]):
                yield min(one, other), max(one, other)


def short_pairs(bits: Bits, classes: Ints, level: int) -> ShortPairs:
    """The pairs whose vectors are less than ``level`` apart. Rows without a class (-1) are in none."""
    pairs = ShortPairs(classes, level)
    pairs.blocks = pairs.blocks[classes[pairs.order[0, pairs.blocks[:, 0]]] >= 0]
    for column in np.argsort(np.abs(bits.mean(axis=0) - 0.5)):  # Even splits first: they leave fewest blocks.
        pairs.add_bit(bits[:, column])
    return pairs
