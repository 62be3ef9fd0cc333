"""Qualitative models, Part 2. Complete these functions, and add any helpers that you like."""

from collections.abc import Sequence
from typing import Any

Row = Sequence[float]
Signs = tuple[int, ...]


def change_vectors(rows: Sequence[Row], thresholds: Row) -> list[Signs]:
    """Q6"""
    raise NotImplementedError


def is_ambiguous(qcf: Signs, vector: Signs) -> bool:
    """Q7"""
    raise NotImplementedError


def is_consistent(qcf: Signs, vector: Signs) -> bool:
    """Q7"""
    raise NotImplementedError


def leaf_cost(qcf: Signs, vectors: Sequence[Signs]) -> float:
    """Q8"""
    raise NotImplementedError


def best_qcf(vectors: Sequence[Signs], n: int) -> Signs:
    """Q8"""
    raise NotImplementedError


def learn_tree(rows: Sequence[Row], thresholds: Row, min_leaf: int) -> Any:
    """Q9"""
    raise NotImplementedError
