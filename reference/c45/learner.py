"""Preparing a data set for the compiled steps, and running them."""

from statistics import NormalDist

import numpy as np

from reference.c45.kernels.build import build
from reference.c45.kernels.growing import MOST_NODES
from reference.c45.kernels.layout import ROW, UNKNOWN, Attributes, Floats, Ints, Records, Settings
from reference.c45.model import J48Model
from reference.c45.options import Options
from reference.data.dataset import Dataset
from reference.errors import InputError
from reference.evaluation.folds import JavaRandom, stratified_folds

DEFAULTS = Options()


def learn_j48(data: Dataset, options: Options = DEFAULTS, *, weights_as_repeats: bool = False) -> J48Model:
    """Learn the tree that Weka's J48 learns.

    Two of Weka's rules count rows whatever their weight. With ``weights_as_repeats`` a row of weight 3
    counts as three rows there too, which is what scikit-learn means by a sample weight.
    """
    data.require_classes()
    for attribute in data.features:
        if attribute.kind in ("string", "relational"):
            raise InputError(
                f"J48 cannot test {attribute.name!r}, a {attribute.kind} attribute. "
                "Declare its labels, or leave it out (--ignore)."
            )
    growing, held_out = np.flatnonzero(data.y >= 0), np.empty(0, np.int64)
    if options.reduced_error_pruning:
        *kept, last = stratified_folds(growing, data.y, options.pruning_folds)
        growing, held_out = JavaRandom(options.seed).shuffled(np.concatenate(kept)), last
    size = float(np.maximum(data.weights, 1).sum()) if weights_as_repeats else len(data)
    settings = _settings(options, count_rows=not weights_as_repeats)
    try:
        nodes = build(_rows(data, growing), _rows(data, held_out), _attributes(data, size), settings)
    except OverflowError:
        raise InputError(
            f"The tree has passed {MOST_NODES:,} nodes. Raise the minimum weight (-M), "
            "test one label at a time (-B), or leave out attributes with very many labels."
        ) from None
    return J48Model(nodes, data.take(growing[:0]), options)


def _rows(data: Dataset, indices: Ints) -> Records:
    rows = np.empty(len(indices), ROW)
    rows["index"], rows["label"], rows["weight"] = indices, data.y[indices], data.weights[indices]
    return rows


def _attributes(data: Dataset, size: float) -> Attributes:
    codes = np.empty((len(data.features), len(data)), np.int32)
    levels = [np.empty(0)]
    for a, index in enumerate(data.feature_indices):
        column, distinct = data.values[:, index], np.empty(0)
        ranks: Floats | Ints = column
        if data.attributes[index].kind != "nominal":
            distinct, ranks = np.unique(column, return_inverse=True)
            distinct[distinct == 0] = column[column == 0][:1]  # 0 and -0 print differently; the first stands.
        codes[a] = np.where(np.isnan(column), UNKNOWN, ranks)
        levels.append(distinct)
    labels = np.array([len(a.labels) if a.kind == "nominal" else -1 for a in data.features], np.int64)
    # An attribute with very many labels has a high gain for no good reason, and would spoil the average.
    few_labels = 0.3 * size - labels > 1e-6
    averaged = few_labels if few_labels.any() else ~few_labels
    starts = np.cumsum([len(distinct) for distinct in levels], dtype=np.int64)
    return Attributes(codes, labels, averaged, np.concatenate(levels), starts, len(data.classes))


def _settings(options: Options, *, count_rows: bool) -> Settings:
    # Weka keeps the confidence, and takes it from 1, in single precision.
    confidence = np.float32(options.confidence)
    level = float(np.float32(1) - confidence)
    if level == 1:
        raise InputError(f"The confidence (-C) {options.confidence} is too small to use. Give 1e-7 or more.")
    return Settings(
        minimum=float(options.min_leaf),
        binary=bool(options.binary_splits),
        mdl=bool(options.mdl_correction),
        actual_values=bool(options.actual_split_points),
        count_rows=count_rows,
        collapse=bool(options.collapse),
        prune=bool(options.prune),
        raising=bool(options.subtree_raising),
        confidence=float(confidence),
        z=NormalDist().inv_cdf(max(level, 0.5)),
    )
