"""After Say and Kuru's QSI: run GENMODEL, and invent variables until it allows only the behaviours seen."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, pairwise
from typing import NamedTuple

from reference.qualitative.qde.constraints import Constraint, columns
from reference.qualitative.qde.genmodel import genmodel
from reference.qualitative.qde.model import Model, TooLargeError
from reference.qualitative.qde.simulation import at_rest, next_values, simulate
from reference.qualitative.qde.units import per_second, same
from reference.qualitative.qde.values import STD, Behaviour, Value, Variable

MOST_VARIABLES = 24


class Identified(NamedTuple):
    model: Model
    definitions: tuple[Constraint, ...]
    """What each invented variable stands for."""
    too_loose: bool
    """Whether the model still allows a behaviour that was not seen."""


def qsi(
    observed: Sequence[Variable], behaviours: Sequence[Behaviour], rounds: int = 2, *, products: bool = False
) -> Identified:
    variables, seen, definitions = list(observed), list(behaviours), list[Constraint]()
    for round_ in count():
        found = genmodel(variables, (state for behaviour in seen for state in behaviour))
        model = Model(tuple(observed), found.constraints, tuple(variables[len(observed) :]))
        too_loose = not is_deep_enough(model, seen)
        new = [pair for pair in inventions(model, products) if pair[0] not in variables]
        if not too_loose or round_ >= rounds or (round_ and len(variables) + len(new) > MOST_VARIABLES):
            break
        if len(variables) + len(new) > 2 * MOST_VARIABLES:
            raise TooLargeError(f"QSI would invent {len(new)} variables. Give units, or fewer variables.")
        for variable, definition in new:
            courses = [course(variable, definition, variables, behaviour) for behaviour in seen]
            if all(courses):
                variables.append(variable)
                definitions.append(definition)
                seen = [
                    tuple((*state, value) for state, value in zip(behaviour, values, strict=True))
                    for behaviour, values in zip(seen, courses, strict=True)
                ]
    return Identified(model, tuple(definitions), too_loose)


def is_deep_enough(model: Model, behaviours: Sequence[Behaviour]) -> bool:
    """The depth test: does simulation from each behaviour's start give only what was seen?"""

    def visible(behaviour: Behaviour) -> Behaviour:
        return tuple(state[: len(model.observed)] for state in behaviour)

    # Simulation stops where a cycle closes, so the beginning of an input counts as seen.
    inputs = {visible(behaviour)[:end] for behaviour in behaviours for end in range(1, len(behaviour) + 1)}
    results = (result for behaviour in behaviours for result in simulate(model, behaviour[0], len(behaviour)))
    return all(visible(result) in inputs for result in results)


def inventions(model: Model, products: bool) -> Iterator[tuple[Variable, Constraint]]:
    """A derivative of each changing variable that has none; a sum and a difference of each pair of like units."""
    settled = {
        c.names[0] for c in model.constraints if isinstance(c, Constraint) and c.kind in ("const", "deriv")
    }
    for x in model.variables:
        if x.name not in settled:
            rate = Variable(f"d{_term(x)}", unit=per_second(x.unit))
            if rate.name in model.by_name:
                rate = Variable(f"d[{x.name}]", unit=rate.unit)
            yield rate, Constraint("deriv", (x.name, rate.name))
    for x, y in combinations(model.variables, 2):
        total, gap, times = (f"{_term(x)}{operator}{_term(y)}" for operator in "+-*")
        if same(x.unit, y.unit):
            yield Variable(total, unit=x.unit), Constraint("add", (x.name, y.name, total))
            yield Variable(gap, unit=x.unit), Constraint("add", (y.name, gap, x.name))
        if products:
            unit = x.unit and y.unit and f"({x.unit})*({y.unit})"
            yield Variable(times, unit=unit), Constraint("mult", (x.name, y.name, times))


def course(
    new: Variable, definition: Constraint, known: Sequence[Variable], behaviour: Behaviour
) -> tuple[Value, ...]:
    """The values that a new variable takes through a behaviour, or none if no smooth course fits its definition.

    The best has the fewest changes, then the most zeros, then the fewest changes of direction, and then is least.
    """

    def rank(values: tuple[Value, ...]) -> tuple[int, int, int, tuple[Value, ...]]:
        changes = [(old, value) for old, value in pairwise(values) if old != value]
        turns = sum(old.direction != value.direction for old, value in changes)
        return len(changes), sum(value.magnitude != 0 for value in values), turns, values

    paths: list[tuple[Value, ...]] = [()]
    for step, state in enumerate(behaviour):
        fits = definition.holds(columns((*known, new), [(*state, value) for value in new.values]))
        allowed = {value for value, fit in zip(new.values, fits, strict=True) if fit}
        if step == len(behaviour) - 1 and at_rest(state):
            allowed = {value for value in allowed if value.direction == STD}
        longer = (
            (*path, value)
            for path in paths
            for value in allowed
            if not path or value in next_values(new, path[-1], at_point=step % 2 == 1)
        )
        # Of the paths that end alike, only the best can lead to the best of all.
        paths = list({path[-1]: path for path in sorted(longer, key=rank, reverse=True)}.values())
    if not paths:
        return ()
    values = min(paths, key=rank)
    # Nothing before the first state constrains it. If it comes round again, it had the value that it has then.
    again = next((step for step in range(2, len(behaviour), 2) if behaviour[step] == behaviour[0]), 0)
    return values[again], *values[1:]


def _term(variable: Variable) -> str:
    return variable.name if variable.name.isidentifier() else f"[{variable.name}]"
