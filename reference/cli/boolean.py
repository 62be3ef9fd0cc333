"""``reference boolean [DATA...]``"""

import io
import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from reference.cli.common import Commands, add_command, announce, picture, save
from reference.cli.compare import learner_named
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.boolean.study import Results
    from reference.data import Dataset

PARTS = {
    "mapping": "Mapping methods and consistency levels. The accuracy is J48's on the bits, and the size is the\n"
    "number of discriminants. j48 alone has the attributes as they are.",
    "decomposition": "Decomposition schemes over J48, on the sets that have more than two classes. The size is the\n"
    "number of nodes in all the trees.",
    "classifiers": "MultiClassLAD, J48 and the rule learners. The size is the number of leaves, patterns or rules.",
}
RULE_LEARNERS = ("ripper", "irep", "covering")


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "boolean", "rerun Moreira's comparisons of mappings, schemes and classifiers"
    )
    add = parser.add_argument
    add(
        "data",
        type=Path,
        nargs="*",
        metavar="DATA",
        help="files with the class last, or folders of ARFF and CSV files ($GRADER_DATA/arff)",
    )
    add("--only", choices=list(PARTS), action="append", help="just this comparison; it may repeat")
    add("--plot", type=picture(".png", ".svg", ".pdf"), metavar="FILE", help="also plot the comparisons")
    add("-s", "--seed", type=int, default=1, metavar="N", help="seed for the halves (1)")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    data_sets = _read(options.data)
    from reference.boolean import study

    print("Each data set is halved five times, and each half trains and tests in turn. Wins and losses are")
    print("against J48, by the 5x2cv F test at 5%. Times are processor time to learn from one half.")
    done = {}
    for part in (part for part in PARTS if part in (options.only or PARTS)):
        print(f"\n{PARTS[part]}\n", flush=True)
        chosen = data_sets
        if part == "mapping":
            methods = study.mappings()
        elif part == "decomposition":
            methods = study.decompositions(abs(options.seed))
            chosen = {name: data for name, data in data_sets.items() if len(set(data.y) - {-1}) > 2}
        else:
            methods = study.classifiers({name: learner_named(name) for name in RULE_LEARNERS})
        if not chosen:
            print("There are none.")
            continue
        done[part] = study.study(methods, chosen, options.seed)
        _print_means(done[part], dichotomies=part == "decomposition")
        if part != "mapping":
            _print_each(done[part])
    if options.plot and done:
        from reference.boolean.plot import study_plot

        picture_file = io.BytesIO()
        study_plot(done).savefig(picture_file, format=options.plot.suffix[1:].lower())
        save(options.plot, picture_file.getvalue())
        print(f"\nThe plot is in {options.plot}")


def _read(places: list[Path]) -> "dict[str, Dataset]":
    from reference.data import read_dataset

    if not places and not os.environ.get("GRADER_DATA"):
        raise InputError(
            "Give some data files or a folder of them, or set GRADER_DATA to a folder with arff/ in it."
        )
    files = []
    for place in places or [Path(os.environ["GRADER_DATA"], "arff")]:
        inside = sorted(path for path in place.glob("*") if path.suffix.lower() in (".arff", ".csv"))
        if place.is_dir() and not inside:
            raise InputError(f"{place} holds no ARFF or CSV file.")
        files += inside or [place]
    stems = [path.stem for path in files]
    tables = {path.stem if stems.count(path.stem) == 1 else str(path): read_dataset(path) for path in files}
    for name, data in tables.items():
        announce(data, name)
    return tables


def _print_means(results: "Results", *, dichotomies: bool) -> None:
    print(
        f"{f'Mean of {len(results.data_sets)}':16}{'Accuracy':>9}{'Wins':>6}{'Losses':>8}{'Size':>9}"
        f"{'Time (ms)':>11}{'Longest':>9}{'  Dichotomies' * dichotomies}"
    )
    for i, name in enumerate(results.methods):
        verdicts, times = results.verdicts(i), 1000 * results.seconds[i].mean(axis=1)
        print(
            f"{name:16}{results.accuracies[i].mean():8.2f}%{verdicts.count(1):6}{verdicts.count(-1):8}"
            f"{results.sizes[i].mean():9.1f}{times.mean():11.1f}{times.max():9.1f}"
            + f"{results.dichotomies[i].mean():13.1f}"
            * dichotomies
        )


def _print_each(results: "Results") -> None:
    titles = ["Accuracy (+ wins, - loses)", *results.data_sets]
    width = max(map(len, titles))
    lines = [title.ljust(width) for title in titles]
    for i, name in enumerate(results.methods):
        scored = zip(results.accuracies[i], results.verdicts(i), strict=True)
        cells = [f"{name} ", *(f"{accuracy:.2f}{' +-'[verdict]}" for accuracy, verdict in scored)]
        lines = [line + cell.rjust(max(len(name), 6) + 3) for line, cell in zip(lines, cells, strict=True)]
    print("", *map(str.rstrip, lines), sep="\n", flush=True)
