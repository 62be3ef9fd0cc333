"""Discriminants, and the exhaustive set of them that a mapping is chosen from."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reference.boolean.weights import Weights
from reference.data.dataset import Attribute, Dataset, Floats, Ints
from reference.errors import InputError
from reference.names import MISSING
from reference.numerals import exact

Bits: TypeAlias = NDArray[np.bool_]

MOST_LABELS = 5000
UNKNOWN = math.inf  # As a value it sorts last, and unlike NaN it equals itself.


class Discriminant(NamedTuple):
    """A yes-or-no test of one attribute: ``attribute > value`` if it is a cut, or else ``attribute = value``."""

    attribute: Attribute
    column: int  # its place among the attributes
    is_cut: bool
    value: float  # a number, a label's place, or UNKNOWN
    stand_in: float  # what an unknown value counts as

    def holds(self, data: Dataset) -> Bits:
        values = data.values[:, self.column]
        values = np.where(np.isnan(values), self.stand_in, values)
        return values > self.value if self.is_cut else values == self.value

    @property
    def operand(self) -> str:
        if self.value == UNKNOWN:
            return MISSING
        if self.attribute.kind == "date":
            return str(np.datetime64(math.floor(self.value), "ms")).removesuffix(".000")
        return exact(self.value) if self.attribute.is_number else self.attribute.labels[int(self.value)]

    def renamed(self, name: str) -> "Discriminant":
        return self._replace(attribute=replace(self.attribute, name=name))

    def __str__(self) -> str:
        return f"{self.attribute.name} {'>' if self.is_cut else '='} {self.operand}"


class Projection(NamedTuple):
    """The rows on one attribute, with a candidate for each of ``values``.

    The candidates divide the rows into *cells*, numbered from 0. Cut j has the cells up to j below it, and
    label j has cell j to itself. There is always one more cell than there are candidates.
    """

    form: Discriminant  # what the candidates have in common: all but the value
    values: Floats
    cells: Ints  # of each row


@dataclass(frozen=True, eq=False)
class Candidates:
    """All candidates, by attribute and then by value. Cells are numbered on through all the projections."""

    projections: list[Projection]
    classes: Ints  # of each row
    weights: Weights
    cells: Ints  # [projection, row]
    has_cuts: Bits  # of each projection
    last_cells: Ints  # of each projection
    owners: Ints  # each cell's projection
    numbers: Ints  # A candidate goes by the number of its cell.

    @classmethod
    def of(cls, data: Dataset, ordered: Collection[str] = ()) -> "Candidates":
        """The labels of the ``ordered`` attributes are cut like numbers, in their declared order."""
        to_cut = set(map(data.index, ordered))
        weights = Weights.of(data.weights)
        projected = (_project(data, i, i in to_cut, weights.units) for i in data.feature_indices)
        found = [p for projections in projected for p in projections if len(p.values)]
        sizes = np.array([len(p.values) + 1 for p in found], np.int64)
        ends = np.cumsum(sizes)
        cells = np.array([p.cells for p in found], np.int64).reshape(len(found), len(data))
        return cls(
            found,
            np.unique(data.y, return_inverse=True)[1],
            weights,
            cells + (ends - sizes)[:, None],
            np.array([p.form.is_cut for p in found], np.bool_),
            ends - 1,
            np.repeat(np.arange(len(found)), sizes),
            np.delete(np.arange(sizes.sum()), ends - 1),
        )

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def pair_count(self) -> int:
        """The pairs of rows of different classes."""
        return int(len(self.classes) ** 2 - (np.bincount(self.classes) ** 2).sum()) // 2

    def bit(self, number: int) -> Bits:
        """A candidate's result on each row."""
        owner = self.owners[number]
        return np.asarray(self.cells[owner] > number if self.has_cuts[owner] else self.cells[owner] == number)

    def __getitem__(self, number: int) -> Discriminant:
        owner = int(self.owners[number])
        form, values, _ = self.projections[owner]
        return form._replace(value=float(values[number - self.last_cells[owner]]))


def _project(data: Dataset, index: int, is_ordered: bool, weights: Ints) -> Iterator[Projection]:
    attribute, column = data.attributes[index], data.values[:, index]
    if attribute.kind in ("string", "relational"):
        raise InputError(
            f"No discriminant can test {attribute.name!r}, a {attribute.kind} attribute. "
            "Declare its labels, or leave it out (--ignore)."
        )
    unknown = np.isnan(column)
    if unknown.all():
        return
    if attribute.is_number or is_ordered:
        median = _lower_median(column[~unknown], weights[~unknown])
        yield _cuts(
            Discriminant(attribute, index, True, 0, median), np.where(unknown, median, column), data.y
        )
        if unknown.any():
            form = Discriminant(attribute, index, False, 0, UNKNOWN)
            yield Projection(form, np.array([UNKNOWN]), (~unknown).astype(np.int64))
    else:
        yield _labels(attribute, index, np.where(unknown, UNKNOWN, column), weights)


def _lower_median(values: Floats, weights: Ints) -> float:
    order = np.argsort(values)
    return float(values[order[np.searchsorted(2 * np.cumsum(weights[order]), weights.sum())]])


def _cuts(form: Discriminant, column: Floats, classes: Ints) -> Projection:
    """A cut between neighbouring values, unless all the rows at both have one class."""
    values, first, ranks = np.unique(column, return_index=True, return_inverse=True)
    mixed = np.bincount(ranks, classes != classes[first][ranks]) > 0
    is_cut = mixed[:-1] | mixed[1:] | (np.diff(classes[first]) != 0)
    below, above = values[:-1][is_cut], values[1:][is_cut]
    cuts = _midpoints(below, above) if form.attribute.is_number else below
    return Projection(form, cuts, np.append(0, np.cumsum(is_cut))[ranks])


def _midpoints(below: Floats, above: Floats) -> Floats:
    """Half way, without the dust of binary arithmetic: 0.15, not 0.15000000000000002."""
    with np.errstate(all="ignore"):
        middle = below / 2 + above / 2
        scale = 10.0 ** np.clip(8 - np.floor(np.log10(above - below)), 0, 22)
        tidy = np.rint(middle * scale) / scale
    middle = np.where((below < tidy) & (tidy < above) & (np.abs(middle) < 1e15 / scale), tidy, middle)
    return np.where(middle < above, middle, below)  # Neighbouring floats have nothing between them.


def _labels(attribute: Attribute, index: int, column: Floats, weights: Ints) -> Projection:
    """A test for each label, or for the first alone if there are two. Unknown is a label, if any row has it."""
    labels, cells = np.unique(column, return_inverse=True)
    if len(labels) > MOST_LABELS:
        raise InputError(
            f"{attribute.name!r} has {len(labels):,} labels, and the limit is {MOST_LABELS:,}. "
            "Group them, or leave it out (--ignore)."
        )
    stand_in = UNKNOWN if labels[-1] == UNKNOWN else float(labels[np.bincount(cells, weights).argmax()])
    form = Discriminant(attribute, index, False, 0, stand_in)
    return Projection(form, labels if len(labels) > 2 else labels[:-1], cells)
