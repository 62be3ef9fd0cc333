"""The three comparisons of Moreira's thesis, by its protocol: five halvings, each used both ways round."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from reference.boolean.decomposition import SCHEMES, Scheme
from reference.boolean.examples import labelled
from reference.boolean.learners import DecomposedModel, learn_decomposed, learn_lad, learn_multiclass_lad
from reference.boolean.mapping import METHODS, learn_mapping
from reference.c45.learner import learn_j48
from reference.data.dataset import Dataset, Floats, Ints
from reference.errors import InputError
from reference.evaluation.experiment import Learner, evaluate, in_parallel
from reference.evaluation.significance import Comparison, halves

LEVELS = (1, 2, 3, 4, 5)
BASELINE = "j48"


class Run(NamedTuple):
    """One method on one half."""

    error: float
    seconds: float  # of processor time, to learn
    size: int  # discriminants, tree nodes, or rules and patterns, as suits the comparison
    dichotomies: int = 1


Method = Callable[[Dataset, Dataset], Run]


@dataclass(frozen=True, eq=False)
class Results:
    """Each figure is [method, data set, half]. The first method is the baseline."""

    methods: list[str]
    data_sets: list[str]
    errors: Floats
    seconds: Floats
    sizes: Floats
    dichotomies: Floats

    @property
    def accuracies(self) -> Floats:
        """[method, data set], in percent."""
        return np.asarray(100 * (1 - self.errors.mean(axis=2)))

    def verdicts(self, method: int) -> list[int]:
        """On each data set, 1 or -1 if the F test finds the method better or worse than the baseline, or else 0."""
        errors = self.errors.reshape(len(self.methods), -1, 5, 2)
        return [Comparison(*pair).verdict for pair in zip(errors[method], errors[0], strict=True)]


def study(methods: Mapping[str, Method], data_sets: Mapping[str, Dataset], seed: int = 1) -> Results:
    """Every method sees the same halves."""

    def run_all(data: Dataset, split: tuple[Ints, Ints]) -> list[Run]:
        training, test = map(data.take, split)
        return [method(training, test) for method in methods.values()]

    runs = []
    for name, whole in data_sets.items():
        try:
            data = labelled(whole)
            runs.append(in_parallel(partial(run_all, data), halves(data.y, seed)))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return Results(list(methods), list(data_sets), *np.transpose(runs, (3, 2, 0, 1)))


def mappings(levels: Sequence[int] = LEVELS) -> dict[str, Method]:
    """Each mapping method at each level, judged by J48 on its bits. The baseline is J48 on the attributes."""

    def run(training: Dataset, test: Dataset, level: int, method: str) -> Run:
        mapping, seconds = _timed(partial(learn_mapping, level=level, method=method), training)
        training, test = mapping.apply(training), mapping.apply(test)
        return Run(1 - evaluate(learn_j48(training), training, test).accuracy, seconds, len(mapping))

    mapped = {f"{m} {level}": partial(run, level=level, method=m) for m in METHODS for level in levels}
    return {BASELINE: _method(learn_j48, lambda tree: len(tree.header.features)), **mapped}


def decompositions(seed: int = 1) -> dict[str, Method]:
    """Each scheme over J48, and J48 alone. The size is the number of nodes in all the trees."""
    methods = {BASELINE: _method(learn_j48, lambda tree: tree.size)}
    for name in SCHEMES:
        learner = partial(learn_decomposed, base=learn_j48, scheme=Scheme(name, seed=seed))
        methods[name] = _method(learner, lambda tree: tree.size)
    return methods


def classifiers(rule_learners: Mapping[str, Learner]) -> dict[str, Method]:
    """MultiClassLAD beside J48, LAD and rule learners. The size is the number of leaves, patterns or rules."""
    return {
        BASELINE: _method(learn_j48, lambda tree: tree.leaf_count),
        "multiclass-lad": _method(learn_multiclass_lad, lambda model: len(model.theory.patterns)),
        "lad": _method(learn_lad, lambda model: len(model.theory.positive + model.theory.negative)),
        **{name: _method(learner, lambda model: len(model.rules)) for name, learner in rule_learners.items()},
    }


def _method(learner: Learner, size: Callable[[Any], int]) -> Method:
    def run(training: Dataset, test: Dataset) -> Run:
        model, seconds = _timed(learner, training)
        parts = model.decomposition.models if isinstance(model, DecomposedModel) else [model]
        return Run(1 - evaluate(model, training, test).accuracy, seconds, sum(map(size, parts)), len(parts))

    return run


def _timed(learn: Callable[[Dataset], Any], data: Dataset) -> tuple[Any, float]:
    start = time.thread_time()
    return learn(data), time.thread_time() - start
