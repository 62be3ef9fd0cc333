"""Ways to choose the feature to split on."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from reference.textbook.examples import Examples

Selector: TypeAlias = Callable[[Examples, Sequence[str]], str]
"""Given the examples at a node and the features not yet tested above it, the one to test."""

TIE = 1e-12
"""Scores this close are equal: they differ only by rounding."""


def in_order(examples: Examples, features: Sequence[str]) -> str:
    """The first feature left, whether or not it tells the examples apart."""
    return features[0]


def by_gain(examples: Examples, features: Sequence[str]) -> str:
    """The feature with the greatest information gain."""
    return _first_best(features, [information_gain(examples.table(feature)) for feature in features])


def by_gain_ratio(examples: Examples, features: Sequence[str]) -> str:
    """The feature with the greatest gain ratio."""
    return _first_best(features, [gain_ratio(examples.table(feature)) for feature in features])


def entropy(counts: ArrayLike) -> float:
    """In bits.

    >>> entropy([9, 9])
    1.0
    """
    weights = np.asarray(counts, np.float64).ravel()
    shares = weights[weights > 0] / weights.sum()
    return float(0.0 - shares @ np.log2(shares))


def information_gain(table: ArrayLike) -> float:
    """What the feature says of the class, in bits. The table has a line a value and a column a class."""
    counts = np.asarray(table, np.float64)
    left_after_the_split = entropy(counts) - entropy(counts.sum(axis=1))
    return max(entropy(counts.sum(axis=0)) - left_after_the_split, 0.0)


def gain_ratio(table: ArrayLike) -> float:
    """The gain over the entropy of the feature itself; 0 for a feature with one value."""
    split = entropy(np.asarray(table).sum(axis=1))
    return information_gain(table) / split if split > TIE else 0.0


def _first_best(features: Sequence[str], scores: list[float]) -> str:
    best = max(scores)
    return next(feature for feature, score in zip(features, scores, strict=True) if score >= best - TIE)
