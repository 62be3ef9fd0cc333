"""Duce's clauses as Prolog terms, and the probes that call the five predicates."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, cast

from grader.prolog import Compound, Term, predicate

duce_predicate = partial(predicate, operators=[(300, "xfx", "<-")], given=["inter_construction"])

PROBES = {
    "Q2.1": duce_predicate("intra_construction", outputs=3),
    "Q2.2": duce_predicate("absorption", outputs=2),
    "Q2.3": duce_predicate("identification", outputs=2),
    "Q2.4": duce_predicate("dichotomisation", outputs=4),
    "Q2.5": duce_predicate("truncation", outputs=1),
}

Clauses = tuple[Term, ...]
"""A case is two clauses, and an answer is one to four."""


class Parts(NamedTuple):
    """A well-formed clause, taken apart."""

    head: Term
    body: tuple[Term, ...]


def clause(head: Term, body: Iterable[Term]) -> Compound:
    """`head <- body`."""
    return Compound("<-", (head, tuple(body)))


def parts(term: Term) -> Parts:
    """The head and the body of a term that is known to be a clause."""
    return Parts._make(cast(Compound, term).args)


def negated(symbol: Term) -> Compound:
    """`not(symbol)`."""
    return Compound("not", (symbol,))


def symbol_of(term: Term) -> str | None:
    """The symbol of a literal, or `None` if the term is no literal."""
    match term:
        case str():
            return term
        case Compound("not", (str(symbol),)):
            return symbol
    return None


def invented(case: Clauses, answer: Clauses) -> list[str]:
    """The symbols of a well-formed answer that the case does not have, in order."""
    given = set(_symbols(case))
    return [symbol for symbol in dict.fromkeys(_symbols(answer)) if symbol not in given]


def renamed(answer: Clauses, old: str, new: str) -> Clauses:
    """Well-formed clauses, with one symbol in place of another."""
    change: dict[Term, Term] = {old: new, negated(old): negated(new)}
    return tuple(
        clause(change.get(head, head), [change.get(literal, literal) for literal in body])
        for head, body in map(parts, answer)
    )


def _symbols(clauses: Clauses) -> list[str]:
    literals = (literal for head, body in map(parts, clauses) for literal in (head, *body))
    return [literal if isinstance(literal, str) else symbol_of(literal) or "" for literal in literals]
