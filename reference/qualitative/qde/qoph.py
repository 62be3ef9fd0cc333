"""After Coghill, Srinivasan and King's QOPH (2008): learn from positive states alone, by asking for a well-posed
model that accepts as little else as possible.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import floor, inf, prod
from operator import and_
from typing import NamedTuple

from reference.errors import InputError
from reference.qualitative.qde.language import (
    Body,
    Budget,
    Language,
    Points,
    is_deriv,
    languages,
    measured_languages,
)
from reference.qualitative.qde.measurements import Measurements
from reference.qualitative.qde.model import Model
from reference.qualitative.qde.values import State, Variable

STEPS = 20_000_000


def qoph(
    observed: Sequence[Variable],
    positives: Sequence[State],
    *,
    hidden: int = 1,
    size: int = 5,
    noise: float = 0.0,
    measured: Measurements | None = None,
) -> list[Model]:
    """The models that accept the fewest states, and of those the shortest. They may reject a share ``noise`` of
    the distinct positives, but each that they reject counts as two states accepted, so that they do so only to gain.

    With the numbers that were ``measured``, only literals that they bear out are used. They are all true, so being
    well-posed only settles ties.
    """
    if not 0 <= noise < 1:
        raise InputError(
            f"The share of states that are noise must be at least 0 and less than 1, not {noise}."
        )
    positives, budget = list(dict.fromkeys(positives)), Budget(STEPS)
    least = len(positives) - floor(noise * len(positives) + 1e-9)
    if measured:
        return _from_numbers(
            measured_languages(observed, positives, hidden, measured), positives, size, budget
        )
    best, winners = (float("inf"), 0), dict[Model, None]()
    for language in languages(observed, positives, hidden):
        good, others = Points.of(language, positives), Points.outside(language, positives)
        for body, seen, unseen in bodies(language, good, others, least, size, budget):
            rejected = len(positives) - good.states_among(seen).bit_count()
            rank = others.states_among(unseen).bit_count() + rejected, len(body)
            if rank <= best and is_well_posed(language, body) and not language.skips_a_variable(body):
                best, winners = rank, (winners if rank == best else {}) | {language.model(body): None}
    return list(winners)


def _from_numbers(
    tightest_first: Sequence[tuple[int, Language]], positives: Sequence[State], size: int, budget: Budget
) -> list[Model]:
    """Every body accepts the positives, so a branch is worth growing only if all its literals could win."""
    best, winners = (inf, True, 0), dict[Model, tuple[int, int]]()
    for fewest, language in tightest_first:
        if fewest - len(positives) > best[0]:
            break
        others = Points.outside(language, positives)
        passes = [others.accepted_by(literal) for literal in language.literals]
        onwards = list(accumulate(reversed(passes), and_, initial=others.everything))[::-1]
        waiting: list[tuple[Body, int]] = [((), others.everything)]
        while waiting:
            body, unseen = waiting.pop()
            rank = others.states_among(unseen).bit_count(), not is_well_posed(language, body), len(body)
            if rank <= best and not language.skips_a_variable(body):
                found = {language.model(body): language.preference(body)}
                best, winners = rank, (winners if rank == best else {}) | found
            children = []
            for place in range(body[-1] + 1 if body else 0, len(passes) if len(body) < size else 0):
                budget.spend(4 + prod(others.shape) / 10_000)
                if (others.states_among(unseen & onwards[place]).bit_count(), False, len(body) + 1) > best:
                    break
                if unseen & ~passes[place] or is_deriv(language.literals[place]):
                    children.append(((*body, place), unseen & passes[place]))
            waiting += reversed(children)
    return sorted(winners, key=winners.__getitem__)


def is_well_posed(language: Language, body: Body) -> bool:
    """Something changes with time, every observed variable occurs, and no hidden one occurs just once."""
    literals = [language.literals[place] for place in body]
    if not any(map(is_deriv, literals)):
        return False
    uses = Counter(name for literal in literals for name in literal.names)
    return all(uses[v.name] for v in language.observed) and all(uses[v.name] != 1 for v in language.hidden)


class Accepting(NamedTuple):
    """A body, with the points that it accepts of the positives and of the other states."""

    body: Body
    seen: int
    unseen: int


def bodies(
    language: Language, good: Points, others: Points, least: int, size: int, budget: Budget
) -> Iterator[Accepting]:
    """In the order of the list. One that accepts too few positives is dropped, as more literals cannot help it."""
    keeps = [good.accepted_by(literal) for literal in language.literals]
    passes = [others.accepted_by(literal) for literal in language.literals]

    @cache
    def is_enough(seen: int) -> bool:
        return good.states_among(seen).bit_count() >= least

    def grow(parent: Accepting, later: Sequence[int]) -> Iterator[Accepting]:
        usable = [place for place in later if is_enough(parent.seen & keeps[place])]
        budget.spend(len(later) + len(usable) * (4 + prod(others.shape) / 10_000))
        for index, place in enumerate(usable):
            child = Accepting(
                (*parent.body, place), parent.seen & keeps[place], parent.unseen & passes[place]
            )
            # A literal that changes nothing is in no shortest model, unless it is the deriv that one must have.
            if child[1:] != parent[1:] or is_deriv(language.literals[place]):
                yield child
                if len(child.body) < size:
                    yield from grow(child, usable[index + 1 :])

    return grow(Accepting((), good.everything, others.everything), range(len(keeps) if size > 0 else 0))
