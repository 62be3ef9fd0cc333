"""Coiera's GENMODEL: list every constraint over the variables, and keep those that all the states satisfy."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations

from reference.qualitative.qde.constraints import Constraint, Kind, columns
from reference.qualitative.qde.measurements import Measurements
from reference.qualitative.qde.model import Model
from reference.qualitative.qde.series import SLACK_OF_RATES
from reference.qualitative.qde.values import State, Variable


def genmodel(
    variables: Sequence[Variable],
    states: Iterable[State],
    *,
    repeats: bool = True,
    measured: Measurements | None = None,
) -> Model:
    """The most specific model. Without ``repeats``, an ``M0-`` that says the same as a ``minus`` is dropped.

    With the numbers that were ``measured``, it has only constraints that they bear out too.
    """
    states = list(states)
    table = columns(tuple(variables), states)
    kept = [constraint for constraint in candidates(variables, states) if constraint.holds(table).all()]
    if measured:
        kept = [law for law in filter(None, map(measured.confirm, kept)) if law.holds(table).all()]
    if not repeats:
        negations = {constraint.names for constraint in kept if constraint.kind == "minus"}
        kept = [
            constraint for constraint in kept if constraint.kind != "M-" or constraint.names not in negations
        ]
    return Model(tuple(variables), tuple(kept))


def candidates(variables: Sequence[Variable], states: Sequence[State]) -> Iterator[Constraint]:
    """Those that suit the units. Landmarks that a constraint's variables take together become its corresponding values."""
    by_name = {variable.name: variable for variable in variables}
    at_landmarks = [
        {name: value.magnitude for name, value in zip(by_name, state, strict=True) if value.at_landmark}
        for state in set(states)
    ]
    for kind, names in forms(list(by_name)):
        seen = {tuple(at[name] for name in names) for at in at_landmarks if at.keys() >= set(names)}
        if kind in ("const", "deriv", "mult"):
            seen = {values for values in seen if kind == "mult" and min(values) > 0}
        if (constraint := Constraint(kind, names, frozenset(seen))).suits_units(by_name):
            yield constraint


def laws(variables: Sequence[Variable], measured: Measurements, about: str | None = None) -> list[Constraint]:
    """The constraints that the numbers bear out, whatever the states: all, or those ``about`` an invented variable.

    Among many invented variables some will rise together by chance, so more is asked of them. But a derivative that
    reaches 0 together with a variable, as the outflow of a tank does with its level, is taken at its word.
    """
    wanted = (c for c in candidates(variables, []) if about is None or about in c.names)
    found = filter(None, map(measured.confirm, wanted))
    if about is None:
        return list(found)
    is_rate = measured.series[about].slack == SLACK_OF_RATES
    return [law for law in found if (is_rate and law.corresponding) or not measured.may_be_chance(law)]


def forms(names: Sequence[str]) -> Iterator[tuple[Kind, tuple[str, ...]]]:
    """One form of each constraint: ``add(x,y,z)``, but not ``add(y,x,z)`` as well."""
    pairs = list(combinations(names, 2))
    triples = [(*pair, result) for pair in pairs for result in names if result not in pair]
    arguments: dict[Kind, Iterable[tuple[str, ...]]] = {
        "const": permutations(names, 1),
        "deriv": permutations(names, 2),
        "minus": pairs,
        "M+": pairs,
        "M-": pairs,
        "add": triples,
        "mult": triples,
    }
    return ((kind, chosen) for kind, choices in arguments.items() for chosen in choices)
