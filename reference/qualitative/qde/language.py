"""The clauses that the ILP learners search: ``legal(observed variables) <- literals``.

A *point* is a state with values for the hidden variables too. A set of points is a Python integer with a bit for
each, so that adding a literal to a body is one ``&``.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement, count, islice, product
from math import prod
from typing import TypeAlias

import numpy as np

from reference.errors import InputError
from reference.qualitative.qde.constraints import Bools, Column, Constraint, Guard, columns
from reference.qualitative.qde.genmodel import candidates
from reference.qualitative.qde.model import Model, TooLargeError
from reference.qualitative.qde.units import dimension, per_second
from reference.qualitative.qde.values import STD, State, Value, Variable

MOST_POINTS = 3_000_000
Body: TypeAlias = tuple[int, ...]
"""Places in the list of literals, in order."""


@dataclass(frozen=True)
class Language:
    observed: tuple[Variable, ...]
    hidden: tuple[Variable, ...]
    literals: tuple[Constraint | Guard, ...]

    def model(self, body: Body) -> Model:
        chosen = tuple(self.literals[place] for place in body)
        used = {name for literal in chosen for name in literal.names}
        return Model(
            self.observed, chosen, tuple(variable for variable in self.hidden if variable.name in used)
        )

    def skips_a_variable(self, body: Body) -> bool:
        """If it uses the second hidden variable without the first, it is another body under other names."""
        used = self.model(body).hidden
        return used != self.hidden[: len(used)]


@dataclass(frozen=True)
class Points:
    """Some states, each with every choice of values for the hidden variables."""

    language: Language
    states: dict[str, Column]

    @classmethod
    def of(cls, language: Language, states: Sequence[State]) -> "Points":
        return cls(language, columns(language.observed, states))

    @classmethod
    def outside(cls, language: Language, states: Sequence[State]) -> "Points":
        """Every state but these."""
        sizes = [len(variable.values) for variable in language.observed]
        _require_few(prod(sizes))
        wanted = np.ones(sizes, np.bool_)
        for state in states:
            wanted[
                tuple(v.values.index(value) for v, value in zip(language.observed, state, strict=True))
            ] = False
        places = zip(language.observed, wanted.nonzero(), strict=True)
        return cls(language, {v.name: Column.of(np.array(v.values, np.int8)[rows]) for v, rows in places})

    @cached_property
    def shape(self) -> tuple[int, int]:
        """The choices for the hidden variables, and the states."""
        choices = prod(len(variable.values) for variable in self.language.hidden)
        return choices, len(next(iter(self.states.values())).magnitude)

    @property
    def everything(self) -> int:
        return (1 << prod(self.shape)) - 1

    def truth(self, literal: Constraint | Guard) -> Bools:
        return np.broadcast_to(literal.holds(self._grid), self.shape).ravel()

    def accepted_by(self, literal: Constraint | Guard) -> int:
        return as_bits(self.truth(literal))

    def states_among(self, points: int) -> int:
        """A bit for each state that has one of these points."""
        choices, states = self.shape
        while choices > 1:  # Fold the upper half of the choices onto the lower.
            choices -= choices // 2
            points = points >> choices * states | points & (1 << choices * states) - 1
        return points

    @cached_property
    def _grid(self) -> dict[str, Column]:
        _require_few(prod(self.shape))
        hidden = self.language.hidden
        choices = columns(hidden, list(product(*(variable.values for variable in hidden)))) if hidden else {}
        return self.states | {name: Column(m[:, None], d[:, None]) for name, (m, d) in choices.items()}


def as_bits(truth: Bools) -> int:
    return int.from_bytes(np.packbits(truth, bitorder="little").tobytes(), "little")


def _require_few(points: int) -> None:
    if points > MOST_POINTS:
        raise TooLargeError(
            f"The search would test {points:,} states, and the most is {MOST_POINTS:,}. "
            "Use fewer variables, hidden variables or landmarks, or use GENMODEL or QSI."
        )


def languages(
    observed: Sequence[Variable], positives: Sequence[State], hidden: int, *, guards: bool = False
) -> Iterator[Language]:
    """One for each guess at the hidden variables' units and landmarks.

    A hidden variable is measured as an observed one is, or as its rate. If in some state all the observed variables
    are at landmarks, not all 0, then a hidden one has a landmark there too: above 0, below it, or 0 itself.
    """
    if not positives or hidden < 0:
        raise InputError("Learning needs at least one state, and 0 or more hidden variables.")
    units = [unit for v in observed if v.unit for unit in (v.unit, per_second(v.unit))]
    units = list({dimension(unit): unit for unit in reversed(units)}.values()) or [""]
    anchors = (s for s in positives if all(v.at_landmark for v in s) and any(v.magnitude for v in s))
    anchor = next(anchors, None)
    taken = {variable.name for variable in observed}
    names = list(islice((name for number in count(1) if (name := f"H{number}") not in taken), hidden))
    for guesses in combinations_with_replacement(product(units, (2, -2, 0) if anchor else (0,)), hidden):
        unseen = tuple(_hidden(name, *guess) for name, guess in zip(names, guesses, strict=True))
        # Where a hidden variable is between landmarks, it gives a constraint no corresponding values.
        states = [(*state, *[Value(1, STD)] * hidden) for state in positives]
        states += [(*anchor, *(Value(magnitude, STD) for _, magnitude in guesses))] if anchor else []
        literals = list[Constraint | Guard](_guards(observed) if guards else [])
        for constraint in candidates((*observed, *unseen), states):
            if constraint.kind in ("M+", "M-"):
                others = constraint.corresponding - {(0, 0)}
                literals += [replace(constraint, corresponding=others | zero) for zero in (set(), {(0, 0)})]
            else:
                literals.append(constraint)
        yield Language(tuple(observed), unseen, tuple(literals))


def _hidden(name: str, unit: str, landmark: int) -> Variable:
    own = [f"{name.lower()}0"]
    return Variable(name, ("-inf", *own * (landmark < 0), "0", *own * (landmark > 0), "inf"), unit)


def _guards(observed: Sequence[Variable]) -> Iterator[Guard]:
    for variable in observed:
        for landmark in (magnitude for magnitude in variable.magnitudes if magnitude % 2 == 0):
            below, above = landmark - 1 in variable.magnitudes, landmark + 1 in variable.magnitudes
            useful = {"=": True, "<": below, ">": above, "<=": below and above, ">=": below and above}
            for operator in ("=", "<", ">", "<=", ">="):
                if useful[operator]:
                    yield Guard((variable.name,), operator, landmark)


class Budget:
    """Stops a search after so much work, at the same point on any machine."""

    def __init__(self, steps: float) -> None:
        self.left = steps

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLargeError(
                "There are too many models to search. Give units, or allow fewer constraints or hidden variables."
            )
