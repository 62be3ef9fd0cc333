"""The pessimistic estimate of errors that C4.5 prunes by."""

import math

from reference.c45.kernels.counts import (
    errors,
    same,
)
from reference.c45.kernels.layout import (
    Floats,
    Settings,
)
from reference.compiled import helper


@helper
def estimated_errors(counts: Floats, settings: Settings) -> float:
    """A leaf's errors at the upper end of their confidence interval."""
    total, wrong = float(counts[-1]), errors(counts)
    if same(total, 0.0):
        return 0.0
    if settings.confidence > 0.5:
        return wrong
    if wrong >= 1:
        return wrong + _surcharge(total, wrong, settings.z)
    # The normal approximation is poor below one error, so interpolate from the exact figure for none.
    for_none = total * (1 - math.pow(settings.confidence, 1 / total))
    return wrong + for_none + wrong * (_surcharge(total, 1.0, settings.z) - for_none)


@helper
def _surcharge(n: float, wrong: float, z: float) -> float:
    if wrong + 0.5 >= n:
        return max(n - wrong, 0.0)
    rate = (wrong + 0.5) / n
    spread = z * math.sqrt(rate / n - rate * rate / n + z * z / (4 * n * n))
    return (rate + z * z / (2 * n) + spread) / (1 + z * z / n) * n - wrong
