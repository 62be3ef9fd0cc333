"""``reference duce RULES.pl``"""

import re
import sys
from argparse import Namespace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from reference.cli.common import (
    DATA_HELP,
    Commands,
    add_bins_argument,
    add_column_arguments,
    add_command,
    binned,
    read_data,
)
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.duce import Rule
    from reference.duce.search import Oracle, Step

ORACLES = ["consistent", "interactive", "scripted", "accept-all", "preserve-only"]


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "duce", "compress rules or examples with Duce, inventing new symbols")
    parser.add_argument("data", type=Path, metavar="FILE", help=f"rules in a .pl file; or {DATA_HELP}")
    parser.add_argument("--oracle", choices=ORACLES, help="who accepts or rejects each step (consistent)")
    parser.add_argument(
        "--answers", metavar="y,n,NAME", help="the scripted oracle's answers, in the order of the questions"
    )
    parser.add_argument(
        "--most-parts", type=int, metavar="N", help="common parts to look at in a group of rules (1000)"
    )
    add_bins_argument(parser)
    add_column_arguments(parser)
    form = parser.add_argument_group("output").add_mutually_exclusive_group()
    form.add_argument("--full", action="store_true", help="list every rule of every step")
    form.add_argument("--rules", action="store_true", help="print only the result, as a Prolog file")
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.duce.prolog import write_rules
    from reference.duce.search import MOST_PARTS, compress
    from reference.duce.trace import SHOWN, summary, traced

    rules = _read(options)
    most_parts = MOST_PARTS if options.most_parts is None else options.most_parts
    numbers = count(1)

    def show(step: "Step") -> None:
        print(f"{next(numbers)}. {traced(step, None if options.full else SHOWN)}", flush=True)

    result = compress(rules, _oracle(options, rules), most_parts, None if options.rules else show)
    if options.rules:
        print(*(f"% {line}" for line in summary(result)), "", ":- op(300, xfx, <-).", "", sep="\n")
        print(write_rules(result.theory), end="")
    else:
        print(
            "" if result.steps else "No step was taken.\n",
            write_rules(result.theory),
            *summary(result),
            sep="\n",
        )


def _read(options: Namespace) -> "list[Rule]":
    from reference.data.files import read_text
    from reference.duce.prolog import parse_rules
    from reference.duce.tables import rules_of

    text, suffix = read_text(options.data), options.data.suffix.lower()
    if suffix in (".csv", ".arff", ".data") or not (suffix == ".pl" or re.search(r"<-\s*\[|\s:-\s", text)):
        rules = rules_of(binned(read_data(options), options.bins))
    elif options.target or options.ignore or options.nominal or options.bins is not None:
        raise InputError(
            f"{options.data} holds rules, not columns. Leave out -c, --ignore, --nominal and --bins."
        )
    else:
        try:
            rules = parse_rules(text)
        except InputError as error:
            raise InputError(f"{options.data}, {error}") from None
    if not rules:
        raise InputError(f"{options.data} has no rules, nor examples with a class and a known value.")
    return rules


def _oracle(options: Namespace, rules: "list[Rule]") -> "Oracle":
    from reference.duce import oracles

    name = options.oracle or ("consistent" if options.answers is None else "scripted")
    if (name == "scripted") != (options.answers is not None):
        raise InputError("--oracle scripted and --answers go together, as in --answers y,n,bird.")
    match name:
        case "scripted":
            return oracles.Scripted(re.findall(r"[^,\s][^,\n]*", options.answers))
        case "interactive":
            return oracles.Interactive(write=partial(print, file=sys.stderr))
        case "consistent":
            return oracles.Consistent(rules)
    return oracles.accept_all if name == "accept-all" else oracles.preserve_only
