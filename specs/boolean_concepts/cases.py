"""Strategies for tables, matrices, landscapes and differences."""

from itertools import combinations
from random import Random
from typing import Any

from hypothesis import strategies as st

from grader import Cases

Case = tuple[Any, ...]

BIT = st.integers(0, 1)
NUMBER = st.integers(-4, 11) | st.integers(-8, 24).map(lambda n: n / 4)


def exactly(size: int, items: st.SearchStrategy[Any]) -> st.SearchStrategy[list[Any]]:
    return st.lists(items, min_size=size, max_size=size)


def between(low: int, high: int) -> st.SearchStrategy[int]:
    """Evenly, where ``integers`` would favour the ends."""
    return st.sampled_from(range(low, high + 1))


@st.composite
def labelled_rows(draw: st.DrawFn, width: int, cell: st.SearchStrategy[Any]) -> tuple[list[Any], list[str]]:
    """Rows may repeat and contradict each other, but two of them differ in both class and first value."""
    size, classes = draw(between(0, 8)), st.sampled_from("abcd"[: draw(between(2, 4))])
    firsts = draw(st.lists(cell, min_size=2, max_size=2, unique=True))
    examples = [([first, *draw(exactly(width - 1, cell))], c) for first, c in zip(firsts, "ab", strict=True)]
    examples += draw(exactly(size, st.tuples(exactly(width, cell), classes)))
    shuffled = draw(st.permutations(examples))
    return [row for row, _ in shuffled], [label for _, label in shuffled]


@st.composite
def columns(draw: st.DrawFn) -> Case:
    size = draw(between(1, 12))
    values = st.sampled_from(draw(exactly(8, NUMBER)))
    return draw(exactly(size, values)), draw(exactly(size, st.sampled_from("aaabbc")))


@st.composite
def training_and_test(draw: st.DrawFn) -> Case:
    width = draw(between(1, 3))
    return *draw(labelled_rows(width, NUMBER)), draw(exactly(draw(between(1, 4)), exactly(width, NUMBER)))


@st.composite
def candidates(draw: st.DrawFn) -> Case:
    return *draw(labelled_rows(draw(between(1, 9)), BIT)), draw(st.sampled_from([1, 1, 2, 2, 3, 4]))


@st.composite
def two_classes(draw: st.DrawFn) -> Case:
    row = exactly(draw(between(1, 5)), BIT)
    return (
        draw(exactly(draw(between(1, 5)), row)),
        draw(exactly(draw(between(1, 8)), row)),
        draw(between(1, 5)),
    )


def signs(classes: int) -> st.SearchStrategy[list[int]]:
    return exactly(classes - 2, st.sampled_from([0, 1, -1])).flatmap(
        lambda rest: st.permutations([1, -1, *rest])
    )


@st.composite
def dichotomies(draw: st.DrawFn) -> Case:
    """Every class has a row."""
    count = draw(between(2, 5))
    classes = draw(st.permutations([*range(count), *draw(st.lists(between(0, count - 1), max_size=6))]))
    return draw(exactly(len(classes), exactly(2, between(0, 3)))), classes, draw(signs(count))


@st.composite
def outputs(draw: st.DrawFn) -> Case:
    size = draw(between(1, 7))
    return draw(exactly(size, signs(draw(between(2, 5))))), draw(
        exactly(size, between(-8, 8).map(lambda n: n / 8))
    )


def scores(size: int, seed: int, lowest: int = 0) -> dict[tuple[int, ...], int]:
    """No two terms have one score, so a search has no choice to make."""
    terms = [term for degree in range(size + 1) for term in combinations(range(size), degree)]
    lots = Random(seed)
    ranked = sorted(terms, key=lambda _: lots.random())
    return {term: lowest + ranked.index(term) for term in terms}


@st.composite
def landscapes(draw: st.DrawFn) -> Case:
    size, lowest = draw(st.sampled_from([1, 2, 3, 3, 4, 4, 4, 5, 5, 5])), draw(st.sampled_from([0, -40]))
    return size, scores(size, draw(between(0, 999)), lowest), draw(between(1, 4)), draw(between(1, 8))


@st.composite
def differences(draw: st.DrawFn) -> Case:
    """In some repetition the two folds differ."""
    hundredths = between(-9, 12)
    pairs = [
        draw(st.lists(hundredths, min_size=2, max_size=2, unique=True)),
        *draw(exactly(4, exactly(2, hundredths))),
    ]
    return ([[a / 100, b / 100] for a, b in draw(st.permutations(pairs))],)


COLUMNS = Cases("values and labels", columns(), 60)
SPLITS = Cases("training and test rows", training_and_test(), 50)
CANDIDATES = Cases("bits, labels and a level", candidates(), 100)
TWO_CLASSES = Cases("positives and negatives", two_classes(), 80)
DICHOTOMIES = Cases("rows and a dichotomy", dichotomies(), 30)
OUTPUTS = Cases("a matrix and outputs", outputs(), 40)
LANDSCAPES = Cases("scores of terms", landscapes(), 80)
DIFFERENCES = Cases("differences", differences(), 30)

# Most slips in a tabu search rarely change its result. Each of these is a size, a seed, a tenure and a patience.
_TELLING = {
    "the tenure is off by one, or the patience is short or never renewed": (3, 327, 1, 3),
    "terms are tabu in place of literals": (3, 11, 2, 8),
    "the patience is long": (3, 6, 1, 1),
    "idle moves add up across a new best": (3, 1048, 1, 2),
    "the tabu is never overridden": (4, 42, 3, 4),
    "the tenure is capped": (4, 89, 4, 6),
    "meeting the best again counts as a new best": (4, 191, 1, 7),
    "an overriding move is not recorded": (4, 333, 3, 4),
    "the tenure counts literals in place of moves": (5, 52, 5, 8),
}
TELLING_LANDSCAPES = Cases(
    "scores that show up a slip",
    [(size, scores(size, seed), *rest) for size, seed, *rest in _TELLING.values()],
)
