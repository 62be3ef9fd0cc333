"""The figures that say how good some predictions are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reference.data.dataset import Dataset, Floats, Ints


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Predictions beside the truth. A figure that is 0/0 is NaN."""

    classes: tuple[str, ...]
    actual: Ints  # -1 for a row without a class
    weights: Floats
    probabilities: Floats  # [row, class]
    priors: Floats  # [row, class]: what the class frequencies of the training rows alone would predict

    @classmethod
    def of(cls, probabilities: Floats, test: Dataset, training: Dataset) -> "Evaluation":
        priors = np.broadcast_to(training.smoothed_class_frequencies(), probabilities.shape)
        return cls(training.classes, test.y, test.weights, probabilities, priors)

    @classmethod
    def pooled(cls, parts: Sequence["Evaluation"]) -> "Evaluation":
        fields = ("actual", "weights", "probabilities", "priors")
        return cls(parts[0].classes, *(np.concatenate([getattr(p, name) for p in parts]) for name in fields))

    def __repr__(self) -> str:
        return f"<Evaluation: {self.accuracy:.4%} of {self.total:g} correct>"

    @cached_property
    def predicted(self) -> Ints:
        """The first most probable class, or -1 where no class has any probability."""
        return np.where(self.probabilities.max(axis=1) > 0, self.probabilities.argmax(axis=1), -1)

    @cached_property
    def _scored(self) -> Ints:
        return np.flatnonzero((self.actual >= 0) & (self.predicted >= 0))

    @cached_property
    def confusion(self) -> Floats:
        """[actual, predicted]"""
        size, rows = len(self.classes), self._scored
        cells = np.bincount(self.actual[rows] * size + self.predicted[rows], self.weights[rows], size * size)
        return cells.astype(np.float64).reshape(size, size)

    @property
    def total(self) -> float:
        return _sum(self.weights[self.actual >= 0])

    @property
    def correct(self) -> float:
        return _sum(self.weights[(self.actual >= 0) & (self.predicted == self.actual)])

    @property
    def incorrect(self) -> float:
        return _sum(
            self.weights[(self.actual >= 0) & (self.predicted >= 0) & (self.predicted != self.actual)]
        )

    @property
    def unclassified(self) -> float:
        return _sum(self.weights[(self.actual >= 0) & (self.predicted < 0)])

    @property
    def ignored(self) -> float:
        return _sum(self.weights[self.actual < 0])

    @property
    def accuracy(self) -> float:
        """From 0 to 1."""
        return float(ratio(self.correct, self.total))

    @property
    def kappa(self) -> float:
        cells = self.confusion
        total = _sum(cells.ravel())
        by_chance = ratio(_sum(_sums(cells, axis=0) * _sums(cells, axis=1)), total * total)
        agreement = ratio(_sum(np.diag(cells)), total)
        return float((agreement - by_chance) / (1 - by_chance)) if by_chance < 1 else 1.0

    @property
    def mean_absolute_error(self) -> float:
        return float(ratio(self._loss(self.probabilities, 1), self.total - self.unclassified))

    @property
    def root_mean_squared_error(self) -> float:
        return float(np.sqrt(ratio(self._loss(self.probabilities, 2), self.total - self.unclassified)))

    @property
    def relative_absolute_error(self) -> float:
        """In percent of the error of the priors."""
        return float(ratio(100 * self.mean_absolute_error, ratio(self._loss(self.priors, 1), self.total)))

    @property
    def root_relative_squared_error(self) -> float:
        """In percent of the error of the priors."""
        of_priors = np.sqrt(ratio(self._loss(self.priors, 2), self.total))
        return float(ratio(100 * self.root_mean_squared_error, of_priors))

    def _loss(self, probabilities: Floats, power: int) -> float:
        rows, size = self._scored, len(self.classes)
        misses = np.abs(probabilities[rows] - (self.actual[rows, None] == np.arange(size))) ** power
        return _sum(self.weights[rows] * _sums(misses, axis=1) / size)

    @cached_property
    def by_class(self) -> dict[str, Floats]:
        """Each measure, with one value a class."""
        hits = np.diag(self.confusion)
        off = self.confusion - np.diag(hits)
        missed, false_alarms = _sums(off, axis=1), _sums(off, axis=0)
        rejected = self.total - (_sums(self.confusion, axis=0) + missed)
        recall, precision = ratio(hits, hits + missed), ratio(hits, hits + false_alarms)
        margins = (hits + false_alarms) * (hits + missed) * (rejected + false_alarms) * (rejected + missed)
        roc, prc = np.array([self._areas(c) for c in range(len(hits))]).T
        return {
            "TP Rate": recall,
            "FP Rate": ratio(false_alarms, false_alarms + rejected),
            "Precision": precision,
            "Recall": recall,
            "F-Measure": np.where(
                precision + recall == 0, 0, ratio(2 * precision * recall, precision + recall)
            ),
            "MCC": ratio(
                hits * rejected - false_alarms * missed, np.sqrt(np.where(margins < 0, np.nan, margins))
            ),
            "ROC Area": roc,
            "PRC Area": prc,
        }

    def weighted_average(self, by_class: Floats) -> float:
        weights = _sums(self.confusion, axis=1)
        return float(ratio(_sum((by_class * weights)[weights > 0]), _sum(weights)))

    def _areas(self, label: int) -> tuple[float, float]:
        """Under the ROC and precision-recall curves. As in Weka, rows without a class are negatives."""
        _, groups = np.unique(self.probabilities[:, label], return_inverse=True)

        def at_or_above(weights: Floats) -> Floats:
            """The weight that is left as the threshold rises past each group of equal probability."""
            left = np.subtract.accumulate(np.append(_sum(weights), np.bincount(groups, weights)))
            return np.append(left[:-1], 0.0)

        found = at_or_above(self.weights * (self.actual == label))
        false_alarms = at_or_above(self.weights * (self.actual != label))
        if found[0] == 0:
            return np.nan, np.nan
        positive, negative = -np.diff(found), -np.diff(false_alarms)
        beaten = np.append(0.0, np.cumsum(negative)[:-1]) + negative / 2
        roc = ratio(_sum(positive * beaten), found[0] * false_alarms[0])
        precision, rises = ratio(found, found + false_alarms)[:-1], -np.diff(found / found[0])
        return float(roc), _sum((precision * rises)[rises != 0][::-1])


def ratio(above: Floats | float, below: Floats | float) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.divide(above, below))


def _sums(terms: Floats, axis: int) -> Floats:
    # One term at a time: NumPy's `sum` adds in pairs, which can move a figure that lies on a half.
    return np.asarray(np.cumsum(terms, axis=axis, dtype=np.float64).take(-1, axis=axis))


def _sum(terms: Floats) -> float:
    return float(_sums(terms, axis=0)) if len(terms) else 0.0
