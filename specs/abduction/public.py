"""The checks that students get: the handout's examples. Each has one right answer, but for order."""

from grader import check
from grader.prolog import Answers, assert_first

from .calls import (
    CLASSIFY,
    CONSISTENT,
    EXPLANATIONS,
    SMALLEST_CHANGE,
    TREE_RULES,
    atoms,
    leaf,
    node,
    pairs,
    rule,
)

TREE = node("outlook", sunny=node("humidity", high=leaf("no"), low=leaf("yes")), overcast=leaf("yes"))
RULES = (
    rule("no", atoms(outlook="sunny", humidity="high")),
    rule("yes", atoms(outlook="sunny", humidity="low")),
)
DENIALS = (atoms(humidity="high", wind="strong"),)
WINDY = atoms(outlook="sunny", wind="strong")
HUMID_TOO = atoms(wind="strong", outlook="sunny", humidity="high")
BY_WIND = rule("no", atoms(wind="strong")), rule("yes", atoms(wind="weak"))
DOMAINS = pairs(humidity=("high", "low"), wind=("strong", "weak"))


def example(answers: Answers, expected: Answers) -> None:
    """The handout's examples."""
    assert_first(answers, expected, unordered=True)


CHECKS = [
    check("Q1", marks=0.5, cases=[(TREE,)], probe=TREE_RULES)(example),
    check("Q2", marks=0.5, cases=[(WINDY, DENIALS), (HUMID_TOO, DENIALS)], probe=CONSISTENT)(example),
    check("Q3", marks=0.5, cases=[(RULES, DENIALS, WINDY, c) for c in ("yes", "no")], probe=EXPLANATIONS)(
        example
    ),
    check("Q4", marks=0.5, cases=[(RULES, DENIALS, WINDY)], probe=CLASSIFY)(example),
    check(
        "Q5",
        marks=0.5,
        cases=[(BY_WIND, DOMAINS, DENIALS, atoms(humidity="high", wind="weak"), "no")],
        probe=SMALLEST_CHANGE,
    )(example),
]
