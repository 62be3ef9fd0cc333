"""Fills in an instructor's own sheet from Canvas, Moodle or Blackboard."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from pathlib import Path

from grader.authoring.config import Config
from grader.errors import InputError
from grader.gradebook import Entry
from grader.reports.text import cell, plural
from grader.results import format_marks
from grader.submissions.choosing import listed
from grader.submissions.joining import match
from grader.submissions.roster import Person, Roster, read_roster
from grader.submissions.table import Table, heading_key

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
OUR_COMMENT = "Marks by question: "


@dataclass(frozen=True)
class Filled:
    """A sheet with the marks in it."""

    table: Table
    column: str
    people: Mapping[str, Person]
    """The line of each student whose mark is in it."""
    warnings: list[str]


def fill(
    system: str,
    template: Path,
    entries: Sequence[Entry],
    names: Sequence[str],
    column: str | None,
    *,
    scale: bool,
) -> Filled:
    """Put in each total, and any feedback that the sheet has room for. `names` are the assignment's."""
    sheet = read_roster(template, with_times=False)
    if sheet.system != system:
        raise InputError(f"{template} is not a sheet from {system.title()}, in English. {SHEETS[system]}")
    table, config = sheet.table, entries[0].config
    at, feedback = _column(sheet, names, column), table.column("Feedback comments", "Feedback to Learner")
    found = match({entry.student: entry.submission.receipt for entry in entries}, sheet.people)
    marked = [entry for entry in entries if entry.result.checks]
    if not any(entry.student in found for entry in marked):
        raise InputError(
            f"No one who has a mark is in {template}. The marks are for {listed([e.student for e in marked])}. "
            "Check that it is this course's sheet, or mark again with a --roster that has its ids."
        )
    people, locked = {}, []
    for entry in (entry for entry in marked if entry.student in found):
        line = found[entry.student].line
        if line[at].upper() == "EX" or line[table.column("Grade can be changed")].lower() == "no":
            locked.append(entry.student)
            continue
        most = _most(sheet, at, line[table.column("Maximum Grade")])
        mark = format_marks(entry.total * _factor(most, config, table, scale=scale))
        table.put(line, at, mark.replace(".", ",") if re.search(r",\d\d?$", most) else mark)
        if feedback is not None and (not line[feedback] or OUR_COMMENT in line[feedback]):
            table.put(line, feedback, cell(_comment(entry)))
        people[entry.student] = found[entry.student]
    known = {person.student for student, person in found.items() if student in people or student in locked}
    left = {
        "{} with a mark could not be found in the sheet": [
            e.student for e in marked if e.student not in found
        ],
        "Left as it was for {}, excused or locked": locked,
        "Left as it was for {} with no work": [
            person.student for person in sheet.people if person.student not in known
        ],
    }
    warnings = [
        f"{words.format(plural(len(who), 'student'))}: {listed(who)}." for words, who in left.items() if who
    ]
    return Filled(table, table.header[at], people, warnings)


def _column(sheet: Roster, names: Sequence[str], asked: str | None) -> int:
    header = sheet.table.header
    found = {
        at: parts
        for at in range(len(header.cells))
        if (parts := HEADINGS[sheet.system].fullmatch(header[at]))
    }
    wanted = set(map(heading_key, [asked] if asked else names))
    named = [
        at
        for at in range(len(header.cells))
        if wanted & set(map(heading_key, found[at].group(0, "title", "id") if at in found else [header[at]]))
    ]
    choices = named or (list(found) if not asked else [])
    if len(choices) == 1:
        return choices[0]
    if not found:
        raise InputError(
            f"{sheet.table.path} has no column for an assignment's marks. {SHEETS[sheet.system]}"
        )
    raise InputError(
        f"Which column of {sheet.table.path} is for these marks? Give --column with one of: "
        + ", ".join(f"'{header[at]}'" for at in found)
    )


def _most(sheet: Roster, at: int, own: str) -> str:
    """What the column is out of, as the sheet writes it."""
    if sheet.system == "canvas":
        return next(
            (line[at] for line in sheet.table.rows[:3] if heading_key(line[0]) == "pointspossible"), ""
        )
    if parts := HEADINGS["blackboard"].fullmatch(sheet.table.header[at]):
        return "".join(re.findall(r"\d+(?:[.,]\d+)?", parts["points"])[:1])
    return own


def _factor(most: str, config: Config, table: Table, *, scale: bool) -> Fraction:
    if not re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", most):
        return Fraction(1)
    points = Fraction(most.replace(",", "."))
    if format_marks(points) == format_marks(config.marks):
        return Fraction(1)
    if not scale:
        raise InputError(
            f"In {table.path} the assignment is out of {format_marks(points)}, and here it is out of "
            f"{format_marks(config.marks)}. Change it in the course system, or give --scale to convert the marks."
        )
    return points / config.marks


def _comment(entry: Entry) -> str:
    """Both systems show it as HTML."""
    marks, questions = entry.standing(), entry.config.questions
    parts = [
        OUR_COMMENT + ", ".join(f"{q.id} {marks[q.id]}/{format_marks(q.marks)}" for q in questions) + "."
    ]
    parts += [f"{plural(days, 'day')} late."] if (days := entry.lateness.days) else []
    parts += [
        f"{question.id}: {comment}" for question in questions for comment in entry.comments(question.id)
    ]
    return escape(" ".join(" ".join(parts).split()), quote=False)
