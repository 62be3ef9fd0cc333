"""Choosing a few from many rules: a team that differs, or those that hold on fresh data."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from reference.rules.covering import DECIMALS, Scored
from reference.rules.examples import Examples, random_split
from reference.settings import require_share, require_whole


def pattern_team(pool: Sequence[Scored], examples: Examples, size: int) -> list[Scored]:
    """Keep adding the rule that most raises the joint entropy of what the team covers, while any does."""
    from scipy.stats import entropy

    require_whole("The size of a team", size, 1)
    covers = [examples.covers(rule.body) for rule in pool]
    team: list[Scored] = []
    cells, so_far = np.zeros(len(examples), np.int64), 0.0  # Examples in one cell look alike to the team.
    while len(team) < size and pool:
        joint = [
            round(entropy(np.bincount(2 * cells + c, examples.weights), base=2), DECIMALS) for c in covers
        ]
        best = int(np.argmax(joint))
        if joint[best] <= so_far:
            break
        team.append(pool[best])
        cells, so_far = np.unique(2 * cells + covers[best], return_inverse=True)[1], joint[best]
    return team


class Tested(NamedTuple):
    """A rule as it was found, with its counts on the held-out examples."""

    rule: Scored
    p: float
    n: float
    p_value: float
    holds: bool


def significance(rules: Sequence[Scored], held_out: Examples, alpha: float = 0.05) -> list[Tested]:
    """Fisher's exact test, one-sided. Of r rules, one holds if its p-value is at most alpha / r."""
    from scipy.stats import fisher_exact

    require_share("The level of significance", alpha)
    tested = []
    for rule in rules:
        p, n = held_out.count(rule.body)
        table = np.round([[p, n], [held_out.P - p, held_out.N - n]]).astype(np.int64)
        p_value = float(fisher_exact(table, alternative="greater").pvalue)
        tested.append(Tested(rule, p, n, p_value, p_value <= alpha / len(rules)))
    return tested


def holdout(
    examples: Examples, find: Callable[[Examples], Sequence[Scored]], alpha: float = 0.05, seed: int = 1
) -> list[Tested]:
    """Find rules on one half of the examples, and test them on the other."""
    finding, testing = random_split(seed, folds=2)(examples)
    return significance(find(finding), testing, alpha)
