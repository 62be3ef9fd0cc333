"""The table that every learner takes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reference.errors import InputError
from reference.names import MISSING, as_label, match

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Kind: TypeAlias = Literal["numeric", "nominal", "date", "string", "relational"]


@dataclass(frozen=True)
class Attribute:
    """A column. The order of its labels decides ties."""

    name: str
    kind: Kind = "numeric"
    labels: tuple[str, ...] = ()
    # How a file wrote the numbers, so that others can be read in the same way.
    decimal_mark: str = field(default=".", compare=False, repr=False)
    in_percent: bool = field(default=False, compare=False, repr=False)

    @property
    def is_number(self) -> bool:
        """Dates are numbers: milliseconds since 1970, in UTC."""
        return self.kind in ("numeric", "date")

    @cached_property
    def places(self) -> dict[str, float]:
        """What a file's text stands for: each label's place, and NaN for ``?``."""
        return {label: float(place) for place, label in enumerate(self.labels)} | {MISSING: math.nan}


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of numbers. A label is held as its place among the attribute's labels, and unknown as NaN."""

    attributes: tuple[Attribute, ...]
    values: Floats = field(repr=False)  # [row, attribute]
    weights: Floats = field(repr=False)
    class_index: int
    row_names: tuple[str, ...] = field(default=(), repr=False)
    row_names_from: str = ""  # the file's column that names the rows; it is not an attribute

    @classmethod
    def from_rows(cls, rows: Sequence[Mapping[str, object]], target: str) -> "Dataset":
        """From dictionaries. Every column is nominal, with its labels in order of appearance.

        >>> Dataset.from_rows([{"sky": "clear", "go": "yes"}, {"sky": None, "go": "no"}], "go").classes
        ('yes', 'no')
        """
        if not rows:
            raise InputError("There are no rows to learn from.")
        names = list(dict.fromkeys(name for row in rows for name in row))
        columns = [nominal_column(name, [as_label(row.get(name)) for row in rows]) for name in names]
        return cls.from_columns(columns, names.index(match(target, names, "column")))

    @classmethod
    def from_columns(cls, columns: Sequence[tuple[Attribute, Floats]], class_index: int) -> "Dataset":
        values = np.array([column for _, column in columns], np.float64).T
        return cls(tuple(attribute for attribute, _ in columns), values, np.ones(len(values)), class_index)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def target(self) -> Attribute:
        return self.attributes[self.class_index]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.labels

    @cached_property
    def feature_indices(self) -> tuple[int, ...]:
        return tuple(i for i in range(len(self.attributes)) if i != self.class_index)

    @cached_property
    def features(self) -> tuple[Attribute, ...]:
        return tuple(self.attributes[i] for i in self.feature_indices)

    @cached_property
    def y(self) -> Ints:
        """Each row's place among ``classes``, or -1 if it has no class."""
        return as_codes(self.values[:, self.class_index])

    def smoothed_class_frequencies(self) -> Floats:
        """Each class's share of the weight, after one more row of each."""
        labelled = self.y >= 0
        counts = 1.0 + np.bincount(self.y[labelled], self.weights[labelled], len(self.classes))
        return np.asarray(counts / counts.sum())

    def index(self, name: str) -> int:
        """Where an attribute is. Case, spaces, hyphens and underscores do not matter."""
        names = [attribute.name for attribute in self.attributes]
        return names.index(match(name, names, "attribute"))

    def column(self, index: int) -> list[str | float | None]:
        """An attribute's labels or numbers, with ``None`` for unknown."""
        attribute = self.attributes[index]
        return [
            None if math.isnan(x) else x if attribute.is_number else attribute.labels[int(x)]
            for x in self.values[:, index].tolist()
        ]

    def rows(self) -> list[dict[str, str | float | None]]:
        names = [attribute.name for attribute in self.attributes]
        columns = map(self.column, range(len(names)))
        return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]

    def take(self, rows: Ints) -> "Dataset":
        """These rows, in this order."""
        names = tuple(self.row_names[i] for i in rows) if self.row_names else ()
        values = self.values.T.take(rows, axis=1).T  # Learners read by column, so keep columns contiguous.
        return replace(self, values=values, weights=self.weights[rows], row_names=names)

    def with_weights_as_counts(self) -> "Dataset":
        """The same rows, with their weights scaled by ``as_counts``."""
        return replace(self, weights=as_counts(self.weights))

    def merged(self) -> "Dataset":
        """Equal rows as one, with their weights added, in an order that depends only on their values."""
        cells = np.ascontiguousarray(np.nan_to_num(self.values, nan=np.inf) + 0.0)
        _, first, places = np.unique(
            cells.view(f"V{cells.shape[1] * 8}").ravel(), return_index=True, return_inverse=True
        )
        return replace(self.take(first), weights=np.bincount(places, self.weights).astype(np.float64))

    def without(self, names: Iterable[str]) -> "Dataset":
        dropped = {self.index(name) for name in names}
        if self.class_index in dropped:
            raise InputError(f"{self.target.name!r} is the class, so it cannot be left out.")
        kept = [i for i in range(len(self.attributes)) if i not in dropped]
        attributes = tuple(self.attributes[i] for i in kept)
        values = self.values[:, kept] if dropped else self.values
        return replace(self, attributes=attributes, values=values, class_index=kept.index(self.class_index))

    def aligned_with(self, training: "Dataset") -> "Dataset":
        """These rows under the training set's attributes, matched by name.

        A label that the training set lacks becomes unknown. A class that it lacks is an error.
        """
        if (self.attributes, self.class_index) == (training.attributes, training.class_index):
            return self
        columns = []
        for wanted in training.attributes:
            index = self.index(wanted.name)
            found, column = self.attributes[index], self.values[:, index]
            columns.append((wanted, recoded(column, found, wanted)))
            if wanted is training.target and len(new := column[np.isnan(columns[-1][1]) & ~np.isnan(column)]):
                raise InputError(
                    f"The class {found.labels[int(new[0])]!r} is not one of the training set's: "
                    f"{', '.join(wanted.labels)}. Spell it as it is spelt there."
                )
        aligned = Dataset.from_columns(columns, training.class_index)
        return replace(
            aligned, weights=self.weights, row_names=self.row_names, row_names_from=self.row_names_from
        )

    def require_classes(self) -> None:
        """Refuse a table that no classifier can learn from."""
        if self.target.kind != "nominal":
            raise InputError(
                f"The class {self.target.name!r} is {self.target.kind}, and a classifier needs labels. "
                "Choose another column as the class (-c)."
            )
        if not np.any(self.y >= 0):
            raise InputError(f"No row has a value for the class {self.target.name!r}: nothing to learn from.")


def nominal_column(name: str, cells: Sequence[str]) -> tuple[Attribute, Floats]:
    """Labels in order of appearance. ``?`` is unknown."""
    attribute = Attribute(name, "nominal", tuple(cell for cell in dict.fromkeys(cells) if cell != MISSING))
    return attribute, looked_up(cells, attribute.places)


def as_counts(weights: Floats) -> Floats:
    """Weights that average below 1, as boosting's do, are scaled up to that. They would count as too few rows.

    A row of weight 0 is no row, so it is left out of the average.
    """
    return np.asarray(weights / min(weights[weights > 0].mean(), 1))


def as_codes(column: Floats) -> Ints:
    """A column of labels as whole numbers, with -1 for unknown."""
    return np.nan_to_num(column, nan=-1).astype(np.int64)


def recoded(column: Floats, found: Attribute, wanted: Attribute) -> Floats:
    """A column under another declaration of the same attribute. Labels that it lacks become unknown."""
    if found.is_number != wanted.is_number and not np.isnan(column).all():
        raise InputError(f"{wanted.name!r} is {found.kind} here but was {wanted.kind} in the training set.")
    if found.is_number:
        return column
    return relabelled(as_codes(column), found.labels, wanted.labels)


def relabelled(codes: Ints, old: Sequence[str], new: Sequence[str]) -> Floats:
    """Places among ``old`` (or -1) as places among ``new`` (or NaN)."""
    places = {label: place for place, label in enumerate(new)}
    return np.array([*(places.get(label, np.nan) for label in old), np.nan])[codes]


def looked_up(cells: Sequence[str], numbers: Mapping[str, float]) -> Floats:
    return np.fromiter(map(numbers.__getitem__, cells), np.float64, len(cells))
