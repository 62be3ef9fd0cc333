"""The typical mistakes, and how one is recognised: it must account for every answer that the student gave."""

from collections.abc import Callable, Mapping, Sequence

from grader import Mistake, Trial, always, judge_all

FORCED_SUM = Mistake(
    "forces the sum of opposite signs", "A positive and a negative number can add up to anything."
)
DERIV_BY_DIRECTION = Mistake(
    "deriv compares the two directions",
    "In `deriv(x, y)`, the direction of `x` is the sign of the magnitude of `y`.",
)
ALWAYS_THROUGH_ZERO = Mistake(
    "takes a monotonic function to pass through zero",
    "`m_plus` and `m_minus` have `[0, 0]` only if it is listed.",
)
IGNORES_CORRESPONDING = Mistake(
    "ignores corresponding values",
    "Compare the magnitudes with every pair or triple of landmarks in the list.",
)
HIDDEN_VARIES = Mistake(
    "a hidden variable differs between constraints",
    "Choose its value once, and then test all the constraints.",
)
SOME_STATE = Mistake(
    "keeps what holds in some state", "A constraint must hold in all of them. See `forall/2`."
)
TOO_LOOSE = Mistake(
    "the model accepts too much", "Which way does the water flow when one level is the higher?"
)
TOO_TIGHT = Mistake("the model rejects a legal state", "Try each of its constraints on that state.")

PAIRS_TWICE = Mistake(
    "counts each pair twice", "Take each unordered pair once, as `itertools.combinations` does."
)
ONLY_NEIGHBOURS = Mistake("pairs only neighbouring rows", "Every row is paired with every other.")
MISSES_ALL_ZERO = Mistake(
    "misses the all-zero case of ambiguity", "A QCF that predicts no change says nothing."
)
AMBIGUOUS_IS_INCONSISTENT = Mistake(
    "counts ambiguous vectors as inconsistent", "An ambiguous vector is always consistent."
)
STEADY_IS_INCONSISTENT = Mistake(
    "counts no change of class as inconsistent", "If the class does not change, the vector is consistent."
)
FREE_AMBIGUITY = Mistake(
    "leaves out the cost of ambiguity",
    "Without `lg A + A`, a QCF gains by using more attributes and saying less.",
)
CROSSING_PAIRS = Mistake(
    "keeps pairs that cross a split", "A pair belongs to a node only if both its rows are there."
)

Reading = Callable[[Trial], object]
"""Whether the answer in a trial is one that a program with some mistake would give."""


def judge(
    trials: Sequence[Trial], fault: Callable[[Trial], str | None], readings: Mapping[Mistake, Reading]
) -> None:
    judge_all(trials, fault, {mistake: always(fits) for mistake, fits in readings.items()})
