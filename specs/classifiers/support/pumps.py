"""Reads and writes the assignment's tables. Marking uses its own copy of this file, so leave it as it is."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np


def load(name: str) -> tuple[Any, Any, Any]:
    """A table's ids, its features, and its labels or `None`."""
    table = np.loadtxt(name, delimiter=",", skiprows=1)
    return table[:, 0].astype(int), table[:, 1:4], table[:, 4].astype(int) if table.shape[1] > 4 else None


def save(name: str, ids: Iterable[int], labels: Iterable[int]) -> None:
    """Write a label for each id."""
    rows = (f"{number},{int(label)}\n" for number, label in zip(ids, labels, strict=True))
    Path(name).write_text("id,fails\n" + "".join(rows))


def sigmoid(z: Any) -> Any:
    """1 / (1 + exp(-z)), without overflow."""
    return np.exp(-np.logaddexp(0, -z))
