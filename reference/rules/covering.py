"""Separate and conquer: learn a rule, set aside what it covers, and repeat."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from reference.errors import InputError
from reference.rules.examples import Examples
from reference.rules.heuristics import Formula, Heuristic, as_heuristic, wra
from reference.rules.table import Body, simplified
from reference.settings import require_whole

DECIMALS = 12
"""Scores are rounded, so that the last bits of a sum never decide a tie."""

PATIENCE = 25
"""Steps without a better rule. Past its best, a climb can shave one row at a time off a column of numbers."""


class Scored(NamedTuple):
    """A body, the weights of the positives and negatives that it covers, and what the heuristic made of it."""

    body: Body
    p: float
    n: float
    value: float

    def __str__(self) -> str:
        return f"{' and '.join(map(str, simplified(self.body))) or 'true'} (p = {self.p:g}, n = {self.n:g})"


def climb(examples: Examples, h: Heuristic, body: Body = ()) -> Iterator[Scored]:
    """Add the best condition again and again, until no negative is covered or no condition is left.

    Ties go to more positives, and then to the earlier condition.
    """
    covered = examples.covered_by(body)
    while covered.N and covered.P:
        found = covered.refinements()
        useful = ((found.p > 0) & found.narrows).nonzero()[0]
        if not len(useful):
            return
        p, n = found.p.take(useful), found.n.take(useful)
        parent = {"c": covered.P / found.before} if h.compares_with_parent else {}
        values = h.scores(p, n, examples.P, examples.N, **parent).round(DECIMALS)
        tied = (values == values[values.argmax()]).nonzero()[0]
        if not len(tied):
            raise InputError(f"{h} gave NaN. A heuristic must give a number for every rule.")
        best = tied[p[tied].round(DECIMALS).argmax()] if len(tied) > 1 else tied[0]
        body = (*body, found.condition(useful[best]))
        covered = covered.covered_by(body[-1:])
        yield Scored(body, covered.P, covered.N, float(values[best]))


def find_rule(examples: Examples, heuristic: str | Heuristic | Formula) -> Scored:
    """The best rule on the hill climber's path, and the shorter of two that tie."""
    h = as_heuristic(heuristic)
    best = None
    for rule in climb(examples, h):
        # Gains over different parents cannot be compared, so under FOIL gain the last rule is taken.
        if best is None or h.compares_with_parent or rule.value > best.value:
            best = rule
        elif len(rule.body) - len(best.body) == PATIENCE:
            break
    return best or Scored((), examples.P, examples.N, h(examples.P, examples.N, examples.P, examples.N))


def cover(examples: Examples, heuristic: str | Heuristic | Formula = "m_estimate") -> list[Scored]:
    """Rules for the positives, each counted on the examples that the earlier ones left."""
    h, rules = as_heuristic(heuristic), []
    while examples.P:
        rule = find_rule(examples, h)
        if rule.p <= rule.n:
            break
        rules.append(rule)
        examples = examples.without(rule.body)
    return rules


def weighted_rounds(examples: Examples, gamma: float | None = None, rounds: int = 10) -> Iterator[Scored]:
    """The best rule by WRA in each round, counted with that round's weights.

    A positive that i rounds have covered weighs 1 / (i + 1), or ``gamma ** i`` if ``gamma`` is given.
    After Lavrač and others, "Subgroup Discovery with CN2-SD", 2004.
    """
    if gamma is not None and not 0 <= gamma < 1:
        raise InputError(f"gamma must be at least 0 and below 1, not {gamma}.")
    require_whole("The number of rounds", rounds, 1)
    times = np.zeros(len(examples))
    for _ in range(rounds):
        if times[examples.positive].all():
            return
        fading = 1 / (times + 1) if gamma is None else gamma**times
        rule = find_rule(examples.weighted(examples.weights * fading), wra)
        if rule.value <= 0:
            return
        yield rule
        times += examples.covers(rule.body) & examples.positive


def weighted_cover(examples: Examples, gamma: float | None = None, rounds: int = 10) -> list[Scored]:
    """The distinct rules of ``weighted_rounds``, each as it was first found."""
    rules: dict[frozenset[object], Scored] = {}
    for rule in weighted_rounds(examples, gamma, rounds):
        rules.setdefault(frozenset(rule.body), rule)
    return list(rules.values())
