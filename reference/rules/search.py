"""The best rules of all, by a search that prunes with optimistic values."""

from bisect import insort
from dataclasses import dataclass
from functools import partial

import numpy as np

from reference.errors import InputError
from reference.rules.covering import DECIMALS, Scored
from reference.rules.examples import Examples
from reference.rules.heuristics import Formula, Heuristic, as_heuristic
from reference.rules.table import Body
from reference.settings import require_whole

MOST_WORK = 2 * 10**9
"""In units of one look at one value. A body that is expanded costs 20,000 more, and one that is scored 10."""


@dataclass
class Search:
    """The best rules, best first, and how many bodies were evaluated to find them."""

    rules: list[Scored]
    evaluated: int = 0
    work: int = 0


def best_rules(
    examples: Examples,
    heuristic: str | Heuristic | Formula = "wra",
    top: int = 1,
    max_length: int | None = None,
) -> Search:
    """Depth first, over bodies that test each feature at most once.

    Rules that cover the same rows count as one. Of two that tie, the shorter is kept, and then the one that is
    met first with columns and labels in alphabetical order. So the order of the table does not matter.
    A body is refined only if it could beat the rules so far by losing all of its negatives and no positive.
    A heuristic of your own gives no such promise, so with one, every body is tried.
    """
    require_whole("The number of rules", top, 1)
    if max_length is not None:
        require_whole("The greatest length", max_length, 1)
    h, P, N = as_heuristic(heuristic), examples.P, examples.N
    places = {name: place for place, name in enumerate(examples.table.columns)}
    examples = examples.in_alphabetical_order()
    score = partial(h.scores, P=P, N=N)
    search = Search([Scored((), P, N, round(h(P, N, P, N), DECIMALS))])

    def to_beat() -> float:
        return search.rules[-1].value if len(search.rules) == top else -np.inf

    def could_enter(value: float, length: int) -> bool:
        return len(search.rules) < top or (-value, length) < _rank(search.rules[-1])

    def enter(rule: Scored) -> None:
        for other in search.rules:
            if other.value == rule.value and np.array_equal(
                examples.covers(other.body), examples.covers(rule.body)
            ):
                if len(other.body) <= len(rule.body):
                    return
                search.rules.remove(other)
                break
        insort(search.rules, rule, key=_rank)
        del search.rules[top:]

    def expand(body: Body, covered: Examples, first_feature: int) -> None:
        found = covered.all_refinements(first_feature)
        search.evaluated += len(found.p)
        search.work += (
            len(covered) * (len(examples.table.columns) - first_feature) + 20_000 + 10 * len(found.p)
        )
        if search.work > MOST_WORK:
            raise InputError(
                f"The search gave up after {search.evaluated:,} rules. Ask for a shorter greatest length, "
                "leave out columns with many different numbers, or use covering."
            )
        values = score(found.p, found.n).round(DECIMALS)
        hopes = h.bound(score, found.p, found.n).round(DECIMALS) if h.bound else np.full(len(values), np.inf)
        may_grow = len(body) + 1 != max_length
        covers_some = (found.p + found.n if h.values_negatives else found.p) > 0
        promising = (hopes if may_grow else values) >= to_beat()
        for i in np.flatnonzero(covers_some & found.narrows & promising).tolist():
            if could_enter(values[i], len(body) + 1):
                enter(
                    Scored(
                        (*body, found.condition(i)), float(found.p[i]), float(found.n[i]), float(values[i])
                    )
                )
            if may_grow and could_enter(hopes[i], len(body) + 2):
                condition = found.condition(i)
                expand((*body, condition), covered.covered_by((condition,)), int(found.tests[i, 0]) + 1)

    try:
        expand((), examples, 0)
    except RecursionError:
        raise InputError("The bodies grow too long to search. Give a greatest length.") from None
    search.rules = [
        rule._replace(body=tuple(sorted(rule.body, key=lambda condition: places[condition.feature])))
        for rule in search.rules
    ]
    return search


def _rank(rule: Scored) -> tuple[float, int]:
    return -rule.value, len(rule.body)
