"""A qualitative differential equation (QDE), and the states that it accepts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from reference.errors import InputError
from reference.qualitative.qde.constraints import Column, Constraint, Guard, columns
from reference.qualitative.qde.values import State, Value, Variable

MOST_VALUES_AT_ONCE = 50_000_000

_value = cache(Value)  # Making one takes several times as long as finding it.


class TooLargeError(InputError):
    """The work would pass one of the limits on time or memory."""


@dataclass(frozen=True)
class Model:
    """It accepts a state of the observed variables if some values of the hidden ones satisfy every constraint.

    >>> spring = Model.from_text([Variable("X"), Variable("V")], "deriv(X,V) deriv(V,A) M0-(X,A)")
    >>> [variable.name for variable in spring.hidden], len(spring.accepted_states())
    (['A'], 9)
    """

    observed: tuple[Variable, ...]
    constraints: tuple[Constraint | Guard, ...]
    hidden: tuple[Variable, ...] = ()

    @classmethod
    def from_text(cls, observed: Sequence[Variable], text: str, hidden: Sequence[Variable] = ()) -> "Model":
        """Any other variable that the constraints name is hidden too, and has only the landmark 0."""
        known = {variable.name: variable for variable in (*observed, *hidden)}
        parts = filter(str.strip, re.split(r"(?<=\))[\s,;]*(?![\s,;(])", text))
        constraints = tuple(Constraint.from_text(part, known) for part in parts)
        others = dict.fromkeys(
            name for constraint in constraints for name in constraint.names if name not in known
        )
        return cls(tuple(observed), constraints, (*hidden, *map(Variable, others)))

    @property
    def variables(self) -> tuple[Variable, ...]:
        return self.observed + self.hidden

    @cached_property
    def by_name(self) -> dict[str, Variable]:
        return {variable.name: variable for variable in self.variables}

    def __str__(self) -> str:
        return "\n".join(constraint.text(self.by_name) for constraint in self.constraints)

    def accepts(self, state: State) -> bool:
        return bool(self.completions(state))

    def completions(self, state: State) -> list[State]:
        """The states of all the variables that satisfy the model and begin with these values."""
        return self.solutions(
            [[value] for value in state] + [free.values for free in self.variables[len(state) :]]
        )

    def accepted_states(self) -> set[State]:
        chosen = self._solve([variable.values for variable in self.variables])
        table = np.column_stack([part for variable in self.observed for part in chosen[variable.name]])
        distinct = np.unique(table.view(f"V{table.shape[1]}")).view(np.int8).reshape(-1, table.shape[1])
        return set(_states(columns(self.observed, distinct).values()))

    def solutions(self, choices: Sequence[Sequence[Value]]) -> list[State]:
        """Each way to take a value from every variable's choices that satisfies every constraint."""
        chosen = self._solve(choices)
        return sorted(_states(chosen[name] for name in self.by_name))

    def _solve(self, choices: Sequence[Sequence[Value]]) -> dict[str, Column]:
        """Variables are added one at a time, and each constraint filters as soon as it has all of its own."""
        options = {name: Column.of(values) for name, values in zip(self.by_name, choices, strict=True)}
        chosen: dict[str, Column] = {}
        count = 1
        for name, ready in self._schedule:
            more = len(options[name].magnitude)
            if count * more * len(options) > MOST_VALUES_AT_ONCE:
                raise TooLargeError("The model allows too many states to list. Give it fewer variables.")
            old, new = np.divmod(np.arange(count * more), more or 1)
            chosen = {other: _rows(column, old) for other, column in chosen.items()} | {
                name: _rows(options[name], new)
            }
            kept = np.ones(count * more, np.bool_)
            for constraint in ready:
                kept &= constraint.holds(chosen)
            chosen, count = {other: _rows(column, kept) for other, column in chosen.items()}, int(kept.sum())
        return chosen

    @cached_property
    def _schedule(self) -> list[tuple[str, list[Constraint | Guard]]]:
        """Next comes the variable that completes the most constraints."""
        schedule: list[tuple[str, list[Constraint | Guard]]] = []
        left = list(self.by_name)
        while left:
            completes: dict[str, list[Constraint | Guard]] = {name: [] for name in left}
            for constraint in self.constraints:
                if len(lacking := completes.keys() & constraint.names) == 1:
                    completes[lacking.pop()].append(constraint)
            schedule.append(max(completes.items(), key=lambda item: len(item[1])))
            left.remove(schedule[-1][0])
        return schedule


def _states(table: Iterable[Column]) -> Iterator[State]:
    return zip(*(map(_value, *(part.tolist() for part in column)) for column in table), strict=True)


def _rows(column: Column, rows: np.ndarray) -> Column:
    return Column(column.magnitude[rows], column.direction[rows])
