"""What QUIN learns from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from reference.data import Dataset
from reference.data.dataset import Floats
from reference.errors import InputError
from reference.names import match
from reference.qualitative.columns import numbers
from reference.qualitative.quin.changes import Bools
from reference.trees import Condition

MOST_LABELS = 50


@dataclass(frozen=True, eq=False)
class Examples:
    """Numeric attributes and a numeric class. Nominal attributes can bound a region, but are in no QCF."""

    names: tuple[str, ...]
    target: str
    values: Floats  # [row, variable], with the class last and NaN for unknown
    labels: tuple[tuple[str, str], ...]  # a nominal attribute and one of its labels
    lacks: Floats  # [row, label]: 0 if the row has it, 1 if it has another

    @classmethod
    def from_dataset(cls, data: Dataset) -> "Examples":
        """Rows with no class are left out."""
        columns, labels, lacks = {}, [], []
        for index, attribute in zip(data.feature_indices, data.features, strict=True):
            column = data.values[:, index]
            if attribute.is_number:
                columns[attribute.name] = column
                continue
            if len(attribute.labels) > MOST_LABELS:
                raise InputError(
                    f"{attribute.name!r} has over {MOST_LABELS} labels. Leave it out (--ignore)."
                )
            for place, label in enumerate(attribute.labels[: 1 if len(attribute.labels) == 2 else None]):
                labels.append((attribute.name, label))
                lacks.append(np.sign(np.abs(column - place)))
        target = numbers(data, data.class_index)
        numeric = cls.from_columns(columns | {data.target.name: target}, data.target.name)
        known = np.reshape(lacks, (len(labels), len(data))).T[~np.isnan(target)]
        return cls(numeric.names, numeric.target, numeric.values, tuple(labels), known)

    @classmethod
    def from_columns(cls, columns: Mapping[str, ArrayLike], target: str) -> "Examples":
        """From numeric columns by name, such as a dictionary or a DataFrame."""
        keys = {str(key): key for key in columns}
        target = match(target, list(keys), "column")
        names = tuple(name for name in keys if name != target)
        try:
            values = np.column_stack(
                [np.asarray(columns[keys[name]], np.float64) for name in (*names, target)]
            )
        except (TypeError, ValueError) as error:
            raise InputError(f"The columns must be numbers, and equally long: {error}.") from None
        values = values[~np.isnan(values[:, -1])]
        if not names:
            raise InputError(f"There is no numeric attribute for {target!r} to rise or fall with.")
        if np.isinf(values).any():
            raise InputError("A column holds infinity. Replace it with a number, or with NaN for unknown.")
        if len(values) < 2:
            raise InputError(f"QUIN compares rows, so at least two must have a value for {target!r}.")
        return cls(names, target, values, (), np.empty((len(values), 0)))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def splittable(self) -> Floats:
        """The columns that a test may cut: the numeric attributes, and then the labels."""
        return np.hstack([self.values[:, :-1], self.lacks])

    def meet(self, conditions: Iterable[Condition]) -> Bools:
        """Which rows pass all these tests of a qualitative tree."""
        passed = np.ones(len(self), np.bool_)
        for name, operator, value in conditions:
            if isinstance(value, str):
                passed &= self.lacks[:, self.labels.index((name, value))] == (operator == "!=")
            else:
                column = self.values[:, self.names.index(name)]
                passed &= column <= value if operator == "<=" else column > value
        return passed

    def ranges(self, trimmed: float = 0.0) -> Floats:
        """Each variable's range, without this share of its values at either end, if it has one then."""

        def spread(column: Floats) -> float:
            known = np.sort(column[~np.isnan(column)])
            cut = int(trimmed * len(known))
            return float(known[-1 - cut] - known[cut] or known[-1] - known[0]) if len(known) else 0.0

        return np.array([spread(column) for column in self.values.T])

    def ranked(self) -> "Examples":
        """With each number replaced by its rank. Equal numbers share the middle of their ranks."""
        ranks = np.full(self.values.shape, np.nan)
        for column, ranked in zip(self.values.T, ranks.T, strict=True):
            known = ~np.isnan(column)
            _, places, counts = np.unique(column[known], return_inverse=True, return_counts=True)
            ranked[known] = (counts.cumsum() - counts / 2)[places]
        return replace(self, values=ranks)

    def points(self, ranges: Floats) -> Floats:
        """The rows' places, for finding neighbours. An unknown value is put at the median."""
        scales = np.concatenate([np.where(ranges, ranges, 1)[:-1], np.ones(len(self.labels))])
        scaled: Floats = self.splittable / scales
        for column, unknown in zip(scaled.T, np.isnan(scaled.T), strict=True):
            column[unknown] = 0 if unknown.all() else np.median(column[~unknown])
        return scaled
