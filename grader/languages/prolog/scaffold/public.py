"""The checks that students get. They must hold no answers."""

from grader import check
from grader.prolog import Answers, assert_set, predicate

POSITIVES = predicate("positives", outputs=1)


@check("Q1", marks=0.5, cases=[([3, 0, 5],)], probe=POSITIVES)
def example(answers: Answers, expected: Answers) -> None:
    """The handout's example."""
    assert_set(answers, expected)
