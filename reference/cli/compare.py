"""``reference compare FIRST SECOND DATA``"""

import math
import shlex
from argparse import ArgumentParser, Namespace
from collections import ChainMap
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from reference.cli.common import DATA_HELP, Commands, add_column_arguments, add_command, offered, read_data
from reference.errors import InputError, suggest

if TYPE_CHECKING:
    from reference.evaluation.experiment import Learner

LEARNER_HELP = "a learner that `reference evaluate` knows, in quotes if it has flags: 'j48 -U'"


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "compare", "test whether two learners differ, by the 5x2cv t and F tests")
    parser.add_argument("first", metavar="FIRST", help=LEARNER_HELP)
    parser.add_argument("second", metavar="SECOND", help="another")
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    parser.add_argument("-s", "--seed", type=int, default=1, metavar="N", help="seed for the halves (1)")
    add_column_arguments(parser)
    parser.set_defaults(run=run)


class _FlagParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message}. See `reference evaluate {self.prog} --help`.")


def learner_named(text: str, seed: int = 1) -> "Learner":
    """The learner that a name and its flags stand for, such as ``j48 -C 0.1``."""
    try:
        name, *flags = shlex.split(text) or [""]
    except ValueError as error:
        raise InputError(f"Cannot read the learner {text!r}: {error}.") from None
    entries = ChainMap(*offered("LEARNERS"))
    if name not in entries:
        raise InputError(f"There is no learner {name!r}. {suggest(name, entries)}")
    parser = _FlagParser(prog=name, add_help=False)
    parser.set_defaults(flags=[], seed=seed)
    entries[name].add_flags(parser)
    learner: Learner = entries[name].make(parser.parse_args(flags))
    return learner


def run(options: Namespace) -> None:
    data, names = read_data(options), (options.first, options.second)
    first, second = (learner_named(name, options.seed) for name in names)
    from reference.evaluation.significance import compare

    result = compare(first, second, data, options.seed)
    width = max(9, *map(len, names)) + 2
    print(f"Errors on five halvings of {len(data):,} rows, each used both ways round\n")
    print(f"{'Repetition':>10}{'Fold':>6}{names[0]:>{width}}{names[1]:>{width}}{'Difference':>12}")
    rows = [
        (f"{i + 1:10}{j + 1:6}", result.first[i, j], result.second[i, j]) for i in range(5) for j in (0, 1)
    ]
    for title, one, other in [*rows, (f"{'Mean':>16}", result.first.mean(), result.second.mean())]:
        print(f"{title}{one:{width}.2%}{other:{width}.2%}{100 * (one - other):+12.2f}")
    if math.isnan(result.f.p):
        print("\nThe tests are undefined: the two folds of every repetition give the same difference.")
        return
    print(f"\n5x2cv t test: t = {result.t.statistic:.4f}, p = {result.t.p:.4f}")
    print(f"5x2cv F test: F = {result.f.statistic:.4f}, p = {result.f.p:.4f}\n")
    verdict = f"{names[result.verdict < 0]} is better" if result.verdict else "neither is shown to be better"
    print(f"By the F test at 5%, {verdict}.")
