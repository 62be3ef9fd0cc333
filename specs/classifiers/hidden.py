"""The checks that students never get."""

from typing import Any

import numpy as np

from grader import Data, Mistake, Score, Wrong, check
from grader.python import assert_gradient, assert_same, difference, file, function, methods

from .cases import POINTS, PREDICTING, TRAINING, UNDECIDED, VOTES, WEIGHTED
from .judges import KNN, PLOT, WEIGHTS, accuracy, judge_plot

SUMS = Mistake("sums where it should average", "Divide by the number of rows.")
HELD_OUT = Score("accuracy", zero_at=0.6, full_at=0.85)


def _judge_votes(case: Any, answer: Any, *, weighted: bool) -> None:
    """Any label with the most votes is right."""
    settings, (X, y), (new,) = case
    k = settings["k"] if weighted else settings[0]
    if not isinstance(answer, list | tuple | np.ndarray) or np.shape(np.array(answer, object)) != (len(new),):
        raise Wrong(f"`predict` should return {len(new)} labels, one for each row.")
    for number, (row, label) in enumerate(zip(new, answer, strict=True)):
        distances = np.linalg.norm(X - row, axis=1)
        nearest = np.argsort(distances)[:k]
        votes = np.bincount(y[nearest], 1 / distances[nearest] if weighted else None)
        if label not in np.flatnonzero(votes == votes.max()).tolist():
            raise Wrong(
                f"Row {number} gets `{label}`, but its {k} nearest have the labels `{y[nearest].tolist()}`."
            )


def _loss(w: Any, X: Any, y: Any) -> float:
    z = w[0] + X @ w[1:]
    return float(np.mean(np.logaddexp(0, z) - y * z))


@check("Q1", marks=4, cases=VOTES, probe=KNN, partial=True)
def votes(case: Any, answer: Any) -> None:
    """Each row gets a commonest label of its k nearest."""
    _judge_votes(case, answer, weighted=False)


@check("Q1", marks=1, cases=WEIGHTED, probe=KNN, bonus=True)
def weighted_votes(case: Any, answer: Any) -> None:
    """Votes weighted by nearness."""
    _judge_votes(case, answer, weighted=True)


@check("Q2", marks=1, cases=POINTS, probe=function("loss"))
def losses(case: Any, answer: Any, expected: float) -> None:
    """The mean cross-entropy at any weights."""
    if words := difference(answer, expected):
        raise Wrong(words, mistake=None if difference(answer, expected * len(case[2])) else SUMS)


@check("Q2", marks=2, cases=POINTS, probe=function("gradient"))
def gradients(case: Any, answer: Any, expected: Any) -> None:
    """The gradient agrees with finite differences of the loss."""
    w, X, y = case
    if difference(answer, expected) and not difference(answer, expected * len(y)):
        raise Wrong(f"The gradient is {len(y)} times too large.", mistake=SUMS)
    assert_gradient(answer, lambda at: _loss(at, X, y), w)


@check("Q3", marks=1, cases=TRAINING, probe=WEIGHTS)
def descends(answer: Any, expected: Any) -> None:
    """The weights after any number of steps."""
    assert_same(answer, expected)


@check("Q3", marks=1, cases=[PREDICTING, UNDECIDED], probe=methods("LogisticRegression", "fit", "predict"))
def predicts(answer: Any, expected: Any) -> None:
    """The labels of new rows."""
    is_truths = isinstance(answer, np.ndarray) and answer.dtype == bool
    assert_same(answer.astype(int) if is_truths else answer, expected)


@check("Q4", marks=1, cases=[([2, 5, 11, 40], [0.7, 0.9, 0.85, 0.6])], probe=PLOT)
def plots_any(case: Any, answer: Any) -> None:
    """A labelled plot of any accuracies."""
    judge_plot(case, answer)


@check("Q5", marks=4, cases=[()], probe=file("predictions.csv"), needs=["held_out.csv"], score=HELD_OUT)
def held_out(answer: str, data: Data) -> float:
    """Accuracy on the 400 held-out rows."""
    return accuracy(answer, data["held_out.csv"])
