"""The checks that students get. They must hold no answers."""

from grader import check
from grader.python import assert_same, function

POSITIVES = function("positives")


@check("Q1", marks=0.5, cases=[([3, 0, 5],)], probe=POSITIVES)
def example(answer: object, expected: object) -> None:
    """The handout's example."""
    assert_same(answer, expected)
