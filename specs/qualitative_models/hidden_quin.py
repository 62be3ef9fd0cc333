"""The hidden checks of Part 2."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from grader import Trial, check
from grader.python import difference

from . import cases, forms, mistakes
from .forms import TIE, Signs
from .mistakes import Reading, judge
from .validity import Trees, qcf_costs


def _predictions(trial: Trial) -> set[int]:
    qcf, vector = trial.case
    return {sign * change for sign, change in zip(qcf, vector[:-1], strict=True)} - {0}


def _boolean(trial: Trial) -> str | None:
    return forms.boolean_differs(trial.answers, trial.expected)


def _refuses_only(excuse: Reading) -> Reading:
    """Its only errors are to say `False` where this is so."""
    return lambda t: (
        not _boolean(t) or (t.expected and not forms.boolean_differs(t.answers, False) and excuse(t))
    )


@check("Q6", marks=1.5, cases=cases.TABLES, probe=forms.CHANGE_VECTORS)
def any_rows(trials: list[Trial]) -> None:
    """The change vectors of any rows."""

    def bag(trial: Trial, vectors: Any) -> Counter[Signs]:
        return forms.as_bag(vectors, len(trial.case[1]))

    def neighbours(trial: Trial) -> bool:
        rows, thresholds = trial.case
        changes = (np.subtract(b, a) for a, b in pairwise(rows))
        return bag(trial, trial.answers) == bag(trial, [np.sign(d) * (abs(d) > thresholds) for d in changes])

    judge(
        trials,
        lambda t: forms.bags_differ(bag(t, t.answers), bag(t, t.expected)),
        {
            mistakes.PAIRS_TWICE: lambda t: bag(t, t.answers) == bag(t, 2 * t.expected),
            mistakes.ONLY_NEIGHBOURS: neighbours,
        },
    )


@check("Q7", marks=0.75, cases=cases.VERDICTS, probe=forms.IS_AMBIGUOUS)
def ambiguity(trials: list[Trial]) -> None:
    """Whether any vector is ambiguous."""
    judge(trials, _boolean, {mistakes.MISSES_ALL_ZERO: _refuses_only(lambda t: not _predictions(t))})


@check("Q7", marks=0.75, cases=cases.VERDICTS, probe=forms.IS_CONSISTENT)
def consistency(trials: list[Trial]) -> None:
    """Whether any vector is consistent."""
    readings = {
        mistakes.STEADY_IS_INCONSISTENT: _refuses_only(lambda t: t.case[1][-1] == 0),
        mistakes.AMBIGUOUS_IS_INCONSISTENT: _refuses_only(lambda t: len(_predictions(t)) != 1),
    }
    judge(trials, _boolean, readings)


@check("Q8", marks=1.25, cases=cases.LEAVES, probe=forms.LEAF_COST)
def any_cost(trials: list[Trial]) -> None:
    """The cost of any QCF on any vectors."""

    def without_ambiguity(trial: Trial) -> bool:
        qcf, vectors = trial.case
        return not difference(
            trial.answers, qcf_costs(vectors, len(qcf), ambiguity=False)[tuple(qcf)], abs_tol=TIE
        )

    judge(
        trials,
        lambda t: difference(t.answers, float(t.expected), abs_tol=TIE),
        {mistakes.FREE_AMBIGUITY: without_ambiguity},
    )


@check("Q8", marks=1.25, cases=cases.CHOICES, probe=forms.BEST_QCF)
def any_best(trials: list[Trial]) -> None:
    """A cheapest QCF for any vectors."""

    def dearer(trial: Trial, ambiguity: bool = True) -> str | None:
        costs = qcf_costs(*trial.case, ambiguity=ambiguity)
        cost, least = costs[forms.as_qcf(trial.answers, trial.case[1])], min(costs.values())
        return f"It costs {cost:.3f} bits, and the best costs {least:.3f}." if cost > least + TIE else None

    judge(trials, dearer, {mistakes.FREE_AMBIGUITY: lambda t: not dearer(t, ambiguity=False)})


@check("Q9", marks=2.5, cases=[cases.FUNCTIONS, cases.CLOSE_CALLS], probe=forms.LEARN_TREE)
def any_tree(trials: list[Trial]) -> None:
    """The regions of any table, and their QCFs."""

    def fault(trial: Trial, keeps: str = "both") -> str | None:
        rows, thresholds, min_leaf = trial.case
        trees = _trees(tuple(map(tuple, rows)), tuple(thresholds), min_leaf, keeps)
        return trees.fault(forms.regions(trial.answers, rows))

    judge(trials, fault, {mistakes.CROSSING_PAIRS: lambda t: not (fault(t, "either") and fault(t, "first"))})


_trees = lru_cache(maxsize=1000)(Trees)

CHECKS = [any_rows, ambiguity, consistency, any_cost, any_best, any_tree]
