"""Runs our own J48 on Adult as published, to set beside a pasted run."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from reference.data import Dataset, read_dataset
from reference.data.dataset import nominal_column
from reference.evaluation.experiment import cross_validate, evaluate
from reference.evaluation.folds import percentage_split
from reference.evaluation.measures import Evaluation
from reference.j48 import J48Model, Options, learn_j48

from .pasted import CROSS_VALIDATION, SPLIT, TEST_SET, TRAINING

MOST_FOLDS = 20


@dataclass(frozen=True)
class Published:
    """Adult as Weka would load it. The order of each attribute's labels decides ties and folds."""

    folder: Path
    as_csv: bool
    """Whether labels are in the order in which they first occur, and not in that of `adult.names`."""

    @property
    def training(self) -> Dataset:
        return _training(self)

    def model(self, options: Options) -> J48Model:
        return _model(self, options)

    def tested(self, options: Options, mode: str, setting: float) -> Evaluation | None:
        """`setting` is the number of folds, or the percentage of a split. Weka's default seed is assumed."""
        return _tested(self, options, mode, setting)


def versions(folder: Path) -> Iterator[Published]:
    """The two ways in which students get the published rows into Weka."""
    return (Published(folder, as_csv) for as_csv in (False, True))


@cache
def _training(adult: Published) -> Dataset:
    data = read_dataset(adult.folder / "adult.data")
    if not adult.as_csv:
        return data
    columns = [
        (attribute, data.values[:, index])
        if attribute.is_number
        else nominal_column(attribute.name, [str(label or "?") for label in data.column(index)])
        for index, attribute in enumerate(data.attributes)
    ]
    return Dataset.from_columns(columns, data.class_index)


@cache
def _model(adult: Published, options: Options) -> J48Model:
    return learn_j48(adult.training, options)


@cache
def _tested(adult: Published, options: Options, mode: str, setting: float) -> Evaluation | None:
    data = adult.training
    if mode == TRAINING:
        return evaluate(adult.model(options), data, data)
    if mode == TEST_SET:
        return evaluate(adult.model(options), data, read_dataset(adult.folder / "adult.test", like=data))
    if mode == CROSS_VALIDATION and 2 <= setting <= MOST_FOLDS:
        return cross_validate(partial(learn_j48, options=options), data, int(setting))
    if mode == SPLIT and 1 <= setting <= 99:
        part, rest = map(data.take, percentage_split(data, setting))
        return evaluate(learn_j48(part, options), part, rest)
    return None
