"""The Boolean mapping: from a row of any attributes to a short vector of bits."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from reference.boolean.candidates import Bits, Candidates, Discriminant
from reference.boolean.choosing import Step, ideal, simple_greedy
from reference.boolean.examples import labelled
from reference.boolean.pairs import ShortPairs, short_pairs
from reference.data.dataset import Attribute, Dataset
from reference.errors import InputError, suggest
from reference.names import MISSING
from reference.settings import require_whole

METHODS = {"ideal": ideal, "greedy": simple_greedy}
MOST_LEVEL = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Mapping:
    """Discriminants, in the order of their attributes and values. ``str(mapping)`` lists them."""

    discriminants: tuple[Discriminant, ...]
    level: int
    header: Dataset  # the training set, without its rows

    def __len__(self) -> int:
        return len(self.discriminants)

    def bits(self, data: Dataset) -> Bits:
        """[row, discriminant]"""
        data = data.aligned_with(self.header)
        return np.array([d.holds(data) for d in self.discriminants], bool).reshape(len(self), len(data)).T

    def apply(self, data: Dataset) -> Dataset:
        """The same rows for any other learner: a column of 0 and 1 for each discriminant, and the class."""
        data = data.aligned_with(self.header)
        attributes = [Attribute(str(d), "nominal", ("0", "1")) for d in self.discriminants]
        values = np.vstack([self.bits(data).T, data.values[:, data.class_index]]).T
        return Dataset((*attributes, data.target), values, data.weights, len(self), data.row_names)

    def as_csv(self, data: Dataset) -> str:
        """What ``apply`` gives, under a heading of the tests."""
        mapped, text = self.apply(data), io.StringIO()
        labels = [*map(_as_text, mapped.classes), MISSING]
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(_as_text(attribute.name) for attribute in mapped.attributes)
        lines = zip(mapped.values[:, :-1].astype(np.int8).tolist(), mapped.y.tolist(), strict=True)
        writer.writerows([*bits, labels[label]] for bits, label in lines)
        return text.getvalue()

    def short_pairs(self, data: Dataset) -> ShortPairs:
        """The pairs that fall short of the level. On the training set, no mapping could do better by them."""
        return short_pairs(self.bits(data), np.where(data.weights > 0, data.y, -1), self.level)

    def __str__(self) -> str:
        return "\n".join(map(str, self.discriminants))

    def __repr__(self) -> str:
        return f"<Mapping: {len(self)} discriminants at level {self.level}>"


@dataclass(frozen=True, eq=False)
class Choice:
    """A mapping, and how it was arrived at."""

    mapping: Mapping
    candidates: Candidates
    steps: list[Step]

    def trace(self) -> Iterator[tuple[Discriminant, float, bool]]:
        """Each candidate that was decided on, its weight or its gain, and whether it was kept."""
        unit = self.candidates.weights.unit**2
        return ((self.candidates[number], round(pairs * unit, 2), kept) for number, pairs, kept in self.steps)


def choose(data: Dataset, level: int = 1, method: str = "ideal", ordered: Collection[str] = ()) -> Choice:
    """``learn_mapping``, with its working."""
    require_whole("The consistency level", level, 1)
    if level > MOST_LEVEL:
        raise InputError(f"The consistency level can be {MOST_LEVEL:,} at most. Most data needs 5 or less.")
    if method not in METHODS:
        raise InputError(f"There is no mapping method {method!r}. {suggest(str(method), METHODS)}")
    data = labelled(data)
    candidates = Candidates.of(data, ordered)
    steps = METHODS[method](candidates, int(level)) if len(candidates) else []
    kept = tuple(candidates[number] for number in sorted(step.number for step in steps if step.kept))
    return Choice(Mapping(kept, int(level), data.take(np.empty(0, np.int64))), candidates, steps)


def learn_mapping(
    data: Dataset, level: int = 1, method: str = "ideal", ordered: Collection[str] = ()
) -> Mapping:
    """Discriminants under which rows of different classes are at least ``level`` bits apart, where any could be.

    ``method`` is ``ideal`` or ``greedy``. The labels of the ``ordered`` attributes are cut like numbers.
    """
    return choose(data, level, method, ordered).mapping


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A bare sign or a signed number is harmless."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[+-][\d.]*", cell)
    return f"'{cell}" if is_formula else cell
