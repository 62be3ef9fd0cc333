"""The Boolean methods as a scikit-learn transformer and classifiers.

All take DataFrames as they come: text, categories, dates and missing values need no preparing, and an
ordered category is cut like a number.
"""

from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import _check_feature_names_in, _num_samples, check_is_fitted

from reference.boolean.lad import DEGREE, WIDTH
from reference.boolean.learners import (
    DecomposedModel,
    LADModel,
    Mapper,
    MultiClassLADModel,
    learn_lad,
    learn_multiclass_lad,
)
from reference.boolean.mapping import learn_mapping
from reference.data.dataset import Dataset
from reference.estimators import TableClassifier, TableEstimator, row_weights


class _Mapped(TableEstimator):
    level: int
    method: str

    def _training_set(self, X: Any, y: Any, sample_weight: Any = None) -> Dataset:
        types = X.dtypes.items() if isinstance(X, pd.DataFrame) else ()
        self._ordered = [str(name) for name, dtype in types if getattr(dtype, "ordered", False)]
        return super()._training_set(X, y, sample_weight)

    def _mapper(self) -> Mapper:
        return partial(learn_mapping, level=self.level, method=self.method, ordered=self._ordered)


class BooleanMapper(TransformerMixin, _Mapped):  # type: ignore[misc]
    """A few yes-or-no tests, under which rows of different classes stay apart. After Moreira.

    Parameters
    ----------
    level : int, default=1
        The consistency level: the bits in which two rows of different classes must differ.
    method : {"ideal", "greedy"}, default="ideal"
        IDEAL, which drops candidates, or Simple-Greedy, which adds them.

    Attributes
    ----------
    mapping_ : Mapping
        ``print(mapping_)`` lists the tests.
    short_pairs_ : ShortPairs
        The pairs of training rows that no mapping could bring to the level. Take its ``len``, or iterate.

    Examples
    --------
    >>> X = pd.DataFrame({"age": [20, 30, 40, 50], "job": ["cook", "cook", "clerk", "cook"]})
    >>> BooleanMapper().fit(X, ["no", "no", "yes", "yes"]).get_feature_names_out().tolist()
    ['age > 35']
    """

    def __init__(self, *, level: int = 1, method: str = "ideal") -> None:
        self.level = level
        self.method = method

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three rows."""
        data = self._training_set(X, y, sample_weight)
        self.mapping_ = self._mapper()(data)
        self.short_pairs_ = self.mapping_.short_pairs(data)
        # The training set lacks the rows of weight 0, and the pairs are to be places in X.
        self.short_pairs_.order = np.flatnonzero(row_weights(sample_weight, _num_samples(X)))[
            self.short_pairs_.order
        ]
        return self

    def transform(self, X: Any) -> NDArray[np.int8]:
        """A column of 0 and 1 for each test."""
        rows = self._test_set(X)
        return self.mapping_.bits(rows).astype(np.int8)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        check_is_fitted(self)
        names = _check_feature_names_in(self, input_features)
        tests = [d.renamed(str(names[d.column])) for d in self.mapping_.discriminants]
        return np.array(list(map(str, tests)), object)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "mapping_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags


class LADClassifier(_Mapped, TableClassifier[LADModel | DecomposedModel[LADModel]]):
    """Logical Analysis of Data, on a mapping of its own. With more than two classes, one theory for each.

    Parameters
    ----------
    level : int, default=3
    method : {"greedy", "ideal"}, default="greedy"
        As for ``BooleanMapper``.
    degree : int, default=4
        Prime patterns are listed up to this length. Rows that they miss get longer ones.
    width : int, default=2000
        How many terms of each length are extended.

    Attributes
    ----------
    model_ : LADModel or DecomposedModel
        ``print(model_)`` lists the patterns.

    References
    ----------
    E. Boros, P. L. Hammer and others, "An Implementation of Logical Analysis of Data", 2000.

    Examples
    --------
    >>> LADClassifier().fit([[1], [2], [8], [9]], ["low", "low", "high", "high"]).predict([[7]]).tolist()
    ['high']
    """

    def __init__(
        self, *, level: int = 3, method: str = "greedy", degree: int = DEGREE, width: int = WIDTH
    ) -> None:
        self.level = level
        self.method = method
        self.degree = degree
        self.width = width

    def _learn(self, data: Dataset) -> LADModel | DecomposedModel[LADModel]:
        return learn_lad(data, self._mapper(), degree=self.degree, width=self.width)


class MultiClassLADClassifier(_Mapped, TableClassifier[MultiClassLADModel]):
    """One set of patterns for all the classes, found by tabu search on a mapping of its own. After Moreira.

    Parameters
    ----------
    level : int, default=3
    method : {"greedy", "ideal"}, default="greedy"
        As for ``BooleanMapper``.
    start : {"grown", "full"}, default="grown"
        Whether each search starts from a short term that is grown for it, or from all of a row's literals.
    min_coverage : int, default=1
        Patterns that cover fewer training rows are dropped.

    Attributes
    ----------
    model_ : MultiClassLADModel
        ``print(model_)`` lists the patterns.

    Examples
    --------
    >>> MultiClassLADClassifier().fit([[1], [5], [9]], ["low", "mid", "high"]).predict([[6]]).tolist()
    ['mid']
    """

    def __init__(
        self, *, level: int = 3, method: str = "greedy", start: str = "grown", min_coverage: int = 1
    ) -> None:
        self.level = level
        self.method = method
        self.start = start
        self.min_coverage = min_coverage

    def _learn(self, data: Dataset) -> MultiClassLADModel:
        return learn_multiclass_lad(data, self._mapper(), start=self.start, min_coverage=self.min_coverage)
