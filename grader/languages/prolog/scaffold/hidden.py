"""The checks that students never get."""

from grader import check
from grader.prolog import Answers, assert_set

from .cases import LISTS
from .public import POSITIVES


@check("Q1", marks=1.5, cases=LISTS, probe=POSITIVES)
def any_list(answers: Answers, expected: Answers) -> None:
    """The positive numbers of any list."""
    assert_set(answers, expected)
