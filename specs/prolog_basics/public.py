"""The checks that students get: the handout's examples."""

from grader import Cases, Check, Wrong, check
from grader.prolog import Answers, Compound, assert_among, assert_first

from .judges import PROBES, judge

SEVEN = Compound("add", (1, Compound("mul", (2, 3))))
EXAMPLES = {
    "Q1": Cases("Q1 example", [([1, 3, 5, 2, 4, 6, 8, 7],)]),
    "Q2": Cases("Q2 example", [([1, 2.5, 10],)]),
    "Q3": Cases("Q3 example", [([8, 0, 4, 3, 7, 2, 1, 9, 9],)]),
    "Q4": Cases("Q4 example", [(Compound("div", (SEVEN, Compound("sub", (5, 3)))),)]),
}


def checks_of(question: str) -> list[Check]:
    # Naming `trouble` keeps an error on backtracking from costing the marks for the first answer.
    @check(question, marks=0.5, cases=EXAMPLES[question], probe=PROBES[question])
    def example(answers: Answers, expected: Answers, trouble: Wrong | None) -> None:
        """The first answer to the handout's example."""
        judge(question, assert_first, answers, expected)

    @check(question, marks=0, cases=EXAMPLES[question], probe=PROBES[question])
    def example_on_backtracking(answers: Answers, expected: Answers) -> None:
        """Every answer to it (for no marks)."""
        judge(question, assert_among, answers, expected)

    return [example, example_on_backtracking]


CHECKS = [item for question in PROBES for item in checks_of(question)]
