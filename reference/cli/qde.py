"""``reference qde TRACE...``"""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reference.cli.common import Commands, add_command, names
from reference.errors import InputError

if TYPE_CHECKING:
    from reference.qualitative.qde import Behaviour, Model, State, Variable

MOST_SHOWN = 20


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "qde", "learn or simulate a qualitative differential equation")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "traces",
        type=Path,
        nargs="*",
        default=[],
        metavar="TRACE",
        help="a CSV file with a column for each variable, of numbers or of values such as +/dec",
    )
    source.add_argument(
        "--example", choices=["u-tube", "spring", "cascade"], help="simulate a system with numbers"
    )

    group = parser.add_argument_group("reading")
    group.add_argument("--time", metavar="COLUMN", help="the column of times (one called t or time)")
    for flag, metavar, purpose in (
        ("--ignore", "A,B", "columns to leave out"),
        ("--not-negative", "A,B", "variables that cannot be below 0"),
        ("--units", "A=m,B=m/s", "units, unless headings such as 'A (m)' give them"),
    ):
        group.add_argument(flag, type=names, action="extend", default=[], metavar=metavar, help=purpose)
    group.add_argument(
        "--landmarks",
        type=_landmarks,
        action="append",
        default=[],
        metavar="A:0,top=5,inf",
        help="all of one variable's landmarks (-inf,0,inf)",
    )
    group.add_argument(
        "--tolerance", type=float, metavar="SHARE", help="of a range, to ignore (0.01 if there is noise)"
    )

    group = parser.add_argument_group("learning")
    task = group.add_mutually_exclusive_group()
    task.add_argument(
        "--learner",
        choices=["qoph", "ilp", "regions", "genmodel", "qsi"],
        default="qoph",
        help="(qoph); regions is the ILP learner with operating regions",
    )
    task.add_argument(
        "--states", action="store_true", help="learn nothing; print the qualitative states as CSV"
    )
    task.add_argument(
        "--model", metavar="TEXT", help="learn nothing; test one such as 'deriv(X,V) deriv(V,A) M0-(X,A)'"
    )
    group.add_argument("--hidden", type=int, default=1, metavar="N", help="the most hidden variables (1)")
    group.add_argument(
        "--size", type=int, metavar="N", help="the most constraints (5 for qoph, 6 for ilp and regions)"
    )
    group.add_argument(
        "--noise", type=float, default=0.0, metavar="SHARE", help="of states, that qoph may reject (0)"
    )
    group.add_argument(
        "--negatives",
        type=Path,
        metavar="FILE",
        help="for ilp and regions (the unseen states that can be ruled out)",
    )
    group.add_argument(
        "--all", action="store_true", help="print every model that ties, and not only the first"
    )
    group.add_argument("--simulate", action="store_true", help="also simulate the model from the first state")
    parser.set_defaults(run=run)


def _landmarks(text: str) -> tuple[str, list[str]]:
    name, colon, marks = text.rpartition(":")
    if not colon:
        raise ArgumentTypeError(
            f"write a variable, a colon and its landmarks, as in A:0,top=5,inf, not {text!r}"
        )
    return name.strip(), names(marks)


def run(options: Namespace) -> None:
    from reference.qualitative.qde import Model
    from reference.qualitative.qde.files import Reader
    from reference.qualitative.qde.measurements import Trace
    from reference.qualitative.qde.text import as_csv
    from reference.qualitative.qde.units import in_words

    _refuse_idle_options(options)
    units = {name.strip(): unit.strip() for name, _, unit in (pair.partition("=") for pair in options.units)}
    landmarks = {name: ["0", "inf"] for name in options.not_negative} | dict(options.landmarks)
    reader = Reader(landmarks, units, options.time, options.ignore, options.tolerance)
    if options.example:
        from reference.qualitative.qde.systems import SYSTEMS

        variables, behaviours = SYSTEMS[options.example].model.observed, SYSTEMS[options.example].behaviours()
    else:
        variables, behaviours = reader.read(options.traces)
        kind = "numbers" if isinstance(behaviours[0], Trace) else "qualitative values"
        listed = ", ".join(f"{v.name} ({in_words(v.unit)})" if v.unit else v.name for v in variables)
        print(f"Runs: {len(behaviours)}. Variables, as {kind}: {listed}.", file=sys.stderr)
    for behaviour in behaviours:
        if isinstance(behaviour, Trace) and behaviour.remark:
            print(behaviour.remark, file=sys.stderr)
    if options.states:
        print(as_csv(variables, behaviours), end="")
        return
    seen = list(dict.fromkeys(state for behaviour in behaviours for state in behaviour))
    if options.model is not None:
        models, remarks = [Model.from_text(variables, options.model)], list[str]()
    else:
        negatives = options.negatives and reader.states(options.negatives, variables)
        models, remarks = _learn(options, variables, behaviours, seen, negatives)
    if options.model is None:
        remarks += _doubts(models[0], behaviours)
    if options.learner != "regions" and not options.all and len(models) > 1:
        models, remarks = (
            models[:1],
            [f"It is the first of {len(models)} that tie (--all shows them).", *remarks],
        )
    print(
        "\n\n".join("\n".join(_describe(model, seen, options.simulate)) for model in models),
        *remarks,
        sep="\n",
    )


def _refuse_idle_options(options: Namespace) -> None:
    if options.example and (options.units or options.landmarks or options.not_negative or options.ignore):
        raise InputError(
            "An example has its own variables. To change them, save its --states and read that file."
        )
    if options.noise and options.learner != "qoph":
        raise InputError("Only --learner qoph allows for --noise.")
    if options.negatives and options.learner not in ("ilp", "regions"):
        raise InputError("Only --learner ilp and --learner regions use --negatives.")


def _learn(
    options: Namespace,
    variables: Sequence["Variable"],
    behaviours: Sequence["Behaviour"],
    seen: Sequence["State"],
    negatives: Sequence["State"] | None,
) -> tuple[list["Model"], list[str]]:
    from reference.qualitative import qde

    measured = qde.measurements(behaviours)
    limits: dict[str, Any] = {"hidden": options.hidden, "measured": measured}
    if options.size is not None:
        limits["size"] = options.size
    remarks = []
    if not all(variable.unit for variable in variables):
        remarks.append("Without units, it may add or equate unlike things (--units).")
    if options.learner == "genmodel":
        return [qde.genmodel(variables, seen, repeats=False, measured=measured)], remarks
    if options.learner == "qsi":
        found = qde.qsi(variables, behaviours)
        if found.model.hidden and not measured:
            remarks.insert(
                0, "Without numbers, the hidden variables' values are guesses: the simplest that fit."
            )
        if found.too_loose:
            remarks.insert(0, "It is too loose: it allows behaviours that were not seen.")
        return [found.model], remarks
    if options.learner == "qoph":
        models, advice = qde.qoph(variables, seen, noise=options.noise, **limits), "or some --noise"
    elif options.learner == "ilp":
        models = qde.shortest_models(variables, seen, negatives, **limits)
        advice = "or give fewer --negatives"
    else:
        models, advice = qde.operating_regions(variables, seen, negatives, **limits), "or use --learner qoph"
        remarks.insert(0, f"Operating regions: {len(models)}. A state is legal if any of them accepts it.")
    if not models:
        raise InputError(
            f"No model fits these {len(seen)} states. Allow a larger --size or more --hidden, {advice}."
        )
    return models, remarks


def _doubts(model: "Model", behaviours: Sequence["Behaviour"]) -> list[str]:
    from reference.qualitative.qde import Constraint, measurements

    measured = measurements(behaviours)
    untested = [
        law.text(model.by_name)
        for law in model.constraints
        if measured and isinstance(law, Constraint) and measured.series.keys() >= set(law.names)
        if measured.may_be_chance(law)
    ]
    if not untested:
        return []
    return [
        f"Only one sweep of the variables supports {', '.join(untested)}. A run from another start would test it."
    ]


def _hidden_text(variable: "Variable") -> str:
    text = f"{variable.name} = {variable.meaning}" if variable.meaning else variable.name
    return f"{text} ({variable.unit})" if variable.unit else text


def _describe(model: "Model", seen: Sequence["State"], simulated: bool) -> Iterator[str]:
    from reference.qualitative.qde import simulate, state_text
    from reference.qualitative.qde.text import as_table

    yield str(model) or "No constraint holds."
    if model.hidden:
        yield f"Hidden: {', '.join(map(_hidden_text, model.hidden))}."
    accepted, possible = model.accepted_states(), prod(len(variable.values) for variable in model.observed)
    rejected = [state for state in seen if state not in accepted]
    yield f"It accepts {len(accepted):,} of {possible:,} states, and {len(seen) - len(rejected)} of the {len(seen)} seen."
    for state in rejected[:MOST_SHOWN]:
        yield f"  It rejects {state_text(model.observed, state)}"
    if simulated and seen[0] in accepted:
        for number, behaviour in enumerate(islice(simulate(model, seen[0]), MOST_SHOWN + 1), 1):
            yield (
                "\nThere are more."
                if number > MOST_SHOWN
                else f"\nBehaviour {number}:\n{as_table(model.variables, behaviour)}"
            )
