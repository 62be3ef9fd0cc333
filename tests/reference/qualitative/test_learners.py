"""GENMODEL, QSI, the ILP learner and QOPH."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.qualitative.qde import (
    Constraint,
    Model,
    Variable,
    genmodel,
    operating_regions,
    qoph,
    qsi,
    shortest_models,
    simulate,
)
from reference.qualitative.qde.genmodel import candidates
from reference.qualitative.qde.systems import CASCADE, SPRING, U_TUBE

TUBE = U_TUBE.model.observed
XYZ = [Variable(name) for name in "xyz"]
some_states = st.lists(st.tuples(*[st.sampled_from(XYZ[0].values)] * 3), min_size=1, max_size=3)


def without_units(variables):
    return [replace(variable, unit="") for variable in variables]


def forms(model):
    return {(constraint.kind, constraint.names) for constraint in model.constraints}


def seen(system):
    return [values for behaviour in system.behaviours(noise=0.002) for values in behaviour]


def test_genmodel_on_the_u_tube(legal):
    bare = without_units(TUBE)
    assert len(list(candidates(bare, legal[:3]))) == 58
    with_units = {
        *["deriv(La,Fba)", "deriv(Lb,Fab)", "minus(Fab,Fba)", "M0-(Fab,Fba)"],
        *["M+(La,Fab)", "M+(Lb,Fba)", "M-(La,Lb)", "M-(La,Fba)", "M-(Lb,Fab)"],
    }
    others = {"deriv(Fab,Fba)", "deriv(Fba,Fab)", "add(La,Fba,Lb)", "add(Lb,Fab,La)"}
    assert set(str(genmodel(bare, legal[:3])).split()) == with_units | others
    assert set(str(model := genmodel(TUBE, legal[:3])).split()) == with_units
    assert len(model.accepted_states()) == 12
    assert set(str(genmodel(TUBE, legal[:3], repeats=False)).split()) == with_units - {"M0-(Fab,Fba)"}


@given(some_states, some_states)
def test_genmodel_ignores_order_and_only_loses_constraints(some, more):
    model = genmodel(XYZ, some + more)
    assert model == genmodel(XYZ, (some + more)[::-1])
    assert forms(model) <= forms(genmodel(XYZ, some))
    assert all(map(model.accepts, some + more))


@given(
    st.sampled_from(["add(x,y,z)", "mult(x,z,y)", "deriv(y,x) M0-(x,z)", "minus(x,y) const(z)"]), st.data()
)
def test_genmodel_keeps_every_true_constraint(text, data):
    true = Model.from_text(XYZ, text)
    states = data.draw(st.lists(st.sampled_from(sorted(true.accepted_states())), min_size=1, max_size=5))
    assert forms(true) <= forms(genmodel(XYZ, states))


def test_qsi_invents_the_flows_and_the_difference(legal):
    levels, behaviour = TUBE[:2], tuple(values[:2] for values in legal[:3])
    first = qsi(levels, [behaviour], rounds=0)
    assert (str(first.model), first.too_loose) == ("M-(La,Lb)", True)
    assert len(list(simulate(first.model, behaviour[0], 3))) == 3

    found = qsi(levels, [behaviour])
    assert [variable.name for variable in found.model.hidden] == ["dLa", "dLb", "La+Lb", "La-Lb"]
    assert {"const(La+Lb)", "minus(dLa,dLb)", "M0+(dLb,La-Lb)"} < set(str(found.model).split())
    assert (len(found.model.constraints), found.too_loose) == (19, False)
    assert len(qsi(without_units(levels), [behaviour]).model.constraints) == 36


def test_ilp_without_units_needs_four_literals(legal):
    models = shortest_models(without_units(TUBE), legal)
    assert {len(model.constraints) for model in models} == {4}
    example = Model.from_text(TUBE, "deriv(La,Fba) deriv(Lb,Fab) minus(Fab,Fba) add(Lb,Fab,La)")
    assert example.constraints in [model.constraints for model in models]
    assert all(model.accepted_states() == set(legal) for model in models)


@pytest.mark.parametrize("learner", ["ilp", "qoph"])
def test_with_units_forty_models_tie_and_the_true_one_is_among_them(legal, learner):
    models = shortest_models(TUBE, legal) if learner == "ilp" else qoph(TUBE, legal[:3])
    assert len(models) == 40
    assert all(len(m.constraints) == 5 and m.accepted_states() == set(legal) for m in models)
    true = Model.from_text(TUBE, "deriv(La,Fba) deriv(Lb,Fab) minus(Fab,Fba) add(Lb,H1,La) M0+(Fab,H1)")
    assert set(true.constraints) in [set(model.constraints) for model in models]


@pytest.mark.parametrize(("size", "accepted"), [(2, 324), (3, 36), (4, 12)])
def test_qoph_with_fewer_literals(legal, size, accepted):
    assert len(qoph(TUBE, legal[:3], size=size)[0].accepted_states()) == accepted


def test_qoph_passes_over_a_noisy_state(legal):
    odd = (legal[1][0], legal[1][0], *legal[1][2:])  # Both levels fall.
    assert qoph(TUBE, [*legal, odd], size=5, noise=0.2)[0].accepted_states() == set(legal)


def test_ilp_rejects_the_negatives_that_it_is_given(legal):
    negatives = [(*legal[0][:2], *legal[3][2:]), (*legal[2][:2], *legal[1][2:])]
    models = shortest_models(TUBE, legal, negatives)
    assert models
    assert all(all(map(m.accepts, legal)) and not any(map(m.accepts, negatives)) for m in models)


def test_ilp_finds_a_model_from_only_some_of_the_legal_states(legal):
    [model, *_] = shortest_models(TUBE, legal[:2])
    assert model.accepted_states() == genmodel(TUBE, legal[:2]).accepted_states() >= set(legal)


def test_a_v_shaped_law_takes_two_operating_regions():
    xy = XYZ[:2]
    rising, falling = (Model.from_text(xy, text).accepted_states() for text in ("M0+(x,y)", "M0-(x,y)"))
    states = {s for s in rising if s[0].magnitude >= 0} | {s for s in falling if s[0].magnitude < 0}
    assert [model.constraints for model in shortest_models(xy, sorted(states), hidden=0)] == [()]
    regions = operating_regions(xy, sorted(states), hidden=0)
    assert (len(regions), regions[0].accepted_states() | regions[1].accepted_states()) == (2, states)
    assert not all(isinstance(literal, Constraint) for literal in regions[0].constraints)


@pytest.mark.parametrize("system", [U_TUBE, SPRING], ids=["u-tube", "spring"])
def test_a_system_is_learned_from_its_noisy_numbers(system):
    observed, true = system.model.observed, system.model.accepted_states()
    assert qoph(observed, seen(system))[0].accepted_states() == true
    assert shortest_models(observed, seen(system))[0].accepted_states() == true


def test_qsi_finds_the_hidden_acceleration_of_the_spring():
    found = qsi(SPRING.model.observed, SPRING.behaviours())
    assert {"deriv(X,V)", "deriv(V,dV)", "M0-(X,dV)"} <= set(str(found.model).split())
    assert not found.too_loose


def test_genmodel_finds_the_outflows_of_the_cascade():
    assert {"M0+(La,Fa)", "M0+(Lb,Fb)"} <= set(str(genmodel(CASCADE.model.observed, seen(CASCADE))).split())
