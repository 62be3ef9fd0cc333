"""A data set as rules see it: which rows a body covers, and which conditions there are."""

from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from reference.data.bins import equal_frequency_cuts
from reference.data.dataset import Dataset, Floats
from reference.errors import InputError, suggest
from reference.rules.kernels.counting import AT_MOST
from reference.rules.kernels.subsets import Bools
from reference.settings import require_whole
from reference.trees.tree import Condition

Body: TypeAlias = tuple[Condition, ...]

_REMEMBERED_BYTES = 2**26


class Table:
    """An unknown value meets no condition. With ``bins``, a column of numbers has fewer thresholds than that."""

    def __init__(self, data: Dataset, bins: int | None = None) -> None:
        if bins is not None:
            require_whole("The number of bins", bins, 2)
        self.data, self.bins = data, bins
        self.columns = {
            feature.name: (feature, np.ascontiguousarray(data.values[:, index]))
            for feature, index in zip(data.features, data.feature_indices, strict=True)
        }
        self.everything = np.ones(len(data), bool)
        self.covers = lru_cache(_REMEMBERED_BYTES // (len(data) + 1000))(self._covers)

    def holds(self, condition: Condition) -> Bools:
        if condition.feature not in self.columns:
            raise InputError(
                f"There is no feature {condition.feature!r}. {suggest(condition.feature, self.columns)}"
            )
        feature, column = self.columns[condition.feature]
        if condition.is_numeric != feature.is_number:
            raise InputError(f"{feature.name!r} is {feature.kind}, so it cannot be tested by {condition}.")
        if condition.is_numeric:
            threshold = float(condition.value)
            return column <= threshold if condition.operator == "<=" else column > threshold
        # Not ``feature.places``, because an ARFF file may declare a label '?' that is not the unknown value.
        place = feature.labels.index(condition.value) if condition.value in feature.labels else np.nan
        same: Bools = column == place
        return same if condition.operator == "=" else ~same & ~np.isnan(column)

    def _covers(self, body: Body) -> Bools:
        if not body:
            return self.everything
        covered = self.holds(body[0])
        for condition in body[1:]:
            covered &= self.holds(condition)
        return covered

    @cached_property
    def coded(self) -> "Coded":
        return Coded(self)


class Coded:
    """The columns as small whole numbers, for the kernel."""

    def __init__(self, table: Table) -> None:
        require_testable(table.data)
        self.features = [feature for feature, _ in table.columns.values()]
        self.codes = np.zeros((len(self.features), len(table.data)), np.int32)
        self.values: list[Floats] = []
        for codes, (feature, column) in zip(self.codes, table.columns.values(), strict=True):
            known = ~np.isnan(column)
            if feature.is_number and table.bins:
                values = np.append(equal_frequency_cuts(column, table.bins), np.inf)
                places = np.searchsorted(values, column[known])
            elif feature.is_number:
                values, places = np.unique(column[known], return_inverse=True)
            else:
                values, places = np.arange(len(feature.labels), dtype=float), column[known].astype(np.intp)
            codes[known] = places + 1
            self.values.append(values)
        self.sizes = np.array([len(values) for values in self.values], np.int64)
        self.is_number = np.array([feature.is_number for feature in self.features], bool)
        self.numbers_with_gaps = np.flatnonzero(self.is_number & (self.codes == 0).any(axis=1))
        self.is_binned = bool(table.bins)
        self.sums = np.zeros((self.sizes.max(initial=0) + 1, 2))
        self.possible_conditions = int((self.sizes * (1 + self.is_number)).sum())

    def condition(self, index: int, operator: int, low: int, high: int) -> Condition:
        """What one of the kernel's tests means."""
        feature, values = self.features[index], self.values[index]
        if not feature.is_number:
            return Condition(feature.name, "=", feature.labels[low])
        threshold = float(values[low]) if self.is_binned else midpoint(values[low], values[high])
        return Condition(feature.name, "<=" if operator == AT_MOST else ">", threshold)


def require_testable(data: Dataset) -> None:
    for feature in data.features:
        if feature.kind in ("string", "relational"):
            raise InputError(
                f"{feature.name!r} is a {feature.kind} attribute, which a rule cannot test. "
                "Leave it out (--ignore), or read it as labels (--nominal)."
            )


def midpoint(low: float, high: float) -> float:
    """A threshold that parts two values, without the stray digits of binary arithmetic."""
    middle = float(low / 2 + high / 2)
    return next(t for t in (float(f"{middle:.14g}"), middle, float(low)) if low <= t < high)


def simplified(body: Body) -> Body:
    """With only the tightest of a feature's upper bounds, and of its lower bounds."""
    kept: dict[object, Condition] = {}
    for condition in body:
        key = condition[:2] if condition.is_numeric else condition
        tightest = min if condition.operator == "<=" else max
        kept[key] = tightest(kept.get(key, condition), condition)
    return tuple(kept.values())
