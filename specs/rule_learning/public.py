"""The checks that students get: the handout's examples. They leave no choice, so each has one right answer."""

from collections.abc import Callable
from typing import Any

from grader import Check, Wrong, check
from grader.python import difference

from .answers import (
    PROBES,
    as_associations,
    as_bag_of_rules,
    as_counted,
    as_itemsets,
    as_rule,
    difference_of_counts,
    difference_of_sets,
    require_answer,
)

# Quinlan's weather table, from "Induction of Decision Trees", 1986.
DAYS = """
    Sunny Hot High Weak No, Sunny Hot High Strong No, Overcast Hot High Weak Yes, Rainy Mild High Weak Yes,
    Rainy Cool Low Weak Yes, Rainy Cool Low Strong No, Overcast Cool Low Strong Yes, Sunny Mild High Weak No,
    Sunny Cool Low Weak Yes, Rainy Mild Low Weak Yes, Sunny Mild Low Strong Yes, Overcast Mild High Strong Yes,
    Overcast Hot Low Weak Yes, Rainy Mild High Strong No
"""
YES, NO = (
    [
        dict(zip(("Outlook", "Temperature", "Humidity", "Wind"), day.split(), strict=False))
        for day in DAYS.split(",")
        if day.split()[-1] == label
    ]
    for label in ("Yes", "No")
)
BASKETS = [frozenset("ab"), frozenset("ab"), frozenset("ac"), frozenset("bc"), frozenset("a")]
FREQUENT = {frozenset("a"): 4, frozenset("b"): 3, frozenset("c"): 2, frozenset("ab"): 2}
LOW, WEAK, MILD = ("Humidity", "Low"), ("Wind", "Weak"), ("Temperature", "Mild")

Comparison = Callable[[Any, Any], str]


def same_numbers(answer: Any, expected: Any) -> str:
    return difference(require_answer(answer), expected, abs_tol=1e-6)


def same_rule(answer: Any, expected: Any) -> str:
    return "" if as_rule(answer) == as_rule(expected) else "That is not the handout's rule."


def same_rules(answer: Any, expected: Any) -> str:
    return (
        "" if as_bag_of_rules(answer) == as_bag_of_rules(expected) else "Those are not the handout's rules."
    )


def same_counts(answer: Any, expected: Any) -> str:
    return difference_of_counts(as_counted(answer), expected)


def same_itemsets(answer: Any, expected: Any) -> str:
    return difference_of_sets(as_itemsets(answer), as_itemsets(expected))


def same_associations(answer: Any, expected: Any) -> str:
    return difference_of_sets(as_associations(answer), as_associations(expected))


def example(question: str, name: str, case: tuple[Any, ...], compare: Comparison) -> Check:
    def judge(answer: Any, expected: Any) -> None:
        if words := compare(answer, expected):
            raise Wrong(words)

    judge.__name__, judge.__doc__ = f"{name}_example", f"The handout's example of `{name}`."
    return check(question, marks=0.25, cases=[case], probe=PROBES[name])(judge)


EXAMPLES = [
    example("Q1", "counts", ([LOW], YES, NO), same_numbers),
    example("Q1", "precision", (6, 1, 9, 5), same_numbers),
    example("Q1", "laplace", (6, 1, 9, 5), same_numbers),
    example("Q1", "m_estimate", (6, 1, 9, 5, 22.466), same_numbers),
    example("Q1", "wra", (6, 1, 9, 5), same_numbers),
    example("Q2", "foil_gain", ([], LOW, YES, NO), same_numbers),
    example("Q3", "find_rule", (NO, YES, "accuracy"), same_rule),
    example("Q3", "cover", (YES, NO, "accuracy"), same_rules),
    example("Q4", "weighted_cover", (YES, NO, 3), same_rules),
    example("Q5", "prune", ([LOW, WEAK, MILD], YES, NO), same_rule),
    example("Q5", "irep", (YES[:4], NO[:4], YES[4:], NO[4:]), same_rules),
    example("Q6", "best_rule", (NO, YES, "accuracy"), same_rule),
    example("Q7", "frequent_itemsets", (BASKETS, 2), same_counts),
    example("Q7", "closed_itemsets", (FREQUENT,), same_itemsets),
    example("Q7", "maximal_itemsets", (FREQUENT,), same_itemsets),
    example("Q7", "association_rules", (FREQUENT, 0.6), same_associations),
]
