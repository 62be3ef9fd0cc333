"""The folder of marks: its names, the lock that one run holds on it, and which of its reports are up to date."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from grader.errors import InputError
from grader.gradebook.database import GRADEBOOK
from grader.gradebook.facts import LastRun, Settings
from grader.gradebook.migration import BACKUP
from grader.gradebook.reading import IN_CLASS, Gradebook
from grader.gradebook.store import FILES

SHEET, INDEX, REPORTS = "marks.csv", "index.html", "reports"
OWN_FILES = SHEET, INDEX, GRADEBOOK, BACKUP
MARKING, PUBLISHING, SCRATCH = ".marking.lock", ".publishing.lock", ".unpacking"
ELSEWHERE = "Choose another folder with --out."


def is_ours(out: Path) -> bool:
    """Whether `grade` has used a folder."""
    return (out / GRADEBOOK).exists() or (out / SCRATCH).exists()


@contextmanager
def claim(out: Path, assignment: str) -> Iterator[tuple[Path, Settings]]:
    """Hold a folder for one run. Gives an empty folder for unpacking, and the settings of earlier runs."""
    with writing_to(out):
        for name in () if is_ours(out) else (SHEET, INDEX, REPORTS, FILES):
            if (out / name).is_file() or any((out / name).glob("*")):
                raise InputError(f"{out / name} is not the grader's, and would be overwritten. {ELSEWHERE}")
        is_new = not out.exists()
        out.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(out / MARKING).acquire(timeout=2)  # A killed run's processes take a moment to go.
        except Timeout:
            raise InputError(
                f"{out} is in use by another run of `grader grade`. Wait for that to end."
            ) from None
        with held:
            try:
                shutil.rmtree(out / SCRATCH, ignore_errors=True)
                (out / SCRATCH).mkdir()
                yield out / SCRATCH, _settings(out, assignment)
            finally:
                shutil.rmtree(out / SCRATCH, ignore_errors=True)
                if is_new:
                    with suppress(OSError, sqlite3.Error):
                        _remove_if_unused(out)


@contextmanager
def writing_to(out: Path) -> Iterator[None]:
    """Explains a failure to write."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise InputError(
            f"The marks cannot be written to {out}: {getattr(error, 'strerror', None) or error}. Check that it is "
            f"a folder that you may write to, that the disk has room, and that {SHEET} is not open in a "
            "spreadsheet. Then try again: what was recorded is kept."
        ) from None


def is_published(book: Gradebook, key: int) -> bool:
    """Whether a student's report shows their last revision."""
    select = """SELECT name FROM students JOIN reports ON (name, reports.student, reports.revision)
                = (report, key, students.revision) WHERE key = ?"""
    row = book.sql.execute(select, [key]).fetchone()
    return bool(row) and (book.folder / REPORTS / row[0]).exists()


def note_published(book: Gradebook, reports: Iterable[tuple[str, int, int]]) -> None:
    """Record that reports have been written: each one's name, student and revision."""
    with book.transaction():
        book.sql.executemany("REPLACE INTO reports VALUES (?, ?, ?)", reports)


def remove_stale_reports(book: Gradebook) -> None:
    """Remove the reports that belong to no one in the class."""
    select = f"SELECT name FROM reports WHERE name NOT IN (SELECT report FROM students WHERE {IN_CLASS})"
    for (name,) in book.sql.execute(select).fetchall():
        (book.folder / REPORTS / Path(name).name).unlink(missing_ok=True)
        book.sql.execute("DELETE FROM reports WHERE name = ?", [name])


def _settings(out: Path, assignment: str) -> Settings:
    if not (out / GRADEBOOK).exists():
        return Settings()
    with Gradebook(out, create=True) as book:
        if (other := book.get(LastRun).assignment) not in ("", assignment):
            raise InputError(f"{out} holds the marks of another assignment, {other}. {ELSEWHERE}")
        return book.get(Settings)


def _remove_if_unused(out: Path) -> None:
    """A first run that was refused leaves nothing behind."""
    if (out / GRADEBOOK).exists():
        with Gradebook(out, create=True) as book:
            if book.get(LastRun).assignment:
                return
    shutil.rmtree(out / FILES, ignore_errors=True)
    for name in GRADEBOOK, MARKING:
        (out / name).unlink(missing_ok=True)
    out.rmdir()
