"""After Say and Kuru's QSI: run GENMODEL, and invent variables until it allows only the behaviours seen."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple

from reference.qualitative.qde.constraints import Constraint, columns
from reference.qualitative.qde.genmodel import genmodel, laws
from reference.qualitative.qde.inventions import Invention, combinations_of, derivative
from reference.qualitative.qde.language import is_deriv
from reference.qualitative.qde.measurements import Measurements, measurements
from reference.qualitative.qde.model import Model, TooLargeError
from reference.qualitative.qde.series import is_sum
from reference.qualitative.qde.simulation import at_rest, next_values, simulate
from reference.qualitative.qde.units import same
from reference.qualitative.qde.values import STD, Behaviour, State, Value, Variable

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
    """The invented variables' numbers are worked out if the behaviours were read from numbers. Otherwise their
    values are guessed, and so are the constraints on them.
    """
    if measured := measurements(behaviours):
        return _from_numbers(tuple(observed), behaviours, measured, rounds, products)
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


def _from_numbers(
    observed: tuple[Variable, ...],
    behaviours: Sequence[Behaviour],
    measured: Measurements,
    rounds: int,
    products: bool,
) -> Identified:
    """Numbers bear out endless laws about sums of sums, so an invented variable must earn its place.

    An observed variable's derivative does so by being in a constraint besides its definition. Any other must be
    constant, or rule out a state.
    """
    seen = {state for behaviour in behaviours for state in behaviour}
    model = genmodel(observed, seen, measured=measured)
    definitions: dict[str, Constraint] = {}
    accepted = model.accepted_states()
    for round_ in range(rounds):
        lean = _without_idle(model)
        if any(map(is_deriv, lean.constraints)) and is_deep_enough(lean, behaviours):
            break
        for new in list(inventions(model, products)):
            name, series = new.variable.name, new.series(measured)
            if not series or len(model.variables) >= MOST_VARIABLES or new.is_idle(model.constraints):
                continue
            alike = (measured.series[v.name] for v in model.variables if same(v.unit, new.variable.unit))
            if name in model.by_name or any(is_sum([other], series, scaled=True) for other in alike):
                continue
            is_rate = new.definition.kind == "deriv"
            numbers = measured.with_series({name: series})
            about = laws((*model.variables, new.variable), numbers, about=name)
            # Any three quantities of a small linear system add up, with some factors.
            about = [law for law in about if law.kind != "add" or is_rate or numbers.is_exact(law)]
            is_wanted = (is_rate and not round_) or any(law.kind == "const" for law in about)
            if len(about) <= (0 if is_wanted else 1):
                continue
            larger = Model(observed, (*model.constraints, *about), (*model.hidden, new.variable))
            states = _without_idle(larger).accepted_states()
            if states >= seen and (is_wanted or states < accepted):
                model, measured, accepted = larger, numbers, states
                definitions[name] = new.definition
    model = _without_idle(model)
    used = tuple(definitions[variable.name] for variable in model.hidden)
    return Identified(model, used, not is_deep_enough(model, behaviours))


def _without_idle(model: Model) -> Model:
    """Without the invented variables that are in no constraint but their definitions."""
    for variable in reversed(model.hidden):
        others = tuple(c for c in model.constraints if variable.name not in c.names)
        if len(model.constraints) - len(others) <= 1:
            model = Model(model.observed, others, tuple(v for v in model.hidden if v != variable))
    return model


def is_deep_enough(model: Model, behaviours: Sequence[Behaviour]) -> bool:
    """The depth test: does simulation from each behaviour's start give only what was seen?"""

    width = len(model.observed)
    # The inputs, as a tree of their beginnings. Simulation stops where a cycle closes, so a beginning counts as seen.
    inputs: dict[State, Any] = {}
    for behaviour in behaviours:
        branch = inputs
        for state in behaviour:
            branch = branch.setdefault(state[:width], {})

    def was_seen(result: Behaviour) -> bool:
        branch = inputs
        for state in result:
            if state[:width] not in branch:
                return False
            branch = branch[state[:width]]
        return True

    results = (result for behaviour in behaviours for result in simulate(model, behaviour[0], len(behaviour)))
    return all(map(was_seen, results))


def inventions(model: Model, products: bool) -> Iterator[Invention]:
    """A derivative of each changing variable that has none; a sum and a difference of each pair of like units."""
    settled = {
        c.names[0] for c in model.constraints if isinstance(c, Constraint) and c.kind in ("const", "deriv")
    }
    yield from (derivative(x, model.variables) for x in model.variables if x.name not in settled)
    yield from combinations_of(model.variables, products=products)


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
