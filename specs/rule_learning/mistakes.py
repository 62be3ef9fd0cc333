"""The typical mistakes, and naming one only when it explains every answer that the student gave."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from grader import Mistake, Trial, Wrong, always, judge_all

Fault = Callable[[Trial], str]
"""A sentence on what is wrong with an answer, or nothing."""

SWAPPED = Mistake("swaps n and N", "n counts the negatives that the rule covers, and N all of the negatives.")
FALSE_NEGATIVES = Mistake(
    "takes n for the false negatives",
    "n counts the negatives that the rule covers, not the positives that it misses.",
)
TRUE_NEGATIVES = Mistake(
    "takes n for the uncovered negatives", "n counts the negatives that the rule does cover."
)
DIVIDES_BY_ZERO = Mistake(
    "divides by zero", "A rule may cover nothing, or no positive. The handout says what its value is then."
)
ROUNDS = Mistake("rounds its result", "Return the number as it is, and round it only to print it.")
WRONG_BASE = Mistake("logarithm not to base 2", "FOIL gain is in bits, so it takes `math.log2`.")
WEIGHS_BY_COVERAGE = Mistake("weights the gain by p + n", "Only the positives that are still covered count.")
AGAINST_THE_PRIOR = Mistake(
    "measures the gain against the prior",
    "Compare with the precision of the rule before the condition was added.",
)
LAST_NOT_BEST = Mistake(
    "returns the last rule on the path",
    "The heuristic may fall as the rule grows. Keep the best rule so far.",
)
STALE_TOTALS = Mistake(
    "does not update P and N",
    "P and N are those of the examples as they are now, after removing or reweighting.",
)
KEEPS_NEGATIVES = Mistake("removes only the covered positives", "Remove the covered negatives as well.")
PRUNES_ON_GROWING = Mistake(
    "prunes on the growing set",
    "A rule always looks good on the rows that it grew on. Prune it on the others.",
)
ONE_SET_ONLY = Mistake(
    "removes covered examples from one set only",
    "Remove them from the growing set and from the pruning set. A rule that stays uncovered in the growing "
    "set is learned again and again.",
)
LOSES_THE_BEST = Mistake(
    "prunes away the best rule",
    "Bound a rule's refinements by `h(p, 0, P, N)`, not by the rule's current value: a poor rule can be "
    "refined into the best. Hill climbing can miss it too, and so can a limit on a rule's length.",
)
COVERS_NO_POSITIVE = Mistake("a rule that covers no positive", "Skip a rule when p is 0.")
DOES_NOT_PRUNE = Mistake(
    "searches without pruning",
    "Refine a rule only if `h(p, 0, P, N)` is above the best value so far, and visit each rule once.",
)
CLOSED_OR_MAXIMAL = Mistake(
    "confuses closed with maximal",
    "A closed set has no superset with the same count. A maximal set has no frequent superset at all.",
)
STRICT_THRESHOLD = Mistake(
    "> in place of >= at the threshold", "A value that equals the threshold is enough."
)


def judge(
    trials: Sequence[Trial], fault: Fault, slips: Mapping[Mistake, Fault], otherwise: Mistake | None = None
) -> None:
    """Raise for the smallest case with a fault. Each slip comes with the judge of someone who makes it."""
    signs = {slip: always(partial(_passes, lenient)) for slip, lenient in slips.items()}
    judge_all(trials, fault, signs | ({otherwise: bool} if otherwise else {}))


def blame(trouble: Wrong | None, signs: Mapping[str, Mistake]) -> None:
    """Raise an error or a loop in the student's code, under the mistake that its words point to."""
    if trouble:
        trouble.mistake = next(
            (slip for sign, slip in signs.items() if sign in str(trouble)), trouble.mistake
        )
        raise trouble


def _passes(fault: Fault, trial: Trial) -> bool:
    return not fault(trial)
