"""Compares an answer with a right one, and puts the difference into words.

Bodies are sets, and the invented symbol may have any name.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import NamedTuple

from grader import Mistake, Wrong
from grader.prolog import Compound, PartialList, Term, Variable, as_printed, subterms, write

from . import mistakes
from .clauses import Clauses, Parts, clause, invented, parts, renamed, symbol_of

ORDINALS = "first ", "second ", "third ", "fourth "
MOST_SENTENCES = 3


class Difference(NamedTuple):
    """How an answer differs from a right one, which is given with the student's name for the new symbol."""

    words: str
    right: Clauses
    mistake: Mistake = mistakes.WRONG_LITERALS

    def wrong(self, answer: Clauses) -> Wrong:
        """What a judge raises."""
        return Wrong(self.words, mistake=self.mistake, answer=[answer], right_answer=[self.right])


def difference(
    case: Clauses, answer: Clauses, right: Clauses, *, any_order: bool = False
) -> Difference | None:
    """How `answer` differs from `right`, or `None` if it does not."""
    for term, which in zip(answer, _ordinals(answer), strict=True):
        if fault := _malformed(term, which):
            return Difference(fault[0], right, fault[1] or mistakes.MALFORMED)
    names = invented(case, answer)
    for name in invented(case, right):
        if len(names) > 1:
            return Difference(
                f"It invents {_listed(names)}, where one symbol is needed.", right, mistakes.TWO_NEW_SYMBOLS
            )
        used = symbol_of(parts(answer[-1]).head)
        if not names and used and _sets(answer) == _sets(renamed(right, name, used)):
            return Difference(f"`{write(used)}` is already in the input.", right, mistakes.SYMBOL_NOT_NEW)
        right = renamed(right, name, names[0]) if names else right
    got, wanted = _sets(answer), _sets(right)
    if got == wanted:
        return None
    if all(each in got for each in wanted):
        words = "The clauses come in the wrong order."
        return None if any_order else Difference(words, right, mistakes.CLAUSES_OUT_OF_ORDER)
    if any_order:
        nearest = min(
            permutations(range(len(right))), key=lambda order: _distance(got, [wanted[n] for n in order])
        )
        right = tuple(right[n] for n in nearest)
    return Difference(" ".join(islice(_sentences(answer, right), MOST_SENTENCES)), right)


def difference_or_misprint(
    case: Clauses, answer: Clauses, right: Clauses, *, accept: bool
) -> Difference | None:
    """`difference` for intra-construction, which knows the reading that keeps the whole first body."""
    if not (found := difference(case, answer, right)):
        return None
    head, body = parts(right[0])
    misprint = (clause(head, dict.fromkeys(parts(case[0]).body + body)), *right[1:])
    if difference(case, answer, misprint):
        return found
    return None if accept else found._replace(mistake=mistakes.MISPRINT)


def no_answer(trouble: Wrong | None) -> Wrong:
    """What a judge raises when the operator applies and the predicate gives nothing."""
    return trouble or Wrong(
        "The call fails, but the operator applies to these clauses.", mistake=mistakes.NO_ANSWER
    )


def _malformed(term: Term, which: str) -> tuple[str, Mistake | None] | None:
    match term:
        case Compound("<-", (head, tuple(body))):
            if symbol_of(head) is None:
                listed = isinstance(head, tuple)
                return (
                    f"The head of the {which}output, {_not_a_literal(head)}",
                    mistakes.LIST_AS_HEAD if listed else None,
                )
            for position, literal in enumerate(body):
                if symbol_of(literal) is None:
                    nested = isinstance(literal, tuple)
                    return (
                        f"An item in the body of the {which}output, {_not_a_literal(literal)}",
                        mistakes.LIST_IN_BODY if nested else None,
                    )
                if literal in body[:position]:
                    return f"{as_code(literal)} occurs twice in the body of the {which}output.", None
            return None
        case Compound("<-", (_, body)):
            improper = isinstance(body, PartialList) and not isinstance(body.tail, Variable)
            return (
                f"The body of the {which}output, {as_code(body)}, is not a complete list.",
                mistakes.IMPROPER_BODY if improper else None,
            )
        case Variable():
            return f"The {which}output is left unbound.", None
    return f"The {which}output, {as_code(term)}, is not a clause `Head <- Body`.", None


def _not_a_literal(term: Term) -> str:
    unbound = any(isinstance(part, Variable) for part in subterms(term))
    return f"{as_code(term)}, {'is left unbound' if unbound else 'is neither a symbol nor `not(Symbol)`'}."


def _sentences(answer: Clauses, right: Sequence[Term]) -> Iterator[str]:
    for got, wanted, which in zip(map(parts, answer), map(parts, right), _ordinals(answer), strict=True):
        if got.head != wanted.head:
            yield f"The head of the {which}output should be {as_code(wanted.head)}, not {as_code(got.head)}."
        if missing := _only_in(wanted, got):
            yield f"{_listed(missing)} {'is' if len(missing) == 1 else 'are'} missing from the body of the {which}output."
        if extra := _only_in(got, wanted):
            yield f"{_listed(extra)} {'does' if len(extra) == 1 else 'do'} not belong in the body of the {which}output."


def _only_in(one: Parts, other: Parts) -> list[Term]:
    return [literal for literal in one.body if literal not in other.body]


def _sets(clauses: Clauses) -> list[tuple[Term, set[Term]]]:
    return [(head, set(body)) for head, body in map(parts, clauses)]


def _distance(one: list[tuple[Term, set[Term]]], other: list[tuple[Term, set[Term]]]) -> tuple[int, int]:
    """The heads that differ, and then the literals."""
    pairs = list(zip(one, other, strict=True))
    return sum(a[0] != b[0] for a, b in pairs), sum(len(a[1] ^ b[1]) for a, b in pairs)


def _ordinals(answer: Clauses) -> Sequence[str]:
    return ORDINALS[: len(answer)] if len(answer) > 1 else [""]


def _listed(terms: Sequence[Term]) -> str:
    *others, last = map(as_code, terms)
    return f"{', '.join(others)} and {last}" if others else last


def as_code(term: Term) -> str:
    """A clause or a literal, as feedback quotes it."""
    return f"`{as_printed(term, [(300, 'xfx', '<-')])}`"
