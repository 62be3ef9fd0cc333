"""The constraints of Kuipers's QSIM. Each tests whole arrays of states at once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, cast

import numpy as np
from numpy import sign
from numpy.typing import ArrayLike, NDArray

from reference.errors import InputError, suggest
from reference.qualitative.qde.units import per_second, same
from reference.qualitative.qde.values import Variable

Kind: TypeAlias = Literal["const", "deriv", "minus", "M+", "M-", "add", "mult"]
Comparison: TypeAlias = Literal["<", "<=", "=", ">=", ">"]
ARITY: dict[Kind, int] = {"const": 1, "deriv": 2, "minus": 2, "M+": 2, "M-": 2, "add": 3, "mult": 3}

Bools: TypeAlias = NDArray[np.bool_]
Small: TypeAlias = NDArray[np.int8]


class Column(NamedTuple):
    """One variable's value in each of many states."""

    magnitude: Small
    direction: Small

    @classmethod
    def of(cls, values: ArrayLike) -> "Column":
        return cls(*np.asarray(values, np.int8).reshape(-1, 2).T)


def columns(variables: tuple[Variable, ...], states: ArrayLike) -> dict[str, Column]:
    table = np.asarray(states, np.int8).reshape(-1, len(variables), 2)
    return {variable.name: Column.of(table[:, place]) for place, variable in enumerate(variables)}


def sign_sum(a: Small, b: Small, c: Small) -> Bools:
    """Can numbers with the signs of a and b add up to one with the sign of c? Opposite signs can give any."""
    a, b, c = sign(a), sign(b), sign(c)
    return np.asarray((a * b < 0) | (sign(a + b) == c))


@dataclass(frozen=True)
class Constraint:
    """``corresponding`` lists magnitudes, all landmarks, that the variables take together."""

    kind: Kind
    names: tuple[str, ...]
    corresponding: frozenset[tuple[int, ...]] = frozenset()

    def __post_init__(self) -> None:
        if self.kind in ("minus", "add"):
            object.__setattr__(self, "corresponding", self.corresponding | {(0,) * len(self.names)})

    def holds(self, state: Mapping[str, Column]) -> Bools:
        values = [state[name] for name in self.names]
        match self.kind, values:
            case "const", [x]:
                ok = x.direction == 0
            case "deriv", [x, y]:
                ok = x.direction == sign(y.magnitude)
            case "M+" | "M-" | "minus", [x, y]:
                slope = 1 if self.kind == "M+" else -1
                ok = x.direction == slope * y.direction
                for a, b in self.corresponding:
                    ok = ok & (sign(x.magnitude - a) == slope * sign(y.magnitude - b))
            case "add", [x, y, z]:
                ok = sign_sum(x.direction, y.direction, z.direction)
                for a, b, c in self.corresponding:
                    ok = ok & sign_sum(x.magnitude - a, y.magnitude - b, z.magnitude - c)
            case "mult", [x, y, z]:
                ok = sign_sum(y.magnitude * x.direction, x.magnitude * y.direction, z.direction)
                ok = ok & (sign(x.magnitude) * sign(y.magnitude) == sign(z.magnitude))
                positive = (x.magnitude > 0) & (y.magnitude > 0)
                for a, b, c in self.corresponding:
                    if min(a, b, c) > 0:  # The logarithms add.
                        ok = ok & (~positive | sign_sum(x.magnitude - a, y.magnitude - b, z.magnitude - c))
        return np.asarray(ok)

    def suits_units(self, variables: Mapping[str, Variable]) -> bool:
        units = [variables[name].unit for name in self.names]
        match self.kind, units:
            case "minus" | "add", _:
                return all(same(first, second) for first in units for second in units)
            case "deriv", [x, y]:
                return same(per_second(x), y)
            case "mult", [x, y, z]:
                return same(x and y and f"({x})*({y})", z)
        return True

    def text(self, variables: Mapping[str, Variable]) -> str:
        """Such as ``M0+(D,Fab) (d0,fab0)``. The 0 in ``M0+`` says that the two are zero together."""
        zeros = (0,) * len(self.names)
        kind = self.kind.replace("M", "M0") if zeros in self.corresponding else self.kind
        groups = [
            [
                variables[name].magnitude_text(magnitude)
                for name, magnitude in zip(self.names, values, strict=True)
            ]
            for values in sorted(self.corresponding - {zeros})
        ]
        return kind + " ".join(f"({','.join(group)})" for group in (self.names, *groups))

    @classmethod
    def from_text(cls, text: str, variables: Mapping[str, Variable]) -> "Constraint":
        """The reverse of ``text``. A name that is not among the variables has only the landmark 0."""
        if not (parts := re.fullmatch(r"\s*([^\s(]+)((?:\s*\([^()]*\))+)\s*", text)):
            raise InputError(
                f"{text.strip()!r} is not a constraint. Write one such as deriv(X,V) or M0-(X,A)."
            )
        kind = cast(Kind, parts[1].replace("M0", "M"))
        if kind not in ARITY:
            raise InputError(
                f"There is no constraint {parts[1]!r}. {suggest(parts[1], [*ARITY, 'M0+', 'M0-'])}"
            )
        names, *groups = (
            tuple(word.strip() for word in group.split(","))
            for group in re.findall(r"\((.*?)\)", parts[2], re.S)
        )
        if any(len(group) != ARITY[kind] or not all(group) for group in (names, *groups)):
            raise InputError(f"In {text.strip()!r}, each pair of brackets must hold {ARITY[kind]} names.")
        groups += [("0", "0")] * ("M0" in parts[1])
        own = [variables.get(name, Variable(name)) for name in names]
        return cls(kind, names, frozenset(tuple(map(Variable.position, own, group)) for group in groups))


@dataclass(frozen=True)
class Guard:
    """A bound of an operating region: a magnitude, compared with a landmark."""

    names: tuple[str]
    operator: Comparison
    landmark: int

    @property
    def sides(self) -> list[int]:
        """The signs that the magnitude less the landmark may have."""
        return {"<": [-1], "<=": [-1, 0], "=": [0], ">=": [0, 1], ">": [1]}[self.operator]

    def holds(self, state: Mapping[str, Column]) -> Bools:
        return np.isin(sign(state[self.names[0]].magnitude - self.landmark), self.sides)

    def text(self, variables: Mapping[str, Variable]) -> str:
        return f"{self.names[0]} {self.operator} {variables[self.names[0]].magnitude_text(self.landmark)}"
