"""Support, confidence and weight: what the training rows say of an explanation.

The authors name these as future work. The measures are data mining's usual ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reference.abduction.atoms import AT, Atoms, Interval, Value, joined
from reference.abduction.explaining import Verdict
from reference.data import Dataset

Rows = NDArray[np.bool_]


class Score(NamedTuple):
    rows: float
    """How many contain the instance and the explanation."""
    support: float
    confidence: float | None
    """`None` if there are no such rows."""
    weight: float
    """Its share of those rows, among the explanations of all classes."""


class Evidence:
    """The rows of a table that have a class. One that lacks a value contains no atom of that attribute."""

    def __init__(self, data: Dataset) -> None:
        self._data = data.take(np.flatnonzero(data.y >= 0))
        self._known: dict[tuple[str, frozenset[Value]], Rows] = {}

    def containing(self, atoms: Atoms) -> Rows:
        rows = np.ones(len(self._data), np.bool_)
        for atom in atoms.items():
            if atom not in self._known:
                self._known[atom] = self._having(*atom)
            rows &= self._known[atom]
        return rows

    def scores(self, verdict: Verdict) -> dict[str, list[Score]]:
        """For each class, the score of each of its explanations."""
        given, total = self.containing(verdict.instance), float(self._data.weights.sum())
        counts = {
            label: [self._count(given & self.containing(each.assumed), label) for each in answer.explanations]
            for label, answer in verdict.answers.items()
        }
        sizes = [rows for pairs in counts.values() for rows, _ in pairs]
        covered = sum(sizes)
        return {
            label: [
                Score(
                    rows,
                    right / total,
                    right / rows if rows else None,
                    rows / covered if covered else 1 / len(sizes),
                )
                for rows, right in pairs
            ]
            for label, pairs in counts.items()
        }

    def weights(self, verdict: Verdict) -> dict[str, float]:
        """The classes that have an explanation, the heaviest first, and then in the declared order."""
        weights = {
            label: sum(s.weight for s in scores) for label, scores in self.scores(verdict).items() if scores
        }
        return dict(sorted(weights.items(), key=lambda item: -round(item[1], 12)))

    def _count(self, rows: Rows, label: str) -> tuple[float, float]:
        places = np.flatnonzero(rows)
        weights = self._data.weights[places]
        return float(weights.sum()), float(
            weights[self._data.y[places] == self._data.classes.index(label)].sum()
        )

    def _having(self, name: str, values: frozenset[Value]) -> Rows:
        index = self._data.index(name)
        column, rows = self._data.values[:, index], np.zeros(len(self._data), np.bool_)
        for value in joined(sorted(values)):
            if isinstance(value, Interval):
                (low, low_side), (high, high_side) = value
                above = column > low if low_side > AT else column >= low
                rows |= above & (column <= high if high_side > AT else column < high)
            else:
                rows |= column == self._data.attributes[index].places[value]
        return rows
