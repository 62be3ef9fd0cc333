"""Decomposition round any scikit-learn classifier."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.validation import _num_samples, check_is_fitted, has_fit_parameter, validate_data

from reference.boolean.decomposition import Scheme, decompose
from reference.data.dataset import Floats, Ints, as_codes, as_counts
from reference.errors import InputError
from reference.estimators import TableEstimator, row_weights
from reference.j48 import J48Classifier

MOST_REPEATS = 10_000_000


class DecompositionClassifier(MetaEstimatorMixin, ClassifierMixin, TableEstimator):  # type: ignore[misc]
    """Many classes from a classifier of two. ``X`` goes to that classifier just as it is given.

    Parameters
    ----------
    estimator : classifier or pipeline, default=None
        The base learner, by default ``J48Classifier()``. Its ``predict_proba`` is used, if it has one.
    scheme : {"ecoc", "one-per-class", "pairwise", "pertinent"}, default="ecoc"
    separation : int, default=2
        For ``pertinent``: the dichotomies that must oppose each two classes.
    threshold : float, default=0.9
        For ``pertinent``: the share of a class that must fall on a side for it to join that side.
    seed : int, default=1
        For random codes and bootstrap samples.

    Attributes
    ----------
    matrix_ : ndarray
        A row of +1, -1 and 0 for each dichotomy, and a column for each of ``classes_``.
    estimators_ : list
        One for each row.

    Examples
    --------
    >>> model = DecompositionClassifier(scheme="pairwise").fit([[1], [5], [9]] * 2, ["a", "b", "c"] * 2)
    >>> model.matrix_.tolist(), model.predict([[5]]).tolist()
    ([[1, -1, 0], [1, 0, -1], [0, 1, -1]], ['b'])
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        scheme: str = "ecoc",
        separation: int = 2,
        threshold: float = 0.9,
        seed: int = 1,
    ) -> None:
        self.estimator = estimator
        self.scheme = scheme
        self.separation = separation
        self.threshold = threshold
        self.seed = seed

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three rows. Rows whose class is missing teach nothing.

        A base learner that takes no ``sample_weight`` gets each row repeated, by its rounded weight and at least once.
        """
        scheme = Scheme(self.scheme, self.separation, self.threshold, self.seed)
        validate_data(self, X, y, skip_check_array=True)
        weights = row_weights(sample_weight, _num_samples(X))
        target, places = self._target(y, weights)
        X, classes = indexable(X, as_codes(places))
        weights = as_counts(weights)

        def train(rows: Ints, signs: Ints, weights: Floats) -> Any:
            model = clone(self._base())
            if (weights != 1).any():
                if has_fit_parameter(model, "sample_weight"):
                    return model.fit(_safe_indexing(X, rows), signs, sample_weight=weights)
                rows, signs = np.repeat([rows, signs], _repeats(weights), axis=1)
            return model.fit(_safe_indexing(X, rows), signs)

        output = partial(_output, X=X)
        self._decomposition = decompose(classes, weights, len(target.labels), scheme, train, output)
        self.matrix_, self.estimators_ = (
            self._by_class(self._decomposition.matrix),
            self._decomposition.models,
        )
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Shares that fall exponentially with each class's loss. They rank the classes, and are not calibrated."""
        check_is_fitted(self, "matrix_")
        outputs = [_output(model, X) for model in self.estimators_]
        validate_data(self, X, skip_check_array=True, reset=False)
        return self._by_class(self._decomposition.probabilities(outputs, _num_samples(X)))

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of least loss. A tie goes to the commoner."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _base(self) -> Any:
        return J48Classifier() if self.estimator is None else self.estimator

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self._base()).input_tags
        return tags


def _repeats(weights: Floats) -> Ints:
    if weights.sum() > MOST_REPEATS:
        raise InputError(
            f"The base learner takes no sample_weight, and these weights stand for over {MOST_REPEATS:,} rows. "
            "Divide them by their mean."
        )
    return np.asarray(np.rint(weights).clip(1), np.int64)


def _output(model: Any, X: Any) -> Floats:
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X) @ model.classes_)
    return np.asarray(model.predict(X), np.float64)
