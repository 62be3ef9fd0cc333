"""Import, try each step by cross-validation, keep those that help, and only then look at the test file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pandas import DataFrame

from reference.adult.steps import STEPS, Step
from reference.c45.learner import DEFAULTS, learn_j48
from reference.c45.model import J48Model
from reference.c45.options import Options
from reference.data import read_dataset
from reference.data.frames import from_frame, to_frame
from reference.errors import InputError
from reference.evaluation.experiment import evaluate, in_parallel
from reference.evaluation.folds import cross_validation_splits
from reference.evaluation.measures import Evaluation

ADDRESS = "https://archive.ics.uci.edu/static/public/2/adult.zip"
CONFIDENCES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5)


@dataclass(frozen=True)
class Recipe:
    """How to prepare the data, and how to learn from it. The default is J48 as it comes."""

    steps: tuple[Step, ...] = ()
    options: Options = DEFAULTS


class Trial(NamedTuple):
    stage: str
    name: str
    recipe: Recipe
    accuracy: float  # cross-validated
    gain: float  # over the best recipe before it
    kept: bool


class PruningPoint(NamedTuple):
    confidence: float | None  # None for no pruning
    size: int
    training_accuracy: float
    accuracy: float  # cross-validated


def load(folder: Path) -> tuple[DataFrame, DataFrame]:
    """The training and test rows. The reader strips the spaces and full stops, and takes ``?`` as unknown."""
    for name in ("adult.data", "adult.test", "adult.names"):
        if not (folder / name).is_file():
            raise InputError(f"There is no {name} in {folder}. Unpack {ADDRESS} and give its folder.")
    training = read_dataset(folder / "adult.data")
    if training.target.name != "class":
        raise InputError(f"{folder / 'adult.names'} does not declare the attributes. Take it from {ADDRESS}.")
    test = read_dataset(folder / "adult.test", like=training)
    return to_frame(training).rename(columns={"class": "income"}), to_frame(test).rename(
        columns={"class": "income"}
    )


def fit_and_test(recipe: Recipe, training: DataFrame, test: DataFrame) -> tuple[J48Model, Evaluation]:
    for step in recipe.steps:
        training, test = step.change(training, test)
    data = from_frame(training, "income")
    model = learn_j48(data, recipe.options)
    return model, evaluate(model, data, from_frame(test, "income"))


def cross_validated(recipe: Recipe, training: DataFrame, folds: int = 10) -> float:
    """The accuracy on Weka's folds, which are the same for every recipe. Each fold is prepared afresh."""
    splits = cross_validation_splits(from_frame(training[["income"]], "income"), folds)
    results = in_parallel(
        lambda rows: fit_and_test(recipe, training.iloc[rows[0]], training.iloc[rows[1]])[1], splits
    )
    return Evaluation.pooled(results).accuracy


def choose(training: DataFrame, folds: int = 10) -> Iterator[Trial]:
    """Try one change at a time on the best recipe so far. The last trial that is kept is the choice."""
    best = Trial("import", "default J48", Recipe(), cross_validated(Recipe(), training, folds), 0.0, True)
    yield best

    def attempt(stage: str, name: str, recipe: Recipe) -> Trial:
        nonlocal best
        accuracy = cross_validated(recipe, training, folds)
        trial = Trial(stage, name, recipe, accuracy, accuracy - best.accuracy, accuracy > best.accuracy)
        best = trial if trial.kept else best
        return trial

    def with_options(options: Options) -> Recipe:
        return replace(best.recipe, options=options)

    for step in STEPS:
        yield attempt(step.stage, step.name, replace(best.recipe, steps=(*best.recipe.steps, step)))
    yield attempt("fit", "binary splits (-B)", with_options(replace(best.recipe.options, binary_splits=True)))
    for confidence in CONFIDENCES:
        if confidence != DEFAULTS.confidence:
            options = replace(best.recipe.options, confidence=confidence)
            yield attempt("fit", f"pruning confidence {confidence} (-C)", with_options(options))


def pruning_curve(recipe: Recipe, training: DataFrame, folds: int = 10) -> Iterator[PruningPoint]:
    """From the hardest pruning to none."""
    for confidence in (*CONFIDENCES, None):
        options = replace(
            recipe.options, prune=bool(confidence), confidence=confidence or DEFAULTS.confidence
        )
        pruned = replace(recipe, options=options)
        model, on_training = fit_and_test(pruned, training, training)
        yield PruningPoint(
            confidence, model.size, on_training.accuracy, cross_validated(pruned, training, folds)
        )
