"""What the public and the hidden checks share: the probes, and how answers are compared."""

import math
from collections.abc import Callable
from fractions import Fraction

from grader import Mistake, Wrong
from grader.prolog import Answers, Compound, Term, alike, predicate, subterms

PROBES = {
    "Q1": predicate("sumsq_even", outputs=["Sum"]),
    "Q2": predicate("log_table", outputs=["Table"]),
    "Q3": predicate("paruns", outputs=["Runs"]),
    "Q4": predicate("eval", outputs=["Value"]),
}

NOT_EVALUATED = Mistake("arithmetic not evaluated", "`=` only builds a term. `is` works out its value.")
WRONG_BASE = Mistake("logarithm to another base", "`log(X)` is the natural logarithm.")
EMPTY_RUN = Mistake("an empty run", "Every run has at least one number, so an empty list has no runs.")
WHOLE_DIVISION = Mistake("integer division", "`//` and `div` drop the fraction. `/` keeps it.")


def judge(question: str, compare: Callable[..., None], answers: Answers, expected: Answers) -> None:
    """Compare answers, and name the mistake where the first one shows it."""
    try:
        compare(answers, expected, tolerance=1e-9, by_value=question != "Q3")
    except Wrong as wrong:
        if answers:
            wrong.mistake = _mistake(question, answers[0][0], expected[0][0]) or wrong.mistake
        raise


def _mistake(question: str, answer: Term, right: Term) -> Mistake | None:
    if any(
        isinstance(part, Compound) and part.name in ("+", "-", "*", "/", "log") for part in subterms(answer)
    ):
        return NOT_EVALUATED
    if question == "Q3" and isinstance(answer, tuple) and () in answer:
        return EMPTY_RUN
    if question == "Q4" and isinstance(answer, int) and isinstance(right, float):
        return WHOLE_DIVISION if 1e-6 < abs(answer - Fraction(right)) < 1 else None
    if question == "Q2" and not alike(answer, right, by_value=True):
        return (
            WRONG_BASE
            if any(alike(answer, _to_base(right, base), by_value=True) for base in (2, 10))
            else None
        )
    return None


def _to_base(table: Term, base: int) -> Term:
    match table:
        case (int(x) | float(x), float()):
            return x, math.log(x, base)
    return tuple(_to_base(row, base) for row in table) if isinstance(table, tuple) else table
