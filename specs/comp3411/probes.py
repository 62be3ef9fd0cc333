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

LIBRARIES = "reference", "sklearn", "xgboost", "lightgbm", "catboost"
FIT_SAMPLE_STEP = 10

_fitted: list[Any] = []
_predictions: dict[str, dict[str, Any]] = {}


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
    if text not in _predictions:  # Several checks ask.
        _predictions[text] = _predict(work, text)
    return _predictions[text]


def _predict(work: Work, text: str) -> dict[str, Any]:
    if not _fitted:
        training = work["load_adult"]("adult.data")
        commonest_first = training[_column(training, "income", -1)].value_counts().index.tolist()
        examples = training.dropna().iloc[::FIT_SAMPLE_STEP].copy()
        model = work["fit_model"](training)
        _fitted[:] = model, commonest_first, {"learners": _learners(model), "fit": _fit(model, examples)}
    frame = load(work, "held-out-adult.data", text)
    keys = frame[key].tolist() if (key := _column(frame, "fnlwgt")) is not None else []
    income = _column(frame, "income", -1)
    labels = _fitted[0].predict(frame.drop(columns=[income]))
    dummies = frame[income].to_numpy()
    in_order = bool((dummies[1:] != dummies[:-1]).all())  # They alternate in the file.
    found = {"labels": np.asarray(labels).tolist(), "keys": keys, "classes": _fitted[1], "in_order": in_order}
    return found | dict(_fitted[2])


def _learners(model: Any, depth: int = 0) -> list[str]:
    """The libraries' learners in a model, each as `package.Class`. Pipelines, searches and own classes are opened."""
    package, name = type(model).__module__.partition(".")[0], type(model).__name__
    if depth > 4:
        return []
    if isinstance(model, list | tuple | dict):
        parts = list(model.values() if isinstance(model, dict) else model)[:20]
    elif not hasattr(model, "predict") or isinstance(model, type):
        parts = []
    elif name == "Pipeline":
        parts = [model.steps[-1][1]]
    elif hasattr(model, "best_estimator_"):
        parts = [model.best_estimator_]
    elif package in LIBRARIES:
        return [f"{package}.{name}"]
    else:
        parts = list(getattr(model, "__dict__", {}).values())
    return [found for part in parts for found in _learners(part, depth + 1)]


def _fit(model: Any, examples: Any) -> dict[str, list[Any]] | None:
    """The labels that a model gives some of its own training rows, and their true ones."""
    try:
        income = _column(examples, "income", -1)
        labels = model.predict(examples.drop(columns=[income]))
        return {"labels": np.asarray(labels).tolist(), "truth": examples[income].tolist()}
    except Exception:
        return None


def estimate_and_predict(work: Work, text: str) -> dict[str, Any]:
    """The student's estimate, and the predictions that it is an estimate for, if there are any."""
    try:
        return {"estimate": work["estimated_accuracy"], "predictions": predict(work, text)}
    except Exception:
        return {"estimate": work["estimated_accuracy"], "predictions": None}


def _column(frame: Any, name: str, otherwise: int | None = None) -> Any:
    named = (column for column in frame.columns if re.sub(r"\W|_", "", str(column)).lower() == name)
    return next(named, None if otherwise is None else frame.columns[otherwise])
