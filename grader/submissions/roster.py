"""Reads a roster: a course system's own sheet, or a CSV with `student` and any of the columns below."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from grader.errors import InputError
from grader.submissions.table import Line, Table, heading_key, read_table
from grader.submissions.times import Unclear, day_comes_first, read_time
from grader.results import Receipt

IDS = {
    "student": ("student", "student id", "student number", "sid", "zid", "SIS User ID", "ID number"),
    "username": ("username", "SIS Login ID", "login", "user id"),
    "email": ("email", "email address"),
}
SUBMITTED = ("submitted", "submitted at", "submission time", "Last modified (submission)")
DUE = ("due", "due date")
EXTENSION = ("extension_days", "extension", "extension day")
NAMES = ("name", "full name", "student name")
NOTHING = {"", "-", "\u2013", "\u2014", "n/a", "na", "none", "null", "nan", "#n/a"}
WANTED = (
    "Give the sheet that Canvas, Moodle, Blackboard or Gradescope exports, with its headings in English, or a "
    "CSV with the column student, and any of name, submitted, extension_days and due."
)


@dataclass(frozen=True)
class Person:
    """A line of a roster."""

    student: str
    receipt: Receipt
    line: Line


@dataclass(frozen=True)
class Roster:
    """The people on a sheet. `system` is the course system that it is from, if it is from one."""

    table: Table
    system: str
    people: list[Person]


def read_roster(path: Path, *, with_times: bool = True) -> Roster:
    """Read a roster, and refuse any cell that can be read in two ways."""
    known = {
        heading_key(heading) for headings in (*IDS.values(), ("identifier", "id")) for heading in headings
    }
    table = read_table(path, lambda keys: bool(keys & known), WANTED)
    system = _system(table)
    ids = {
        kind: table.column(*(h for h in headings if system != "canvas" or h != "student"))
        for kind, headings in IDS.items()
    }
    own = {"canvas": "ID", "moodle": "Identifier"}.get(system)
    ids |= {system: table.column(own)} if own else {"id": table.column("id")}
    order = {"blackboard": ["username", "student"], "moodle": ["student", "username", "moodle"]}.get(
        system, []
    )
    times = _Times(table) if with_times else None
    people: dict[str, Person] = {}
    for line in table.rows:
        found = {kind: value for kind, column in ids.items() if (value := _id(table, line, column, kind))}
        if _is_no_student(table, line, system, found):
            continue
        if not found:
            raise InputError(f"{path}, line {line.number}, has no student's id. Add it, or remove the line.")
        if any(cell.strip() for cell in line.cells[len(table.header.cells) :]):
            raise InputError(
                f"{path}, line {line.number}, has more cells than there are headings. "
                f"Put quotation marks round a cell that holds '{table.delimiter}'."
            )
        student = next(found[kind] for kind in (*order, "student", "username", "id", *found) if kind in found)
        receipt = Receipt(
            _name(table, line, system), found, team=line[table.column("group")] if system == "moodle" else ""
        )
        person = Person(student, times.add(line, receipt) if times else receipt, line)
        if (first := people.setdefault(student.casefold(), person)).receipt != person.receipt:
            raise InputError(
                f"{path} has {student} twice, on lines {first.line.number} and {line.number}, and they differ. Keep one."
            )
    if not people:
        raise InputError(f"{path} lists no students. {WANTED}")
    return Roster(table, system, list(people.values()))


def _system(table: Table) -> str:
    keys = list(map(heading_key, table.header.cells))
    if "section" in keys and "id" in keys and ("student" in keys or keys[0] == "lastname"):
        return "canvas"
    if "identifier" in keys:
        return "moodle"
    return "blackboard" if "username" in keys and "student" not in keys else ""


def _is_no_student(table: Table, line: Line, system: str, ids: dict[str, str]) -> bool:
    if system == "canvas":  # It has rows of settings, and a test student.
        return "canvas" not in ids or (_name(table, line, system) == "Student, Test" and "student" not in ids)
    return line.cells == table.header.cells or bool(re.fullmatch(r"(?i)(#|```).*|totals?:?", line[0]))


def _id(table: Table, line: Line, column: int | None, kind: str) -> str:
    """An id, less what people add to keep a spreadsheet from taking it for a number, and what one adds itself."""
    text = re.sub(r"""^="(.*)"$|^'(\d.*)$|^(\d+)\.0+$""", r"\1\2\3", line[column])
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise InputError(
            f"{table.path}, line {line.number}: a spreadsheet has rounded the id to {text}. "
            "Export the sheet again, and keep that column as text."
        )
    return re.sub(r"^\D+(?=\d+$)", "", text) if kind == "moodle" else text


def _name(table: Table, line: Line, system: str) -> str:
    whole = line[table.column(*NAMES, *(["student"] if system == "canvas" else []))]
    parts = table.column("first name", "given name"), table.column("last name", "surname", "family name")
    return " ".join((whole or " ".join(line[part] for part in parts)).split())


class _Times:
    """The columns that bear on lateness."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._submitted, self._due = table.column(*SUBMITTED), table.column(*DUE)
        self._extension, self._status = table.column(*EXTENSION), table.column("status")
        self._day_first = day_comes_first(
            line[at] for line in table.rows for at in (self._submitted, self._due)
        )
        for key, column in (SUBMITTED[0], self._submitted), (EXTENSION[0], self._extension):
            for heading in () if column is not None else table.header.cells:
                if get_close_matches(heading_key(heading), [heading_key(key)], cutoff=0.85):
                    raise InputError(
                        f"{table.path} has a column '{heading}'. Call it {key}, or else remove it."
                    )

    def add(self, line: Line, receipt: Receipt) -> Receipt:
        status = line[self._status]
        granted = re.search(
            r"Extension granted until:? *(.+?(?:[AP]M|\d:\d\d(?! ?[AP]M)))", status, re.IGNORECASE
        )
        return replace(
            receipt,
            submitted=self._time(line, line[self._submitted]),
            due=self._time(line, granted[1] if granted else line[self._due]),
            extension_days=self._days(line),
            flagged_late=bool(re.search(r"\blate\b", status, re.IGNORECASE)),
        )

    def _time(self, line: Line, text: str) -> tuple[datetime, ...]:
        try:
            return () if text.lower() in NOTHING else read_time(text, self._day_first)
        except Unclear as error:
            raise InputError(f"{self._table.path}, line {line.number}: '{text}' {error}.") from None

    def _days(self, line: Line) -> float:
        if (text := line[self._extension].lower()) in NOTHING:
            return 0
        if found := re.fullmatch(r"\+?(\d{1,3}(?:[.,]\d\d?|\.\d+)?(?:e[-+]0[01])?) ?(d|days?)?", text):
            return float(found[1].replace(",", "."))
        raise InputError(
            f"{self._table.path}, line {line.number}: the extension '{text}' is not a number of days. Write it as 2 or 0.5."
        )
