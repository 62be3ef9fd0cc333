import pickle

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from reference.errors import InputError
from reference.rules import HEURISTICS, as_heuristic
from reference.rules import heuristics as h

WORKED = {
    "precision": (1, 0.8571, 0.4),
    "laplace": (0.8333, 0.7778, 0.4286),
    "m_estimate": (0.6968, 0.6938, 0.5986),
    "wra": (0.1020, 0.1071, -0.0867),
    "leverage": (0.1020, 0.1071, -0.0867),
    "klosgen": (0.2078, 0.1588, -0.1556),
    "correlation": (0.4714, 0.4472, -0.3778),
    "foil_gain": (2.5497, 2.4902, -1.3690),
    "information_gain": (0.2260, 0.1518, 0.1022),
    "lift": (1.5556, 1.3333, 0.6222),
    "precision_gain": (0.3571, 0.2143, -0.2429),
    "accuracy": (0.6429, 0.7143, 0.2857),
    "f_measure": (0.8000, 0.8108, 0.3448),
    "cost": (1.748, 2.059, -0.815),
    "relative_cost": (0.1520, 0.0964, -0.3188),
    "ripper_value": (1, 5 / 7, -0.2),
}
TOTALS = [(9, 5), (1, 12), (7, 7), (4, 0), (0, 3)]


def grid(P, N):
    return np.mgrid[0 : P + 0.1 : 0.5, 0 : N + 0.1 : 0.5]


@pytest.mark.parametrize("name", HEURISTICS)
def test_the_worked_values(name):
    values = [HEURISTICS[name](p, n, 9, 5) for p, n in ((4, 0), (6, 1), (2, 3))]
    assert values == pytest.approx(WORKED[name], abs=5e-5)


def test_a_rule_that_covers_nothing_has_a_value():
    nothing = {name: heuristic(0, 0, 9, 5) for name, heuristic in HEURISTICS.items()}
    others = {"laplace": 0.5, "m_estimate": 9 / 14, "accuracy": 5 / 14}
    assert nothing == pytest.approx(dict.fromkeys(HEURISTICS, 0) | others)
    assert h.m_estimate(0, 0, 9, 5, m=0) == 9 / 14
    assert (h.foil_gain(0, 3, 9, 5), h.correlation(9, 5, 9, 5), h.lift(0, 2, 0, 5)) == (0, 0, 0)
    assert h.relative_cost(2, 0, 4, 0, a=0.5) == 0.25


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("P", "N"), TOTALS)
def test_every_value_is_a_number_and_all_but_the_gains_are_monotone(P, N):
    for heuristic in [*HEURISTICS.values(), h.klosgen.using(omega=0), h.klosgen.using(omega=0.9)]:
        values = heuristic(*grid(P, N), P, N)
        assert np.isfinite(values).all()
        if heuristic not in (h.foil_gain, h.information_gain):
            assert (np.diff(values[1:], axis=0) >= -1e-12).all(), heuristic
            assert (np.diff(values[1:], axis=1) <= 1e-12).all(), heuristic


def test_parameters_move_between_precision_and_wra():
    p, n = grid(9, 5)[:, 1:]
    assert h.m_estimate(p, n, 9, 5, m=0) == pytest.approx(h.precision(p, n, 9, 5))
    assert h.m_estimate(p, n, 9, 9, m=2) == pytest.approx(h.laplace(p, n, 9, 9))
    assert h.klosgen(p, n, 9, 5, omega=1) == pytest.approx(h.wra(p, n, 9, 5))
    assert h.klosgen(p, n, 9, 5, omega=0) == pytest.approx(h.precision_gain(p, n, 9, 5))
    order = np.argsort(h.m_estimate(p, n, 9, 5, m=1e6), axis=None)
    assert (np.diff(h.wra(p, n, 9, 5).ravel()[order]) >= -1e-12).all()


def test_the_diagonal_the_complement_and_chi_square():
    for heuristic in h.wra, h.correlation, h.klosgen:
        assert heuristic([3, 6, 9], [2, 4, 6], 9, 6) == pytest.approx([0, 0, 0])
    p, n = grid(7, 7)
    for heuristic, sign in (h.wra, -1), (h.correlation, -1), (h.information_gain, 1):
        assert heuristic(7 - p, 7 - n, 7, 7) == pytest.approx(sign * heuristic(p, n, 7, 7))
    assert max(abs(h.wra(*grid(P, N), P, N)).max() for P, N in TOTALS) == 0.25
    chi_square = chi2_contingency([[6, 1], [3, 4]], correction=False).statistic
    assert 14 * h.correlation(6, 1, 9, 5) ** 2 == pytest.approx(chi_square)


@pytest.mark.parametrize(
    "counts", [(0, 0, 0, 0), (-1, 0, 9, 5), (10, 0, 9, 5), (1, 6, 9, 5), (np.nan, 0, 9, 5)]
)
def test_impossible_counts_are_refused(counts):
    with pytest.raises(InputError):
        h.laplace(*counts)


def test_a_heuristic_is_known_by_name_and_survives_pickling():
    chosen = pickle.loads(pickle.dumps(as_heuristic("M-estimate=2")))
    assert chosen(4, 0, 7, 7) == h.laplace(4, 0, 7, 7)
    assert as_heuristic("Klösgen") == h.klosgen
    assert as_heuristic(lambda p, n, P, N: p if p > n else 0)([1, 3], [2, 2], 9, 5).tolist() == [0, 3]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("laplas", "Did you mean 'laplace'"),
        ("wra=1", "no parameter"),
        ("cost=2", "0 to 1"),
        ("cost=x", "number"),
    ],
)
def test_a_wrong_name_is_explained(name, words):
    with pytest.raises(InputError, match=words):
        as_heuristic(name)
