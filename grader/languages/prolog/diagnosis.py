"""Puts into words what went wrong with a Prolog file as a whole."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from grader.languages.prolog.loading import Loading
from grader.languages.prolog.printing import BUILT_IN, Operator
from grader.languages.prolog.terms import parse, write
from grader.results import FileResult

MESSAGES = 20
FAILED = "This directive failed."
"""Prolog adds this after any error in a directive, where it says nothing more."""


def describe_file(name: str, source: str, loading: Loading, operators: Iterable[Operator]) -> FileResult:
    """The file's part of a report."""
    missing = [operator for operator in operators if operator not in (*BUILT_IN, *loading.operators)]
    messages = dict.fromkeys(loading.messages)
    lines = Counter((message.file, message.line) for message in messages)
    telling = [
        message for message in messages if message.text != FAILED or lines[message.file, message.line] == 1
    ]
    errors_first = sorted(telling, key=lambda message: not message.is_error)
    return FileResult(
        name,
        language="prolog",
        source=source,
        command=_command(name, loading.module, missing),
        messages=tuple(sorted(errors_first[:MESSAGES], key=lambda message: (message.file, message.line))),
        notes=tuple(_operator_notes(missing, loading)),
    )


def _declaration(operator: Operator) -> str:
    priority, kind, name = operator
    return f"op({priority}, {kind}, {write(name)})"


def _operator_notes(missing: list[Operator], loading: Loading) -> Iterator[str]:
    declared = {operator[-1] for operator in loading.operators if isinstance(operator, tuple) and operator}
    for operator in missing:
        line = f"`:- {_declaration(operator)}.`"
        if operator[-1] in declared:
            yield f"The file declares `{operator[-1]}` differently from the assignment, which has {line}"
        else:
            yield f"The file lacks the line {line} It was supplied for marking."


def _command(name: str, module: str, missing: list[Operator]) -> str:
    """How to start `swipl` so that it reads the file, and the report's queries, as the grader did."""
    if not missing and not module:
        return shlex.join(["swipl", name])
    goals = [*map(_declaration, missing), f"consult({write(name)})"]
    if module:
        goals.append(f"module({write(module)})")
    goal = ", ".join(goals)
    # Double quotes read well and work in every shell, but protect less.
    return "swipl -g " + (f'"{goal}"' if re.fullmatch(r"[\w (),.'<>=+*/-]+", goal) else shlex.quote(goal))


def why_undefined(detail: str, source: str, loading: Loading, given: Iterable[str]) -> str:
    """Say that a predicate is missing, and why where that shows. `detail` is `[Name, Arity, Defined]`."""
    match parse(detail):
        case (str(name), int(arity), tuple(defined)):
            arities = {pair[0]: pair[1] for pair in defined if isinstance(pair, tuple) and len(pair) == 2}
        case _:
            return "The predicate is not defined."
    missing = f"`{name}/{arity}` is not defined"
    lines = source.split("\n")
    for start, line in loading.broken_clauses.items():
        if 0 < start <= len(lines) and re.match(rf"\s*{re.escape(name)}\b", lines[start - 1], re.IGNORECASE):
            return f"{missing}, because of the error on line {line}."
    for message in loading.messages:
        if message.file and message.is_error:
            return f"{missing}. There is an error on line {message.line} of {message.file}."
    if name in arities:
        return f"{missing}. The file has `{name}/{write(arities[name])}`: did you mean it to take {arity} arguments?"
    others = [other for other in arities if isinstance(other, str) and other not in given]
    for near in get_close_matches(name, others, 1, 0.8):
        return f"{missing}. The file has `{write(near)}/{write(arities[near])}`: did you mean `{name}`?"
    return f"{missing}."
