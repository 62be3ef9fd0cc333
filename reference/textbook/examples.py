"""A table as the textbook sees it: labelled examples, and features with a few values each."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from reference.data.dataset import Dataset, Floats, Ints
from reference.names import MISSING, as_label

TABLES = Path(__file__).parent / "tables"
"""The folder of ``reading.csv`` and ``weather.csv``."""


@dataclass(frozen=True, eq=False)
class Examples:
    """Some of a data set's labelled rows."""

    domains: dict[str, tuple[str, ...]]
    classes: tuple[str, ...]
    codes: dict[str, Ints]  # for every row of the data set, the place of its value in the feature's domain
    data: Dataset
    rows: Ints

    @classmethod
    def of(cls, data: Dataset) -> "Examples":
        data.require_classes()
        columns = {data.attributes[i].name: _discrete(data, i) for i in data.feature_indices}
        return cls(
            {name: values for name, (values, _) in columns.items()},
            data.classes,
            {name: codes for name, (_, codes) in columns.items()},
            data,
            np.flatnonzero((data.y >= 0) & (data.weights > 0)),
        )

    def class_weights(self) -> Floats:
        weights = np.bincount(self.data.y[self.rows], self.data.weights[self.rows], len(self.classes))
        return weights.astype(np.float64)

    def table(self, feature: str) -> Floats:
        """The weight of each class (across) for each value that occurs (down)."""
        size = len(self.classes)
        values = self.codes[feature][self.rows]
        if len(self.domains[feature]) > 4 * len(values):
            values = np.unique(values, return_inverse=True)[1]
        cells = values * size + self.data.y[self.rows]
        counts = np.bincount(cells, self.data.weights[self.rows], (values.max(initial=0) + 1) * size)
        return counts.astype(np.float64).reshape(-1, size)

    def split_by(self, feature: str) -> dict[str, "Examples | None"]:
        """The examples with each value of the feature, or ``None`` where there are none."""
        values = self.codes[feature][self.rows]
        parts: dict[str, Examples | None] = dict.fromkeys(self.domains[feature])
        for code in np.unique(values):
            parts[self.domains[feature][code]] = replace(self, rows=self.rows[values == code])
        return parts


def domains(data: Dataset) -> dict[str, tuple[str, ...]]:
    """The values of each feature: its labels or its distinct numbers, and ``?`` if one is ever unknown."""
    return {data.attributes[i].name: _discrete(data, i)[0] for i in data.feature_indices}


def _discrete(data: Dataset, index: int) -> tuple[tuple[str, ...], Ints]:
    attribute, column = data.attributes[index], data.values[:, index]
    values, unknown = attribute.labels, np.isnan(column)
    if attribute.is_number:
        numbers = np.unique(column[~unknown]) + 0.0  # which makes -0.0 into 0.0
        values, column = (
            tuple(map(as_label, numbers.tolist())),
            np.searchsorted(numbers, column).astype(float),
        )
    # An unknown in a row that is only there to be classified must not add a value.
    if MISSING not in values and (unknown[data.y >= 0].any() or not values):
        values = (*values, MISSING)
    return values, np.where(unknown, values.index(MISSING) if MISSING in values else -1, column).astype(
        np.int64
    )
