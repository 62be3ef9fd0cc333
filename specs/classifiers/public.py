"""The checks that students get: the handout's examples, and their accuracy on the validation rows."""

from typing import Any

import numpy as np

from grader import Data, Score, check
from grader.python import assert_same, file, function

from .judges import KNN, PLOT, WEIGHTS, accuracy, judge_plot

X, y = np.array([[0.0], [1.0], [4.0]]), np.array([0, 0, 1])


@check("Q1", marks=1, cases=[((1,), (X, y), (np.array([[0.4], [3.0]]),))], probe=KNN)
def nearest_example(answer: Any) -> None:
    """The handout's example."""
    assert_same(answer, [0, 1])


@check("Q2", marks=0.5, cases=[(np.zeros(2), X, y)], probe=function("loss"))
def loss_example(answer: Any, expected: float) -> None:
    """The handout's example of the loss."""
    assert_same(answer, expected)


@check("Q2", marks=0.5, cases=[(np.zeros(2), X, y)], probe=function("gradient"))
def gradient_example(answer: Any, expected: Any) -> None:
    """The handout's example of the gradient."""
    assert_same(answer, expected)


@check("Q3", marks=1, cases=[((0.6, 1), (X, y))], probe=WEIGHTS)
def one_step(answer: Any, expected: Any) -> None:
    """The weights after one step."""
    assert_same(answer, expected)


@check("Q4", marks=1, cases=[([1, 3], [0.8, 0.9])], probe=PLOT)
def plot_example(case: Any, answer: Any) -> None:
    """A labelled plot of two points."""
    judge_plot(case, answer)


@check(
    "Q5",
    marks=0,
    cases=[()],
    probe=file("predictions.csv"),
    needs=["validation.csv"],
    score=Score("accuracy"),
)
def validation(answer: str, data: Data) -> float:
    """Accuracy on 100 of the rows. The mark comes from the other 400."""
    return accuracy(answer, data["validation.csv"])
