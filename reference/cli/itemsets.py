"""``reference itemsets DATA``"""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from reference.cli.common import DATA_HELP, Commands, add_column_arguments, add_command, announce
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.itemsets import Transactions

Found = TypeVar("Found")

BASKETS = (".dat", ".basket", ".baskets")
THRESHOLDS = ("min_count", "min_support", "min_confidence", "max_length")
SHOWN = 40


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "itemsets", "find frequent, closed or maximal itemsets, or association rules"
    )
    parser.add_argument("data", type=Path, metavar="DATA", help=f"{DATA_HELP}; or a file of baskets")
    add = (
        parser.add_argument_group("what to find (by default, the frequent sets)")
        .add_mutually_exclusive_group()
        .add_argument
    )
    add("--closed", action="store_true", help="the sets whose every superset has a lower count")
    add("--maximal", action="store_true", help="the sets that have no frequent superset")
    add("--rules", action="store_true", help="association rules")
    add = parser.add_argument_group("thresholds").add_argument
    add(
        "--min-support",
        type=float,
        metavar="S",
        help="a share of the transactions (0.1, or more if that gives too many)",
    )
    add("--min-count", type=float, metavar="N", help="a number of them, in its place")
    add("--min-confidence", type=float, metavar="C", help="for --rules, from 0 to 1 (0.8)")
    add("--max-length", type=int, metavar="N", help="the most items in a set or a rule")
    add = parser.add_argument_group("input and output").add_argument
    add(
        "--baskets",
        action="store_true",
        help=f"each line lists its items, with no header (as in {', '.join(BASKETS)})",
    )
    add("--bins", type=int, default=3, metavar="N", help="intervals for a column of numbers (3)")
    add("--json", action="store_true", help="print JSON")
    add = (
        parser.add_argument_group(f"how many to list (the first {SHOWN}, or all with a threshold or --json)")
        .add_mutually_exclusive_group()
        .add_argument
    )
    add("--top", type=int, metavar="N", help="the most confident rules, or the most frequent sets")
    add("--all", action="store_true", help="everything that is found")
    add_column_arguments(parser, has_class=False)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference import itemsets

    if options.min_confidence is not None and not options.rules:
        raise InputError("Only a rule has a confidence. Add --rules, or leave out --min-confidence.")
    top, transactions = _top(options), _read(options)
    if options.rules:
        rules = _mined(itemsets.association_rules, transactions, options)
        found, what, rules = len(rules), "Rules", rules[:top]
        if options.json:
            sides = ({"body": list(map(str, r.body)), "head": list(map(str, r.head))} for r in rules)
            print(json.dumps([rule._asdict() | side for rule, side in zip(rules, sides, strict=True)]))
        else:
            lines = (f"{r.count:8.10g}{r.confidence:12.3f}{r.lift:8.2f}  {r}" for r in rules)
            print("\n".join([f"{'count':>8}{'confidence':>12}{'lift':>8}  rule", *lines]))
    else:
        kind = "closed" if options.closed else "maximal" if options.maximal else "frequent"
        sets = _mined(getattr(itemsets, f"{kind}_itemsets"), transactions, options)
        found, what = len(sets), f"{kind.capitalize()} itemsets"
        _print_sets(sets, transactions, top, as_json=options.json)
    if top and found > top and not options.json:
        print(f"... and {found - top:,} more. --top N lists the first N, and --all lists them all.")
    print(f"{what}: {found:,}, in {len(transactions):,} transactions.", file=sys.stderr)


def _top(options: Namespace) -> int | None:
    """Whoever gives a threshold or asks for JSON wants all that is found."""
    if options.top is not None:
        if options.top < 1:
            raise InputError(f"--top must be 1 or more, not {options.top}. --all lists everything.")
        return int(options.top)
    has_threshold = any(getattr(options, name) is not None for name in THRESHOLDS)
    return None if options.all or options.json or has_threshold else SHOWN


def _mined(mine: Callable[..., Found], transactions: "Transactions", options: Namespace) -> Found:
    """With no threshold given, the support rises by tenths for as long as there is too much to list."""
    from reference.itemsets.apriori import TooMany

    limits = {name: value for name in THRESHOLDS if (value := getattr(options, name)) is not None}
    if options.min_count is not None or options.min_support is not None:
        return mine(transactions, **limits)
    for tenths in range(1, 10):
        with suppress(TooMany):
            found = mine(transactions, min_support=tenths / 10, **limits)
            if tenths > 1:
                print(
                    f"A lower support gives too many, so it is {tenths / 10:g} (--min-support).",
                    file=sys.stderr,
                )
            return found
    return mine(transactions, min_support=1, **limits)


def _print_sets(
    sets: dict[frozenset[Any], float], transactions: "Transactions", top: int | None, *, as_json: bool
) -> None:
    places, texts = {item: i for i, item in enumerate(transactions.items)}, list(map(str, transactions.items))
    listed = (
        ([texts[i] for i in sorted(map(places.__getitem__, items))], count)
        for items, count in sorted(sets.items(), key=lambda pair: -pair[1])[:top]
    )
    if as_json:
        print(json.dumps([{"items": items, "count": count} for items, count in listed]))
    else:
        lines = (f"{count:8.10g}  {' and '.join(items)}" for items, count in listed)
        print("\n".join([f"{'count':>8}  itemset", *lines]))


def _point_out_spellings(items: Sequence[str]) -> None:
    """``a`` and ``A`` may well be two items, so they are not merged."""
    first: dict[str, str] = {}
    alike = [
        f"{other!r} and {item!r}"
        for item in items
        if (other := first.setdefault(item.casefold(), item)) != item
    ]
    if alike:
        listed = "; ".join(alike[:3]) + ("; ..." if len(alike) > 3 else ".")
        print(f"These items differ only in case, and are counted apart: {listed}", file=sys.stderr)


def _read(options: Namespace) -> "Transactions":
    from reference.data import read_dataset
    from reference.itemsets import Transactions, read_baskets

    if options.baskets or options.data.suffix.lower() in BASKETS:
        if options.ignore or options.nominal:
            raise InputError("Baskets have no columns, so --ignore and --nominal do not apply to them.")
        baskets = read_baskets(options.data)
        _point_out_spellings(baskets.items)
        return baskets
    try:
        data = read_dataset(options.data, nominal=options.nominal, ignore=options.ignore, has_class=False)
    except InputError as error:
        hint = "\nIf each line is a list of items, add --baskets." * (", line " in str(error))
        raise InputError(f"{error}{hint}") from None
    announce(data, has_class=False)
    return Transactions.from_dataset(data, bins=options.bins)
