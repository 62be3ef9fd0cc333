"""J48 as a scikit-learn classifier."""

from dataclasses import replace
from typing import Any, Self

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

from reference.c45.learner import learn_j48
from reference.c45.options import Options
from reference.data.dataset import Attribute, Dataset, Floats, recoded, relabelled
from reference.data.frames import encode
from reference.errors import InputError
from reference.names import as_label
from reference.trees import Tree


class J48Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Weka's J48 (C4.5 release 8), with Weka's defaults.

    A DataFrame's text, categorical and Boolean columns are nominal and need no encoding. Missing values
    need no imputing, and a label that ``fit`` never saw counts as missing.

    Parameters
    ----------
    confidence : float, default=0.25
        ``-C``. Smaller prunes more.
    min_leaf : int, default=2
        ``-M``. The weight that at least two branches of a test must get.
    prune, collapse, subtree_raising, mdl_correction, actual_split_points : bool, default=True
        Turned off by ``-U``, ``-O``, ``-S``, ``-J`` and ``-doNotMakeSplitPointActualValue``.
    binary_splits, laplace, reduced_error_pruning : bool, default=False
        ``-B``, ``-A`` and ``-R``.
    pruning_folds : int, default=3
    seed : int, default=1
        ``-N`` and ``-Q``, for reduced-error pruning.

    Attributes
    ----------
    classes_ : ndarray
        The classes, sorted. The columns of ``predict_proba`` are in this order.
    model_ : J48Model
        ``print(model_)`` gives Weka's text.
    tree_ : Tree
        It draws itself in a notebook.

    References
    ----------
    J. R. Quinlan, *C4.5: Programs for Machine Learning*, 1993.

    Examples
    --------
    >>> X = pd.DataFrame({"sky": ["clear", "clear", "grey", "grey", None]})
    >>> J48Classifier().fit(X, ["go", "go", "stay", "stay", "go"]).predict(X[:1]).tolist()
    ['go']
    """

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        min_leaf: int = 2,
        prune: bool = True,
        collapse: bool = True,
        subtree_raising: bool = True,
        binary_splits: bool = False,
        mdl_correction: bool = True,
        laplace: bool = False,
        reduced_error_pruning: bool = False,
        pruning_folds: int = 3,
        seed: int = 1,
        actual_split_points: bool = True,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.prune = prune
        self.collapse = collapse
        self.subtree_raising = subtree_raising
        self.binary_splits = binary_splits
        self.mdl_correction = mdl_correction
        self.laplace = laplace
        self.reduced_error_pruning = reduced_error_pruning
        self.pruning_folds = pruning_folds
        self.seed = seed
        self.actual_split_points = actual_split_points

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three rows. Rows whose class is missing teach nothing."""
        options = Options(**self.get_params())
        frame = self._frame(X, y=y, reset=True)
        target = self._target(y)
        weights = _weights(sample_weight, len(frame))
        check_consistent_length(frame, target[1], weights)
        names = [str(name) for name in frame.columns]
        columns = [encode(name, frame.iloc[:, i]) for i, name in enumerate(names)]
        data = replace(Dataset.from_columns([*columns, target], len(columns)), weights=weights)
        weighed = data if weights.all() else data.take(np.flatnonzero(weights))
        self.model_ = learn_j48(weighed, options, weights_as_repeats=True)
        return self

    def predict_proba(self, X: Any) -> Floats:
        shares = self._probabilities(X)[:, self._places]
        totals = shares.sum(axis=1, keepdims=True)
        # Weka's figures can fall short of 1: smoothing gives a share to categories that no row has.
        evenly = np.full_like(shares, 1 / shares.shape[1])
        return np.asarray(np.divide(shares, totals, out=evenly, where=totals > 0))

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class. A tie goes to the first category if ``y`` was categorical."""
        shares = self._probabilities(X)
        declared = np.argsort(self._places)
        return np.asarray(self.classes_[declared[shares[:, self._places[declared]].argmax(axis=1)]])

    @property
    def tree_(self) -> Tree:
        check_is_fitted(self)
        return self.model_.tree

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return self.model_.leaf_count

    def get_depth(self) -> int:
        return self.tree_.depth

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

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

    def _target(self, y: Any) -> tuple[Attribute, Floats]:
        declared = y.dtype.categories if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype) else None
        y = column_or_1d(y.to_numpy() if isinstance(y, pd.Series) else y, warn=True)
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
        labels = [as_label(label) for label in (self.classes_ if declared is None else declared)]
        self._places = np.array([labels.index(as_label(label)) for label in self.classes_])
        return Attribute("class", "nominal", tuple(labels)), relabelled(
            codes, list(map(as_label, found)), labels
        )

    def _probabilities(self, X: Any) -> Floats:
        check_is_fitted(self)
        frame, header = self._frame(X, reset=False), self.model_.header
        columns = []
        for i, trained in enumerate(header.features):
            found, values = encode(trained.name, frame.iloc[:, i], as_labels=not trained.is_number)
            columns.append((trained, recoded(values, found, trained)))
        unknown = (header.target, np.full(len(frame), np.nan))
        return self.model_.probabilities(Dataset.from_columns([*columns, unknown], len(columns)))


def _weights(sample_weight: Any, size: int) -> Floats:
    if sample_weight is None or np.isscalar(sample_weight):
        sample_weight = np.full(size, 1.0 if sample_weight is None else sample_weight)
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.ndim != 1 or (weights < 0).any() or not weights.any():
        raise InputError("sample_weight must be one number a row, none negative and not all weights zero.")
    return np.asarray(weights)
