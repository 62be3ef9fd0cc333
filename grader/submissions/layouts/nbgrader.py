"""nbgrader's `submitted/`: a folder for each student, and in that one for each assignment, with `timestamp.txt`."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.items import Item, Refused
from grader.submissions.submission import PackedSubmission
from grader.submissions.times import Unclear, read_time

TIMESTAMP = "timestamp.txt"


def sort(items: Sequence[Item], assignment: str = "") -> tuple[list[PackedSubmission], list[Item]] | None:
    """`assignment` is the name of its folder under nbgrader's `source/`, if it was imported from there."""
    students = [item for item in items if item.is_folder]
    folders = [child for student in students for child in student.children if child.is_folder]
    names = Counter(folder.name for folder in folders)
    stamped = {folder.name for folder in folders if folder.child(TIMESTAMP)}
    if any(student.child(TIMESTAMP) for student in students):
        return None
    if assignment not in names:
        # One student's own file of that name must not decide the layout.
        if 2 * sum(names[name] for name in stamped) <= len(students):
            return None
        if len(stamped) > 1:
            raise InputError(
                f"This is nbgrader's folder for several assignments: {', '.join(sorted(stamped))}. "
                "Import the one to mark from the folder under source/ that has its name."
            )
        [assignment] = stamped
    elif not stamped and any(not child.is_folder for student in students for child in student.children):
        return None
    others = stamped | {name for name, count in names.items() if count > 1}
    return [_packed(student, assignment, others) for student in students], [
        i for i in items if not i.is_folder
    ]


def _packed(student: Item, assignment: str, others: set[str]) -> PackedSubmission:
    """What is in no assignment's folder may be work that was put there by hand."""
    if not (folder := student.child(assignment)):
        return PackedSubmission(student.name, [item for item in student.children if item.name not in others])
    stamp = folder.child(TIMESTAMP)
    receipt = Receipt(submitted=_time(student.name, stamp) if stamp else ())
    return PackedSubmission(
        student.name, [item for item in folder.children if item is not stamp], [], receipt
    )


def _time(student: str, stamp: Item) -> tuple[datetime, ...]:
    try:
        text = stamp.read(200).decode("utf-8-sig", errors="replace").strip()
        time, _, zone = text.rpartition(" ")
        if "/" in zone:
            return tuple(reading.replace(tzinfo=ZoneInfo(zone)) for reading in read_time(time))
        return read_time(text)
    except (Refused, Unclear, ValueError, ZoneInfoNotFoundError):
        raise InputError(
            f"The {TIMESTAMP} of {student} cannot be read. Write it as 2026-03-01 17:00:00 UTC, or remove it."
        ) from None
