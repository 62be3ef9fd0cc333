"""After Coghill, Srinivasan and King's QOPH (2008): learn from positive states alone, by asking for a well-posed
model that accepts as little else as possible.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import floor, prod
from typing import NamedTuple

from reference.errors import InputError
from reference.qualitative.qde.constraints import Constraint, Guard
from reference.qualitative.qde.language import Body, Budget, Language, Points, languages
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
) -> list[Model]:
    """The models that accept the fewest states, and of those the shortest. They may reject a share ``noise`` of
    the distinct positives, but each that they reject counts as two states accepted, so that they do so only to gain.
    """
    if not 0 <= noise < 1:
        raise InputError(
            f"The share of states that are noise must be at least 0 and less than 1, not {noise}."
        )
    positives, budget = list(dict.fromkeys(positives)), Budget(STEPS)
    least = len(positives) - floor(noise * len(positives) + 1e-9)
    best, winners = (float("inf"), 0), dict[Model, None]()
    for language in languages(observed, positives, hidden):
        good, others = Points.of(language, positives), Points.outside(language, positives)
        for body, seen, unseen in bodies(language, good, others, least, size, budget):
            rejected = len(positives) - good.states_among(seen).bit_count()
            rank = others.states_among(unseen).bit_count() + rejected, len(body)
            if rank <= best and is_well_posed(language, body) and not language.skips_a_variable(body):
                best, winners = rank, (winners if rank == best else {}) | {language.model(body): None}
    return list(winners)


def is_well_posed(language: Language, body: Body) -> bool:
    """Something changes with time, every observed variable occurs, and no hidden one occurs just once."""
    literals = [language.literals[place] for place in body]
    if not any(map(_is_deriv, literals)):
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
            if child[1:] != parent[1:] or _is_deriv(language.literals[place]):
                yield child
                if len(child.body) < size:
                    yield from grow(child, usable[index + 1 :])

    return grow(Accepting((), good.everything, others.everything), range(len(keeps) if size > 0 else 0))


def _is_deriv(literal: Constraint | Guard) -> bool:
    return isinstance(literal, Constraint) and literal.kind == "deriv"
