"""Decides whether a learner could have made some rules, whichever way it broke its ties.

Each learner is written as its moves: from a state, every rule that it may learn next, or that it may stop.
The keyword arguments turn a learner into one of the typical wrong ones, so that a mistake can be named.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from reference.rules import heuristics

from .answers import Condition, Rule, shown
from .probes import Heuristic

Row = frozenset[Condition]
Rows = tuple[Row, ...]
Path = tuple[Rule, ...]
Score = Callable[[Rule, Rule], float]
"""The worth of a refinement, given its parent and then itself."""

TIE = 1e-9
LEAST_WRA = 1e-6
STOP = None


class Examples(NamedTuple):
    pos: Rows
    neg: Rows

    @classmethod
    def of(cls, pos: list[dict[str, str]], neg: list[dict[str, str]]) -> "Examples":
        return cls(*(tuple(frozenset(row.items()) for row in rows) for rows in (pos, neg)))

    def counts(self, rule: Rule) -> tuple[int, int]:
        return sum(rule <= row for row in self.pos), sum(rule <= row for row in self.neg)

    def without(self, rule: Rule) -> "Examples":
        return Examples(*(tuple(row for row in rows if not rule <= row) for rows in self))

    @property
    def totals(self) -> tuple[int, int]:
        return len(self.pos), len(self.neg)


class Learner(NamedTuple):
    start: Any
    moves: Callable[[Any], dict[Rule | None, Any]]


def best_of(rules: Sequence[Rule], value: Callable[[Rule], float]) -> list[Rule]:
    values = [value(rule) for rule in rules]
    return [rule for rule, worth in zip(rules, values, strict=True) if worth >= max(values) - TIE]


def paths(examples: Examples, score: Score, rule: Rule = frozenset()) -> Iterator[Path]:
    """Every way that the hill climber can go on from a rule."""
    counts = examples.counts(rule)
    longer = {rule | {condition} for row in examples.pos if rule <= row for condition in row}
    refinements = [other for other in longer if counts[1] and examples.counts(other) != counts]
    if not refinements:
        yield ()
    for best in best_of(refinements, lambda other: score(rule, other)):
        yield from ((best, *rest) for rest in paths(examples, score, best))


def findable(examples: Examples, value: Callable[[Rule], float], *, last: bool = False) -> set[Rule]:
    """Every rule that is the best on some path."""
    value = cache(value)
    ways = paths(examples, lambda _, rule: value(rule))
    return {rule for path in ways for rule in (path[-1:] if last else best_of(path, value)) or [frozenset()]}


def by_heuristic(
    examples: Examples, h: Heuristic, totals: tuple[int, int] | None = None
) -> Callable[[Rule], float]:
    return lambda rule: h(*examples.counts(rule), *(totals or examples.totals))


def covering(
    start: Examples, h: Heuristic, *, stale: bool = False, keeps_negatives: bool = False, last: bool = False
) -> Learner:
    def moves(left: Examples) -> dict[Rule | None, Any]:
        if not left.pos:
            return {STOP: None}
        found: dict[Rule | None, Any] = {}
        for rule in findable(left, by_heuristic(left, h, start.totals if stale else None), last=last):
            p, n = left.counts(rule)
            rest = left.without(rule)
            found[rule if p > n else STOP] = rest._replace(neg=left.neg) if keeps_negatives else rest
        return found

    return Learner(start, moves)


def weighted_covering(examples: Examples, rounds: int, *, stale: bool = False) -> Learner:
    """A state is the rounds so far, and how often each positive has been covered."""

    def moves(state: tuple[int, tuple[int, ...]]) -> dict[Rule | None, Any]:
        done, times = state
        if done == rounds or all(times):
            return {STOP: None}
        weighted = [(row, 1 / (i + 1)) for row, i in zip(examples.pos, times, strict=True)]
        P = len(weighted) if stale else sum(weight for _, weight in weighted)

        def value(rule: Rule) -> float:
            p = sum(weight for row, weight in weighted if rule <= row)
            return float(heuristics.wra.scores(p, examples.counts(rule)[1], P, len(examples.neg)))

        return {
            rule if value(rule) >= LEAST_WRA else STOP: (
                done + 1,
                tuple(i + (rule <= row) for row, i in zip(examples.pos, times, strict=True)),
            )
            for rule in findable(examples, value)
        }

    return Learner((0, (0,) * len(examples.pos)), moves)


@cache
def foil_gain(counts: tuple[int, int], parent: tuple[int, int]) -> float:
    return float(heuristics.foil_gain.scores(*counts, *parent)) if counts[0] else 0.0


def best_prefixes(path: Path, pruning: Examples) -> list[Rule]:
    """Accuracy ranks rules as p - n does."""
    return best_of(path, by_heuristic(pruning, lambda p, n, P, N: p - n)) or [frozenset()]


def irep(
    growing: Examples,
    pruning: Examples,
    *,
    against_prior: bool = False,
    prunes_on_growing: bool = False,
    keeps_pruning_set: bool = False,
) -> Learner:
    def moves(state: tuple[Examples, Examples]) -> dict[Rule | None, Any]:
        grow, prune = state
        if not grow.pos:
            return {STOP: None}

        def gain(parent: Rule, rule: Rule) -> float:
            return foil_gain(grow.counts(rule), grow.totals if against_prior else grow.counts(parent))

        found: dict[Rule | None, Any] = {}
        for path in paths(grow, gain):
            for rule in best_prefixes(path, grow if prunes_on_growing else prune):
                p, n = prune.counts(rule) if any(prune.counts(rule)) else grow.counts(rule)
                found[rule if p > n else STOP] = (
                    grow.without(rule),
                    prune if keeps_pruning_set else prune.without(rule),
                )
        return found

    return Learner((growing, pruning), moves)


def fault(rules: list[Rule], learner: Learner) -> str:
    """Where a list of rules first leaves the learner's moves, or nothing if some order of them does not."""
    moves = cache(learner.moves)

    @cache
    def could_learn(state: Any, left: tuple[Rule, ...]) -> bool:
        allowed = moves(state)
        if not left:
            return STOP in allowed
        return any(
            could_learn(allowed[rule], left[:i] + left[i + 1 :])
            for i, rule in enumerate(left)
            if rule in allowed
        )

    if could_learn(learner.start, tuple(rules)):
        return ""
    state, done = learner.start, 0
    while done < len(rules) and rules[done] in moves(state):
        state, done = moves(state)[rules[done]], done + 1
    choices = sorted(shown(rule) for rule in moves(state) if rule is not STOP)
    should = f"it should learn {either(choices)}" if choices else "it should stop"
    if done == len(rules):
        return f"It stops after {done} rule{'s' * (done != 1)}, where {should}."
    return f"Rule {done + 1} is {shown(rules[done])}, where {should}."


def either(choices: Sequence[str]) -> str:
    return " or ".join(choices[:3]) + ", or another that ties" * (len(choices) > 3)
