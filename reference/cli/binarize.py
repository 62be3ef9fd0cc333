"""``reference binarize DATA``, and the Boolean learners for ``reference evaluate``."""

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from reference.cli.common import (
    DATA_HELP,
    Commands,
    add_column_arguments,
    add_command,
    picture,
    read_data,
    save,
)
from reference.cli.compare import LEARNER_HELP, learner_named
from reference.cli.learners import Entry
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.boolean.learners import Mapper
    from reference.boolean.mapping import Choice
    from reference.data import Dataset
    from reference.evaluation.experiment import Learner

SHORT_PAIRS_SHOWN = 10


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "binarize", "map a table to a few bits that keep its classes apart")
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help=DATA_HELP)
    _add_mapping_flags(parser, level=1, method="ideal")
    add("--out", type=picture(".csv"), metavar="FILE", help="write the rows as bits, with their classes")
    add("--apply", type=Path, metavar="FILE", help="write this file's rows to --out, in place of DATA's")
    add("--trace", action="store_true", help="show each decision, with its weight or its gain")
    add("--json", action="store_true", help="print JSON")
    add_column_arguments(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.data import read_dataset

    if options.apply and not options.out:
        raise InputError("--apply needs a file to write to. Add --out, as in --out bits.csv.")
    if options.out and options.out.resolve() in {p.resolve() for p in (options.data, options.apply) if p}:
        raise InputError(f"--out would write over the data in {options.out}. Give another name.")
    data = read_data(options)
    rows = read_dataset(options.apply, like=data) if options.apply else data
    from reference.boolean.mapping import choose

    choice = choose(data, options.level, options.method)
    if options.out:
        save(options.out, choice.mapping.as_csv(rows).encode())
    (_print_json if options.json else _print_text)(choice, data, options)


def _print_text(choice: "Choice", data: "Dataset", options: Namespace) -> None:
    mapping, short = choice.mapping, choice.mapping.short_pairs(data)
    if options.trace:
        measure, taken = ("weight", "keep") if options.method == "ideal" else ("gain", "add")
        for discriminant, pairs, kept in choice.trace():
            print(f"{taken if kept else 'drop'} {discriminant} ({measure} {pairs:,})")
        print()
    for number, discriminant in enumerate(mapping.discriminants, 1):
        print(f"{f'b{number}':{len(str(len(mapping))) + 3}}{discriminant}")
    print(f"\nDiscriminants: {len(mapping):,} of {len(choice.candidates):,} candidates")
    print(f"Pairs of different classes: {choice.candidates.pair_count:,}")
    print(f"Pairs that no mapping brings to level {mapping.level}: {len(short):,}")
    for one, other in sorted(islice(short, SHORT_PAIRS_SHOWN)):
        print(f"  rows {one + 1} and {other + 1}")
    if len(short) > SHORT_PAIRS_SHOWN:
        print("  ...")


def _print_json(choice: "Choice", data: "Dataset", options: Namespace) -> None:
    found = {
        "method": options.method,
        "level": options.level,
        "discriminants": list(map(str, choice.mapping.discriminants)),
        "candidates": len(choice.candidates),
        "pairs": choice.candidates.pair_count,
        "short_pairs": len(choice.mapping.short_pairs(data)),
    }
    if options.trace:
        found["trace"] = [{"test": str(d), "pairs": pairs, "kept": kept} for d, pairs, kept in choice.trace()]
    print(json.dumps(found))


def _add_mapping_flags(parser: ArgumentParser, level: int = 3, method: str = "greedy") -> None:
    add = parser.add_argument_group("the mapping to bits").add_argument
    add("--level", type=int, default=level, metavar="N", help=f"bits in which classes must differ ({level})")
    add("--method", choices=["ideal", "greedy"], default=method, help=f"IDEAL or Simple-Greedy ({method})")


def _mapper(options: Namespace) -> "Mapper":
    from reference.boolean.mapping import learn_mapping

    return partial(learn_mapping, level=options.level, method=options.method)


def _add_lad_flags(parser: ArgumentParser) -> None:
    _add_mapping_flags(parser)
    add = parser.add_argument_group("LAD").add_argument
    add("--degree", type=int, default=4, metavar="N", help="list the prime patterns up to this length (4)")
    add("--width", type=int, default=2000, metavar="N", help="extend this many terms of each length (2000)")
    add("--abstain", action="store_true", help="leave a row with a score of 0 unclassified")


def _lad(options: Namespace) -> "Learner":
    from reference.boolean.learners import learn_lad

    return partial(
        learn_lad,
        mapper=_mapper(options),
        degree=options.degree,
        width=options.width,
        abstain=options.abstain,
    )


def _add_multiclass_flags(parser: ArgumentParser) -> None:
    _add_mapping_flags(parser)
    add = parser.add_argument_group("MultiClassLAD").add_argument
    add(
        "--start",
        choices=["grown", "full"],
        default="grown",
        help="the term that a search starts from (grown)",
    )
    add("--min-coverage", type=int, default=1, metavar="N", help="drop patterns that cover fewer rows (1)")


def _multiclass_lad(options: Namespace) -> "Learner":
    from reference.boolean.learners import learn_multiclass_lad

    return partial(
        learn_multiclass_lad, mapper=_mapper(options), start=options.start, min_coverage=options.min_coverage
    )


def _add_decomposition_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("decomposition").add_argument
    add("--scheme", choices=["one-per-class", "pairwise", "ecoc", "pertinent"], default="ecoc", help="(ecoc)")
    add("--base", default="j48", metavar="LEARNER", help=f"{LEARNER_HELP} (j48)")
    add(
        "--separation",
        type=int,
        default=2,
        metavar="N",
        help="pertinent: dichotomies between two classes (2)",
    )
    add("--threshold", type=float, default=0.9, metavar="P", help="pertinent: share to join a side (0.9)")


def _decomposed(options: Namespace) -> "Learner":
    from reference.boolean.decomposition import Scheme
    from reference.boolean.learners import learn_decomposed

    scheme = Scheme(options.scheme, options.separation, options.threshold, abs(options.seed))
    return partial(learn_decomposed, base=learner_named(options.base, options.seed), scheme=scheme)


LEARNERS = {
    "lad": Entry("Logical Analysis of Data, on a Boolean mapping", _add_lad_flags, _lad),
    "multiclass-lad": Entry("one set of patterns for all classes", _add_multiclass_flags, _multiclass_lad),
    "decompose": Entry("many classes from a learner of two", _add_decomposition_flags, _decomposed),
}
