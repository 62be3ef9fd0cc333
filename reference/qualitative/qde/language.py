"""The clauses that the ILP learners search: ``legal(observed variables) <- literals``.

A *point* is a state with values for the hidden variables too. A set of points is a Python integer with a bit for
each, so that adding a literal to a body is one ``&``.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations, combinations_with_replacement, count, islice, product
from math import inf, prod
from typing import TypeAlias

import numpy as np

from reference.errors import InputError
from reference.qualitative.qde.constraints import ARITY, Bools, Column, Constraint, Guard, columns
from reference.qualitative.qde.genmodel import candidates, genmodel, laws
from reference.qualitative.qde.inventions import one_step_from
from reference.qualitative.qde.measurements import Measurements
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
    approximate: frozenset[Constraint | Guard] = frozenset()
    """The literals that the numbers bear out only up to positive factors."""

    def model(self, body: Body) -> Model:
        chosen = tuple(self.literals[place] for place in body)
        used = {name for literal in chosen for name in literal.names}
        return Model(
            self.observed, chosen, tuple(variable for variable in self.hidden if variable.name in used)
        )

    def preference(self, body: Body) -> tuple[int, int]:
        """Of bodies that say the same, the least is the plainest: it holds as written, and has more derivs."""
        chosen = [self.literals[place] for place in body]
        return len(self.approximate.intersection(chosen)), -sum(map(is_deriv, chosen))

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


def is_deriv(literal: Constraint | Guard) -> bool:
    return isinstance(literal, Constraint) and literal.kind == "deriv"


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
    _require_examples(positives, hidden)
    units = [unit for v in observed if v.unit for unit in (v.unit, per_second(v.unit))]
    units = list({dimension(unit): unit for unit in reversed(units)}.values()) or [""]
    anchors = (s for s in positives if all(v.at_landmark for v in s) and any(v.magnitude for v in s))
    anchor = next(anchors, None)
    names = _hidden_names(observed, hidden)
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


def measured_languages(
    observed: Sequence[Variable], positives: Sequence[State], hidden: int, measured: Measurements
) -> list[tuple[int, Language]]:
    """Languages of the literals that the numbers bear out, each with how many states all its literals accept.

    A hidden variable is one that a constraint defines from the observed ones, such as a derivative or a
    difference, so it has numbers too. It is tried only if it rules out some state. The tightest comes first.
    """
    _require_examples(positives, hidden)
    observed = tuple(observed)
    plain = genmodel(observed, positives, measured=measured).constraints
    pool = [
        (new.variable, series)
        for new in one_step_from(observed)
        if not new.is_idle(plain) and (series := new.series(measured))
    ]
    accepted: dict[tuple[int, ...], float] = {}
    counts: dict[tuple[object, ...], float] = {}
    found = []
    for chosen in (some for size in range(hidden + 1) for some in combinations(range(len(pool)), size)):
        names = _hidden_names(observed, len(chosen))
        unseen = tuple(
            Variable(name, unit=pool[place][0].unit, meaning=pool[place][0].name)
            for name, place in zip(names, chosen, strict=True)
        )
        numbers = measured.with_series({n: pool[place][1] for n, place in zip(names, chosen, strict=True)})
        about = [laws(observed + unseen[: end + 1], numbers, about=name) for end, name in enumerate(names)]
        literals = [literal for literal in (*plain, *chain(*about)) if isinstance(literal, Constraint)]
        literals.sort(key=lambda literal: list(ARITY).index(literal.kind))
        fewer = min(accepted[some] for some in combinations(chosen, len(chosen) - 1)) if chosen else inf
        accepted[chosen] = fewer
        key = (*literals, *(variable.unit and dimension(variable.unit) for variable in unseen))
        if key in counts:
            accepted[chosen] = min(fewer, counts[key])
        elif all(sum(name in literal.names for literal in literals) > 1 for name in names):
            states = Model(observed, tuple(literals), unseen).accepted_states()
            counts[key] = len(states) if states.issuperset(positives) else fewer
            if counts[key] < fewer:
                accepted[chosen] = counts[key]
                rough = frozenset(literal for literal in literals if not numbers.is_exact(literal))
                found.append((len(states), Language(observed, unseen, tuple(literals), rough)))
    return sorted(found, key=lambda pair: pair[0])


def _require_examples(positives: Sequence[State], hidden: int) -> None:
    if not positives or hidden < 0:
        raise InputError("Learning needs at least one state, and 0 or more hidden variables.")


def _hidden_names(observed: Sequence[Variable], hidden: int) -> list[str]:
    taken = {variable.name for variable in observed}
    return list(islice((name for number in count(1) if (name := f"H{number}") not in taken), hidden))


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
