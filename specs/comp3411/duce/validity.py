"""Decides whether an answer is valid, from the reference operators and what the handout allows besides."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from grader import Wrong
from grader.prolog import Term, write
from reference import duce
from reference.duce import Names, Rule
from reference.duce.operators import Rewrite, split

from . import mistakes
from .clauses import Clauses, clause, negated, parts
from .compare import Difference, difference, difference_or_misprint

OPERATORS: dict[str, Callable[[Rule, Rule], Rewrite]] = {
    "Q2.1": lambda first, second: duce.intra_construction(first, second, Names()),
    "Q2.2": duce.absorption,
    "Q2.3": duce.identification,
    "Q2.4": lambda first, second: duce.dichotomisation(first, second, Names()),
    "Q2.5": duce.truncation,
}


class Reading(NamedTuple):
    """A valid answer. Where the handout shows no order for its clauses, any will do."""

    answer: Clauses
    any_order: bool


@lru_cache(maxsize=4096)
def readings(question: str, case: Clauses) -> list[Reading]:
    """Every valid answer. There is none where the operator does not apply."""
    first, second = map(as_rule, case)
    if (rewrite := OPERATORS[question](first, second)) is None:
        return []
    swapped = is_swapped(question, case)
    found = [Reading(as_clauses(rewrite), swapped)]
    if question == "Q2.3" and (other := duce.identification(second, first)) and other != rewrite:
        found.append(Reading(as_clauses(other), True))
    if question == "Q2.4" and swapped:  # The new symbol may as well go with the first clause.
        flip = {"z1": "not(z1)", "not(z1)": "z1"}
        flipped = [Rule(flip.get(r.head, r.head), [flip.get(item, item) for item in r.body]) for r in rewrite]
        found.append(Reading(as_clauses(tuple(flipped)), True))
    return found


@lru_cache(maxsize=4096)
def is_swapped(question: str, case: Clauses) -> bool:
    """Whether clauses to which the operator applies come in the other order than the handout's."""
    first, second = map(as_rule, case)
    _, own_first, own_second = split(first, second)
    return {
        "Q2.2": not own_first,
        "Q2.3": len(own_second) != 1,
        "Q2.4": first.head != duce.symbol(first.head),
    }.get(question, False)


@lru_cache(maxsize=4096)
def fault(question: str, case: Clauses, answer: Clauses, accept_misprint: bool) -> Difference | None:
    """What is wrong with an answer where the operator applies, against the nearest valid one."""
    valid = readings(question, case)
    if question == "Q2.1":
        return difference_or_misprint(case, answer, valid[0].answer, accept=accept_misprint)
    found = [difference(case, answer, right, any_order=any_order) for right, any_order in valid]
    return min(filter(None, found), key=lambda each: len(each.words)) if all(found) else None


def should_fail(question: str, case: Clauses) -> Wrong:
    """Why no answer is valid, where the operator does not apply."""
    first, second = map(as_rule, case)
    _, own_first, own_second = split(first, second)
    heads = f"`{first.head}` and `{second.head}`"
    if question == "Q2.2" and first.head != second.head:
        lacking = f"`{own_second[0]}` is not in the first input, nor `{own_first[0]}` in the second"
        why = f"neither body contains the other ({lacking})"
        mistake = mistakes.NO_SUBSET_TEST
    elif question == "Q2.3" and first.head == second.head:
        why = f"neither clause has exactly one literal of its own (they have {len(own_first)} and {len(own_second)})"
        mistake = mistakes.NO_SINGLE_LITERAL_TEST
    else:
        why = {
            "Q2.2": f"both clauses have the head `{first.head}`",
            "Q2.4": f"the heads {heads} are not a symbol and its negation",
        }.get(question, f"the heads {heads} differ")
        mistake = mistakes.HEADS_UNCHECKED
    return Wrong(f"The call should fail, because {why}.", mistake=mistake)


def as_rule(term: Term) -> Rule:
    """A well-formed clause, as the reference operators take it."""
    head, body = parts(term)
    return Rule(write(head), map(write, body))


def as_clauses(rules: tuple[Rule, ...]) -> Clauses:
    """Rules as Prolog terms."""

    def term(literal: str) -> Term:
        return literal if literal == duce.symbol(literal) else negated(duce.symbol(literal))

    return tuple(clause(term(rule.head), map(term, rule.body)) for rule in rules)
