"""The checks that students never get."""

from collections.abc import Callable
from typing import Any

from grader import Cases, Trial, check, judge_all

from . import cases, judges, mistakes
from .consistency import mapping_fault
from .judges import PROBES
from .mistakes import Signs, Trials
from .protocol import judge_experiment

ONE_TRAINING_SET = Cases(
    "one training set, and several test sets",
    [
        ([[0], [4], [8]], ["a", "b", "a"], [[3], *more])
        for more in ([], [[1]], [[5], [20]], [[-9], [-7], [7]])
    ],
)
CLASSES = [(list(labels),) for labels in ("ab" * 22, "a" * 30 + "b" * 20, "abbccc" * 10)]


def judge(trials: Trials, fault: Callable[[Trial], str], signs: Signs) -> None:
    judge_all(trials, lambda trial: judges.require(fault(trial), trial.answers), signs)


def compared(fault: Callable[[Any, Any], str]) -> Callable[[Trial], str]:
    return lambda trial: fault(trial.answers, trial.expected)


@check("Q1", marks=1.5, cases=cases.COLUMNS, probe=PROBES["cut_points"])
def any_column(trials: Trials) -> None:
    """The cut points of any column."""
    judge(trials, compared(judges.cuts_fault), mistakes.CUTS)


@check("Q2", marks=1.5, cases=[cases.SPLITS, ONE_TRAINING_SET], probe=PROBES["binarize"])
def any_split(trials: Trials) -> None:
    """The bits of any training and test rows."""
    judge(trials, compared(judges.bits_fault), mistakes.BITS)


@check("Q3", marks=2.5, cases=cases.CANDIDATES, probe=PROBES["eliminate"])
def any_level(trials: Trials) -> None:
    """Every pair gets its need, and no column is to spare."""
    judge(trials, lambda t: mapping_fault(t.case[0], t.case[1], t.case[2], t.answers), mistakes.MAPPING)


@check("Q4", marks=2.5, cases=cases.TWO_CLASSES, probe=PROBES["prime_patterns"])
def any_two_classes(trials: Trials) -> None:
    """All the prime patterns, and nothing else."""
    judge(trials, compared(judges.patterns_fault), mistakes.PATTERNS)


@check("Q5", marks=0.75, cases=cases.DICHOTOMIES, probe=PROBES["dichotomy"])
def any_dichotomy(trials: Trials) -> None:
    """The training set of any dichotomy."""
    judge(trials, compared(judges.dichotomy_fault), mistakes.DICHOTOMY)


@check("Q5", marks=0.75, cases=cases.OUTPUTS, probe=PROBES["losses"])
def any_outputs(trials: Trials) -> None:
    """The losses under any matrix."""
    judge(trials, compared(judges.numbers_fault), mistakes.LOSSES)


@check("Q6", marks=2.5, cases=[cases.LANDSCAPES, cases.TELLING_LANDSCAPES], probe=PROBES["tabu_search"])
def any_scores(trials: Trials) -> None:
    """The best term that the search meets, under any scores."""
    judge(trials, compared(judges.term_fault), mistakes.SEARCH)


@check("Q7", marks=1.5, cases=CLASSES, probe=PROBES["five_by_two"])
def any_classes(case: tuple[list[str]], answer: Any) -> None:
    """Other numbers of rows and of classes."""
    judge_experiment(*case, answer)


@check("Q8", marks=1.25, cases=cases.DIFFERENCES, probe=PROBES["t_test"])
def any_t(trials: Trials) -> None:
    """The t test of any differences."""
    judge(trials, compared(judges.numbers_fault), mistakes.T_TEST)


@check("Q8", marks=1.25, cases=cases.DIFFERENCES, probe=PROBES["f_test"])
def any_f(trials: Trials) -> None:
    """The F test of any differences."""
    judge(trials, compared(judges.numbers_fault), mistakes.F_TEST)
