"""What all our scikit-learn estimators share: from ``X`` and ``y`` to a ``Dataset``, and back to classes.

Students are lent this module with ``reference.j48``, so it imports no learner.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from reference.data.dataset import Attribute, Dataset, Floats, recoded, relabelled
from reference.data.frames import encode
from reference.errors import InputError
from reference.names import as_label

if TYPE_CHECKING:
    from reference.evaluation.experiment import Model

M = TypeVar("M", bound="Model")


class TableEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator that learns from a ``Dataset``.

    A DataFrame's text, categorical and Boolean columns are nominal and need no encoding. Missing values
    need no imputing, and a label that ``fit`` never saw counts as missing.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.target_tags.required = True
        return tags

    def _training_set(self, X: Any, y: Any, sample_weight: Any = None) -> Dataset:
        """The class comes last, and rows of weight 0 are left out. This also sets ``classes_``."""
        frame = self._frame(X, y=y, reset=True)
        weights = row_weights(sample_weight, len(frame))
        target, classes = self._target(y, weights)
        if not weights.all():  # Before encoding, so that a label which only those rows have is never seen.
            frame, classes, weights = frame.iloc[weights > 0], classes[weights > 0], weights[weights > 0]
        columns = [encode(str(name), frame.iloc[:, i]) for i, name in enumerate(frame.columns)]
        data = replace(Dataset.from_columns([*columns, (target, classes)], len(columns)), weights=weights)
        self._header = data.take(np.empty(0, np.int64))
        return data

    def _test_set(self, X: Any) -> Dataset:
        """The rows under the training set's attributes, each with an unknown class."""
        check_is_fitted(self)
        frame, header = self._frame(X, reset=False), self._header
        columns = []
        for i, trained in enumerate(header.features):
            found, values = encode(trained.name, frame.iloc[:, i], as_labels=not trained.is_number)
            columns.append((trained, recoded(values, found, trained)))
        unknown = (header.target, np.full(len(frame), np.nan))
        return Dataset.from_columns([*columns, unknown], len(columns))

    def _frame(self, X: Any, **checks: Any) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame):
            rows = np.array(X, dtype=object) if isinstance(X, list) else X.toarray() if issparse(X) else X
            values = check_array(rows, dtype=None, ensure_all_finite=False, estimator=self, input_name="X")
            validate_data(self, X if hasattr(X, "columns") else values, skip_check_array=True, **checks)
            names = getattr(X, "columns", [f"x{i}" for i in range(values.shape[1])])
            return pd.DataFrame(values, columns=list(names))
        validate_data(self, X, skip_check_array=True, **checks)
        if X.empty:
            raise InputError(f"X has the shape {X.shape}. At least one row and one column are required.")
        return X

    def _target(self, y: Any, weights: Floats) -> tuple[Attribute, Floats]:
        """A class without weight is in ``classes_``, but the learner is not told of it unless it is a category."""
        declared = y.dtype.categories if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype) else None
        y = column_or_1d(y.to_numpy() if isinstance(y, pd.Series) else y, warn=True)
        check_consistent_length(y, weights)
        codes, found = pd.factorize(y)
        found = (
            np.array(found.tolist())
            if found.dtype == object and not any(isinstance(c, str) for c in found)
            else found
        )
        if np.issubdtype(found.dtype, np.floating) and np.isinf(found).any():
            raise InputError("Input y contains infinity. A class must be a label or a whole number.")
        if not len(found):
            raise InputError("Input y contains NaN only, so there is nothing to learn from.")
        check_classification_targets(found.repeat(3))
        self.classes_ = np.sort(found)
        weighed = np.sort(found[np.bincount(codes + 1, weights)[1:] > 0])
        if not len(weighed):
            raise InputError("Every row that has a class has the weight 0: nothing to learn from.")
        labels = [as_label(label) for label in (weighed if declared is None else declared)]
        places = {label: place for place, label in enumerate(labels)}
        self._places = np.array([places.get(as_label(label), len(labels)) for label in self.classes_])
        return Attribute("class", "nominal", tuple(labels)), relabelled(
            codes, list(map(as_label, found)), labels
        )

    def _by_class(self, table: NDArray[Any]) -> NDArray[Any]:
        """From a column for each of the learner's classes to one for each of ``classes_``."""
        return np.asarray(np.pad(table, ((0, 0), (0, 1)))[:, self._places])


class TableClassifier(ClassifierMixin, TableEstimator, ABC, Generic[M]):  # type: ignore[misc]
    """A learner as a classifier. A subclass adds its parameters, in ``__init__``, and ``_learn``."""

    model_: M

    @abstractmethod
    def _learn(self, data: Dataset) -> M: ...

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three rows. Rows whose class is missing teach nothing."""
        self.model_ = self._learn(self._training_set(X, y, sample_weight))
        return self

    def predict_proba(self, X: Any) -> Floats:
        shares = self._probabilities(X)
        totals = shares.sum(axis=1, keepdims=True)
        # A model's figures can fall short of 1: smoothing gives a share to categories that no row has.
        evenly = np.full_like(shares, 1 / shares.shape[1])
        return np.asarray(np.divide(shares, totals, out=evenly, where=totals > 0))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class. A tie goes to the first category if ``y`` was categorical."""
        shares = self._probabilities(X)
        declared = np.argsort(self._places)
        return np.asarray(self.classes_[declared[shares[:, declared].argmax(axis=1)]])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def _probabilities(self, X: Any) -> Floats:
        rows = self._test_set(X)
        return self._by_class(self.model_.probabilities(rows))


def row_weights(sample_weight: Any, size: int) -> Floats:
    """One for each of ``size`` rows."""
    if sample_weight is None or np.isscalar(sample_weight):
        sample_weight = np.full(size, 1.0 if sample_weight is None else sample_weight)
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (size,) or (weights < 0).any() or not weights.any():
        raise InputError("sample_weight must be one number a row, none negative and not all weights zero.")
    return np.asarray(weights)
