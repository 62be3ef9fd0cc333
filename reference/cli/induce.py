"""``reference induce STEM``"""

import sys
from argparse import ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from reference.cli.common import Commands, add_command

if TYPE_CHECKING:
    from reference.ilp import Confusion, Step


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "induce", "learn a logic program from Aleph's .b, .f and .n files")
    parser.add_argument(
        "stem", metavar="STEM", help="the task: STEM.b (background and modes), STEM.f and STEM.n (examples)"
    )
    parser.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="override a setting: i, clauselength, nodes, noise, minpos, minacc, evalfn or inferences",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--test", metavar="OTHER", help="score the theory on OTHER.f and OTHER.n")
    action.add_argument(
        "--bottom", type=int, metavar="N", help="only print the bottom clause of positive example N"
    )
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    from reference.ilp import bottom_clauses, induce

    if options.bottom is not None:
        for head, body in bottom_clauses(options.stem, options.bottom, dict(options.set)):
            print(f"{head} :-\n    " + ",\n    ".join(map(str, body)) + "." if body else f"{head}.")
        return
    on_step = None if options.quiet else _show_step
    result = induce(options.stem, dict(options.set), test=options.test, on_step=on_step)
    print(result.program, end="", flush=True)
    _show_score("Training", result.training)
    if result.test:
        _show_score("Test", result.test)


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write a setting as in noise=2, not {text!r}")
    return name.strip(), value.strip()


def _show_step(step: "Step") -> None:
    found = (
        f"{step.clause}  [{step.positives:,} positive, {step.negatives:,} negative]"
        if step.clause
        else "no clause is good enough."
    )
    counts = f"clauses tried: {step.clauses_tried:,}, positives left: {step.positives_left:,}"
    print(f"Seed {step.seed} ({counts})\n    {found}", file=sys.stderr)


def _show_score(name: str, score: "Confusion") -> None:
    positives, negatives = (
        score.true_positives + score.false_negatives,
        score.false_positives + score.true_negatives,
    )
    text = (
        f"{name} accuracy: {score.accuracy:.1%}. The theory proves {score.true_positives:,} of {positives:,} "
        f"positive examples, and {score.false_positives:,} of {negatives:,} negative ones."
    )
    if score.unanswered:
        text += f" On {score.unanswered:,} more it looped or raised an error, and they count as wrong."
    print(text, file=sys.stderr)
