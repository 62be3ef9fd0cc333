"""Calls the student's learners with a heuristic of ours, so that a slip in Q1 costs nothing later."""

from collections.abc import Callable
from typing import Any

Heuristic = Callable[[float, float, float, float], float]

HEURISTICS: dict[str, Heuristic] = {
    "accuracy": lambda p, n, P, N: (p + N - n) / (P + N),
    "rate_difference": lambda p, n, P, N: (p / P if P else 0) - (n / N if N else 0),
    "cautious": lambda p, n, P, N: p / (p + n + 1),
    "f_measure": lambda p, n, P, N: 2 * p / (p + n + P) if p else 0,
}
MOST_CALLS = 20_000
TOO_MANY_CALLS = f"(stopped after {MOST_CALLS:,} calls of h)"


class _Enough(BaseException):
    pass


def find_rule(work: dict[str, Any], pos: Any, neg: Any, h: str) -> Any:
    return work["find_rule"](pos, neg, HEURISTICS[h])


def cover(work: dict[str, Any], pos: Any, neg: Any, h: str) -> Any:
    return work["cover"](pos, neg, HEURISTICS[h])


def best_rule(work: dict[str, Any], pos: Any, neg: Any, h: str) -> Any:
    calls = 0

    def counted(p: float, n: float, P: float, N: float) -> float:
        nonlocal calls
        calls += 1
        if calls > MOST_CALLS:
            raise _Enough
        return HEURISTICS[h](p, n, P, N)

    try:
        return work["best_rule"](pos, neg, counted)
    except _Enough:
        return TOO_MANY_CALLS


def in_rows(pos: list[str], neg: list[str], h: str) -> tuple[Any, Any, str]:
    """A case whose rows are written as a character for each attribute, with its rows as students get them."""
    positives, negatives = (
        [{f"a{i:02}": bit for i, bit in enumerate(row)} for row in rows] for rows in (pos, neg)
    )
    return positives, negatives, h


def best_wide_rule(work: dict[str, Any], pos: list[str], neg: list[str], h: str) -> Any:
    return best_rule(work, *in_rows(pos, neg, h))
