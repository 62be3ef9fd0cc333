"""The inputs of the hidden checks."""

import operator
from fractions import Fraction

from hypothesis import strategies as st

from grader import Cases
from grader.prolog import Compound, Term
from grader.prolog import strategies as pl

OPERATIONS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}


def dividing_safely(expression: Term) -> tuple[Term, Fraction]:
    """An expression with 3 in place of each divisor that comes to zero, and its exact value."""
    if not isinstance(expression, Compound):
        return expression, Fraction(str(expression))
    (left, x), (right, y) = map(dividing_safely, expression.args)
    if expression.name == "div" and y == 0:
        right, y = 3, Fraction(3)
    return Compound(expression.name, (left, right)), OPERATIONS[expression.name](x, y)


integer_lists = pl.lists(pl.integers(-9, 9) | pl.integers(-200, 200), max_size=12)
positive_lists = pl.lists(pl.integers(1, 9) | pl.integers(1, 1000) | pl.floats(0.01, 20))
trees = st.one_of(
    [
        pl.terms(numbers, dict.fromkeys(OPERATIONS, 2), max_leaves=7)
        for numbers in (pl.integers(-9, 9), pl.integers(-9, 9) | pl.floats(-9, 9, places=1))
    ]
)

INTEGERS = Cases("lists of integers", pl.arguments(integer_lists), 80)
CASES = {
    "Q1": INTEGERS,
    "Q2": Cases("lists of positive numbers", pl.arguments(positive_lists), 50),
    "Q3": INTEGERS,
    "Q4": Cases("expressions", pl.arguments(trees.map(lambda tree: dividing_safely(tree)[0])), 120),
}
