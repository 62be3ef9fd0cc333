"""The checks that students never get."""

from typing import Any

from grader import Cases, Trial, check
from grader.prolog import Answers, assert_first

from . import cases
from .calls import CLASSIFY, CONSISTENT, EXPLANATIONS, SMALLEST_CHANGE, TREE_RULES, atoms, pairs, rule
from .judges import judge_change, judge_consistency, judge_explanations, judge_verdict

BY_FARE = rule("bus", atoms(fare="low")), rule("walk", atoms(fare="high"))
# No value of `tired` is left for a low fare, and the handout says not to ask.
NO_COMPLETION = atoms(fare="low", tired="no"), atoms(fare="low", tired="yes")
WEAK = Cases("an explanation without a completion", [(BY_FARE, NO_COMPLETION, (), "bus")])

SAME_IN_TWO_ORDERS = (
    rule("bus", atoms(fare="low", sky="rain", tired="yes")),
    rule("bus", atoms(tide="low", sky="rain", fare="low")),
)
OVERLAPS = Cases("one explanation twice", [(SAME_IN_TWO_ORDERS, (), atoms(tired="yes", tide="low"), "bus")])

THREE_WAYS = tuple(
    rule(label, atoms(tide=tide)) for label, tide in [("walk", "low"), ("bus", "mid"), ("bike", "high")]
)
VERDICTS = Cases(
    "each verdict",
    [
        (THREE_WAYS, (), ()),
        (BY_FARE, (atoms(fare="low", tired="no"), atoms(fare="high", tired="no")), atoms(tired="no")),
        (BY_FARE, NO_COMPLETION, ()),
    ],
)

CHAIN = atoms(fare="low", tired="no"), atoms(tired="yes", sky="rain")
DOMAINS = pairs(fare=("low", "high"), tired=("no", "yes"), sky=("rain", "grey"))
REPAIRS = Cases(
    "repairs",
    [
        (BY_FARE, DOMAINS, denials, atoms(fare="high", tired="no", sky="rain"), "bus")
        for denials in (CHAIN, NO_COMPLETION)
    ],
)


@check("Q1", marks=1, cases=cases.TREES, probe=TREE_RULES)
def any_tree(answers: Answers, expected: Answers) -> None:
    """One rule for each leaf of any tree."""
    assert_first(answers, expected, unordered=True)


@check("Q2", marks=1, cases=cases.ATOM_LISTS, probe=CONSISTENT)
def any_atoms(trials: list[Trial]) -> None:
    """It succeeds on just the consistent lists."""
    judge_consistency(trials)


@check("Q3", marks=1, cases=cases.WITHOUT_DENIALS, probe=EXPLANATIONS)
def without_denials(trials: list[Trial]) -> None:
    """All minimal explanations from a tree's rules."""
    judge_explanations(trials)


@check("Q3", marks=1, cases=[cases.WITH_DENIALS, WEAK], probe=EXPLANATIONS)
def with_denials(trials: list[Trial]) -> None:
    """The same, with denials."""
    judge_explanations(trials)


@check("Q3", marks=1, cases=[cases.ANY_RULES, OVERLAPS], probe=EXPLANATIONS)
def any_rules(trials: list[Trial]) -> None:
    """The same, from rules that may overlap."""
    judge_explanations(trials)


@check("Q4", marks=1, cases=[cases.INSTANCES, VERDICTS], probe=CLASSIFY)
def any_instance(case: Any, answers: Answers) -> None:
    """The verdict on any instance."""
    judge_verdict(case, answers)


@check("Q5", marks=1.5, cases=[cases.WISHES, REPAIRS], probe=SMALLEST_CHANGE)
def any_wish(case: Any, answers: Answers) -> None:
    """A smallest change, for any instance and class."""
    judge_change(case, answers)
