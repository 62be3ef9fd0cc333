"""Information gain and gain ratio of a table of the rows whose value is known."""

import math

from reference.c45.kernels.counts import EPSILON, exceeds, same
from reference.c45.kernels.layout import Floats
from reference.compiled import helper

LN2 = math.log(2)


@helper
def x_log_x(x: float) -> float:
    return 0.0 if x < EPSILON else x * math.log(x)


@helper
def information(counts: Floats) -> float:
    """The bits needed to give the class of every row."""
    nats = x_log_x(counts[-1])
    for c in range(len(counts) - 1):
        nats -= x_log_x(counts[c])
    return nats / LN2


@helper
def gain(table: Floats, before: float, known: float, weight: float) -> float:
    """The bits saved a row. ``before`` is the information of the known rows; unknown rows save none."""
    nats = 0.0
    for b in range(len(table)):
        for c in range(table.shape[1] - 1):
            nats += x_log_x(table[b, c])
        nats -= x_log_x(table[b, -1])
    saved = known / weight * (before + nats / LN2)
    return 0.0 if same(saved, 0.0) else saved / known


@helper
def gain_ratio(table: Floats, gained: float, known: float, weight: float) -> float:
    """The gain over the information in the choice of branch, where unknown is one more branch."""
    if not exceeds(known, 0.0):
        return 0.0
    nats = x_log_x(weight) - x_log_x(weight - known)
    for b in range(len(table)):
        nats -= x_log_x(table[b, -1])
    return 0.0 if same(nats / LN2, 0.0) else gained / (nats / LN2 / weight)


@helper
def gain_ceiling(left: Floats, counts: Floats, weight: float) -> float:
    """An upper bound on the gain of splitting ``left`` off ``counts``, which takes no logarithm.

    A cell with (1 + u) times the weight e that chance would give it adds e((1 + u)ln(1 + u) - u) nats,
    and that is at most e(u^2/2 - u^3/6 + u^4/3).
    """
    nats, share = 0.0, left[-1] / counts[-1]
    for c in range(len(counts) - 1):
        expected = counts[c] * share
        if expected > 0:
            excess = left[c] - expected
            u, v = excess / expected, -excess / (counts[c] - expected)
            nats += excess * (u * (3 + u * (2 * u - 1)) - v * (3 + v * (2 * v - 1))) * (1 / 6)
    # The allowance is for the cells so light that x_log_x takes them for empty.
    return (nats + 1e-4 * len(counts)) / (LN2 * weight)
