"""Arguments that several subcommands take."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, TypeAlias

from reference.errors import InputError

if TYPE_CHECKING:
    from reference.data import Dataset

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"

MANY_NUMBERS = 8
DATA_HELP = "a CSV or ARFF file, or UCI's .data with its .names beside it"


def add_command(commands: Commands, name: str, summary: str) -> ArgumentParser:
    return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def add_column_arguments(parser: ArgumentParser, *, has_class: bool = True) -> None:
    group = parser.add_argument_group("columns")
    if has_class:
        group.add_argument(
            "-c",
            "--target",
            metavar="COLUMN",
            help="the class: a name, a position from 1, first or last (last)",
        )
    for flag, purpose in (("--ignore", "leave out"), ("--nominal", "read as labels, just as they stand")):
        group.add_argument(
            flag, type=names, action="extend", default=[], metavar="A,B", help=f"columns to {purpose}"
        )


def read_data(options: Namespace) -> "Dataset":
    from reference.data import read_dataset

    data = read_dataset(options.data, options.target, nominal=options.nominal, ignore=options.ignore)
    announce(data)
    return data


def announce(data: "Dataset", source: object = "", *, has_class: bool = True) -> None:
    """Say how a table was read. Give its ``source`` if there are several."""
    from reference.data.summary import summary

    for line in summary(data, has_class=has_class):
        print(f"{source}: {line}" if source else line, file=sys.stderr)


def add_bins_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bins",
        type=int,
        metavar="N",
        help="cut each column of numbers into N intervals of about equal size",
    )


def binned(data: "Dataset", bins: int | None) -> "Dataset":
    """For a learner that takes each distinct number for a label."""
    from reference.data.bins import Bins

    if bins is not None:
        return Bins.of(data, bins)(data)
    many = [name for name, cuts in Bins.of(data, MANY_NUMBERS + 1).cuts.items() if len(cuts) >= MANY_NUMBERS]
    if many:
        print(
            f"Each number in {', '.join(many)} is a label of its own. --bins 3 gives ranges.", file=sys.stderr
        )
    return data


def picture(*suffixes: str) -> Callable[[str], Path]:
    """The type of a file to draw in. Insisting on the ending keeps a slip from overwriting the data."""

    def checked(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise ArgumentTypeError(f"give a file name that ends in {' or '.join(suffixes)}, not {text!r}")
        if not Path(text).parent.is_dir():
            raise ArgumentTypeError(f"there is no folder {Path(text).parent}")
        return Path(text)

    return checked


def save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def offered(name: str, among: Sequence[str] | None = None) -> list[Any]:
    """What the modules of this package, or some of them, define under a name such as ``add_to`` or ``LEARNERS``."""
    found = (module.name for module in iter_modules([str(Path(__file__).parent)]))
    modules = (
        import_module(f"{__package__}.{module}") for module in found if among is None or module in among
    )
    return [vars(module)[name] for module in modules if name in vars(module)]
