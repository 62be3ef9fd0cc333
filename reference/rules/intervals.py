"""Cutting a column of numbers into intervals that tell the classes apart.

After U. Fayyad and K. Irani, "Multi-Interval Discretization of Continuous-Valued Attributes", 1993.
"""

from math import log2

import numpy as np

from reference.data.dataset import Floats, Ints
from reference.rules.table import midpoint


def entropy_cuts(column: Floats, classes: Ints, weights: Floats) -> Floats:
    """Cut where entropy falls most, and again on each side, while the gain pays for describing the cut."""
    known = ~np.isnan(column)
    values, places = np.unique(column[known], return_inverse=True)
    counts = np.zeros((len(values), classes.max() + 1))
    np.add.at(counts, (places, classes[known]), weights[known])
    cuts, waiting = [], [(0, len(values))]
    for start, stop in waiting:
        if (size := _best_cut(counts[start:stop])) is not None:
            cuts.append(midpoint(values[start + size - 1], values[start + size]))
            waiting += [(start, start + size), (start + size, stop)]
    return np.sort(cuts)


def _best_cut(counts: Floats) -> int | None:
    """How many of the values go below the cut, if there is one worth making."""
    whole = counts.sum(axis=0)
    if len(counts) < 2 or whole.sum() <= 1:
        return None
    below, above = counts.cumsum(axis=0)[:-1], counts[::-1].cumsum(axis=0)[-2::-1]
    left = (below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)) / whole.sum()
    best = int(left.round(12).argmin())
    parts = np.array([whole, below[best], above[best]])
    present, entropies = np.count_nonzero(parts, axis=1), _entropy(parts)
    price = log2(whole.sum() - 1) + log2(3 ** int(present[0]) - 2) - (present * entropies * [1, -1, -1]).sum()
    return best + 1 if entropies[0] - left[best] > max(price, 0) / whole.sum() else None


def _entropy(counts: Floats) -> Floats:
    shares = counts / counts.sum(axis=1, keepdims=True)
    return np.asarray(-(shares * np.log2(shares + (shares == 0))).sum(axis=1))
