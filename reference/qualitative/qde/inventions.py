"""Variables that were not observed, but can be defined from those that were."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from reference.qualitative.qde.constraints import Constraint, Guard
from reference.qualitative.qde.measurements import Measurements
from reference.qualitative.qde.series import Series
from reference.qualitative.qde.units import per_second, same
from reference.qualitative.qde.values import Variable


class Invention(NamedTuple):
    variable: Variable
    definition: Constraint

    def is_idle(self, known: Iterable[Constraint | Guard]) -> bool:
        """It is no use to add a variable to its own derivative, or to multiply it by a constant or by its like."""
        others = set(self.definition.names) - {self.variable.name}
        kinds = {law.kind for law in known if isinstance(law, Constraint) and others.issuperset(law.names)}
        if self.definition.kind == "mult":
            return bool(kinds & {"const", "M+", "M-"})
        return self.definition.kind == "add" and "deriv" in kinds

    def series(self, measured: Measurements) -> Series | None:
        """Its numbers, from those of the others in its definition, if they can be worked out."""
        known = [
            None if name == self.variable.name else measured.series[name] for name in self.definition.names
        ]
        match self.definition.kind, known:
            case "deriv", [Series() as x, None]:
                return x.rate
            case "minus", [Series() as x, None]:
                return -x
            case "add", [Series() as x, Series() as y, None]:
                return x + y
            case "add", [Series() as x, None, Series() as z]:
                return z - x
            case "mult", [Series() as x, Series() as y, None]:
                return x * y
            case "mult", [Series() as x, None, Series() as z]:
                return z.over(x)
        return None


def derivative(x: Variable, taken: Sequence[Variable]) -> Invention:
    name = f"d{_term(x)}"
    if any(variable.name == name for variable in taken):
        name = f"d[{x.name}]"
    return Invention(Variable(name, unit=per_second(x.unit)), Constraint("deriv", (x.name, name)))


def combinations_of(variables: Sequence[Variable], *, products: bool) -> Iterator[Invention]:
    """A sum and a difference of each pair with like units, and perhaps a product of each pair."""
    for x, y in combinations(variables, 2):
        if same(x.unit, y.unit):
            total = f"{_term(x)}+{_term(y)}"
            yield Invention(Variable(total, unit=x.unit), Constraint("add", (x.name, y.name, total)))
            yield _difference(x, y)
        if products:
            times, unit = f"{_term(x)}*{_term(y)}", x.unit and y.unit and f"({x.unit})*({y.unit})"
            yield Invention(Variable(times, unit=unit), Constraint("mult", (x.name, y.name, times)))


def one_step_from(variables: Sequence[Variable]) -> Iterator[Invention]:
    """All that one constraint can define."""
    yield from (derivative(x, variables) for x in variables)
    yield from combinations_of(variables, products=True)
    yield from (_difference(y, x) for x, y in combinations(variables, 2) if same(x.unit, y.unit))
    for x in variables:
        yield Invention(Variable(f"-{_term(x)}", unit=x.unit), Constraint("minus", (x.name, f"-{_term(x)}")))
    for x, y in permutations(variables, 2):
        ratio, unit = f"{_term(x)}/{_term(y)}", x.unit and y.unit and f"({x.unit})/({y.unit})"
        yield Invention(Variable(ratio, unit=unit), Constraint("mult", (y.name, ratio, x.name)))


def _difference(x: Variable, y: Variable) -> Invention:
    gap = f"{_term(x)}-{_term(y)}"
    return Invention(Variable(gap, unit=x.unit), Constraint("add", (y.name, gap, x.name)))


def _term(variable: Variable) -> str:
    return variable.name if variable.name.isidentifier() else f"[{variable.name}]"
