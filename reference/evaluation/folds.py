"""Which rows train and which test: the very rows that Weka picks for a seed."""

import math

import numpy as np

from reference.data.dataset import Dataset, Ints
from reference.errors import InputError
from reference.evaluation.shuffling import MASK, MULTIPLIER, group_by_class, shuffle


class JavaRandom:
    """The generator of ``java.util.Random``."""

    def __init__(self, seed: int) -> None:
        self._state = (int(seed) ^ MULTIPLIER) & MASK

    def shuffled(self, rows: Ints) -> Ints:
        rows = np.array(rows, np.int64)
        self._state = shuffle(rows, self._state)
        return rows


def stratified_folds(rows: Ints, classes: Ints, folds: int) -> list[Ints]:
    """Group the rows by class, and deal them out like cards."""
    if folds < 2:
        raise InputError(f"There must be at least 2 folds, not {folds}.")
    if folds > len(rows):
        raise InputError(f"{len(rows)} rows cannot make {folds} folds. Ask for fewer folds.")
    rows = np.array(rows, np.int64)
    group_by_class(rows, classes)
    return [rows[fold::folds] for fold in range(folds)]


def cross_validation_splits(data: Dataset, folds: int = 10, seed: int = 1) -> list[tuple[Ints, Ints]]:
    """The training and test rows of each fold. It can be passed to scikit-learn as ``cv``."""
    random = JavaRandom(seed)
    parts = stratified_folds(random.shuffled(np.arange(len(data))), data.y, folds)
    return [(random.shuffled(np.concatenate(parts[:i] + parts[i + 1 :])), parts[i]) for i in range(folds)]


def percentage_split(
    data: Dataset, percent: float, seed: int = 1, *, preserve_order: bool = False
) -> tuple[Ints, Ints]:
    """The first ``percent`` of the shuffled rows train, and the rest test."""
    size = math.floor(len(data) * percent / 100 + 0.5) if 0 < percent < 100 else 0
    if not 0 < size < len(data):
        raise InputError(
            f"A split at {percent:g}% of {len(data)} rows leaves nothing to train on or to test. "
            "Give a percentage such as 66."
        )
    rows = np.arange(len(data)) if preserve_order else JavaRandom(seed).shuffled(np.arange(len(data)))
    return rows[:size], rows[size:]
