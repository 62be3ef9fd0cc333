"""Qualitative simulation, after Kuipers's QSIM. It makes no new landmarks, so the states are finite."""

from collections.abc import Iterator
from functools import cache

from reference.qualitative.qde.model import Model
from reference.qualitative.qde.values import DEC, INC, STD, Behaviour, State, Value, Variable


def after_point(variable: Variable, value: Value) -> list[Value]:
    """What is moving leaves its landmark at once. What is steady may start to move either way."""
    directions = (DEC, STD, INC) if value.direction == STD else (value.direction,)
    moved = (Value(value.magnitude + direction * value.at_landmark, direction) for direction in directions)
    return [new for new in moved if new.magnitude in variable.magnitudes]


def after_interval(variable: Variable, value: Value) -> list[Value]:
    """What is moving may reach the next landmark, and may stop."""
    if value.direction == STD:
        return [value]
    magnitudes = (m for m in (value.magnitude, value.magnitude + value.direction) if m in variable.magnitudes)
    return [Value(magnitude, direction) for magnitude in magnitudes for direction in (value.direction, STD)]


def next_values(variable: Variable, value: Value, *, at_point: bool) -> list[Value]:
    return (after_point if at_point else after_interval)(variable, value)


def at_rest(state: State) -> bool:
    return all(value.direction == STD for value in state)


def simulate(model: Model, start: State, length: int = 20) -> Iterator[Behaviour]:
    """Every behaviour of at most ``length`` states, with the hidden variables' values after the observed ones.

    ``start`` may leave the hidden variables out. A behaviour ends at rest, where it repeats a time point, where a
    variable is leaving its range, or in an interval that may last for ever.
    """

    @cache
    def successors(state: State, at_point: bool) -> list[State]:
        choices = [next_values(*pair, at_point=at_point) for pair in zip(model.variables, state, strict=True)]
        return [new for new in model.solutions(choices) if at_point or new != state]

    def leaves_range(state: State) -> bool:
        heading = (value.magnitude + value.direction for value in state)
        return any(
            place not in variable.magnitudes
            for variable, place in zip(model.variables, heading, strict=True)
            if place % 2
        )

    waiting: list[Behaviour] = [(state,) for state in reversed(model.completions(start))]
    while waiting:
        behaviour = waiting.pop()
        last, at_point = behaviour[-1], len(behaviour) % 2 == 1
        repeats = at_point and last in behaviour[:-1:2]
        if len(behaviour) >= length or at_rest(last) or repeats or leaves_range(last):
            yield behaviour
        elif following := successors(last, at_point):
            waiting += [(*behaviour, state) for state in reversed(following)]
        elif not at_point:
            yield behaviour
