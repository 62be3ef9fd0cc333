"""Reads a roster: a course system's own sheet, or a plain one with the column `student`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.table import Line, Table, heading_key, read_table
from grader.submissions.time_columns import Meaning, TimeColumns

IDS = {
    "student": (
        "student",
        "student id",
        "student number",
        "student no",
        "sid",
        "zid",
        "SIS User ID",
        "ID number",
    ),
    "username": ("username", "SIS Login ID", "login", "user id"),
    "email": ("email", "email address"),
}
NAMES = ("name", "full name", "student name")
GIVEN_NAMES, FAMILY_NAMES = ("first name", "given name"), ("last name", "surname", "family name")
ERROR = r"#(?:N/A|[A-Z/0]+[!?])"
"""What a spreadsheet shows for a formula that failed."""
REMARK = re.compile(rf"(?!{ERROR}$|#\d{{1,3}}$)(#|```).*|(?i:totals?:?)")
WANTED = (
    "Give the sheet that Canvas, Moodle, Blackboard or Gradescope exports, with its headings in English, or a "
    "CSV with the column student, and any of name, submitted, extension_days and due."
)


@dataclass(frozen=True)
class Person:
    """A line of a roster."""

    student: str
    receipt: Receipt
    line: Line = field(default_factory=lambda: Line(0, [], ""))
    system: str = ""
    """The course system that the ids are from. Each is then of a known kind."""
    has_any_kind: bool = False
    """Whether the id may even be a course system's own number, as under a plain roster's `student`."""


@dataclass(frozen=True)
class Roster:
    """The people on a sheet. `system` is the course system that it is from, if it is from one."""

    table: Table
    system: str
    people: list[Person]
    unread: list[str]
    """The headings of columns of dates or days whose meaning is not known."""


def read_roster(
    path: Path, columns: Mapping[str, Meaning] | None = None, *, with_times: bool = True
) -> Roster:
    """Read a roster, and refuse any cell that can be read in two ways. `columns` says what some headings mean."""
    known = {
        heading_key(heading) for headings in (*IDS.values(), ("identifier", "id")) for heading in headings
    }
    table = read_table(path, known, WANTED, [*map(heading_key, NAMES + GIVEN_NAMES + FAMILY_NAMES)])
    system = _system(table)
    is_name = system == "canvas" or _has_names_under_student(table, known)
    ids = {
        kind: table.column(*(h for h in headings if not is_name or h != "student"))
        for kind, headings in IDS.items()
    }
    own = {"canvas": "ID", "moodle": "Identifier"}.get(system)
    ids |= {system: table.column(own)} if own else {"id": table.column("id")}
    order = {"blackboard": ["username", "student"], "moodle": ["student", "username", "moodle"]}.get(
        system, []
    )
    group = table.column("group", "team", "group name", "team name")
    naming = [
        table.column(*its) for its in ((*NAMES, "student") if is_name else NAMES, GIVEN_NAMES, FAMILY_NAMES)
    ]
    times = TimeColumns(table, system, columns or {}, [*ids.values(), group, *naming]) if with_times else None
    has_any_kind = not system and (
        (not is_name and table.column("student") is not None) or ids["id"] is not None
    )
    people: dict[str, Person] = {}
    for line in table.rows:
        found = {kind: value for kind, column in ids.items() if (value := _id(table, line, column, kind))}
        name = " ".join((line[naming[0]] or f"{line[naming[1]]} {line[naming[2]]}").split())
        if _is_no_student(table, line, system, found, name):
            continue
        if not found:
            raise InputError(f"{path}, line {line.number}, has no student's id. Add it, or remove the line.")
        if any(cell.strip() for cell in line.cells[len(table.header.cells) :]):
            raise InputError(
                f"{path}, line {line.number}, has more cells than there are headings. "
                f"Put quotation marks round a cell that holds '{table.delimiter}'."
            )
        student = next(found[kind] for kind in (*order, "student", "username", "id", *found) if kind in found)
        receipt = Receipt(name, found, team=line[group])
        person = Person(student, times.add(line, receipt) if times else receipt, line, system, has_any_kind)
        if (first := people.setdefault(student.casefold(), person)).receipt != person.receipt:
            raise InputError(
                f"{path} has {student} twice, on lines {first.line.number} and {line.number}, and they differ. Keep one."
            )
    if not people:
        raise InputError(f"{path} lists no students. {WANTED}")
    return Roster(table, system, list(people.values()), times.unread if times else [])


def _system(table: Table) -> str:
    keys = list(map(heading_key, table.header.cells))
    if "section" in keys and "id" in keys and ("student" in keys or keys[0] == "lastname"):
        return "canvas"
    if "identifier" in keys:
        return "moodle"
    return "blackboard" if "username" in keys and "student" not in keys else ""


def _is_no_student(table: Table, line: Line, system: str, ids: dict[str, str], name: str) -> bool:
    if system == "canvas":  # It has rows of settings, and a test student.
        return "canvas" not in ids or (name in ("Student, Test", "Test Student") and "student" not in ids)
    return line.cells == table.header.cells or bool(REMARK.fullmatch(line[0]))


def _id(table: Table, line: Line, column: int | None, kind: str) -> str:
    """An id, less what people add to keep a spreadsheet from taking it for a number, and what one adds itself."""
    text = re.sub(rf"""^="(.*)"$|^'(\d.*)$|^(\d+)\.0+$|^{ERROR}$""", r"\1\2\3", line[column])
    if re.fullmatch(r"[1-9]\d{0,2}(?:(?:[,\u00a0\u202f]\d{3})+|(?:\.\d{3}){2,})", text):  # Thousands.
        return re.sub(r"\D", "", text)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise InputError(
            f"{table.path}, line {line.number}: a spreadsheet has rounded the id to {text}. "
            "Export the sheet again, and keep that column as text."
        )
    return re.sub(r"^\D+(?=\d+$)", "", text) if kind == "moodle" else text


def _has_names_under_student(table: Table, known: set[str]) -> bool:
    """It has if its cells are of several words, and another column has an id."""
    at, others = table.column("student"), set(map(heading_key, table.header.cells)) - {"student"}
    return bool(others & known) and 2 * sum(" " in line[at] for line in table.rows) > len(table.rows)
