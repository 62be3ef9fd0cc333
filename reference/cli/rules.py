"""``reference rules METHOD DATA``, and the rule learners of ``reference evaluate``."""

import io
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reference.cli.common import (
    DATA_HELP,
    Commands,
    add_column_arguments,
    add_command,
    announce,
    picture,
    read_data,
    save,
)
from reference.cli.learners import Entry
from reference.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from reference.data import Dataset
    from reference.rules import Examples, Heuristic, RuleList, Scored
    from reference.rules.table import Body

PICTURE = picture(".png", ".svg", ".pdf")
HEURISTIC_HELP = "a name, or NAME=PARAMETER; `reference rules heuristics` lists them"


def _add_class_flag(parser: ArgumentParser, otherwise: str = "every class but the commonest") -> None:
    parser.add_argument("--for", dest="positive", metavar="LABEL", help=f"rules for this class ({otherwise})")


def _add_covering_flags(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--heuristic", default="m_estimate", metavar="H", help=f"{HEURISTIC_HELP} (m_estimate)")
    add(
        "--learn-from",
        type=Path,
        action="append",
        metavar="FILE",
        help="learn the heuristic from these tables",
    )
    _add_class_flag(parser)


def _add_irep_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-F", "--pruning-folds", type=int, default=3, metavar="N", help="one prunes and the rest grow (3)")
    add("-S", "--pruning-seed", type=int, default=1, metavar="N", help="seed for those folds (1)")
    _add_class_flag(parser)


def _add_ripper_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-O", "--optimisations", type=int, default=2, metavar="N", help="rounds of optimisation (2)")
    add("--prune-by", default="ripper_value", metavar="H", help=f"{HEURISTIC_HELP} (ripper_value)")
    _add_irep_flags(parser)


def _add_cn2_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--heuristic", default="laplace", metavar="H", help=f"{HEURISTIC_HELP} (laplace)")
    add("--beam", type=int, default=5, metavar="N", help="rules kept at each length (5)")
    add("--max-length", type=int, default=5, metavar="N", help="the most conditions in a rule (5)")
    add(
        "--significance",
        type=float,
        default=0.05,
        metavar="A",
        help="that a rule must reach; 1 for none (0.05)",
    )
    add(
        "--evc",
        action="store_true",
        help="correct the optimism of the search, by extreme value distributions",
    )
    add("-S", "--shuffle-seed", type=int, default=1, metavar="N", help="seed for that correction (1)")


def _add_cba_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--min-support",
        type=float,
        default=0.01,
        metavar="S",
        help="the share of rows a rule is right on (0.01)",
    )
    add("--min-count", type=float, default=2, metavar="N", help="and their number (2)")
    add("--min-confidence", type=float, default=0.5, metavar="C", help="from 0 to 1 (0.5)")
    add("--max-length", type=int, metavar="N", help="the most items in a body")


def _covering(options: Namespace) -> Callable[["Dataset"], "RuleList"]:
    from reference.data import read_dataset
    from reference.rules import learn_covering, learn_heuristic

    if options.learn_from:
        tables = {path: read_dataset(path) for path in options.learn_from}
        for path, table in tables.items():
            announce(table, path)
        options.heuristic = learn_heuristic(tables.values())
    return partial(learn_covering, heuristic=options.heuristic, positive=options.positive)


def _learner(function: str, *flags: str) -> Callable[[Namespace], Callable[["Dataset"], "RuleList"]]:
    def make(options: Namespace) -> Callable[["Dataset"], "RuleList"]:
        from reference import rules

        settings = {"seed" if flag.endswith("_seed") else flag: getattr(options, flag) for flag in flags}
        return partial(getattr(rules, function), **settings)

    return make


_PRUNING = "pruning_folds", "pruning_seed", "positive"
LEARNERS = {
    "ripper": Entry(
        "rules by Cohen's RIPPER",
        _add_ripper_flags,
        _learner("learn_ripper", "optimisations", "prune_by", *_PRUNING),
    ),
    "irep": Entry(
        "rules by incremental reduced-error pruning", _add_irep_flags, _learner("learn_irep", *_PRUNING)
    ),
    "covering": Entry("rules by separate and conquer, under any heuristic", _add_covering_flags, _covering),
    "cn2": Entry(
        "rules by CN2's beam search",
        _add_cn2_flags,
        _learner("learn_cn2", "heuristic", "beam", "max_length", "significance", "evc", "shuffle_seed"),
    ),
    "cba": Entry(
        "classification by association",
        _add_cba_flags,
        _learner("learn_cba", "min_support", "min_count", "min_confidence", "max_length"),
    ),
}


def add_to(commands: Commands) -> None:
    parser = add_command(
        commands, "rules", "learn a list of rules, find the best single rules, or see heuristics"
    )
    methods = parser.add_subparsers(title="methods", metavar="METHOD", required=True)
    for name, entry in LEARNERS.items():
        method = _add_method(methods, name, entry.summary)
        entry.add_flags(method)
        method.set_defaults(run=_run_learner, learner=entry.make)

    search = _add_method(methods, "search", "the best short rules, by search with optimistic pruning")
    search.add_argument("--heuristic", default="wra", metavar="H", help=f"{HEURISTIC_HELP} (wra)")
    search.add_argument("--top", type=int, default=5, metavar="K", help="how many rules (5)")
    search.add_argument(
        "--max-length", type=int, default=3, metavar="N", help="the most conditions in a rule (3)"
    )
    search.add_argument("--bins", type=int, default=8, metavar="N", help="intervals for a number (8)")
    search.set_defaults(find=_search)
    weighted = _add_method(methods, "weighted", "subgroups by weighted covering")
    weighted.add_argument("--gamma", type=float, metavar="G", help="weigh by G^i, and not by 1/(i+1)")
    weighted.add_argument("--rounds", type=int, default=10, metavar="N", help="the most rounds (10)")
    weighted.set_defaults(find=_weighted, heuristic="wra", bins=None)
    for method in (search, weighted):
        _add_class_flag(method, "each class in turn")
        method.add_argument(
            "--team", type=int, metavar="K", help="keep up to K of the rules that differ most"
        )
        method.add_argument(
            "--holdout", action="store_true", help="find on half of the rows, and test on the rest"
        )
        method.add_argument("--seed", type=int, default=1, metavar="N", help="seed for those halves (1)")
        method.set_defaults(run=_run_subgroups)

    table = add_command(methods, "heuristics", "every heuristic's value for a rule, and their isometrics")
    for flag, default, what in (
        ("-p", 6, "positives covered"),
        ("-n", 1, "negatives covered"),
        ("-P", 9, "positives in all"),
        ("-N", 5, "negatives in all"),
    ):
        table.add_argument(flag, type=float, default=default, metavar="COUNT", help=f"{what} ({default})")
    table.add_argument("--heuristic", action="append", default=[], metavar="H", help="only these")
    table.add_argument("--plot", type=PICTURE, metavar="FILE", help="draw the isometrics")
    table.set_defaults(run=_run_heuristics)


def _add_method(methods: Commands, name: str, summary: str) -> ArgumentParser:
    parser = add_command(methods, name, summary)
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    add_column_arguments(parser)
    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="print the rules as JSON")
    group.add_argument(
        "--plot", type=PICTURE, metavar="FILE", help="draw the first rule's path in coverage space"
    )
    return parser


def _run_learner(options: Namespace) -> None:
    data = read_data(options)
    model = options.learner(options)(data)
    _plot_first([(rule.conditions, rule.label) for rule in model.rules], data, options)
    if options.json:
        records = [
            _record(c, label, covered=weight, errors=errors) for c, label, weight, errors in model.rules
        ]
        for record, precision in zip(records, model.precisions, strict=False):
            record["corrected_precision"] = precision
        print(json.dumps(records))
        return
    if getattr(options, "learn_from", None):
        print(f"learned = {options.heuristic.formula}\n")
    total, wrong = sum(rule.weight for rule in model.rules), sum(rule.errors for rule in model.rules)
    print(
        f"{model}It fits {total - wrong:.10g} of {total:.10g} examples. `reference evaluate` tests it on others."
    )


def _search(examples: "Examples", options: Namespace) -> list["Scored"]:
    from reference.rules import best_rules

    return best_rules(examples, options.heuristic, options.top, options.max_length).rules


def _weighted(examples: "Examples", options: Namespace) -> list["Scored"]:
    from reference.rules import weighted_cover

    return weighted_cover(examples, options.gamma, options.rounds)


def _run_subgroups(options: Namespace) -> None:
    from reference.names import match
    from reference.rules import Examples, as_heuristic, holdout, pattern_team
    from reference.rules.table import simplified

    def find(examples: Examples) -> list["Scored"]:
        pool: list[Scored] = options.find(examples, options)
        return pool if options.team is None else pattern_team(pool, examples, options.team)

    data, h = read_data(options), as_heuristic(options.heuristic)
    data.require_classes()
    found: list[tuple[Body, str, dict[str, Any]]] = []
    for label in (
        data.classes if options.positive is None else [match(options.positive, data.classes, "class")]
    ):
        examples = Examples.of(data, label, options.bins)
        if examples.P and options.holdout:
            for rule, p, n, p_value, holds in holdout(examples, find, seed=options.seed):
                found.append((rule.body, label, {"p": p, "n": n, "p_value": p_value, "holds": holds}))
        elif examples.P:
            found += [(rule.body, label, _figures(rule.body, examples, h)) for rule in find(examples)]
    found = [(simplified(body), label, figures) for body, label, figures in found]
    _plot_first([(body, label) for body, label, _ in found], data, options)
    if options.json:
        print(json.dumps([_record(body, label, **figures) for body, label, figures in found]))
    else:
        print("\n".join(_line(*rule) for rule in found) or "No rule does better than chance.")


def _figures(body: "Body", examples: "Examples", h: "Heuristic") -> dict[str, Any]:
    p, n = examples.count(body)
    return {"p": p, "n": n, h.name: h(min(p, examples.P), min(n, examples.N), examples.P, examples.N)}


def _line(body: "Body", label: str, figures: dict[str, Any]) -> str:
    from reference.trees.tree import Rule

    numbers = [
        f"{name} = {x:.{10 if len(name) == 1 else 4}g}" for name, x in figures.items() if name != "holds"
    ]
    verdict = {True: " holds on the held-out half", False: " is not confirmed", None: ""}[
        figures.get("holds")
    ]
    return f"{Rule(body, label)}  ({', '.join(numbers)}){verdict}"


def _record(body: "Body", label: str, **figures: Any) -> dict[str, Any]:
    return {"if": body, "then": label, **figures}


def _run_heuristics(options: Namespace) -> None:
    from reference.rules import HEURISTICS, as_heuristic

    chosen = [as_heuristic(name) for name in options.heuristic or HEURISTICS]
    if options.plot:
        from reference.rules import plot_heuristics

        _save_figure(plot_heuristics(options.P, options.N, chosen), options.plot)
        return
    lines = [f"{h!s:28}{h(options.p, options.n, options.P, options.N):12.4f}" for h in chosen]
    print(f"p = {options.p:g} of P = {options.P:g}, n = {options.n:g} of N = {options.N:g}", *lines, sep="\n")


def _plot_first(rules: Sequence[tuple["Body", str]], data: "Dataset", options: Namespace) -> None:
    if options.plot:
        from reference.rules import Examples, plot_path

        if not rules:
            raise InputError("No rule was found, so there is nothing to draw.")
        (body, label), h = rules[0], getattr(options, "heuristic", "precision")
        _save_figure(plot_path(body, Examples.of(data, label), h), options.plot)


def _save_figure(figure: "Figure", path: Path) -> None:
    content = io.BytesIO()
    figure.savefig(content, format=path.suffix[1:].lower())
    save(path, content.getvalue())
