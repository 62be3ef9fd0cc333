"""Atoms, `Attribute(Value)`. A numeric attribute is cut into intervals, and those are its values."""

import math
import operator
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from reference.numerals import exact

BELOW, AT, ABOVE = -1, 0, 1
Cut: TypeAlias = tuple[float, int]
"""A place on the number line: just `BELOW` a number, or just `ABOVE` it."""


class Interval(NamedTuple):
    low: Cut
    high: Cut

    def __str__(self) -> str:
        (low, low_side), (high, high_side) = self
        if low == high:
            return exact(low)
        ends = [f"{'>' if low_side == ABOVE else '>='} {exact(low)}"] if low > -math.inf else []
        ends += [f"{'<=' if high_side == ABOVE else '<'} {exact(high)}"] if high < math.inf else []
        return " and ".join(ends) or "any"


Value: TypeAlias = str | Interval
Atoms: TypeAlias = Mapping[str, frozenset[Value]]
"""For each of some attributes, the values that it may have. It stands for every way to pick one of each.

A path with five numeric tests allows thousands of such picks, so they are listed only by `ground`."""

COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


class Comparison(NamedTuple):
    """A comparison of an attribute with a label or a number, in a tree or in a constraint."""

    attribute: str
    operator: str
    value: str | float

    @property
    def cuts(self) -> set[Cut]:
        """Where it parts the numbers that pass from those that fail."""
        sides = {"<=": [ABOVE], ">": [ABOVE], "<": [BELOW], ">=": [BELOW]}.get(self.operator, [BELOW, ABOVE])
        return {(float(self.value), side) for side in sides}

    def passes(self, value: Value) -> bool:
        """An interval must lie wholly on one side of each of the `cuts`."""
        if isinstance(value, str):
            return bool(COMPARISONS[self.operator](value, self.value))
        side = (
            BELOW if value.high <= (self.value, BELOW) else ABOVE if value.low >= (self.value, ABOVE) else AT
        )
        return bool(COMPARISONS[self.operator](side, AT))

    def negated(self) -> "Comparison":
        opposite = {"=": "!=", "!=": "=", "<=": ">", ">": "<=", "<": ">=", ">=": "<"}
        return self._replace(operator=opposite[self.operator])

    def __str__(self) -> str:
        return f"{self.attribute} {self.operator} {self.value if isinstance(self.value, str) else exact(self.value)}"


def intervals(cuts: Iterable[Cut]) -> tuple[Interval, ...]:
    """The number line, in pieces.

    >>> print(*intervals([(2.5, ABOVE), (7, BELOW)]), sep="; ")
    <= 2.5; > 2.5 and < 7; >= 7
    """
    ends = sorted({(-math.inf, BELOW), *cuts, (math.inf, ABOVE)})
    return tuple(Interval(low, high) for low, high in pairwise(ends))


def joined(values: Iterable[Value]) -> list[Value]:
    """Values in order, with each run of neighbouring intervals as one."""
    runs: list[Value] = []
    for value in values:
        if (
            runs
            and isinstance(last := runs[-1], Interval)
            and isinstance(value, Interval)
            and last.high == value.low
        ):
            runs[-1] = Interval(last.low, value.high)
        else:
            runs.append(value)
    return runs


def ground(atoms: Atoms) -> Iterator[dict[str, Value]]:
    """Every way to pick one value for each attribute."""
    for values in product(*(sorted(values) for values in atoms.values())):
        yield dict(zip(atoms, values, strict=True))


def meets(atoms: Atoms, other: Atoms) -> bool:
    """Whether some pick from `atoms` contains a pick from `other`."""
    return all(name in atoms and not values.isdisjoint(atoms[name]) for name, values in other.items())


def without(atoms: Atoms, other: Atoms) -> Iterator[Atoms]:
    """The picks from `atoms` that contain none from `other`, which it `meets`, in parts that do not overlap."""
    for name, values in other.items():
        if outside := atoms[name] - values:
            yield {**atoms, name: outside}
            atoms = {**atoms, name: atoms[name] & values}
