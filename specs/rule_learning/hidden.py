"""The checks that students never get."""

import math
from collections.abc import Callable
from itertools import combinations
from typing import Any

from grader import Cases, Check, Trial, Wrong, check
from grader.python import custom, difference
from reference.rules import heuristics

from . import cases, mistakes, replay
from .answers import (
    PROBES,
    Rule,
    as_associations,
    as_counted,
    as_itemsets,
    as_rule,
    as_rules,
    difference_of_counts,
    difference_of_sets,
    require_answer,
    shown,
)
from .mistakes import Fault, blame, judge
from .probes import HEURISTICS, MOST_CALLS, TOO_MANY_CALLS, in_rows
from .replay import Examples, by_heuristic

Trials = list[Trial]

ZERO = dict.fromkeys(["ZeroDivisionError", "math domain", "positive input"], mistakes.DIVIDES_BY_ZERO)
EDGES = [(0, 0, 3, 2), (0, 0, 0, 2), (0, 0, 3, 0), (3, 2, 3, 2), (1.5, 1, 2.5, 4)]


def equals(value: Callable[..., Any]) -> Fault:
    """The answer must be this function of the case."""
    return lambda trial: difference(require_answer(trial.answers), value(*trial.case), abs_tol=1e-6)


def judge_number(
    trials: Trials, trouble: Wrong | None, value: Callable[..., float], slips: dict[Any, Any]
) -> None:
    """A wrong formula is named before the errors that it causes."""

    def rounded(trial: Trial) -> str:
        return min(equals(lambda *case, k=k: round(value(*case), k))(trial) for k in range(2, 6))

    def undefined(trial: Trial) -> str:
        is_nan = isinstance(trial.answers, float) and not math.isfinite(trial.answers)
        return "" if is_nan else equals(value)(trial)

    judges = {slip: equals(wrong_value) for slip, wrong_value in slips.items()}
    answered = [trial for trial in trials if not trouble or isinstance(trial.answers, int | float)]
    judge(answered, equals(value), {mistakes.DIVIDES_BY_ZERO: undefined, mistakes.ROUNDS: rounded, **judges})
    blame(trouble, ZERO)


def _counts(rule: Any, pos: Any, neg: Any) -> tuple[int, int]:
    return Examples.of(pos, neg).counts(frozenset(rule))


@check("Q1", marks=0.75, cases=cases.RULES, probe=PROBES["counts"])
def any_rule(trials: Trials) -> None:
    """`counts` of any rule."""
    slips = {
        mistakes.FALSE_NEGATIVES: lambda *case: ((p := _counts(*case)[0]), len(case[1]) - p),
        mistakes.TRUE_NEGATIVES: lambda *case: (_counts(*case)[0], len(case[2]) - _counts(*case)[1]),
        mistakes.SWAPPED: lambda *case: (_counts(*case)[0], len(case[2])),
    }
    judge(trials, equals(_counts), {slip: equals(value) for slip, value in slips.items()})


def heuristic_check(name: str, drawn: Cases, *parameter: float) -> Check:
    def value(p: float, n: float, P: float, N: float, *m: float) -> float:
        return float(heuristics.HEURISTICS[name].formula(p, n, P, N, *m)) if P + N else 0.0

    def any_counts(trials: Trials, trouble: Wrong | None) -> None:
        slips = {
            mistakes.SWAPPED: lambda p, n, P, N, *m: value(p, N, P, n, *m),
            mistakes.FALSE_NEGATIVES: lambda p, n, P, N, *m: value(p, P - p, P, N, *m),
        }
        judge_number(trials, trouble, value, slips)

    any_counts.__name__, any_counts.__doc__ = f"any_{name}", f"`{name}` of any counts."
    edges = Cases(f"edges of {name}", [(*counts, *parameter) for counts in EDGES])
    return check("Q1", marks=0.5, cases=[drawn, edges], probe=PROBES[name])(any_counts)


HEURISTIC_CHECKS = [
    heuristic_check("precision", cases.COUNTS),
    heuristic_check("laplace", cases.COUNTS),
    heuristic_check("m_estimate", cases.COUNTS_AND_M, 2),
    heuristic_check("wra", cases.COUNTS),
]


@check("Q2", marks=1.75, cases=cases.REFINEMENTS, probe=PROBES["foil_gain"])
def any_refinement(trials: Trials, trouble: Wrong | None) -> None:
    """The gain of adding any condition to any rule."""

    def gain(rule: Any, condition: Any, pos: Any, neg: Any) -> float:
        return replay.foil_gain(_counts([*rule, condition], pos, neg), _counts(rule, pos, neg))

    def by_coverage(rule: Any, condition: Any, pos: Any, neg: Any) -> float:
        p, n = _counts([*rule, condition], pos, neg)
        return gain(rule, condition, pos, neg) * (p + n) / (p or 1)

    def against_prior(rule: Any, condition: Any, pos: Any, neg: Any) -> float:
        return replay.foil_gain(_counts([*rule, condition], pos, neg), (len(pos), len(neg)))

    slips = {
        mistakes.WRONG_BASE: lambda *case: gain(*case) * math.log(2),
        mistakes.WEIGHS_BY_COVERAGE: by_coverage,
        mistakes.AGAINST_THE_PRIOR: against_prior,
    }
    judge_number(trials, trouble, gain, slips)


def one_of(allowed: Callable[..., Any]) -> Fault:
    """The answer must be among these rules for the case."""

    def fault(trial: Trial) -> str:
        rule, choices = as_rule(trial.answers), allowed(*trial.case)
        should = replay.either(sorted(map(shown, choices)))
        return "" if rule in choices else f"The rule is {shown(rule)}, and should be {should}."

    return fault


def learned_by(learner: Callable[..., replay.Learner]) -> Fault:
    return lambda trial: replay.fault(as_rules(trial.answers), learner(*trial.case))


@check("Q3", marks=1.25, cases=[cases.TABLES, cases.TANGLED], probe=PROBES["find_rule"])
def any_climb(trials: Trials) -> None:
    """`find_rule` on any examples, under any heuristic."""

    def climber(**slip: bool) -> Fault:
        def allowed(pos: Any, neg: Any, h: str) -> set[Rule]:
            examples = Examples.of(pos, neg)
            return replay.findable(examples, by_heuristic(examples, HEURISTICS[h]), **slip)

        return one_of(allowed)

    judge(trials, climber(), {mistakes.LAST_NOT_BEST: climber(last=True)})


@check("Q3", marks=1.25, cases=[cases.TABLES, cases.TANGLED], probe=PROBES["cover"])
def any_covering(trials: Trials) -> None:
    """`cover` on any examples, under any heuristic."""

    def learner(**slip: bool) -> Fault:
        return learned_by(lambda pos, neg, h: replay.covering(Examples.of(pos, neg), HEURISTICS[h], **slip))

    slips = {
        mistakes.STALE_TOTALS: learner(stale=True),
        mistakes.KEEPS_NEGATIVES: learner(keeps_negatives=True),
        mistakes.LAST_NOT_BEST: learner(last=True),
    }
    judge(trials, learner(), slips)


@check("Q4", marks=1.75, cases=[cases.ROUNDS, cases.TANGLED_ROUNDS], probe=PROBES["weighted_cover"])
def any_rounds(trials: Trials) -> None:
    """Any examples, for any number of rounds."""

    def learner(**slip: bool) -> Fault:
        return learned_by(
            lambda pos, neg, rounds: replay.weighted_covering(Examples.of(pos, neg), rounds, **slip)
        )

    judge(trials, learner(), {mistakes.STALE_TOTALS: learner(stale=True)})


@check("Q5", marks=0.75, cases=cases.RULES, probe=PROBES["prune"])
def any_pruning(trials: Trials) -> None:
    """`prune` on any rule."""

    def allowed(rule: Any, pos: Any, neg: Any) -> list[Rule]:
        prefixes = (frozenset(rule[:length]) for length in range(1, len(rule) + 1))
        return replay.best_prefixes(tuple(prefixes), Examples.of(pos, neg))

    judge(trials, one_of(allowed), {})


@check("Q5", marks=1.75, cases=[cases.SPLITS, cases.TANGLED_SPLITS], probe=PROBES["irep"])
def any_split(trials: Trials, trouble: Wrong | None) -> None:
    """`irep` on any growing and pruning sets."""

    def learner(**slip: bool) -> Fault:
        return learned_by(lambda *sets: replay.irep(Examples.of(*sets[:2]), Examples.of(*sets[2:]), **slip))

    if trouble and "had to be stopped" in str(trouble):
        trouble.hint = (
            "Are the covered examples removed from the growing set, as well as from the pruning set?"
        )
    blame(trouble, ZERO)
    slips = {
        mistakes.PRUNES_ON_GROWING: learner(prunes_on_growing=True),
        mistakes.ONE_SET_ONLY: learner(keeps_pruning_set=True),
        mistakes.AGAINST_THE_PRIOR: learner(against_prior=True),
    }
    judge(trials, learner(), slips)


def falls_short(trial: Trial, rivals: set[Rule]) -> str:
    if isinstance(trial.answers, str) and trial.answers == TOO_MANY_CALLS:
        raise Wrong(f"It calls `h` more than {MOST_CALLS:,} times.", mistake=mistakes.DOES_NOT_PRUNE)
    pos, neg, h = trial.case
    examples, rule = Examples.of(pos, neg), as_rule(trial.answers)
    value = by_heuristic(examples, HEURISTICS[h])
    if not examples.counts(rule)[0]:
        raise Wrong(f"{shown(rule)} covers no positive.", mistake=mistakes.COVERS_NO_POSITIVE)
    best = min(replay.best_of(list(rivals), value), key=lambda other: (len(other), sorted(other)))
    is_best = value(rule) >= value(best) - replay.TIE
    return (
        ""
        if is_best
        else f"{shown(rule)} has the value {value(rule):.4g}, but {shown(best)} has {value(best):.4g}."
    )


@check(
    "Q6", marks=1.75, cases=[cases.TABLES, cases.TANGLED, cases.RARE, cases.LONG], probe=PROBES["best_rule"]
)
def the_optimum(trials: Trials) -> None:
    """No rule is better than the one that it finds."""

    def fault(trial: Trial) -> str:
        rows = [list(row.items()) for row in trial.case[0]]
        every = {
            frozenset(part) for row in rows for k in range(len(row) + 1) for part in combinations(row, k)
        }
        return falls_short(trial, every)

    judge(trials, fault, {}, mistakes.LOSES_THE_BEST)


WIDE_SEARCH = custom(
    "best_wide_rule",
    uses=["best_rule"],
    query='def rows(texts):\n    return [{{f"a{{i:02}}": bit for i, bit in enumerate(text)}} for text in texts]\n'
    "pos = rows({0!r})\nneg = rows({1!r})\nbest_rule(pos, neg, {2})",
)


@check("Q6", marks=1, cases=cases.WIDE, probe=WIDE_SEARCH, requires=the_optimum)
def prunes(trials: Trials) -> None:
    """It prunes enough to search 16 attributes, and still finds the best rule."""

    def fault(trial: Trial) -> str:
        return falls_short(trial._replace(case=in_rows(*trial.case)), {as_rule(trial.expected)})

    judge(trials, fault, {}, mistakes.LOSES_THE_BEST)


@check("Q7", marks=0.5, cases=cases.BASKETS, probe=PROBES["frequent_itemsets"])
def any_transactions(trials: Trials) -> None:
    """`frequent_itemsets` of any transactions."""

    def above(margin: int) -> Fault:
        def fault(trial: Trial) -> str:
            wanted = {items: n for items, n in trial.expected.items() if n >= trial.case[1] + margin}
            return difference_of_counts(as_counted(trial.answers), wanted)

        return fault

    judge(trials, above(0), {mistakes.STRICT_THRESHOLD: above(1)})


def as_expected(read: Callable[[Any], set[Any]]) -> Fault:
    return lambda trial: difference_of_sets(read(trial.answers), read(trial.expected))


def unless_absorbed(absorbs: Callable[[int, int], bool]) -> Fault:
    def fault(trial: Trial) -> str:
        [sets] = trial.case
        wanted = {a for a in sets if not any(a < b and absorbs(sets[a], sets[b]) for b in sets)}
        return difference_of_sets(as_itemsets(trial.answers), wanted)

    return fault


CLOSED, MAXIMAL = (
    unless_absorbed(lambda own, longer: longer == own),
    unless_absorbed(lambda own, longer: True),
)


@check("Q7", marks=0.5, cases=cases.FREQUENT, probe=PROBES["closed_itemsets"])
def any_closed(trials: Trials) -> None:
    """`closed_itemsets` of any frequent sets."""
    judge(trials, CLOSED, {mistakes.CLOSED_OR_MAXIMAL: MAXIMAL})


@check("Q7", marks=0.5, cases=cases.FREQUENT, probe=PROBES["maximal_itemsets"])
def any_maximal(trials: Trials) -> None:
    """`maximal_itemsets` of any frequent sets."""
    judge(trials, MAXIMAL, {mistakes.CLOSED_OR_MAXIMAL: CLOSED})


@check("Q7", marks=0.5, cases=cases.CONFIDENCES, probe=PROBES["association_rules"])
def any_confidence(trials: Trials) -> None:
    """`association_rules` at any confidence."""

    def strictly(trial: Trial) -> str:
        sets, least = trial.case
        wanted = {(body, head) for body, head in trial.expected if sets[body | head] / sets[body] > least}
        return difference_of_sets(as_associations(trial.answers), wanted)

    judge(trials, as_expected(as_associations), {mistakes.STRICT_THRESHOLD: strictly})
