"""Otter's rules for points and for what students see, which its master notebooks and its test files share."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from grader.authoring.checks import exact
from grader.authoring.imported import ImportedTest, Suite
from grader.errors import InputError
from grader.languages.importing import Draft
from grader.languages.python.imported.formats.code import parse
from grader.results import add_up

SOLUTION_LINE = re.compile(r"(\s*)(.*?) ?# ?SOLUTION")
ASSIGNMENT = re.compile(r"[\w.]+(\[.*?\])*(\s*,\s*[\w.]+(\[.*?\])*)*\s*=(?!=)")
DROPPED = re.compile(r"# ?(SOLUTION NO PROMPT|BEGIN PROMPT|END PROMPT|SEED)\s*$")
MARKDOWN_SOLUTION = re.compile(r"(<strong>|\*\*)solution:?(</strong>|\*\*)", re.IGNORECASE)
PROMPT = "_Type your answer here, replacing this text._"


class Case(NamedTuple):
    """One case of a question."""

    code: str
    kind: str
    hidden: bool
    points: Any = None
    hint: str = ""
    name: str = ""


class Question(NamedTuple):
    name: str
    points: Any
    cases: Sequence[Case]
    all_or_nothing: bool = False


def tests_of(draft: Draft, question: Question) -> list[ImportedTest]:
    """A test for each case. If it is all or nothing, the last has the marks, and requires the others."""
    column, marks = draft.add_question(question.name), _shares(question)
    tests = [
        ImportedTest(
            f"{question.name}::{number}",
            column,
            case.name or f"{question.name}, case {number}",
            share,
            case.hidden,
            case.code,
            kind=case.kind,
            hint=case.hint,
        )
        for number, (case, share) in enumerate(zip(question.cases, marks, strict=True), 1)
    ]
    if not question.all_or_nothing:
        return tests
    chain = sorted(tests, key=lambda test: test.hidden)
    return [
        replace(
            test,
            marks=add_up(marks) if test is chain[-1] else Fraction(0),
            requires=chain[n - 1].id if n else "",
        )
        for n, test in enumerate(chain)
    ]


def groups_of(tests: Sequence[ImportedTest]) -> dict[str, list[str]]:
    """The tests of each question, in the order in which they were written."""
    groups: dict[str, list[str]] = {}
    for test in sorted(tests, key=lambda test: int(test.id.rpartition("::")[2])):
        groups.setdefault(test.id.rpartition("::")[0], []).append(test.id)
    return {name: groups[name] for name in dict.fromkeys(test.id.rpartition("::")[0] for test in tests)}


def _shares(question: Question) -> list[Fraction]:
    total: Any = question.points
    given = [case.points for case in question.cases]
    if isinstance(total, Mapping):
        total = total.get("each", 1) * len(given)
    elif isinstance(total, list):
        if len(total) != len(given):
            raise InputError(
                f"{question.name} lists {len(total)} points for {len(given)} cases. Give one for each."
            )
        total, given = None, total
    values = [None if points is None else points_of(points, question.name) for points in given]
    stated = add_up(value for value in values if value is not None)
    rest = Fraction(not stated) if total is None else points_of(total, question.name) - stated
    if rest < 0:
        raise InputError(
            f"The cases of {question.name} have more points than the question. Change one or the other."
        )
    return [rest / values.count(None) if value is None else value for value in values]


def points_of(value: object, name: str) -> Fraction:
    if not isinstance(value, int | float) or not 0 <= value < 1e6:
        raise InputError(f"{name} is worth {value!r} points. Give it a number, 0 or above.")
    return exact(value)


def configured(suite: Suite, config: Mapping[str, Any]) -> Suite:
    """A suite under the settings of otter's autograder."""
    for name in ("score_threshold", "plugins", "grade_from_log"):
        if config.get(name):
            raise InputError(
                f"Otter's `{name}` cannot be imported. Remove it, or go on marking this with otter."
            )
    tests, total = suite.tests, add_up(test.marks for test in suite.tests)
    if config.get("points_possible") and total:
        scale = points_of(config["points_possible"], "points_possible") / total
        tests = tuple(replace(test, marks=test.marks * scale) for test in tests)
    seeds = {name: config.get(name) for name in ("seed", "seed_variable")}
    # With a variable, students have a value of their own. Without, the public cases need the seed too.
    public = {} if seeds["seed_variable"] else seeds
    return replace(
        suite,
        tests=tests,
        settings={**suite.settings, **public},
        secret_settings={**suite.secret_settings, **seeds},
    )


def without_ignored(text: str) -> str:
    """Code as the model solution has it."""
    text = re.sub(r"(?ims)^[ \t]*#\s*BEGIN\s*IGNORE.*?#\s*END\s*IGNORE[ \t]*$\n?", "", text)
    return "\n".join(line for line in text.split("\n") if not line.rstrip().endswith("# IGNORE"))


def without_solutions(code: str, place: str) -> str:
    """Code as students get it."""
    return "\n".join(_released_lines(_whole_statements(code), place))


def _whole_statements(code: str) -> list[str]:
    """The lines, with a statement that spans several and has the marker on its last joined into one."""
    lines = code.split("\n")
    simple = ast.Assign, ast.AugAssign, ast.Return, ast.Expr
    spans = [(n.lineno - 1, n.end_lineno or 0) for n in ast.walk(parse(code)) if isinstance(n, simple)]
    for first, end in sorted(spans, reverse=True):
        if end - first > 1 and SOLUTION_LINE.match(lines[end - 1]):
            lines[first:end] = [
                lines[first].partition("#")[0] + " # SOLUTION" + lines[end - 1].partition("SOLUTION")[2]
            ]
    return lines


def _released_lines(lines: list[str], place: str) -> Iterator[str]:
    is_inside = False
    for line in lines:
        if edge := re.search(r"#+ ?(BEGIN|END) SOLUTION( NO PROMPT)?\s*$", line):
            if (edge[1] == "BEGIN") == is_inside:
                raise InputError(f"{place} has a `{edge[1]} SOLUTION` that does not pair up. Correct it.")
            is_inside = not is_inside
            if is_inside and not edge[2]:
                yield f"{line[: len(line) - len(line.lstrip())]}..."
        elif is_inside or DROPPED.search(line):
            continue
        elif marked := SOLUTION_LINE.match(line):
            target = ASSIGNMENT.match(marked[2])
            yield f"{marked[1]}{f'{target[0]} ' if target else ''}..."
        else:
            yield line
    if is_inside:
        raise InputError(f"{place} has a `BEGIN SOLUTION` with no `END SOLUTION`. Add it.")
