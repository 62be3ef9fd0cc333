"""Training and testing a learner: on a test set, on a split, or by cross-validation."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

from reference.data.dataset import Dataset, Floats, Ints
from reference.evaluation.folds import cross_validation_splits, percentage_split
from reference.evaluation.measures import Evaluation
from reference.evaluation.text import evaluation_text
from reference.numerals import trim

T = TypeVar("T")


class Model(Protocol):
    """What a learner returns. ``str(model)`` describes it."""

    def probabilities(self, data: Dataset) -> Floats:
        """One line a row and one column a class. A line of zeros leaves the row unclassified."""


Learner = Callable[[Dataset], Model]


def evaluate(model: Model, training: Dataset, test: Dataset) -> Evaluation:
    """Test a model. Relative errors compare it with the class frequencies of its training set."""
    test = test.aligned_with(training)
    return Evaluation.of(model.probabilities(test), test, training)


def cross_validate(learner: Learner, data: Dataset, folds: int = 10, seed: int = 1) -> Evaluation:
    """Stratified cross-validation, with the folds in parallel threads and their predictions pooled."""
    data.require_classes()
    return _on_splits(learner, data, cross_validation_splits(data, folds, seed))


def in_parallel(work: Callable[[tuple[Ints, Ints]], T], splits: Sequence[tuple[Ints, Ints]]) -> list[T]:
    """One thread a core, and the results in the order of the splits."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        return list(pool.map(work, splits))


def _on_splits(learner: Learner, data: Dataset, splits: Sequence[tuple[Ints, Ints]]) -> Evaluation:
    def train_and_test(split: tuple[Ints, Ints]) -> Evaluation:
        training, test = map(data.take, split)
        return evaluate(learner(training), training, test)

    return Evaluation.pooled(in_parallel(train_and_test, splits))


def report(
    learner: Learner,
    training: Dataset,
    *,
    test: Dataset | None = None,
    split_percentage: float | None = None,
    preserve_order: bool = False,
    folds: int | None = 10,
    seed: int = 1,
    show_model: bool = True,
    show_training: bool = True,
    on_model: Callable[[Model], object] = lambda model: None,
) -> Iterator[str]:
    """Weka's output, piece by piece as it becomes known.

    After the training set, the model is tested on ``test``, or else on a split, or else on ``folds``.
    """
    training.require_classes()
    splits = []
    if test is None and split_percentage is not None:
        splits = [percentage_split(training, split_percentage, seed, preserve_order=preserve_order)]
    elif test is None and folds is not None:
        splits = cross_validation_splits(training, folds, seed)

    model, took = _timed("build model", lambda: learner(training))
    on_model(model)
    if show_model:
        yield f"\n=== Classifier model (full training set) ===\n\n{model}\n{took}"
    if show_training:
        result, took = _timed("test model on training data", lambda: evaluate(model, training, training))
        yield f"{took}\n{evaluation_text(result, 'Error on training data')}"
    if test is not None:
        result, took = _timed("test model on test data", lambda: evaluate(model, training, test))
        yield f"{took}\n{evaluation_text(result, 'Error on test data')}"
    elif len(splits) == 1:
        part, rest = map(training.take, splits[0])
        partial_model = learner(part)
        result, took = _timed("test model on test split", lambda: evaluate(partial_model, part, rest))
        yield f"{took}\n{evaluation_text(result, 'Error on test split')}"
    elif splits:
        result, took = _timed("perform cross-validation", lambda: _on_splits(learner, training, splits))
        yield f"{took}\n\n{evaluation_text(result, 'Stratified cross-validation')}"
    yield "\n"


def _timed(what: str, work: Callable[[], T]) -> tuple[T, str]:
    start = time.perf_counter()
    result = work()
    return result, f"\nTime taken to {what}: {trim(time.perf_counter() - start, 2)} seconds\n"
