"""Transactions: baskets of items, or the rows of a table."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from reference.data.bins import equal_frequency_cuts
from reference.data.dataset import Dataset, Floats, Ints
from reference.errors import InputError
from reference.numerals import exact
from reference.settings import require_whole
from reference.trees.tree import Condition


class Interval(NamedTuple):
    """The item that a number is above ``low`` and at most ``high``."""

    feature: str
    low: float
    high: float

    @property
    def conditions(self) -> tuple[Condition, ...]:
        bounds = Condition(self.feature, ">", self.low), Condition(self.feature, "<=", self.high)
        return tuple(bound for bound in bounds if math.isfinite(float(bound.value)))

    def __str__(self) -> str:
        if len(self.conditions) == 1:
            return str(self.conditions[0])
        return f"{exact(self.low)} < {self.feature} <= {exact(self.high)}"


@dataclass(frozen=True, eq=False, repr=False)
class Transactions:
    """Transaction ``rows[i]`` holds item ``items[held[i]]``. A transaction of weight 3 counts three times."""

    items: tuple[Any, ...]
    held: Ints
    rows: Ints
    weights: Floats

    @classmethod
    def of(cls, baskets: Iterable[Iterable[Hashable]]) -> "Transactions":
        """From collections of items, or from a DataFrame with a true-or-false column for each item."""
        if hasattr(baskets, "columns"):
            return cls._of_flags(baskets)
        sets = []
        for basket in baskets:
            if isinstance(basket, str) or not isinstance(basket, Iterable):
                raise InputError(f"A transaction is a list or a set of items, not {basket!r}.")
            sets.append(set(basket))
        places = {item: i for i, item in enumerate(sorted(set().union(*sets), key=str))}
        held = np.array([places[item] for basket in sets for item in basket], np.int64)
        rows = np.repeat(np.arange(len(sets)), np.array([len(basket) for basket in sets], np.int64))
        return cls(tuple(places), held, rows, np.ones(len(sets)))

    @classmethod
    def _of_flags(cls, frame: Any) -> "Transactions":
        if not frame.isin([0, 1, False, True]).all(axis=None):
            raise InputError(
                "This DataFrame holds more than true and false. For items of the form column = value, "
                "use Transactions.from_dataset(reference.data.frames.from_frame(frame, a_column))."
            )
        rows, held = frame.to_numpy(bool).nonzero()
        return cls(tuple(frame.columns), held, rows, np.ones(len(frame)))

    @classmethod
    def from_dataset(
        cls,
        data: Dataset,
        *,
        with_class: bool = True,
        bins: int = 3,
        cuts: Callable[[Floats], Floats] | None = None,
    ) -> "Transactions":
        """An item is a ``Condition`` on a label, or an ``Interval``. An unknown value is no item.

        A column of numbers is cut into ``bins`` of about as many rows each, or where ``cuts(column)`` says.
        """
        require_whole("The number of bins", bins, 2)
        cuts = cuts or partial(equal_frequency_cuts, bins=bins)
        items: list[Condition | Interval] = []
        held, rows = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for index in range(len(data.attributes)) if with_class else data.feature_indices:
            attribute, column = data.attributes[index], data.values[:, index]
            known, offset = np.flatnonzero(~np.isnan(column)), len(items)
            if not attribute.is_number:
                items += [Condition(attribute.name, "=", label) for label in attribute.labels]
                places = column[known].astype(np.int64)
            elif len(edges := cuts(column).tolist()):
                bounds = zip([-math.inf, *edges], [*edges, math.inf], strict=True)
                items += [Interval(attribute.name, low, high) for low, high in bounds]
                places = np.searchsorted(edges, column[known])
            else:
                continue
            held.append(offset + places)
            rows.append(known)
        return cls(tuple(items), np.concatenate(held), np.concatenate(rows), data.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<{len(self)} transactions of {len(self.items)} items>"

    def containing(self, itemset: Iterable[Hashable]) -> Ints:
        """The places of the transactions that hold every one of these items."""
        wanted = set(itemset)
        is_wanted = np.array([item in wanted for item in self.items], bool)
        hits = np.bincount(self.rows[is_wanted[self.held]], minlength=len(self))
        return np.flatnonzero((hits == len(wanted)) & (self.weights > 0))

    def count(self, itemset: Iterable[Hashable]) -> float:
        return float(self.weights[self.containing(itemset)].sum())

    def closure(self, itemset: Iterable[Hashable]) -> frozenset[Any]:
        """The items that all of its transactions share: every item, if it has none."""
        rows = self.containing(itemset)
        times = np.bincount(self.held[np.isin(self.rows, rows)], minlength=len(self.items))
        return frozenset(self.items[i] for i in np.flatnonzero(times == len(rows)))
