"""The hidden checks of Part 1."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from grader import Mistake, Trial, Wrong, check
from grader.prolog import Answers, assert_set, write
from reference.qualitative.qde import Constraint, Model, Variable
from reference.qualitative.qde.systems import U_TUBE
from reference.qualitative.qde.values import DIRECTIONS

from . import cases, forms, meaning, mistakes
from .mistakes import Reading, judge


def _truth(trial: Trial) -> str | None:
    return forms.truth_differs(trial.answers, trial.expected)


def _as_if(misread: Callable[[Constraint], Constraint]) -> Reading:
    return lambda t: bool(t.answers) == meaning.holds(misread(meaning.constraint(t.case[0])), t.case[1])


def _errs_only_on_opposites(trial: Trial) -> bool:
    """Whether it is right, or else refuses a sum or a product in which two opposite signs are added."""
    if not _truth(trial):
        return True
    tested = meaning.constraint(trial.case[0])
    x, y, _ = map(meaning.values(trial.case[1]).__getitem__, tested.names)
    addends = [(x.magnitude - a, y.magnitude - b) for a, b, _ in tested.corresponding]
    scale = (y.magnitude, x.magnitude) if tested.kind == "mult" else (1, 1)
    addends.append((scale[0] * x.direction, scale[1] * y.direction))
    return not trial.answers and any(a * b < 0 for a, b in addends)


BARE: dict[Mistake, Reading] = {
    mistakes.IGNORES_CORRESPONDING: _as_if(lambda c: replace(c, corresponding=frozenset()))
}


@check("Q1", marks=0.5, cases=list(product(["neg", "zero", "pos"], repeat=2)), probe=forms.SIGN_SUM)
def any_signs(answers: Answers, expected: Answers) -> None:
    """Every sum of any two signs, and no other."""
    if len(expected) == 3 and set(answers) < set(expected):
        raise Wrong("The sum can have any of the three signs.", mistake=mistakes.FORCED_SUM)
    assert_set(answers, expected)


@check("Q2", marks=1, cases=cases.RATES, probe=forms.HOLDS)
def rates(trials: list[Trial]) -> None:
    """`const` and `deriv`."""
    by_direction = _as_if(lambda c: replace(c, kind="M+") if c.kind == "deriv" else c)
    judge(trials, _truth, {mistakes.DERIV_BY_DIRECTION: by_direction})


@check("Q2", marks=1, cases=cases.MONOTONIC, probe=forms.HOLDS)
def monotonic(trials: list[Trial]) -> None:
    """`m_plus`, `m_minus` and `minus`, with any corresponding values."""
    through_zero = _as_if(lambda c: replace(c, corresponding=c.corresponding | {(0, 0)}))
    judge(trials, _truth, {mistakes.ALWAYS_THROUGH_ZERO: through_zero, **BARE})


@check("Q2", marks=1, cases=cases.SUMS, probe=forms.HOLDS)
def sums(trials: list[Trial]) -> None:
    """`add`, with any corresponding values."""
    judge(trials, _truth, {mistakes.FORCED_SUM: _errs_only_on_opposites, **BARE})


@check("Q2", marks=0.5, cases=cases.PRODUCTS, probe=forms.HOLDS)
def products(trials: list[Trial]) -> None:
    """`mult`."""
    judge(trials, _truth, {mistakes.FORCED_SUM: _errs_only_on_opposites})


@check("Q3", marks=1.5, cases=cases.MODELS, probe=forms.ACCEPTS)
def any_model(trials: list[Trial]) -> None:
    """The states that any model accepts."""

    def one_at_a_time(trial: Trial) -> bool:
        model, hidden, state = trial.case
        return bool(trial.answers) == all(meaning.accepts([term], hidden, state) for term in model)

    judge(trials, _truth, {mistakes.HIDDEN_VARIES: one_at_a_time})


@check("Q4", marks=1.5, cases=cases.BEHAVIOURS, probe=forms.GENMODEL)
def any_states(trials: list[Trial]) -> None:
    """The constraints that hold in all of any states."""

    def in_some_state(trial: Trial) -> bool:
        candidates, states = trial.case
        kept = tuple(c for c in candidates if any(meaning.holds(meaning.constraint(c), s) for s in states))
        return not forms.kept_differs(Answers(trial.answers.found[:1]), Answers(((kept,),)))

    judge(trials, lambda t: forms.kept_differs(t.answers, t.expected), {mistakes.SOME_STATE: in_some_state})


@check("Q5", marks=1, cases=[()], probe=forms.U_TUBE)
def legal_states(answers: Answers) -> None:
    """It accepts the six legal states, and no other."""
    constraints = tuple(map(meaning.constraint, forms.u_tube_model(answers)))
    observed = tuple(
        replace(v, name=name) for v, name in zip(U_TUBE.model.observed, forms.U_TUBE_NAMES, strict=True)
    )
    hidden = sorted({name for c in constraints for name in c.names} - set(forms.U_TUBE_NAMES))
    accepted = Model(observed, constraints, tuple(map(Variable, hidden))).accepted_states()
    legal = U_TUBE.model.accepted_states()

    def shown(states: Any) -> str:
        values = ((value.magnitude, DIRECTIONS[value.direction]) for value in max(states))
        return write(forms.state(**dict(zip(forms.U_TUBE_NAMES, values, strict=True))))

    if legal - accepted:
        raise Wrong(f"It rejects `{shown(legal - accepted)}`, which is legal.", mistake=mistakes.TOO_TIGHT)
    if accepted - legal:
        words = (
            f"It accepts {len(accepted):,} states, such as `{shown(accepted - legal)}`, which cannot occur."
        )
        raise Wrong(words, mistake=mistakes.TOO_LOOSE)


CHECKS = [any_signs, rates, monotonic, sums, products, any_model, any_states, legal_states]
