"""The checks that students never get."""

from grader import check
from grader.python import assert_same

from .cases import LISTS
from .public import POSITIVES


@check("Q1", marks=1.5, cases=LISTS, probe=POSITIVES)
def any_list(answer: object, expected: object) -> None:
    """The positive numbers of any list."""
    assert_same(answer, expected)
