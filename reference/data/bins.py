"""Cutting columns of numbers into intervals, for learners that know only labels."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from reference.data.dataset import Attribute, Dataset, Floats
from reference.data.dates import iso_text
from reference.errors import InputError
from reference.numerals import exact


def equal_frequency_cuts(column: Floats, bins: int) -> Floats:
    """The greatest value of each bin but the last. Equal values share a bin, so there may be fewer."""
    known = column[~np.isnan(column)]
    values = np.unique(known)
    if len(values) <= bins:
        return values[:-1]
    quantiles = np.quantile(known, np.arange(1, bins) / bins, method="inverted_cdf")
    return np.unique(np.minimum(quantiles, values[-2]))


@dataclass(frozen=True, eq=False)
class Bins:
    """Where to cut each numeric feature, by its name. Calling it gives a table with the intervals as labels.

    >>> data = Dataset.from_columns([(Attribute("x"), np.arange(6.0)), (Attribute("y"), np.zeros(6))], 1)
    >>> Bins.of(data, 3)(data).features[0].labels
    ('(-inf,1]', '(1,3]', '(3,inf)')
    """

    cuts: dict[str, Floats]

    @classmethod
    def of(cls, data: Dataset, count: int) -> "Bins":
        """Intervals with about as many rows each. Rows without a class are not counted."""
        if not isinstance(count, int | np.integer) or count < 2:
            raise InputError(f"The number of bins must be a whole number from 2 up, not {count!r}.")
        labelled = data.values[~np.isnan(data.values[:, data.class_index])]
        numeric = (index for index in data.feature_indices if data.attributes[index].is_number)
        return cls({data.attributes[i].name: equal_frequency_cuts(labelled[:, i], count) for i in numeric})

    def __call__(self, data: Dataset) -> Dataset:
        attributes, values = list(data.attributes), data.values.copy(order="K")
        for name, cuts in self.cuts.items():
            index = data.index(name)
            text = iso_text if attributes[index].kind == "date" else exact
            edges = pairwise(["-inf", *map(text, cuts.tolist()), "inf"])
            labels = tuple(f"({low},{high}{')' if high == 'inf' else ']'}" for low, high in edges)
            column = values[:, index]
            attributes[index] = Attribute(name, "nominal", labels)
            values[:, index] = np.where(np.isnan(column), np.nan, np.searchsorted(cuts, column))
        return replace(data, attributes=tuple(attributes), values=values)
