"""Learning from numeric traces: nothing false is stated, and a trace is cut where it cannot be trusted."""

import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp

from reference.qualitative.qde import Model, Variable, state_text
from reference.qualitative.qde.traces import abstract, read_trace

KNOWN = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "qde_systems.py"))
SYSTEMS = {system.name: system for system in KNOWN["TUNING"] + KNOWN["HELD_OUT"]}
XV = Variable("X"), Variable("V")
DERIV = Model.from_text(XV, "deriv(X,V)")


def learned(learner, times, **columns):
    variables = tuple(map(Variable, columns))
    models = KNOWN["learn"](learner, variables, [read_trace(variables, times, columns)])
    return [str(model).splitlines() for model in models]


def damped(decay, times):
    x = np.exp(-decay * times) * np.cos(times)
    return {"X": x, "V": -decay * x - np.exp(-decay * times) * np.sin(times)}


@pytest.fixture
def qde(command, saved):
    def run(learner, **columns):
        return command(
            "qde", saved("trace.csv", pd.DataFrame(columns).to_csv(index=False)), "--learner", learner
        )

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", SYSTEMS)
def test_every_learner_finds_the_truth_and_nothing_false(name):
    behaviours = SYSTEMS[name].behaviours()
    for learner in KNOWN["LEARNERS"]:
        assert SYSTEMS[name].judge(learner, behaviours) == (False, False, True), learner


def test_the_judge_sees_a_false_model():
    """The runs of a frictionless spring, taken for those of Van der Pol's oscillator."""
    assert SYSTEMS["Van der Pol oscillator"].judge("qoph", SYSTEMS["stiffening spring"].behaviours())[0]


@pytest.mark.parametrize("learner", ["genmodel", "qoph", "ilp"])
def test_a_damped_oscillator_keeps_its_derivative(qde, learner):
    t = np.linspace(0, 40, 2000)
    done = qde(learner, t=t, **damped(0.15, t))
    assert done.out.startswith("deriv(X,V)\nIt accepts 27 of 81 states")


@pytest.mark.parametrize("decay", [-0.4, 0.02, 0.15, 0.6, 1.5])
@pytest.mark.parametrize(("rows", "digits"), [(150, 17), (1000, 17), (1000, 3)])
def test_the_states_of_a_damped_trace_are_possible(decay, rows, digits):
    t = np.linspace(0, 40, rows)
    trace = read_trace(XV, t, {name: values.round(digits) for name, values in damped(decay, t).items()})
    assert len(trace) > 1
    assert all(map(DERIV.accepts, trace))


def test_a_trace_that_fades_is_cut_and_says_so(qde):
    t = np.linspace(0, 40, 1000)
    assert "only the states from 0 to 15" in qde("genmodel", t=t, **damped(0.6, t)).err
    with pytest.warns(UserWarning, match="only the states"):
        abstract(XV, t, damped(0.6, t))


def test_a_solvers_errors_do_not_hide_the_derivative():
    def rates(_, y):
        return np.array([y[1], -y[0] - 0.3 * y[1]])

    uneven, t, euler = solve_ivp(rates, (0, 20), [1, 0]), np.linspace(0, 20, 401), [np.array([1.0, 0])]
    for _ in t[1:]:
        euler.append(euler[-1] + t[1] * rates(0, euler[-1]))
    for times, (x, v) in (uneven.t, uneven.y), (t, np.transpose(euler)):
        assert learned("genmodel", times, X=x, V=v) == [["deriv(X,V)"]]


@pytest.mark.parametrize("seconds", [6, 12])
def test_qsi_says_nothing_false_of_logistic_growth(qde, seconds):
    t = np.linspace(0, seconds, 400)
    assert qde("qsi", t=t, N=100 / (1 + 99 * np.exp(-t))).out.startswith("No constraint holds.")


def test_qoph_finds_the_logistic_law(qde):
    t = np.linspace(0, 12, 400)
    n = 100 / (1 + 99 * np.exp(-t))
    lines = qde("qoph", t=t, N=n, G=n * (1 - n / 100)).out.splitlines()
    assert lines[:4] == ["deriv(N,G)", "M-(N,H1)", "mult(N,H1,G)", "Hidden: H1 = G/N."]


def test_ilp_needs_no_negatives_for_a_discharge(qde):
    t = np.linspace(0, 12, 300)
    lines = qde("ilp", t=t, U=5 * np.exp(-t / 2), I=np.exp(-t / 2) / 200).out.splitlines()
    assert lines[:4] == ["deriv(U,H1)", "M0+(U,I)", "M0-(U,H1)", "Hidden: H1 = dU."]


def test_signs_that_agree_by_chance_make_no_sum_or_product(qde):
    t = np.linspace(0, 1, 200)
    done = qde("genmodel", t=t, A=1 + t, B=np.exp(3 * t), C=2 + np.sin(t))
    assert done.out.splitlines()[:3] == ["M+(A,B)", "M+(A,C)", "M+(B,C)"]
    assert "Only one sweep of the variables supports M+(A,B)" in done.out
    assert not any(kind in done.out for kind in ("add(", "mult(", "deriv("))


def test_distance_is_no_m_plus_of_speed_in_a_fall_from_rest():
    t = np.linspace(0, 3, 100)
    assert learned("genmodel", t, Y=t * t, V=2 * t) == [["deriv(Y,V)"]]


def test_an_exponential_never_passes_for_rest():
    t = np.linspace(0, 12, 300)
    trace = abstract(XV, t, {"X": np.exp(2 * t), "V": 2 * np.exp(2 * t)})
    assert {state_text(XV, state) for state in trace} == {"+/inc +/inc"}


def test_regions_from_numbers():
    t = np.linspace(0, 12, 400)
    found = learned("regions", t, X=np.sin(t), Y=abs(np.sin(t)))
    assert found == [["X < 0", "minus(X,Y)"], ["X = 0"], ["X > 0", "M0+(X,Y)"]]
