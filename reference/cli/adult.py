"""``reference adult [FOLDER]``"""

import io
import os
from argparse import Namespace
from pathlib import Path

from reference.cli.common import Commands, add_command, picture, save


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "adult", "study the Adult census data with J48, and report what each step gains"
    )
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        metavar="FOLDER",
        help="where adult.data, adult.test and adult.names are ($GRADER_DATA/adult, or else here)",
    )
    parser.add_argument(
        "-x", "--folds", type=int, default=10, metavar="N", help="folds of cross-validation (10)"
    )
    parser.add_argument(
        "--plot",
        type=picture(".png", ".svg", ".pdf"),
        metavar="FILE",
        help="also plot size and accuracy against pruning",
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.adult.study import Recipe, choose, fit_and_test, load, pruning_curve

    shared = os.environ.get("GRADER_DATA")
    training, test = load(options.folder or (Path(shared, "adult") if shared else Path.cwd()))
    incomplete = training.isna().any(axis=1).sum()
    print(
        f"{len(training):,} training rows, {incomplete:,} of them with unknown values; {len(test):,} test rows."
    )

    print(f"\n{options.folds}-fold cross-validation on the training file. A step is kept if it gains.\n")
    print(f"{'Stage':13}{'Step':46}{'Accuracy':>9}{'Gain':>9}")
    chosen = Recipe()
    for trial in choose(training, options.folds):
        verdict = f"{100 * trial.gain:+9.4f}{'  kept' * trial.kept}" if trial.recipe != Recipe() else ""
        print(f"{trial.stage:13}{trial.name:46}{trial.accuracy:9.4%}{verdict}", flush=True)
        chosen = trial.recipe if trial.kept else chosen

    print(f"\nOn the test file, which no choice has seen:\n\n{'':20}{'Leaves':>8}{'Size':>8}{'Accuracy':>11}")
    for name, recipe in (("default J48", Recipe()), ("with the kept steps", chosen)):
        model, result = fit_and_test(recipe, training, test)
        print(f"{name:20}{model.leaf_count:8}{model.size:8}{result.accuracy:11.4%}", flush=True)

    if options.plot:
        from reference.adult.plot import pruning_plot

        picture_file = io.BytesIO()
        figure = pruning_plot(list(pruning_curve(chosen, training, options.folds)))
        figure.savefig(picture_file, format=options.plot.suffix[1:].lower())
        save(options.plot, picture_file.getvalue())
        print(f"\nThe plot of size and accuracy against pruning is in {options.plot}")
