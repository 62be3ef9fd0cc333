"""What the public and the hidden checks share."""

from pathlib import Path
from typing import Any

from grader import Wrong
from grader.python import assert_same, methods, plots, read_column

KNN = methods("KNN", "fit", "predict")
WEIGHTS = methods("LogisticRegression", "fit", ".weights")
PLOT = plots("plot_accuracy")


def judge_plot(case: Any, drawn: Any) -> None:
    """A line or points will do."""
    if len(drawn) != 1:
        raise Wrong(f"It should draw one plot, and draws {len(drawn)}.")
    if not (drawn[0].xlabel and drawn[0].ylabel):
        raise Wrong("Both axes need a label.")
    wanted = list(zip(*case, strict=True))
    shown = [each for each in (*drawn[0].lines, *drawn[0].points) if len(each) == len(wanted)]
    if not shown:
        raise Wrong("It should draw a line, or points, with one point for each k.")
    assert_same(shown[0].tolist(), wanted, hint="Put k across, and the accuracy up.")


def accuracy(predictions: str, labels: Path) -> float:
    """On the rows that a file of labels has."""
    right = dict(line.split(",") for line in labels.read_text().split()[1:])
    given = read_column(predictions, "fails", ids=list(right))
    as_numbers = ({"true": "1", "false": "0"}.get(label.lower(), label) for label in given)
    return sum(mine == its for mine, its in zip(as_numbers, right.values(), strict=True)) / len(right)
