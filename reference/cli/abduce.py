"""``reference abduce DATA``"""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reference.cli.common import DATA_HELP, Commands, add_column_arguments, add_command, read_data
from reference.cli.learners import LEARNERS
from reference.errors import InputError
from reference.names import match

if TYPE_CHECKING:
    from reference.abduction import Framework, Implication
    from reference.data import Dataset
    from reference.trees import Tree


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "abduce", "query a tree backwards: what must hold for each class")
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    group = parser.add_argument_group("what is known")
    group.add_argument(
        "--given", action="append", default=[], metavar="A=v,B=w", help="the instance's values"
    )
    group.add_argument("--row", type=int, metavar="N", help="take the others from this row, counted from 1")
    group.add_argument(
        "--deny",
        action="append",
        default=[],
        metavar="A=v,B>3",
        help="what may not all hold, or an implication 'A=v -> B=w'; it may repeat",
    )
    group.add_argument(
        "--strong", action="store_true", help="an explanation must have a consistent completion"
    )
    group = parser.add_argument_group("constraints from the data")
    group.add_argument("--mine", action="store_true", help="add association rules; these three imply it")
    group.add_argument("--min-count", type=int, metavar="N", help="rows that must bear one out (2)")
    group.add_argument("--min-confidence", type=float, metavar="C", help="its least confidence (1)")
    group.add_argument("--longest", type=int, metavar="N", help="the most atoms in its body")
    group = parser.add_argument_group("the question (by default, every explanation of every class)")
    question = group.add_mutually_exclusive_group()
    question.add_argument("--why", metavar="CLASS", help="the explanations of this class")
    question.add_argument("--change-to", metavar="CLASS", help="what to change to get this class")
    question.add_argument("--rules", action="store_true", help="the framework's rules and constraints")
    question.add_argument(
        "--clusters",
        type=int,
        nargs="?",
        const=2,
        metavar="N",
        help="rules that differ in at most N tests (2)",
    )
    question.add_argument("--prolog", action="store_true", help="the framework as a Prolog program")
    group.add_argument("--json", action="store_true", help="print explanations or changes as JSON")
    parser.add_argument(
        "--tree",
        choices=["textbook", "j48"],
        help="the learner (textbook if every attribute is nominal and no J48 flag is given)",
    )
    add_column_arguments(parser)
    LEARNERS["j48"].add_flags(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.abduction import Framework, clusters, text, to_prolog

    if options.json and (options.rules or options.prolog or options.clusters is not None):
        raise InputError("--json is for explanations and changes. Leave it out.")
    data = read_data(options)
    mined = _mined(options, data)
    framework = Framework.of(_tree(options, data), data, [*options.deny, *(each.denial for each in mined)])
    given = _row(options, data) | framework.known(",".join(filter(None, options.given)))
    if options.prolog:
        sys.stdout.buffer.write(to_prolog(framework).encode())
    elif options.rules:
        lines = [text.rule_text(framework, rule) for rule in framework.rules]
        lines += [f"denied: {framework.words(denial)}" for denial in framework.denials[: len(options.deny)]]
        lines += [f"mined: {each}  ({each.count:g} rows, confidence {each.confidence:.3g})" for each in mined]
        print(*lines, sep="\n")
    elif options.clusters is not None:
        print(*text.clustered(framework, clusters(framework, options.clusters)), sep="\n")
    elif options.change_to is not None:
        _change(options, framework, given)
    else:
        _explain(options, framework, given, data)


def _explain(options: Namespace, framework: "Framework", given: dict[str, Any], data: "Dataset") -> None:
    from reference.abduction import Evidence, classify, text

    verdict, evidence = classify(framework, given, strong=options.strong), Evidence(data)
    weights = evidence.weights(verdict)
    labels = list(dict.fromkeys([*weights, *framework.classes]))
    if options.why is not None:
        labels = [match(options.why, framework.classes, "class")]
    conclusion, inconsistent = (
        text.conclusion(framework, verdict, weights),
        verdict.status == "inconsistent_instance",
    )
    if options.json:
        answers = {label: verdict.answers[label].explanations for label in labels}
        print(
            json.dumps({c: [text.plain(framework, e.assumed) for e in found] for c, found in answers.items()})
        )
        if inconsistent:
            print(conclusion, file=sys.stderr)
    elif inconsistent:
        print(conclusion)
    else:
        print(*text.explained(framework, verdict, evidence, labels), "", conclusion, sep="\n")
        for denial in framework.denials[: len(options.deny)]:
            if rows := evidence.containing(denial).sum():
                print(f"Note: {rows} of the training rows break the denial of {framework.words(denial)}.")


def _change(options: Namespace, framework: "Framework", given: dict[str, Any]) -> None:
    from reference.abduction import changes, text

    label = match(options.change_to, framework.classes, "class")
    found = changes(framework, given, label)
    if options.json:
        print(json.dumps({label: [text.plain(framework, change.new) for change in found]}))
    else:
        print(*text.changed(framework, found, label), sep="\n")


def _tree(options: Namespace, data: "Dataset") -> "Tree":
    numeric = [attribute.name for attribute in data.features if attribute.is_number]
    if options.tree == "j48" or (options.tree is None and (numeric or options.flags)):
        model: Any = LEARNERS["j48"].make(options)(data)
        tree: Tree = model.tree
        return tree
    if options.flags:
        raise InputError(f"{options.flags[0]} is a flag of J48. Leave out --tree textbook.")
    if numeric:
        raise InputError(f"The textbook's tree takes only labels. Add --nominal {','.join(numeric)}.")
    from reference.textbook import learn_tree

    return learn_tree(data)


def _mined(options: Namespace, data: "Dataset") -> "list[Implication]":
    from reference.abduction import mine

    names = ("min_count", "min_confidence", "longest")
    chosen = {name: value for name in names if (value := getattr(options, name)) is not None}
    try:
        return mine(data, **chosen) if options.mine or chosen else []
    except InputError as error:
        raise InputError(f"{error} The flags are --min-count, --min-confidence and --longest.") from None


def _row(options: Namespace, data: "Dataset") -> dict[str, Any]:
    if options.row is None:
        return {}
    if not 1 <= options.row <= len(data):
        raise InputError(f"There is no row {options.row}. Count them from 1 to {len(data)}.")
    import numpy as np

    [row] = data.take(np.array([options.row - 1])).rows()
    return {feature.name: row[feature.name] for feature in data.features}
