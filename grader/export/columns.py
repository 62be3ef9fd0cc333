"""Finds the assignment's column in a course system's sheet, and what it is out of."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction
from pathlib import Path

from grader.authoring.config import Config
from grader.errors import InputError
from grader.results import format_marks
from grader.submissions.roster import Roster, read_roster
from grader.submissions.table import Line, Table, heading_key

SHEETS = {
    "canvas": "In Canvas, use Grades, then Export.",
    "moodle": "In Moodle, use the assignment's 'Download grading worksheet'.",
    "blackboard": "In Blackboard, use the Grade Center's Work Offline, then Download.",
}
HEADINGS = {
    "canvas": re.compile(r"(?P<title>.*) \((?P<id>\d+)\)"),
    "moodle": re.compile(r"(?i)(?P<title>Grade|Mark)(?P<id>)"),
    "blackboard": re.compile(r"(?P<title>.*?) *\[(?P<points>[^\[\]]*)\] *\|(?P<id>\d+)"),
}


def read_sheet(system: str, template: Path) -> Roster:
    """A sheet that marks can be put in."""
    sheet = read_roster(template, with_times=False)
    if sheet.system != system:
        raise InputError(f"{template} is not a sheet from {system.title()}, in English. {SHEETS[system]}")
    if system == "moodle" and sheet.table.column("Scale") is not None:
        raise InputError(
            f"In {template} the assignment is graded on a scale, and Moodle would skip marks that are numbers. "
            "Set its grade type to Point in Moodle, and download the worksheet again."
        )
    return sheet


def choose_column(
    sheet: Roster, names: Sequence[str], asked: str | None, used: Collection[str]
) -> tuple[int, str]:
    """The column, and a key for it. It is the one asked for, or else one that was `used` before or bears a name."""
    header, system = sheet.table.header, sheet.system
    places = range((sheet.table.column("section") or 0) + 1 if system == "canvas" else 0, len(header.cells))
    found = {at: parts for at in places if (parts := HEADINGS[system].fullmatch(header[at]))}
    keys = {at: f"{system} {found[at]['id'] if at in found else header[at]}".strip() for at in places}
    wanted = set(map(heading_key, [asked] if asked else names))
    choices = [
        at
        for at in places
        if wanted & set(map(heading_key, found[at].group(0, "title", "id") if at in found else [header[at]]))
    ]
    if not asked:  # A Moodle worksheet is of one assignment.
        choices = [at for at in found if keys[at] in used or system == "moodle"] or choices
    if len(choices) == 1:
        return choices[0], keys[choices[0]]
    if not found:
        raise InputError(f"{sheet.table.path} has no column for an assignment's marks. {SHEETS[system]}")
    cause = "" if choices else f"None is called '{asked or names[0]}'. "
    raise InputError(
        f"Which column of {sheet.table.path} is for these marks? {cause}Give --column with one of: "
        + ", ".join(f"'{header[at]}'" for at in found)
    )


def is_points_row(line: Line) -> bool:
    """Whether a line of Canvas's gradebook says what each column is out of. Sorting the sheet may have moved it."""
    return heading_key(line[0]) == "pointspossible"


def out_of(sheet: Roster, at: int) -> str:
    """What a column is out of, as the sheet writes it. Moodle writes it on each line instead."""
    if sheet.system == "canvas":
        return next((line[at] for line in sheet.table.rows if is_points_row(line)), "")
    if parts := HEADINGS["blackboard"].fullmatch(sheet.table.header[at]):
        return "".join(re.findall(r"\d+(?:[.,]\d+)?", parts["points"])[:1])
    return ""


def as_number(cell: str) -> Fraction | None:
    """The marks in a cell, with either decimal mark."""
    return Fraction(cell.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", cell) else None


def factor(most: str, config: Config, table: Table, *, scale: bool) -> Fraction:
    """What a mark is multiplied by, for a column that is out of `most`."""
    if (points := as_number(most)) is None:
        if scale:
            raise InputError(
                f"{table.path} does not say what the assignment is out of, so --scale cannot convert the marks. "
                "Download the sheet again, and leave it as it is."
            )
        return Fraction(1)
    if format_marks(points) == format_marks(config.marks):
        return Fraction(1)
    if not scale:
        raise InputError(
            f"In {table.path} the assignment is out of {format_marks(points)}, and here it is out of "
            f"{format_marks(config.marks)}. Change it in the course system, or give --scale to convert the marks."
        )
    return points / config.marks
