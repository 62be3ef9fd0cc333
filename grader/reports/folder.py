"""The folder that `grade` fills. Its pages follow the gradebook. Nothing that the grader did not write is overwritten."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from grader.errors import InputError
from grader.gradebook import GRADEBOOK, Entry, Gradebook
from grader.gradebook.hand_in import FILES
from grader.reports.pages import class_page, student_page
from grader.reports.sheet import marks_sheet
from grader.reports.summary import ClassSummary, summarise

SHEET, INDEX, REPORTS = "marks.csv", "index.html", "reports"
OWN_FILES = SHEET, INDEX, GRADEBOOK
MARKING, PUBLISHING, SCRATCH = ".marking.lock", ".publishing.lock", ".unpacking"
ELSEWHERE = "Choose another folder with --out."


def is_ours(out: Path) -> bool:
    """Whether `grade` has used a folder."""
    return (out / GRADEBOOK).exists() or (out / SCRATCH).exists()


@contextmanager
def claim(out: Path, assignment: str) -> Iterator[tuple[Path, Path | None]]:
    """Hold a folder for one run. Gives an empty folder for unpacking, and the last run's roster."""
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
                yield out / SCRATCH, _last_roster(out, assignment)
            finally:
                shutil.rmtree(out / SCRATCH, ignore_errors=True)
                if is_new and not (out / GRADEBOOK).exists():
                    with suppress(OSError):
                        (out / MARKING).unlink(missing_ok=True)
                        out.rmdir()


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


def publish(book: Gradebook, entries: Iterable[Entry] | None = None, *, finish: bool = False) -> ClassSummary:
    """Bring every file up to date. `entries`, if they are at hand, are read only once the folder is held.

    With `finish`, the run counts as finished once they all are. Until then, the next would go on with it.
    """
    out = book.folder
    with FileLock(out / PUBLISHING):
        current = "SELECT report FROM students WHERE present"
        for (name,) in book.sql.execute(f"SELECT name FROM reports WHERE name NOT IN ({current})").fetchall():
            (out / REPORTS / Path(name).name).unlink(missing_ok=True)
            book.sql.execute("DELETE FROM reports WHERE name = ?", [name])
        _write_reports(book, book.revisions())
        summary = summarise(book, book.entries() if entries is None else entries)
        if not (finish or book.get("finished")):  # Half a run's marks could be mistaken for a whole one's.
            return summary
        sheet, ours = marks_sheet(summary).encode(), book.get("sheets") or []
        on_disk = sha256((out / SHEET).read_bytes()).hexdigest() if (out / SHEET).exists() else None
        if on_disk not in (None, *ours, sha256(sheet).hexdigest()):
            copies = (out / f"marks-edited-{number}.csv" for number in count(1))
            kept = (out / SHEET).rename(next(copy for copy in copies if not copy.exists()))
            summary.warnings.append(f"{SHEET} had been edited by hand. That version is kept as {kept.name}.")
        book.set(
            sheets=[on_disk, sha256(sheet).hexdigest()] if on_disk in ours else [sha256(sheet).hexdigest()]
        )
        replace_file(out / SHEET, sheet)
        replace_file(out / INDEX, class_page(summary).encode())
        if finish:
            book.set(finished=True)
    return summary


def publish_reports(book: Gradebook, keys: Iterable[int]) -> None:
    """Bring some students' reports up to date."""
    with FileLock(book.folder / PUBLISHING):
        _write_reports(book, keys)


def replace_file(path: Path, data: bytes) -> None:
    """No reader, and no crash, finds half of it."""
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


def _write_reports(book: Gradebook, keys: Iterable[int]) -> None:
    (folder := book.folder / REPORTS).mkdir(exist_ok=True)
    select = """SELECT name FROM students JOIN reports ON (name, reports.student, reports.revision)
                = (report, key, students.revision) WHERE key = ?"""
    written = []
    for key in keys:
        if not ((shown := book.sql.execute(select, [key]).fetchone()) and (folder / shown[0]).exists()):
            entry = book.entry(key, whole=True)
            replace_file(folder / entry.report, student_page(entry).encode())
            written.append((entry.report, key, entry.revision))
    with book.transaction():
        book.sql.executemany("REPLACE INTO reports VALUES (?, ?, ?)", written)


def _last_roster(out: Path, assignment: str) -> Path | None:
    if not (out / GRADEBOOK).exists():
        return None
    with Gradebook(out, create=True) as book:
        if (other := book.get("assignment")) not in (None, assignment):
            raise InputError(f"{out} holds the marks of another assignment, {other}. {ELSEWHERE}")
        return Path(roster) if (roster := book.get("roster")) else None
