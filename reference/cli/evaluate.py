"""``reference evaluate LEARNER DATA``"""

import sys
from argparse import ArgumentParser, Namespace
from collections import ChainMap
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reference.cli.common import DATA_HELP, Commands, add_column_arguments, add_command, offered, read_data
from reference.cli.learners import Entry
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.data import Dataset


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "evaluate", "train and test any learner, with Weka's folds and figures")
    learners = parser.add_subparsers(title="learners", metavar="LEARNER", required=True)
    for name, entry in ChainMap(*offered("LEARNERS")).items():
        command = add_command(learners, name, entry.summary)
        command.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
        add_experiment_arguments(command, entry)
        command.set_defaults(run=run)


def add_experiment_arguments(parser: ArgumentParser, entry: Entry) -> None:
    group = parser.add_argument_group("testing (by default, 10-fold cross-validation)")
    mode = group.add_mutually_exclusive_group()
    mode.add_argument("-T", "--test", type=Path, metavar="FILE", help="test on this file")
    mode.add_argument(
        "-split-percentage",
        "--split-percentage",
        type=float,
        metavar="P",
        help="train on P%% and test on the rest",
    )
    add = group.add_argument
    add("-x", "--folds", type=int, default=10, metavar="N", help="folds of cross-validation (10)")
    add("-no-cv", "--no-cv", action="store_true", help="do not cross-validate")
    add("-s", "--seed", type=int, default=1, metavar="N", help="seed for the folds or the split (1)")
    add("-preserve-order", "--preserve-order", action="store_true", help="do not shuffle before the split")
    add("-v", dest="show_training", action="store_false", help="leave out the figures for the training data")
    add("-o", dest="show_model", action="store_false", help="leave out the model")
    group = parser.add_argument_group("predictions for each row, in place of the model and the figures")
    form = group.add_mutually_exclusive_group()
    form.add_argument("--predictions", action="store_true", help="as CSV, in the file's order")
    form.add_argument(
        "-p",
        dest="listed",
        metavar="COLUMNS",
        help="as Weka lists them, with these columns: 0 for none, or 1,3-5",
    )
    group.add_argument(
        "-distribution", "--distribution", action="store_true", help="with -p, every class's probability"
    )
    add_column_arguments(parser)
    entry.add_flags(parser)
    parser.set_defaults(learner=entry.make, flags=[])


def run(options: Namespace, on_model: Callable[[Any], object] = lambda model: None) -> None:
    from reference.data import read_dataset

    if options.preserve_order and options.split_percentage is None:
        raise InputError(
            "-preserve-order belongs to a split. Add -split-percentage, as in -split-percentage 66."
        )
    if options.distribution and options.listed is None:
        raise InputError("-distribution belongs to a list of predictions. Add -p 0.")
    predicts = options.predictions or options.listed is not None
    training = read_data(options)
    test = read_dataset(options.test, like=training, class_needed=not predicts) if options.test else None
    if predicts:
        _predict(options, training, test, on_model)
        return
    if test is not None and not (test.y >= 0).any():
        raise InputError(
            f"No row of {options.test} has a class, so there is nothing to test against. "
            "--predictions or -p 0 classifies its rows."
        )
    learner = options.learner(options)
    from reference.evaluation.experiment import report

    pieces = report(
        learner,
        training,
        test=test,
        split_percentage=options.split_percentage,
        preserve_order=options.preserve_order,
        folds=None if options.no_cv else options.folds,
        seed=options.seed,
        show_model=options.show_model,
        show_training=options.show_training,
        on_model=on_model,
    )
    opening = f"\nOptions: {' '.join(options.flags)} \n" if options.flags and options.show_model else ""
    for piece in pieces:
        print(opening + piece, end="", flush=True)
        opening = ""


def _predict(
    options: Namespace, training: "Dataset", test: "Dataset | None", on_model: Callable[[Any], object]
) -> None:
    import numpy as np

    from reference.evaluation import predictions
    from reference.evaluation.folds import cross_validation_splits, percentage_split

    training.require_classes()
    columns = predictions.columns_in(options.listed or "0", training)
    learner, data = options.learner(options), training if test is None else test
    splits = []
    if test is not None:
        title = "on test data"
    elif options.split_percentage is not None:
        split = percentage_split(
            training, options.split_percentage, options.seed, preserve_order=options.preserve_order
        )
        title, splits = "on test split", [split]
    elif options.no_cv:
        title = "on training data"
    else:
        title, splits = (
            "under cross-validation",
            cross_validation_splits(training, options.folds, options.seed),
        )
    parts = predictions.held_out_predictions(learner, training, splits)
    if not splits or getattr(options, "svg", None):
        on_model(model := learner(training))
        parts = parts or [predictions.Predictions(np.arange(len(data)), model.probabilities(data))]
    if options.predictions:
        print(f"Predictions {title}.", file=sys.stderr)
        print(predictions.as_csv(data, parts), end="")
    else:
        print(
            "\n".join(
                predictions.as_weka_text(title, data, parts, columns, distribution=options.distribution)
            )
        )
