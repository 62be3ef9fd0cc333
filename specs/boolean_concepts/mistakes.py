"""The usual mistakes. One is named only if it accounts for all of a student's answers to a question."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import Any

from scipy.special import fdtrc, stdtr

from grader import Mistake, Sign, Trial, always

from . import judges
from .consistency import mapping_fault, shortfall

Trials = Sequence[Trial]
Signs = dict[Mistake, Sign]


def gives(fault: Callable[[Any, Any], str], variant: Callable[..., Any]) -> Sign:
    """Whether every answer is what a faulty ``variant(expected, *case)`` returns."""
    return always(lambda t: not fault(t.answers, variant(t.expected, *t.case)))


def _midpoints(values: list[float]) -> list[float]:
    return [(u + v) / 2 for u, v in pairwise(sorted(set(values)))]


CUTS: Signs = {
    Mistake("cuts inside a class", "Leave out a cut if all the rows at both values have one class."): gives(
        judges.cuts_fault, lambda _, values, labels: _midpoints(values)
    ),
    Mistake(
        "mishandles repeated values", "Gather the classes at each distinct value before you compare them."
    ): always(lambda t: len(set(t.case[0])) < len(t.case[0]) or not judges.cuts_fault(t.answers, t.expected)),
}


def _depends_on_the_test_rows(trials: Trials) -> bool:
    """Whether the same training rows and the same first test row were mapped in two ways."""
    seen: dict[str, object] = {}
    for (train, labels, test), answer, _ in trials:
        train_bits, test_bits = map(judges.table, judges.two(answer))
        mapped = (train_bits, (test_bits or [])[:1])
        if seen.setdefault(repr((train, labels, test[0])), mapped) != mapped:
            return True
    return False


BITS: Signs = {
    Mistake(
        "learns cut points from the test rows",
        "Find the cuts from the training rows alone, and put the test rows to those same cuts.",
    ): _depends_on_the_test_rows,
}


def _indispensable(trial: Trial) -> bool:
    every = set(range(len(trial.case[0][0])))
    bits, labels, level = trial.case
    return judges.index_set(trial.answers) == {
        j for j in every if shortfall(bits, labels, level, every - {j})
    }


def _gives_up(trial: Trial) -> bool:
    bits, labels, level = trial.case
    pairs = [
        (x, y) for (x, one), (y, other) in combinations(zip(bits, labels, strict=True), 2) if one != other
    ]
    is_out_of_reach = any(sum(a != b for a, b in zip(x, y, strict=True)) < level for x, y in pairs)
    return is_out_of_reach or not mapping_fault(bits, labels, level, trial.answers)


MAPPING: Signs = {
    Mistake(
        "removes all redundant columns at once",
        "Two columns can each be redundant only because the other is there. Test each against those still left.",
    ): always(_indispensable),
    Mistake("counts pairs of the same class", "Only rows of different classes must be kept apart."): always(
        lambda t: not mapping_fault(t.case[0], range(len(t.case[0])), t.case[2], t.answers)
    ),
    Mistake("ignores the level", "At level c a pair needs c columns that separate it, not just one."): always(
        lambda t: not mapping_fault(t.case[0], t.case[1], 1, t.answers)
    ),
    Mistake(
        "asks more of a pair than it can have",
        "A pair that differs in fewer than c columns needs only those.",
    ): always(_gives_up),
}


def _covers(term: tuple[Any, ...], rows: list[list[int]]) -> bool:
    return any(set(term) <= set(enumerate(row)) for row in rows)


def _some_term(is_faulty: Callable[..., bool]) -> Sign:
    return lambda trials: any(
        is_faulty(term, *t.case) for t in trials for term in judges.term_set(t.answers) or ()
    )


PATTERNS: Signs = {
    Mistake("a pattern covers the other class", "A pattern must cover no negative row at all."): _some_term(
        lambda term, positives, negatives, _: _covers(term, negatives)
    ),
    Mistake("a pattern covers nothing", "A pattern must cover at least one positive row."): _some_term(
        lambda term, positives, negatives, _: not _covers(term, positives)
    ),
    Mistake("a pattern is not prime", "Leave out a pattern that contains a shorter one."): _some_term(
        lambda term, _, negatives, __: any(
            not _covers(less, negatives) for less in combinations(term, len(term) - 1)
        )
    ),
    Mistake("never tries negated literals", "A literal may ask for a 0 as well as for a 1."): gives(
        judges.patterns_fault, lambda expected, *_: [term for term in expected if all(term.values())]
    ),
    Mistake("stops a degree short", "`max_degree` itself is allowed."): gives(
        judges.patterns_fault, lambda expected, *case: [term for term in expected if len(term) < case[2]]
    ),
}

DICHOTOMY: Signs = {
    Mistake("treats 0 as -1 in training", "A class at 0 takes no part: leave its rows out."): gives(
        judges.dichotomy_fault, lambda _, rows, classes, signs: (rows, [signs[k] or -1 for k in classes])
    ),
}


def _with_zeros_against(expected: list[float], matrix: list[list[int]], outputs: list[float]) -> list[float]:
    pairs = list(zip(matrix, outputs, strict=True))
    return [loss + sum(max(0, f) for row, f in pairs if row[k] == 0) for k, loss in enumerate(expected)]


LOSSES: Signs = {
    Mistake(
        "treats 0 as -1 in decoding", "A classifier that never saw a class says nothing against it."
    ): gives(judges.numbers_fault, _with_zeros_against),
}


def _searches(flaw: str) -> Sign:
    def search(_: Any, size: int, scores: dict[Any, int], tenure: int, patience: int) -> frozenset[int]:
        score = {frozenset(term): value for term, value in scores.items()}
        term = best = frozenset(range(size))
        moves: list[int] = []
        idle = 0
        while idle < (1 if flaw == "climbs" else patience):
            steps = {j: term ^ {j} for j in range(size) if term ^ {j}}
            for j in set(moves[-tenure:]) & steps.keys():
                if flaw == "never aspires" or score[steps[j]] <= score[best]:
                    del steps[j]
            if not steps:
                break
            moves.append(max(steps, key=lambda j: score[term ^ {j}]))
            term = steps[moves[-1]]
            best, idle = (term, 0) if score[term] > score[best] else (best, idle + 1)
        return term if flaw == "returns the last" else best

    return gives(judges.term_fault, search)


SEARCH: Signs = {
    Mistake(
        "plain hill climbing", "Make the best allowed move even when it is worse than the current term."
    ): (_searches("climbs")),
    Mistake("returns the last term", "Keep the best term seen, as a copy, and return that."): (
        _searches("returns the last")
    ),
    Mistake("never overrides the tabu", "A tabu move is allowed if it beats the best term so far."): (
        _searches("never aspires")
    ),
}


def _has_p(*tails: Callable[[float], float]) -> Sign:
    """Whether the statistic is always right, and one of these tails always gives its p."""
    tests = [gives(judges.numbers_fault, lambda right, _, p=p: (right[0], float(p(right[0])))) for p in tails]
    return lambda trials: any(test(trials) for test in tests)


def _mean_on_top(trials: Trials, count: int) -> bool:
    def fits(trial: Trial) -> bool:
        [pairs] = trial.case
        mean = sum(map(sum, pairs[:count])) / (2 * count)
        t = mean / math.sqrt(sum((a - b) ** 2 for a, b in pairs) / 10)
        return not judges.numbers_fault(judges.two(trial.answers)[:1], [t])

    return all(map(fits, trials))


def _two_sided(degrees: int) -> Callable[[float], float]:
    return lambda t: float(2 * stdtr(degrees, -abs(t)))


def _upper_tail(above: int, below: int) -> Callable[[float], float]:
    return lambda f: float(fdtrc(above, below, f))


DEGREES = Mistake("wrong degrees of freedom", "t has 5. F has 10 above and 5 below.")
T_TEST: Signs = {
    Mistake("a mean difference as t's numerator", "The numerator is the very first difference alone."): (
        lambda trials: _mean_on_top(trials, 5) or _mean_on_top(trials, 1)
    ),
    DEGREES: _has_p(*map(_two_sided, (4, 9, 10))),
    Mistake("a one-sided t test", "Either learner could be the better, so count both tails."): _has_p(
        lambda t: stdtr(5, -t), lambda t: stdtr(5, -abs(t))
    ),
}
F_TEST: Signs = {
    DEGREES: _has_p(*(_upper_tail(*pair) for pair in [(5, 10), (9, 4), (9, 5), (10, 4), (5, 5)]))
}
