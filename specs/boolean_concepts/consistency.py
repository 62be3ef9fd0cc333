"""Judges a choice of columns by the pairs that it separates."""

from collections.abc import Sequence, Set
from itertools import combinations
from typing import Any

from .judges import index_set

Bits = list[list[int]]


def shortfall(bits: Bits, labels: Sequence[object], level: int, kept: Set[float]) -> str:
    """The first pair that does not get its need."""
    for i, j in combinations(range(len(bits)), 2):
        differ = {column for column, bit in enumerate(bits[i]) if bit != bits[j][column]}
        if labels[i] != labels[j] and len(differ & kept) < (need := min(level, len(differ))):
            return f"Rows {i} and {j} differ in {len(differ & kept)} of the columns kept, and need {need}."
    return ""


def mapping_fault(bits: Bits, labels: Sequence[object], level: int, answer: Any) -> str:
    kept = index_set(answer)
    if kept is None or not kept <= set(range(len(bits[0]))):
        return f"The answer is not a list of column numbers, from 0 to {len(bits[0]) - 1}."
    spare = [column for column in sorted(kept) if not shortfall(bits, labels, level, kept - {column})]
    if spare:
        return f"Column {spare[0]} can go too: every pair still has its need without it."
    return shortfall(bits, labels, level, kept)
