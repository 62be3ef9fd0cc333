"""Between pandas and ``Dataset``."""

from typing import Any

import numpy as np
import pandas as pd

from reference.data.dataset import Attribute, Dataset, Floats, as_codes, relabelled
from reference.errors import InputError
from reference.names import MISSING, as_label, match


def from_frame(frame: pd.DataFrame, target: str) -> Dataset:
    """Each column as ``encode`` reads it. The class is always labels."""
    names = [str(name) for name in frame.columns]
    class_index = names.index(match(target, names, "column"))
    columns = [encode(name, frame.iloc[:, i], as_labels=i == class_index) for i, name in enumerate(names)]
    return Dataset.from_columns(columns, class_index)


def to_frame(data: Dataset) -> pd.DataFrame:
    """Labels become categories, in their declared order. Row weights are not carried over."""
    columns: dict[str, Any] = {}
    for attribute, values in zip(data.attributes, data.values.T, strict=True):
        if attribute.is_number:
            columns[attribute.name] = (
                pd.to_datetime(values, unit="ms") if attribute.kind == "date" else values
            )
        else:
            codes = as_codes(values)
            columns[attribute.name] = pd.Categorical.from_codes(codes, pd.Index(attribute.labels))
    return pd.DataFrame(columns, index=pd.Index(data.row_names) if data.row_names else None)


def encode(name: str, column: "pd.Series[Any]", *, as_labels: bool = False) -> tuple[Attribute, Floats]:
    """Numbers and dates are numeric. Categories keep their order; text and truth values are sorted.

    In a column of text, ``?`` is unknown, as it is in every kind of file.
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, labels = column.cat.codes.to_numpy(), [as_label(label) for label in column.cat.categories]
        return _nominal(name, codes, labels, list(dict.fromkeys(labels)))
    if column.dtype == object:
        column = column.mask(column.isin([MISSING]))
    holds = "labels" if as_labels else pd.api.types.infer_dtype(column, skipna=True)
    if holds in ("datetime64", "datetime", "date"):
        return _finite(
            name,
            (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(1, "ms"),
            dated=True,
        )
    if holds in ("timedelta64", "timedelta"):
        return _finite(name, pd.to_timedelta(column) / pd.Timedelta(1, "ms"))
    if holds in ("integer", "floating", "mixed-integer-float", "decimal", "empty"):
        return _finite(name, column)
    if holds == "complex":
        raise InputError(f"Complex data not supported: {name!r} has no order to split on.")
    try:
        codes, found = pd.factorize(column)
    except TypeError as error:
        raise TypeError(f"In {name!r}, each argument must be a string or a number: {error}.") from None
    labels = [as_label(label) for label in found]
    return _nominal(name, codes, labels, sorted(set(labels) - {MISSING}))


def _nominal(name: str, codes: Any, found: list[str], labels: list[str]) -> tuple[Attribute, Floats]:
    return Attribute(name, "nominal", tuple(labels)), relabelled(codes, found, labels)


def _finite(name: str, column: "pd.Series[Any]", *, dated: bool = False) -> tuple[Attribute, Floats]:
    values = column.to_numpy(np.float64, na_value=np.nan)
    if np.isinf(values).any():
        raise InputError(f"{name!r} holds infinity. Replace it with a number, or with NaN for unknown.")
    return Attribute(name, "date" if dated else "numeric"), values
