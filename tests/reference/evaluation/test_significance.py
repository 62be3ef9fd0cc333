import math
from pathlib import Path

import numpy as np
import pytest

from reference.data import read_dataset
from reference.data.frames import to_frame
from reference.errors import InputError
from reference.evaluation.baseline import learn_majority
from reference.evaluation.significance import Comparison, compare, compare_estimators, f_test, halves, t_test
from reference.j48 import J48Classifier, Options, learn_j48

D = np.array([(0.03, 0.01), (0.02, 0.04), (0.00, 0.02), (0.05, 0.01), (0.02, 0.03)])
GAPS = read_dataset(Path(__file__).parents[1] / "j48/generated/gaps.arff")


def test_the_worked_example():
    assert t_test(D) == pytest.approx((1.7617, 0.1384), abs=5e-5)
    assert f_test(D) == pytest.approx((2.5172, 0.1600), abs=5e-5)
    assert f_test(D).statistic == pytest.approx((D**2).sum() / (2 * 0.00145))


def test_the_critical_values_at_five_percent():
    steps = np.tile([1, -1], (5, 1))
    assert t_test(steps + 2.571 * math.sqrt(2) - 1) == pytest.approx((2.571, 0.05), abs=1e-4)
    assert f_test(steps + math.sqrt(2 * 4.735 - 1)) == pytest.approx((4.735, 0.05), abs=1e-4)


@pytest.mark.parametrize("factor", [-1, 1e-9, 100])
def test_swapping_the_learners_negates_t_and_scaling_changes_nothing(factor):
    assert t_test(factor * D) == pytest.approx((np.sign(factor) * t_test(D).statistic, t_test(D).p))
    assert f_test(factor * D) == pytest.approx(f_test(D))


@pytest.mark.parametrize("test", [t_test, f_test])
def test_without_variance_p_is_1_or_undefined_even_through_rounding(test):
    assert test(np.zeros((5, 2))) == (0, 1)
    assert np.isnan(test([(0.3 - 0.2, 0.2 - 0.1)] * 5)).all()
    with pytest.raises(InputError, match="five pairs"):
        test(D[:4])


def test_the_verdict_needs_significance():
    even = np.full((5, 2), 0.2)
    assert [Comparison(even, even + d).verdict for d in (D, D + 0.1, -D - 0.1, 0.1)] == [0, 1, -1, 0]


def test_halves_are_stratified_swapped_and_seeded():
    classes = np.repeat([0, 1, 2, -1], [20, 9, 4, 3])
    splits = halves(classes)
    for (one, other), swapped in zip(splits[::2], splits[1::2], strict=True):
        assert sorted([*one, *other]) == list(range(33))
        assert np.abs(np.bincount(classes[one]) - np.bincount(classes[other])).max() == 1
        assert [part.tolist() for part in swapped] == [other.tolist(), one.tolist()]
    assert len({frozenset(training) for training, _ in splits + halves(classes) + halves(classes, 2)}) == 20


def test_both_learners_see_the_same_halves():
    same = compare(learn_j48, learn_j48, GAPS)
    assert (np.ptp(same.first) > 0, same.f.p, same.t.p) == (True, 1, 1)
    assert compare(learn_j48, learn_majority, GAPS).verdict == 1


def test_estimators_get_the_figures_that_learners_do():
    y = (X := to_frame(GAPS)).pop("class")
    found = compare_estimators(J48Classifier(), J48Classifier(min_leaf=20), X, y)
    expected = compare(learn_j48, lambda data: learn_j48(data, Options(min_leaf=20)), GAPS)
    assert np.allclose([found.first, found.second], [expected.first, expected.second])
