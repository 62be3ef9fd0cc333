"""What the terms of Part 1 mean, as models and states of the reference system."""

from typing import Any

from reference.qualitative.qde import Constraint, Model, State, Value, Variable
from reference.qualitative.qde.constraints import Kind, columns
from reference.qualitative.qde.values import DIRECTIONS

from .forms import VARIABLES

KINDS: dict[str, Kind] = {"m_plus": "M+", "m_minus": "M-"}
WAYS = {word: direction for direction, word in DIRECTIONS.items()}


def constraint(term: Any) -> Constraint:
    count = VARIABLES[term.name]
    corresponding = frozenset(map(tuple, term.args[count])) if term.args[count:] else frozenset()
    return Constraint(KINDS.get(term.name, term.name), tuple(term.args[:count]), corresponding)


def values(state: Any) -> dict[str, Value]:
    return {name: Value(magnitude, WAYS[way]) for name, magnitude, way in (term.args for term in state)}


def holds(tested: Constraint, state: Any) -> bool:
    known = values(state)
    return bool(tested.holds(columns(tuple(map(Variable, known)), [tuple(known.values())]))[0])


def solutions(constraints: Any, choices: dict[str, list[Value]]) -> list[State]:
    return Model(tuple(map(Variable, choices)), tuple(map(constraint, constraints))).solutions(
        list(choices.values())
    )


def between(lowest: int, highest: int) -> list[Value]:
    return [Value(magnitude, way) for magnitude in range(lowest, highest + 1) for way in DIRECTIONS]


def accepts(constraints: Any, hidden: Any, state: Any) -> bool:
    free = {name: between(lowest, highest) for name, lowest, highest in (term.args for term in hidden)}
    return bool(solutions(constraints, {name: [value] for name, value in values(state).items()} | free))
