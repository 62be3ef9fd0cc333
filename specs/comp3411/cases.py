"""Strategies for pairs of clauses.

Each pair is built from distinct symbols, so none is ever an input that the handout rules out: the
bodies overlap, no head occurs in a body, and no literal is repeated or stands beside its negation.
"""

from collections.abc import Callable
from functools import cache
from itertools import product

from hypothesis import strategies as st

from grader import Cases
from grader.prolog import Term

from .duce.clauses import Clauses, clause, negated

LONGEST = 12

# None of these is a name that a student would give to an invented symbol.
SYMBOLS = [
    *"abcdefghjkxy",
    *("beak", "black", "claws", "eggs", "fins", "fur", "grey", "horns", "legs2", "legs4", "milk"),
    *("no_tail", "paws", "scales", "small", "spots", "swims", "tail", "trunk", "wings"),
]

Heads = Callable[[st.DrawFn, str, str], tuple[Term, Term]]
Sizes = tuple[int, int]
"""The fewest and the most literals that a body has and the other lacks."""

NONE, ONE, SOME, SEVERAL, ANY = (0, 0), (1, 1), (1, LONGEST), (2, LONGEST), (0, LONGEST)

sometimes = st.sampled_from([False, False, False, False, True])


def literal(draw: st.DrawFn, symbol: str) -> Term:
    return negated(symbol) if draw(sometimes) else symbol


def same(draw: st.DrawFn, one: str, _other: str) -> tuple[Term, Term]:
    head = literal(draw, one)
    return head, head


def different(draw: st.DrawFn, one: str, other: str) -> tuple[Term, Term]:
    return literal(draw, one), literal(draw, other)


def opposite(_draw: st.DrawFn, one: str, _other: str) -> tuple[Term, Term]:
    return one, negated(one)


def falsely_opposite(_draw: st.DrawFn, one: str, other: str) -> tuple[Term, Term]:
    return one, negated(other)


@cache
def shapes(own_first: Sizes, own_second: Sizes, longest: int) -> list[tuple[int, int, int]]:
    """The ways to divide two bodies, the longer of this length, into a shared part and a part of each one's own."""
    ranges = (range(low, high + 1) for low, high in ((1, LONGEST), own_first, own_second))
    return [(shared, a, b) for shared, a, b in product(*ranges) if shared + max(a, b) == longest]


@st.composite
def pairs(draw: st.DrawFn, heads: Heads, own_first: Sizes, own_second: Sizes) -> Clauses:
    """Two clauses whose bodies overlap, each in any order."""
    longest = draw(st.sampled_from(range(1 + max(own_first[0], own_second[0]), LONGEST + 1)))
    shared, first, second = draw(st.sampled_from(shapes(own_first, own_second, longest)))
    count = 2 + shared + first + second
    one, other, *symbols = draw(
        st.lists(st.sampled_from(SYMBOLS), min_size=count, max_size=count, unique=True)
    )
    literals: list[Term] = [literal(draw, symbol) for symbol in symbols] if draw(sometimes) else [*symbols]
    bodies = literals[: shared + first], literals[:shared] + literals[shared + first :]
    return tuple(
        clause(head, draw(st.permutations(body)))
        for head, body in zip(heads(draw, one, other), bodies, strict=True)
    )


def swapped(strategy: st.SearchStrategy[Clauses]) -> st.SearchStrategy[Clauses]:
    return strategy.map(lambda case: case[::-1])


def either_way(strategy: st.SearchStrategy[Clauses]) -> st.SearchStrategy[Clauses]:
    return strategy | swapped(strategy)


def unequal_heads(own_first: Sizes, own_second: Sizes) -> st.SearchStrategy[Clauses]:
    return pairs(different, own_first, own_second) | either_way(pairs(opposite, own_first, own_second))


def named(kind: str, count: int, strategies: dict[str, st.SearchStrategy[Clauses]]) -> dict[str, Cases]:
    return {
        question: Cases(f"{question} {kind}", strategy, count) for question, strategy in strategies.items()
    }


APPLIES = named(
    "applies",
    120,
    {
        "Q2.1": pairs(same, SOME, SOME),
        "Q2.2": pairs(different, SOME, NONE),
        "Q2.3": pairs(same, SEVERAL, ONE) | pairs(same, SOME, ONE),
        "Q2.4": pairs(opposite, SOME, SOME),
        "Q2.5": either_way(pairs(same, SOME, ANY)),
    },
)

SWAPPED = named(
    "swapped",
    35,
    {
        "Q2.2": pairs(different, NONE, SOME),
        "Q2.3": pairs(same, ONE, SEVERAL),
        "Q2.4": swapped(pairs(opposite, SOME, SOME)),
    },
)

DOES_NOT_APPLY = named(
    "does not apply",
    60,
    {
        "Q2.1": unequal_heads(SOME, SOME),
        "Q2.2": pairs(different, SOME, SOME) | either_way(pairs(same, SOME, NONE)),
        "Q2.3": st.one_of(
            pairs(same, SEVERAL, SEVERAL),
            either_way(pairs(same, SEVERAL, (2, 2))),
            pairs(different, SOME, ONE),
            pairs(opposite, SOME, ONE),
            pairs(different, ONE, SEVERAL),
        ),
        "Q2.4": st.one_of(
            pairs(same, SOME, SOME),
            pairs(different, SOME, SOME),
            either_way(pairs(falsely_opposite, SOME, SOME)),
        ),
        "Q2.5": unequal_heads(SOME, ANY),
    },
)
