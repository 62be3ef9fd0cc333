"""Compares a sample class's marks with those in `NAME.expected.csv`, which lies beside the class's folder."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.authoring.loading import Assignment
from grader.authoring.registry import CONFIG
from grader.errors import InputError, did_you_mean
from grader.reports.terminal import failure_text
from grader.reports.text import plural
from grader.results import Outcome, SubmissionResult, add_up, format_marks
from grader.submissions.table import read_table
from grader.tools.verify.answers import Scope
from grader.tools.verify.findings import Fault, Finding

CLAIM = "The samples get the marks expected"
SUMS = ("raw", "pending", "status")
WITHOUT = " without "
"""A column `Q1 without data` stands in for `Q1` while a data set is missing."""


class Row(NamedTuple):
    line: int
    cells: Mapping[str, str]


def no_samples(assignment: Assignment) -> Finding:
    """An installed assignment comes without the tree that its samples are in. Otherwise their name is wrong."""
    named = assignment.config.samples
    if named and (assignment.folder / named).resolve().parent.is_dir():
        text = f"There is no folder {named}. Add it, or correct `samples`."
        return Finding(CLAIM, (Fault(text, assignment.folder / CONFIG),))
    return Finding(CLAIM, extent=f"{named} is not here" if named else "there are no samples", skipped=True)


def samples_as_expected(scope: Scope, samples: Path, results: Sequence[SubmissionResult]) -> Finding:
    path = samples.with_name(f"{samples.name}.expected.csv")
    questions = [question.id for question in scope.plan.assignment.config.questions]
    try:
        rows = _read(path, questions)
    except InputError as error:
        return Finding(CLAIM, (Fault(str(error), path),))
    columns, faults = _columns(scope, next(iter(rows.values())).cells), list[Fault]()
    for result in results:
        if row := rows.get(result.student):
            faults += _differences(result, row, columns, path)
        else:
            faults.append(Fault(f"The sample {result.student} has no row. Add one.", path))
    for student in rows.keys() - {result.student for result in results}:
        text = f"There is no sample {student} in {samples.name}. Add it, or remove its row."
        faults.append(Fault(text, path, rows[student].line))
    left_out = [question for question in scope.questions if question not in columns]
    extent = plural(len(results), "sample") + (f", but for {', '.join(left_out)}" if left_out else "")
    return Finding(CLAIM, tuple(sorted(faults, key=lambda fault: fault.line)), extent)


def _read(path: Path, questions: list[str]) -> dict[str, Row]:
    header = ",".join(["student", *questions, "why"])
    wanted = f"Give it a column of students and one of marks, such as {header}, and a row for each sample."
    if not path.exists():
        raise InputError(f"There is no file {path.name}. {wanted}")
    table, known = read_table(path, {"student"}, wanted), ["student", *questions, *SUMS, "name", "why"]
    spelt = {name.lower(): name for name in known} | {name: name for name in known}
    names = [spelt.get(name) or spelt.get(name.lower(), name) for name in map(str.strip, table.header.cells)]
    for name in filter(None, names):
        if name.partition(WITHOUT)[0] not in known:
            raise InputError(f"The column '{name}' means nothing.{did_you_mean(name, known)} Use {header}.")
    if "student" not in names or not {*names} & {*questions, "raw"}:
        raise InputError(f"{path.name} lacks a column. {wanted}")
    rows: dict[str, Row] = {}
    for line in table.rows:
        row = Row(line.number, {name: line[at] for at, name in enumerate(names)})
        if rows.setdefault(row.cells["student"], row) is not row:
            raise InputError(f"Line {row.line} is a second row for {row.cells['student']}. Remove one.")
    if not rows:
        raise InputError(f"{path.name} has no rows. Give it one for each sample.")
    return rows


def _columns(scope: Scope, header: Mapping[str, str]) -> dict[str, str]:
    """For each mark that can be compared, the column that holds it."""
    wanted = [*scope.questions, *(SUMS if scope.is_whole else ())]
    columns = {name: name for name in wanted if name in header}
    if lacking := {check.question for check in scope.checks if scope.plan.lacks(check)}:
        columns = {name: name for name in columns if name not in {*lacking, *SUMS}}
        columns |= {name: c for c in header if WITHOUT in c and (name := c.partition(WITHOUT)[0]) in wanted}
    return columns


def _differences(
    result: SubmissionResult, row: Row, columns: Mapping[str, str], path: Path
) -> Iterator[Fault]:
    for name, column in columns.items():
        checks = [check for check in result.checks if check.question == name]
        marks = {"raw": result.earned, "pending": result.pending}.get(name, add_up(c.earned for c in checks))
        got = str(result.status) if name == "status" else format_marks(marks) if result.checks else ""
        if not _agrees(got, due := row.cells[column]):
            said = (
                f"{check.id}: {check.reason or failure_text(check.failures[0])}"
                for check in checks
                if check.outcome is not Outcome.PASSED and (check.reason or check.failures)
            )
            why = [f"Expected because: {reason}"] if (reason := row.cells.get("why")) else []
            text = f"{result.student} gets {got or 'a blank'} for {name}, not {due or 'a blank'}."
            yield Fault(text, path, row.line, "\n".join([*why, *said]))


def _agrees(got: str, due: str) -> bool:
    """Whether a mark is the one due, or lies in the range `LOW to HIGH`."""
    low, _, high = due.replace(",", ".").partition(" to ")
    try:
        least, most = (Fraction(format_marks(Fraction(end))) for end in (low, high or low))
        return least <= Fraction(got) <= most
    except (ValueError, ZeroDivisionError):
        return got == due
