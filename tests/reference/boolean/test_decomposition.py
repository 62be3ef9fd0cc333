from itertools import combinations

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin

from reference.boolean import DecompositionClassifier
from reference.boolean.codes import (
    error_correcting,
    one_per_class,
    pairwise,
    reconstruction_losses,
    separations,
)
from reference.errors import InputError


def signs(text):
    return np.array([["-0+".index(sign) - 1 for sign in row] for row in text.split()])


def apart(matrix):
    return separations(matrix)[np.triu_indices(matrix.shape[1], 1)].tolist()


class Centroids(ClassifierMixin, BaseEstimator):
    """The nearer mean, with ties to +1."""

    def fit(self, X, y):
        self.rows_, self.means_ = X, [X[y == sign].mean(axis=0) for sign in (1, -1)]
        return self

    def predict(self, X):
        positive, negative = (((X - mean) ** 2).sum(axis=1) for mean in self.means_)
        return np.where(positive <= negative, 1, -1)


SQUARES = np.array(
    [(x + i, y + j) for x, y in [(0, 0), (4, 0), (0, 4), (6, 6)] for i in (0, 1) for j in (0, 1)]
)
CORNERS = np.repeat(list("ABCD"), 4)


def pertinent(X, y, **options):
    return DecompositionClassifier(Centroids(), scheme="pertinent", **options).fit(X, y)


@pytest.mark.parametrize("k", range(2, 8))
def test_the_size_and_the_separation_of_each_scheme(k):
    for scheme, rows, separation in [
        (one_per_class, k, 2),
        (pairwise, k * (k - 1) // 2, 1),
        (error_correcting, 2 ** (k - 1) - 1, 2 ** (k - 2)),
    ]:
        matrix = scheme(k)
        assert (matrix.shape, set(apart(matrix))) == ((rows, k), {separation})
        assert all(1 in row and -1 in row for row in matrix)


@pytest.mark.parametrize(("k", "rows"), [(8, 30), (24, 46)])
def test_many_classes_get_a_seeded_random_code_with_no_wasted_row(k, rows):
    matrix = error_correcting(k)
    assert all(set(row) == {1, -1} for row in matrix.tolist())
    assert len(np.unique(np.vstack([matrix, -matrix]), axis=0)) == 2 * len(matrix) == 2 * rows
    assert min(apart(matrix)) > rows / 3
    assert np.array_equal(matrix, error_correcting(k))
    assert not np.array_equal(matrix, error_correcting(k, seed=2))


def test_the_code_for_four_classes_corrects_an_error():
    assert np.array_equal(error_correcting(4).T, signs("+++++++ ----+++ --++--+ -+-+-+-"))
    assert reconstruction_losses(error_correcting(4), signs("+-++--+")).tolist() == [[3, 5, 1, 5]]


def test_pairwise_reconstruction_is_a_vote():
    assert reconstruction_losses(pairwise(3), signs("-++ +-+")).tolist() == [[1, 0, 2], [1, 1, 1]]


def test_the_separations_of_moreiras_four_dichotomies():
    assert apart(signs("++-- +--- --+- +--+")) == [2, 4, 2, 2, 2, 2]


def test_fewer_than_half_the_separation_in_errors_are_corrected_whatever_the_other_rows_say():
    random = np.random.default_rng(0)
    for matrix in (
        error_correcting(5),
        np.tile(pairwise(4), (3, 1)),
        pertinent(SQUARES, CORNERS, separation=5).matrix_,
    ):
        for label, word in enumerate(matrix.T):
            for wrong in combinations(np.flatnonzero(word), (min(apart(matrix)) - 1) // 2):
                outputs = np.where(word, word, random.choice([-1, 1], len(word)))
                outputs[list(wrong)] *= -1
                losses = reconstruction_losses(matrix, outputs[None])[0]
                assert losses[label] < np.delete(losses, label).min()


def test_negating_or_reordering_rows_with_their_outputs_changes_no_loss():
    random = np.random.default_rng(0)
    matrix, outputs = random.integers(-1, 2, (9, 5)), random.uniform(-1, 1, (20, 9))
    flips, order = random.choice([-1, 1], 9), random.permutation(9)
    changed = reconstruction_losses((matrix * flips[:, None])[order], (outputs * flips)[:, order])
    assert changed == pytest.approx(reconstruction_losses(matrix, outputs))


@pytest.mark.parametrize(("separation", "rows"), [(1, "+-+- ++--"), (2, "+-+- ++-- +-00 +0-0 +++-")])
def test_pertinent_dichotomies_of_the_four_squares(separation, rows):
    model = pertinent(SQUARES, CORNERS, separation=separation)
    assert np.array_equal(model.matrix_, signs(rows))
    assert [len(each.rows_) for each in model.estimators_] == [
        4 * np.count_nonzero(row) for row in signs(rows)
    ]
    assert model.predict(SQUARES).tolist() == CORNERS.tolist()


def test_pertinent_dichotomies_reach_the_separation_within_the_bound():
    for seed in range(12):
        random, k, separation = np.random.default_rng(seed), 2 + seed % 5, 1 + seed % 4
        y = np.arange(60) % k
        matrix = pertinent(
            3 * random.normal(size=(k, 2))[y] + random.normal(size=(60, 2)), y, separation=separation
        ).matrix_
        assert min(apart(matrix)) >= separation
        assert len(matrix) <= separation * k * (k - 1) / 2
        assert all(1 in row and -1 in row for row in matrix)


def test_a_repeated_dichotomy_learns_from_a_seeded_bootstrap_sample():
    first, again = (pertinent(SQUARES[:8], CORNERS[:8]).estimators_ for _ in range(2))
    assert len(np.unique(first[0].rows_, axis=0)) == 8 > len(np.unique(first[1].rows_, axis=0))
    assert np.array_equal(first[1].rows_, again[1].rows_)


def test_a_class_joins_a_side_at_the_threshold_and_not_below_it():
    X, y = np.array([[0], [10], *[[1]] * 9, [9]]), list("AB" + "C" * 10)
    assert [pertinent(X, y, threshold=t).matrix_[0, 2] for t in (0.9, 0.91)] == [1, 0]


@pytest.mark.parametrize("options", [{"scheme": "ovo"}, {"threshold": 0.5}, {"separation": 0}, {"seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        DecompositionClassifier(**options).fit(SQUARES, CORNERS)
