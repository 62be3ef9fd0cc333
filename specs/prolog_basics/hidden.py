"""The checks that students never get."""

from grader import Check, Wrong, check
from grader.prolog import Answers, assert_among, assert_first

from .cases import CASES
from .judges import PROBES, judge
from .public import EXAMPLES


def checks_of(question: str) -> list[Check]:
    cases = [EXAMPLES[question], CASES[question]]

    @check(question, marks=1, cases=cases, probe=PROBES[question])
    def first_answer(answers: Answers, expected: Answers, trouble: Wrong | None) -> None:
        """The first answer, for any input."""
        judge(question, assert_first, answers, expected)

    @check(question, marks=0.5, cases=cases, probe=PROBES[question])
    def every_answer(answers: Answers, expected: Answers) -> None:
        """Every answer on backtracking, for any input."""
        judge(question, assert_among, answers, expected)

    return [first_answer, every_answer]


CHECKS = [item for question in PROBES for item in checks_of(question)]
