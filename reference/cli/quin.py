"""``reference quin DATA --target z``"""

import io
import sys
from argparse import Namespace
from itertools import compress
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

if TYPE_CHECKING:
    from reference.qualitative.quin import QualitativeTree


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "quin", "learn a qualitative tree: where a number rises and falls with the others"
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", type=Path, nargs="?", metavar="DATA", help=DATA_HELP)
    source.add_argument(
        "--crane",
        nargs="?",
        const="cautious",
        choices=["cautious", "bold"],
        help="simulate a crane, and learn the strategy of one of its operators (cautious)",
    )
    parser.add_argument(
        "--method",
        choices=["heuristic", "basic", "ep"],
        default="heuristic",
        help="heuristic QUIN (the default); the same without its measures against noise; or ep-QUIN",
    )
    parser.add_argument(
        "--min-leaf", type=int, default=4, metavar="ROWS", help="the fewest rows in a leaf (4)"
    )
    parser.add_argument(
        "--no-change",
        type=float,
        default=0.01,
        metavar="SHARE",
        help="of the rows (of the range, for basic and ep) that counts as no change (0.01)",
    )
    parser.add_argument(
        "--error-bound",
        type=float,
        metavar="SHARE",
        help="of inconsistent pairs, at which to stop splitting (0, but 0.05 for basic and ep)",
    )
    add_column_arguments(parser)
    group = parser.add_argument_group("output")
    group.add_argument("--rules", action="store_true", help="print each leaf with its whole path")
    group.add_argument("--svg", type=picture(".svg"), metavar="FILE", help="also draw the tree")
    group.add_argument(
        "--plot", type=picture(".png", ".svg", ".pdf"), metavar="FILE", help="also plot the regions"
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.qualitative.quin import Examples, quin
    from reference.trees import to_svg

    if options.crane:
        from reference.qualitative.quin.crane import traces

        examples = Examples.from_columns(traces(operator=options.crane), options.target or "velocity")
    else:
        examples = Examples.from_dataset(read_data(options))
    learned = quin(
        examples,
        options.method,
        min_leaf=options.min_leaf,
        no_change=options.no_change,
        error_bound=options.error_bound,
    )
    if options.svg:
        save(options.svg, to_svg(learned.tree).encode())
    if options.plot:
        from reference.qualitative.quin.plot import regions_plot

        regions_plot(learned, examples).savefig(
            content := io.BytesIO(), format=options.plot.suffix[1:].lower()
        )
        save(options.plot, content.getvalue())
    print(*learned.tree.rules() if options.rules else [learned], sep="\n")
    print(_summary(learned), file=sys.stderr)
    if options.method != "heuristic":
        hidden = examples.ranges(trimmed=0.25) < options.no_change * examples.ranges()
        for name in compress((*examples.names, examples.target), hidden):
            print(
                f"Half of the values of {name!r} lie so close together that --method {options.method} sees no "
                "change among them, and its signs may be wrong there. The default method compares ranks.",
                file=sys.stderr,
            )


def _summary(learned: "QualitativeTree") -> str:
    unambiguous, inconsistent, ambiguous = map(
        sum, zip(*(leaf.counts for leaf in learned.leaves()), strict=True)
    )
    return (
        f"\nThe class is {learned.target}. Leaves: {len(learned.leaves())}. Cost: {learned.cost:.3f}.\n"
        f"Of {unambiguous + ambiguous:,} pairs within leaves, {ambiguous:,} are ambiguous and {inconsistent:,} inconsistent."
    )
