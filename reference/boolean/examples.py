"""The rows that a Boolean method learns from."""

import numpy as np

from reference.data.dataset import Dataset
from reference.errors import InputError

MOST_CLASSES = 250


def labelled(data: Dataset) -> Dataset:
    """Without the rows that have no class or no weight. The weights of the rest average 1 or more."""
    data.require_classes()
    rows = np.flatnonzero((data.y >= 0) & (data.weights > 0))
    if not len(rows):
        raise InputError("No row has both a class and a weight: nothing to learn from.")
    require_few_classes(len(np.unique(data.y[rows])))
    return (data if len(rows) == len(data) else data.take(rows)).with_weights_as_counts()


def require_few_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise InputError(
            f"There are {count:,} classes, and the limit is {MOST_CLASSES}. Is the class the right column?"
        )
