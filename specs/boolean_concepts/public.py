"""The checks that students get: the handout's examples."""

from typing import Any

from grader import check

from . import judges
from .judges import PROBES, require
from .protocol import judge_experiment

TRAIN, LABELS = [[1, 7], [2, 5], [4, 5], [6, 7]], ["a", "a", "b", "a"]
BITS = [[0, 0, 0, 0], [0, 1, 1, 0], [1, 1, 1, 0], [1, 0, 0, 1]]
POSITIVES = [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 1], [1, 0, 1, 1]]
NEGATIVES = [[0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 1], [0, 0, 0, 1]]
PAIRWISE = [[1, -1, 0], [1, 0, -1], [0, 1, -1]]
SCORES = {(): 0, (0,): 2, (1,): 3, (2,): 9, (0, 1): 6, (0, 2): 4, (1, 2): 1, (0, 1, 2): 5}
DIFFERENCES = [[0.03, 0.01], [0.02, 0.04], [0.00, 0.02], [0.05, 0.01], [0.02, 0.03]]


@check("Q1", marks=0.5, cases=[([4, 1, 2, 6, 6], ["b", "a", "a", "b", "a"])], probe=PROBES["cut_points"])
def cuts_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    require(judges.cuts_fault(answer, expected), answer)


@check("Q2", marks=0.5, cases=[(TRAIN, LABELS, [[3, 9], [8, 0]])], probe=PROBES["binarize"])
def bits_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    require(judges.bits_fault(answer, expected), answer)


@check("Q3", marks=0.5, cases=[(BITS, ["a", "b", "b", "c"], 1)], probe=PROBES["eliminate"])
def mapping_example(answer: Any) -> None:
    """The handout's example."""
    is_right = judges.index_set(answer) in ({0, 1}, {0, 2}, {1, 3}, {2, 3})
    require("" if is_right else "The columns kept should be 1 or 2, with 0 or 3.", answer)


@check("Q4", marks=0.5, cases=[(POSITIVES, NEGATIVES, 2)], probe=PROBES["prime_patterns"])
def patterns_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    require(judges.patterns_fault(answer, expected), answer)


@check(
    "Q5", marks=0.25, cases=[([[10], [20], [30], [40]], [0, 1, 2, 0], [1, 0, -1])], probe=PROBES["dichotomy"]
)
def dichotomy_example(answer: Any, expected: Any) -> None:
    """The handout's example of a dichotomy."""
    require(judges.dichotomy_fault(answer, expected), answer)


@check("Q5", marks=0.25, cases=[(PAIRWISE, [-1.0, 0.5, 1.0])], probe=PROBES["losses"])
def losses_example(answer: Any, expected: Any) -> None:
    """The handout's example of losses."""
    require(judges.numbers_fault(answer, expected), answer)


@check("Q6", marks=0.5, cases=[(3, SCORES, 1, 4)], probe=PROBES["tabu_search"])
def search_example(answer: Any, expected: Any) -> None:
    """The handout's example."""
    require(judges.term_fault(answer, expected), answer)


@check("Q7", marks=0.5, cases=[(["a", "b"] * 20,)], probe=PROBES["five_by_two"])
def experiment_example(case: tuple[list[str]], answer: Any) -> None:
    """Forty rows of two classes."""
    judge_experiment(*case, answer)


@check("Q8", marks=0.25, cases=[(DIFFERENCES,)], probe=PROBES["t_test"])
def t_example(answer: Any, expected: Any) -> None:
    """The handout's example of the t test."""
    require(judges.numbers_fault(answer, expected), answer)


@check("Q8", marks=0.25, cases=[(DIFFERENCES,)], probe=PROBES["f_test"])
def f_example(answer: Any, expected: Any) -> None:
    """The handout's example of the F test."""
    require(judges.numbers_fault(answer, expected), answer)
