"""What the public and the hidden checks share: the probes, and how a number or a label is judged."""

import math
from typing import Any

from grader import Mistake, Wrong
from grader.python import difference, function

PROBES = {
    "Q1": function("entropy"),
    "Q2": function("information_gain"),
    "Q3": function("classify"),
    "Q4": function("learn_in_order"),
    "Q5": function("learn_by_gain"),
}

TOLERANCE = 1e-6

NOTHING_RETURNED = Mistake(
    "returns nothing", "The function ends without `return`, or prints its result instead."
)
WRONG_BASE = Mistake("logarithm not to base 2", "Entropy in bits takes `math.log2`.")
WRONG_SIGN = Mistake("wrong sign", "Entropy and information gain are never negative.")
NOT_A_NUMBER = Mistake("the logarithm of 0", "A class that does not occur adds nothing to the entropy.")
ROUNDED = Mistake("rounds its result", "Return the number as it is, and round it only to print it.")
WRONG_NUMBER = Mistake("wrong number")
WRONG_LABEL = Mistake("wrong label")


def judge_bits(answer: Any, expected: float) -> None:
    """A number of bits."""
    if words := difference(answer, float(expected), abs_tol=TOLERANCE):
        raise Wrong(words, mistake=_mistake(answer, expected))


def judge_label(answer: Any, expected: str) -> None:
    """A class."""
    if words := difference(answer, expected):
        raise Wrong(words, mistake=NOTHING_RETURNED if answer is None else WRONG_LABEL)


def _mistake(answer: Any, expected: float) -> Mistake:
    if answer is None:
        return NOTHING_RETURNED
    readings = [
        (-expected, WRONG_SIGN),
        (expected * math.log(2), WRONG_BASE),
        (expected * math.log10(2), WRONG_BASE),
        (math.nan, NOT_A_NUMBER),
        *((round(expected, places), ROUNDED) for places in (2, 3, 4, 5)),
    ]
    return next(
        (mistake for value, mistake in readings if not difference(answer, float(value))), WRONG_NUMBER
    )
