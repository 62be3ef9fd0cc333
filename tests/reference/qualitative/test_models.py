"""Constraints, simulation, and the states of numeric traces."""

from dataclasses import replace
from itertools import groupby
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import InputError
from reference.qualitative.qde import Model, Value, Variable, simulate, state, state_text
from reference.qualitative.qde.systems import SYSTEMS, U_TUBE, U_TUBE_WITH_LANDMARKS
from reference.qualitative.qde.traces import abstract

XYZ = [Variable(name) for name in "xyz"]
numbers = st.integers(-4, 4)
states = st.tuples(*[st.sampled_from(XYZ[0].values)] * 3)


def accepts(text, *values_and_rates):
    return Model.from_text(XYZ, text).accepts(tuple(Value(*map(int, np.sign(v))) for v in values_and_rates))


@given(numbers, numbers, numbers, numbers)
def test_the_signs_of_real_functions_satisfy_their_constraints(x, dx, y, dy):
    assert accepts("add(x,y,z)", (x, dx), (y, dy), (x + y, dx + dy))
    assert accepts("mult(x,y,z)", (x, dx), (y, dy), (x * y, dx * y + x * dy))
    assert accepts("M0+(x,y) minus(x,z)", (x, dx), (x**3 + x, (3 * x * x + 1) * dx), (-x, -dx))
    assert accepts("M-(x,y) const(z)", (x, dx), (y - 2 * x, -2 * dx), (y, 0))
    assert accepts("deriv(x,y)", (x, dx), (dx, dy), (0, 0))


@given(states, st.sampled_from(["add", "mult"]))
def test_sums_and_products_are_symmetric(values, kind):
    assert accepts(f"{kind}(x,y,z)", *values) == accepts(f"{kind}(y,x,z)", *values)


def test_a_constraint_only_takes_states_away():
    constraints = ["deriv(x,h)", "add(x,y,z)", "M0-(h,y)", "mult(x,y,z)", "const(x)"]
    accepted = [Model.from_text(XYZ, " ".join(constraints[:n])).accepted_states() for n in range(1, 6)]
    assert accepted[0] > accepted[1] > accepted[2] > accepted[3] > accepted[4]


def test_the_u_tube_has_32_legal_states_of_194481():
    model = U_TUBE_WITH_LANDMARKS
    signed = [replace(v, landmarks=tuple(dict.fromkeys(["-inf", *v.landmarks]))) for v in model.observed]
    # The published count has the infinite landmarks among the magnitudes.
    assert prod(3 * (2 * len(v.landmarks) - 1) for v in signed) == 194_481
    assert len(model.accepted_states()) == 32
    assert len(replace(model, observed=tuple(signed)).accepted_states()) == 49


def test_the_u_tube_has_one_behaviour():
    model = U_TUBE_WITH_LANDMARKS
    [behaviour] = simulate(model, state(model.observed, "la0/dec lb0/inc fab0/dec mfab0/inc"))
    assert [state_text(model.observed, values[:4]) for values in behaviour] == [
        "la0/dec lb0/inc fab0/dec mfab0/inc",
        "0..la0/dec lb0..inf/inc 0..fab0/dec mfab0..0/inc",
        "0..la0/std lb0..inf/std 0/std 0/std",
    ]


def test_the_u_tube_of_signs(legal):
    assert prod(len(v.values) for v in U_TUBE.model.observed) == 2916
    assert U_TUBE.model.accepted_states() == set(legal)
    [behaviour] = simulate(U_TUBE.model, legal[0])
    assert tuple(values[:4] for values in behaviour) == legal[:3]


def test_a_model_is_read_back_from_its_text():
    model = U_TUBE_WITH_LANDMARKS
    assert Model.from_text(model.observed, str(model), model.hidden) == model


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize("noise", [0, 0.002])
def test_a_numeric_trace_is_a_behaviour_of_the_true_model(name, noise):
    model = SYSTEMS[name].model

    def changes(behaviour):
        return [seen for seen, _ in groupby(values[: len(model.observed)] for values in behaviour)]

    for behaviour in SYSTEMS[name].behaviours(noise):
        # Simulation ends where a cycle closes, and a trace may go on.
        whole = changes(behaviour)[:9]
        assert whole in map(changes, simulate(model, behaviour[0]))
        assert all(map(model.accepts, behaviour))


def test_a_trace_with_a_landmark_and_gaps():
    level, times = [Variable("h", ("0", "top", "inf"))], np.linspace(0, 1, 200)
    samples = np.where(np.arange(200) % 7 == 3, np.nan, 8 * times)
    found = abstract(level, times, {"h": samples}, {"h": {"top": 5}})
    assert [state_text(level, s) for s in found] == ["0/inc", "0..top/inc", "top/inc", "top..inf/inc"]
    with pytest.raises(InputError, match="below its lowest landmark"):
        abstract(level, times, {"h": -samples}, {"h": {"top": 5}})
