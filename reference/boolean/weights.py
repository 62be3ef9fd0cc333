"""Row weights as whole numbers, so that sums of them are exact and a tie is a tie."""

from typing import NamedTuple

import numpy as np

from reference.data.dataset import Floats, Ints

FINEST_UNIT = 2.0**-10
MOST_UNITS = 2**30  # Pairs multiply two sums of units, and must fit in 64 bits.


class Weights(NamedTuple):
    """Row i counts as ``units[i] * unit`` rows."""

    units: Ints
    unit: float = 1

    @classmethod
    def of(cls, weights: Floats) -> "Weights":
        """Whole weights stay as they are. Others are rounded, and none to 0.

        >>> Weights.of(np.array([0.5, 1.0, 2.5]))
        Weights(units=array([1, 2, 5]), unit=0.5)
        """
        unit = FINEST_UNIT
        while weights.sum() > unit * MOST_UNITS:
            unit *= 2
        units = np.rint(weights / unit).astype(np.int64).clip(1)
        while unit < 1 and not (units & 1).any():
            units, unit = units >> 1, unit * 2
        return cls(units, int(unit) if unit >= 1 else unit)
