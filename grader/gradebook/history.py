"""Keeps each change of mark, with who made it, when and why."""

import getpass
import json
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from grader.gradebook.reading import Gradebook


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def run_by(command: str) -> str:
    """Who made a change that a command made."""
    try:
        return f"grader {command}, run by {getpass.getuser()}"
    except (KeyError, OSError):  # A container's user may have no name.
        return f"grader {command}, run by an unnamed user"


def note_changes(
    book: Gradebook, key: int, marks: Mapping[str, str], who: str, why: Callable[[str], str], *, by_hand: bool
) -> list[str]:
    """Close a change to a student, inside its transaction. Returns the subjects that moved.

    `why` gives the reason for each subject.
    """
    old = json.loads(book.sql.execute("SELECT marks FROM students WHERE key = ?", [key]).fetchone()[0])
    marks = dict.fromkeys(old, "") | dict(marks)
    moved = [subject for subject, after in marks.items() if old.get(subject) != after]
    for subject in moved:
        add_line(book, key, subject, old.get(subject), marks[subject], who, why(subject), by_hand=by_hand)
    book.sql.execute(
        "UPDATE students SET marks = ?, revision = revision + 1 WHERE key = ?", [json.dumps(marks), key]
    )
    return moved


def add_line(
    book: Gradebook,
    key: int,
    subject: str,
    before: str | None,
    after: str,
    who: str,
    why: str,
    *,
    by_hand: bool = True,
) -> None:
    """Add a line to a student's history."""
    book.sql.execute(
        "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        [key, subject, before, after, by_hand, who, now(), why],
    )
