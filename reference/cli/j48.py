"""``reference j48 -t DATA``"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reference.cli import evaluate
from reference.cli.common import DATA_HELP, Commands, add_command, picture, save
from reference.cli.learners import LEARNERS


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "j48", "learn a J48 tree: Weka's flags, and Weka's output")
    parser.add_argument(
        "-t", dest="data", type=Path, required=True, metavar="FILE", help=f"train on {DATA_HELP}"
    )
    parser.add_argument("--svg", type=picture(".svg"), metavar="FILE", help="also draw the tree")
    evaluate.add_experiment_arguments(parser, LEARNERS["j48"])
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.trees import to_svg

    def draw(model: Any) -> None:
        if options.svg:
            save(options.svg, to_svg(model.tree).encode())

    with _without_scipy():
        evaluate.run(options, draw)


@contextmanager
def _without_scipy() -> Iterator[None]:
    """Numba imports SciPy if it can, for linear algebra that J48 does not use. That is a fifth of a small run."""
    sys.modules.setdefault("scipy", None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if not sys.modules["scipy"]:
            del sys.modules["scipy"]
