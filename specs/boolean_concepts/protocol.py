"""Judges a 5x2cv experiment by what the two learners were given, whichever halves it chose."""

from typing import Any

from grader import Mistake, Wrong
from grader.python import difference

from .judges import NOTHING_RETURNED, table
from .probes import errs

DIFFERENT_SPLITS = Mistake(
    "different splits for the two learners",
    "The test is paired. Split once in each repetition, and give both learners those same halves.",
)
NOT_HALVES = Mistake(
    "not five halvings, each used both ways", "Shuffle anew five times. Train on each half in turn."
)
LABELS_ADRIFT = Mistake(
    "rows parted from their labels", "Shuffle the row numbers, and take rows and labels by them."
)
WRONG_DIFFERENCES = Mistake(
    "wrong differences",
    "Each is the first learner's error rate less the second's, on the half that they were not trained on.",
)


def judge_experiment(labels: list[str], answer: dict[str, Any]) -> None:
    def wrong(why: str, mistake: Mistake) -> Wrong:
        return Wrong(why, mistake=mistake, answer=answer["result"])

    if answer["result"] is None:
        raise Wrong("The answer is `None`.", mistake=NOTHING_RETURNED, answer="None")
    if any(labels[row] != label for sets in answer["trained"] for rows in sets for row, label in rows):
        raise wrong("A learner was given a row with another row's label.", LABELS_ADRIFT)
    first, second = ({frozenset(row for row, _ in rows) for rows in sets} for sets in answer["trained"])
    if first != second:
        raise wrong("One learner was trained on a set of rows that the other never was.", DIFFERENT_SPLITS)
    everyone = frozenset(range(len(labels)))
    if len(first) != 10:
        raise wrong(f"The number of different training sets is {len(first)}, and should be 10.", NOT_HALVES)
    if any(2 * len(half) != len(labels) or everyone - half not in first for half in first):
        raise wrong("The training sets do not pair off into two halves of the rows.", NOT_HALVES)

    def gap(half: frozenset[int]) -> float:
        return sum(errs(0, half, row) - errs(1, half, row) for row in everyone - half) / len(half)

    expected = sorted(sorted([gap(half), gap(everyone - half)]) for half in first if 0 in half)
    found = [sorted(pair) for pair in table(answer["result"]) or []]
    if difference(found, expected, abs_tol=1e-7, ordered=False):
        raise wrong(f"On these halves the five pairs are `{expected}`, in some order.", WRONG_DIFFERENCES)
