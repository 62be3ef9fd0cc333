"""The hidden checks of Q1.2. The true labels of the held-out rows are read here, and never enter the sandbox."""

from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from grader import Cases, Data, Mistake, Note, Undecided, Words, Wrong, check

from .files import KEY, VALUES, Row, cells_of, complete, made_up, parse, with_distinct_keys, without_labels
from .judges import ESTIMATE, LOAD, PREDICT, as_percentage, judge_table, labels_by_key, training_accuracy

ADULT = ["adult.data", "adult.test"]
NEAR = Fraction(3, 2)
TOO_GOOD = 3
"""Both are in points of accuracy."""
WINDOW = Fraction(9, 4)
"""Honest estimates were up to 2 points off, and J48's training accuracy is 2.5 off: see benchmarks/adult_estimates.py."""

OVERFIT = 3
"""A model that scores this many points more on its training rows needs pruning."""
TREES = {"reference.J48Classifier", "sklearn.DecisionTreeClassifier", "sklearn.ExtraTreeClassifier"}

WEAK_MODEL = Mistake("a model well below J48")
UNDERFITS = Mistake(
    "a model that is too simple",
    "It does hardly better on its own training rows, so pruning will not help. Let the tree grow larger, and give it "
    "all the columns.",
)
OVERFITS = Mistake(
    "a model that overfits",
    "A tree that is never pruned learns the noise in its training rows. Limit its depth or its leaves, and "
    "choose the limit by cross-validation.",
)
TOO_HOPEFUL = Mistake(
    "an estimate that is too high",
    "Estimate accuracy on rows that the model was not fitted on, and for the very model that `fit_model` returns.",
)
TOO_MODEST = Mistake("an estimate that is too low")

FILES = [
    made_up(count, as_test_file=kind, unknowns=count > 2)
    for count in (2, 3, 12, 40)
    for kind in (False, True)
]


@cache
def held_out(training: Path, test: Path) -> list[Row]:
    """Complete test rows, with only such categories as complete training rows have."""
    columns = zip(
        *(cells for cells in cells_of(training.read_text("utf-8")) if "?" not in cells), strict=True
    )
    rows = with_distinct_keys(complete(parse(test.read_text("utf-8"))))
    for (name, values), column in zip(VALUES.items(), columns, strict=False):
        if isinstance(values, list):
            seen = set(column)
            rows = [row for row in rows if row[name] in seen]
    return rows


def rows_in(data: Data) -> list[Row]:
    return held_out(data["adult.data"], data["adult.test"])


def accuracy(predictions: Any, data: Data) -> Fraction:
    """In percent."""
    labels = labels_by_key(predictions, rows := rows_in(data))
    scored = [labels[row[KEY]] == row["income"] for row in rows if row[KEY] in labels]
    return Fraction(100 * sum(scored), len(scored))


def percent(value: Fraction | float) -> Words:
    return Words(f"{float(value):.2f}%")


HELD_OUT = Cases("held-out rows", lambda data: [(without_labels(rows_in(data)),)])


@check("Q1.2", marks=1, cases=FILES, probe=LOAD)
def loads(case: tuple[str, str], answer: Any) -> None:
    """`load_adult` reads files of both kinds, and cleans them."""
    judge_table(answer, case[1])


@check("Q1.2", marks=2, cases=HELD_OUT, probe=PREDICT, needs=ADULT)
def predicts(answer: Any, expected: Any, data: Data, trouble: Wrong | None) -> list[Note]:
    """On held-out rows, the model comes within 1.5 points of default J48."""
    if trouble:
        trouble.right_answer = Words()
        raise trouble
    score, j48 = accuracy(answer, data), accuracy(expected, data)
    incomes = Counter(row["income"] for row in rows_in(data))
    majority = Fraction(100 * max(incomes.values()), incomes.total())
    figures = f"On {incomes.total():,} held-out rows the model scores {percent(score)}, and default J48 {percent(j48)}."
    learners = [str(name) for name in answer.get("learners", [])]
    if score > majority and learners and TREES.isdisjoint(learners):
        raise Undecided(
            f"{figures} It is a `{learners[0].partition('.')[2]}`, and the handout asks for one decision tree."
        )
    if score > j48 + TOO_GOOD:
        raise Undecided(f"{figures} That is too good for a tree, so a person must look.")
    if score < j48 - NEAR:
        credit = (score - majority) / (j48 - NEAR - majority) if score > majority else 0
        why = f"{figures} Always giving the commoner class scores {percent(majority)}, and earns nothing."
        right = Words(f"{percent(j48 - NEAR)} or more")
        fit = training_accuracy(answer)
        mistake = WEAK_MODEL if fit is None else OVERFITS if fit > score + OVERFIT else UNDERFITS
        raise Wrong(why, credit=credit, mistake=mistake, answer=percent(score), right_answer=right)
    if len(learners) == 1:
        return [Note(figures)]
    kind = f"holds {', '.join(learners)}" if learners else "is the student's own class"
    return [Note(figures), Note(f"The model {kind}. Check that it is one decision tree.", for_marker=True)]


@check("Q1.2", marks=1, cases=HELD_OUT, probe=ESTIMATE, needs=ADULT)
def estimates(answer: Any, data: Data, trouble: Wrong | None) -> None:
    """`estimated_accuracy` is within 2.25 points of what the model really scores."""
    unscored = Undecided("The model could not be scored, so a person must judge the estimate.")
    if trouble and answer.kind == "undefined":
        trouble.right_answer = Words()
        raise trouble
    if trouble:
        raise unscored
    estimate = as_percentage(answer["estimate"])
    if answer["predictions"] is None:
        raise unscored
    try:
        score = accuracy(answer["predictions"], data)
    except Wrong:
        raise unscored from None
    if abs(estimate - score) > WINDOW:
        why = f"The estimate is {percent(estimate)}, and on held-out rows the model scores {percent(score)}."
        mistake = TOO_HOPEFUL if estimate > score else TOO_MODEST
        right = Words(f"from {percent(score - WINDOW)} to {percent(score + WINDOW)}")
        raise Wrong(why, mistake=mistake, answer=percent(estimate), right_answer=right)


CHECKS = [loads, predicts, estimates]
