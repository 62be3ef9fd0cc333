"""``reference tree DATA``"""

import json
import math
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from reference.cli.common import (
    DATA_HELP,
    Commands,
    add_column_arguments,
    add_command,
    binned,
    names,
    picture,
    read_data,
    save,
)
from reference.cli.learners import add_selector_flags, selector
from reference.errors import InputError
from reference.names import as_label

if TYPE_CHECKING:
    from reference.data import Dataset
    from reference.trees import Tree

MOST_LISTED = 1024
MOST_NESTED = 400


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "tree", "learn the textbook's tree, by gain or under a fixed order of features"
    )
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    add_selector_flags(parser)
    add_column_arguments(parser)
    group = parser.add_argument_group("output")
    form = group.add_mutually_exclusive_group()
    form.add_argument("--rules", action="store_true", help="print only the paths, as rules")
    form.add_argument("--json", action="store_true", help="print only the tree, as nested dictionaries")
    form.add_argument("--functions", action="store_true", help="list every function that fits the examples")
    form.add_argument(
        "--compare",
        type=names,
        metavar="A,B",
        help="compare with the tree under this order (by default, with greatest gain)",
    )
    group.add_argument("--svg", type=picture(".svg"), metavar="FILE", help="also draw the tree")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.textbook import learn_tree
    from reference.trees import to_dict, to_svg

    data = binned(read_data(options), options.bins)
    tree = learn_tree(data, selector(options), options.order)
    if options.svg:
        save(options.svg, to_svg(tree).encode())
    if options.json:
        if tree.depth > MOST_NESTED:
            raise InputError(
                f"JSON nested over {MOST_NESTED} tests deep is too deep to read. Print it as text."
            )
        print(json.dumps(to_dict(tree)))
    elif options.rules:
        print(*tree.rules(), sep="\n")
    elif options.functions:
        print(*_functions(data, options.order), sep="\n")
    else:
        print(tree, "", *_remarks(tree, data, options), sep="\n")


def _remarks(tree: "Tree", data: "Dataset", options: Namespace) -> Iterator[str]:
    from reference.textbook import in_order, learn_tree

    leaves = tree.leaves()
    total, wrong = sum(leaf.weight or 0 for leaf in leaves), sum(leaf.errors for leaf in leaves)
    yield f"Leaves: {len(leaves)}. Size: {tree.size}. It fits {total - wrong:g} of {total:g} examples."
    yield _count(data, options.order)
    unlabelled = (data.y < 0).nonzero()[0]
    for index, row in zip(unlabelled, data.take(unlabelled).rows(), strict=True):
        name = data.row_names[index] if data.row_names else f"Row {index + 1}"
        yield f"{name} has no class. The tree says: {tree.predict(row) or 'nothing'}"
    if options.compare:
        other = learn_tree(data, in_order, options.compare)
        yield _comparison(tree, other, f"the tree under the order {','.join(options.compare)}", data)
    elif options.order or options.select == "gain-ratio":
        yield _comparison(tree, learn_tree(data), "the greatest-gain tree", data)


def _comparison(tree: "Tree", other: "Tree", name: str, data: "Dataset") -> str:
    from reference.textbook import domains
    from reference.trees import difference

    if (row := difference(tree, other, domains(data))) is None:
        return f"It is the same function as {name}."
    shown = ", ".join(f"{feature}={as_label(value)}" for feature, value in row.items())
    return f"It is not the same function as {name}.\n  On {shown} it says {tree.predict(row)}, not {other.predict(row)}."


def _count(data: "Dataset", features: list[str] | None) -> str:
    from reference.textbook import open_input_count

    if (count := open_input_count(data, features)) is None:
        return "No function fits: some examples agree on every feature but not on the class."
    classes = len(data.classes)
    exponent = f"{count}" if count < 10**12 else f"(about 10^{round(math.log10(count))})"
    functions = f"{classes**count}" if count <= 20 or classes == 1 else f"{classes}^{exponent}"
    return f"Functions that fit the examples: {functions}."


def _functions(data: "Dataset", features: list[str] | None) -> Iterator[str]:
    from reference.textbook import list_functions, open_input_count, open_inputs

    count, summary = open_input_count(data, features), _count(data, features)
    if count and len(data.classes) ** min(count, 64) > MOST_LISTED:
        raise InputError(f"{summary} At most {MOST_LISTED} can be listed. Use fewer features (--order).")
    yield summary
    if count is None:
        return
    unsettled = open_inputs(data, features)
    if unsettled:
        yield "They differ only on the inputs that no example has:"
    for row in unsettled:
        yield "  " + ", ".join(f"{feature}={value}" for feature, value in row.items())
    for number, tree in enumerate(list_functions(data, features), 1):
        yield f"\nFunction {number}: {', '.join(str(tree.predict(row)) for row in unsettled)}\n{tree}"
