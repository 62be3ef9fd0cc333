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
) -> None:
    """Close a change to a student, inside its transaction. `why` gives the reason for each subject."""
    old = json.loads(book.sql.execute("SELECT marks FROM students WHERE key = ?", [key]).fetchone()[0])
    marks = dict.fromkeys(old, "") | dict(marks)
    book.sql.executemany(
        "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (key, subject, old.get(subject), after, by_hand, who, now(), why(subject))
            for subject, after in marks.items()
            if old.get(subject) != after
        ],
    )
    book.sql.execute(
        "UPDATE students SET marks = ?, revision = revision + 1 WHERE key = ?", [json.dumps(marks), key]
    )
