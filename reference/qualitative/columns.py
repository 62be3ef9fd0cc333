"""A table's columns as numbers."""

import numpy as np

from reference.data import Dataset
from reference.data.dataset import Floats, as_codes
from reference.errors import InputError


def numbers(data: Dataset, index: int) -> Floats:
    """A column that must be numeric. Readers take a class of whole numbers for labels, so those count too."""
    attribute, column = data.attributes[index], data.values[:, index]
    if attribute.is_number:
        return column
    try:
        values = np.array([*map(float, attribute.labels), np.nan])
    except ValueError:
        raise InputError(
            f"{attribute.name!r} holds labels ({', '.join(attribute.labels[:3])}), which neither rise nor fall. "
            "Write them as plain numbers, or choose other columns (--ignore)."
        ) from None
    return values[as_codes(column)]
