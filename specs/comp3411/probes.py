"""The probes of Part 1. They run beside the student's code, and know no answers."""

import csv
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from reference.errors import InputError
from reference.trees import Tree, from_dict, from_text, respelt, to_dict

Work = Mapping[str, Any]

_fitted: list[Any] = []


def read_tree(work: Work, name: str) -> dict[str, Any]:
    """A tree as nested dictionaries, spelt as the table is; or else why it cannot be read."""
    value = work[name]
    if value is None or value is ... or (isinstance(value, str | dict) and not str(value or "").strip()):
        return {}
    with Path("reading.csv").open(encoding="utf-8") as file:
        _, *columns, (_, *labels) = zip(*csv.reader(file), strict=True)
    domains = {feature: sorted(set(values)) for feature, *values in columns}
    try:
        if not isinstance(value, Tree):
            value = from_text(value) if isinstance(value, str) else from_dict(value)
        return {"tree": to_dict(respelt(value, domains, sorted(set(labels) - {"?"})))}
    except InputError as error:
        return {"fault": str(error)}


def load(work: Work, name: str, text: str) -> Any:
    """What `load_adult` makes of a file."""
    Path(name).write_text(text, encoding="utf-8")
    return work["load_adult"](name)


def predict(work: Work, text: str) -> dict[str, Any]:
    """The labels that the student's model gives the rows of a file, with each row's `fnlwgt` to know it by."""
    if not _fitted:  # Several checks ask, and fitting may be slow.
        training = work["load_adult"]("adult.data")
        commonest_first = training[_column(training, "income", -1)].value_counts().index.tolist()
        _fitted[:] = work["fit_model"](training), commonest_first
    frame = load(work, "held-out-adult.data", text)
    keys = frame[key].tolist() if (key := _column(frame, "fnlwgt")) is not None else []
    income = _column(frame, "income", -1)
    labels = _fitted[0].predict(frame.drop(columns=[income]))
    dummies = frame[income].to_numpy()
    in_order = bool((dummies[1:] != dummies[:-1]).all())  # They alternate in the file.
    return {"labels": np.asarray(labels).tolist(), "keys": keys, "classes": _fitted[1], "in_order": in_order}


def estimate_and_predict(work: Work, text: str) -> dict[str, Any]:
    """The student's estimate, and the predictions that it is an estimate for, if there are any."""
    try:
        return {"estimate": work["estimated_accuracy"], "predictions": predict(work, text)}
    except Exception:
        return {"estimate": work["estimated_accuracy"], "predictions": None}


def _column(frame: Any, name: str, otherwise: int | None = None) -> Any:
    named = (column for column in frame.columns if re.sub(r"\W|_", "", str(column)).lower() == name)
    return next(named, None if otherwise is None else frame.columns[otherwise])
