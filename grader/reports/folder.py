"""Writes `marks.csv` and the pages, which follow the gradebook. Nothing that the grader did not write is overwritten."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from itertools import count

from filelock import FileLock

from grader.files import replace_file
from grader.gradebook import Entry, Gradebook
from grader.gradebook.facts import Progress, WrittenSheets
from grader.gradebook.folder import (
    INDEX,
    PUBLISHING,
    REPORTS,
    SHEET,
    is_published,
    note_published,
    remove_stale_reports,
)
from grader.reports.pages import class_page, student_page
from grader.reports.sheet import marks_sheet
from grader.reports.summary import ClassSummary, summarise


def publish(book: Gradebook, entries: Iterable[Entry] | None = None, *, finish: bool = False) -> ClassSummary:
    """Bring every file up to date. `entries`, if they are at hand, are read only once the folder is held.

    With `finish`, the run counts as finished once they all are. Until then, the next would go on with it.
    """
    out = book.folder
    with FileLock(out / PUBLISHING):
        remove_stale_reports(book)
        _write_reports(book, book.revisions())
        summary = summarise(book, book.entries() if entries is None else entries)
        if not (
            finish or book.get(Progress).is_finished
        ):  # Half a run's marks could be mistaken for a whole one's.
            return summary
        sheet, ours = marks_sheet(summary).encode(), book.get(WrittenSheets).digests
        on_disk = sha256((out / SHEET).read_bytes()).hexdigest() if (out / SHEET).exists() else None
        if on_disk not in (None, *ours, sha256(sheet).hexdigest()):
            copies = (out / f"marks-edited-{number}.csv" for number in count(1))
            kept = (out / SHEET).rename(next(copy for copy in copies if not copy.exists()))
            summary.warnings.append(f"{SHEET} had been edited by hand. That version is kept as {kept.name}.")
        written = sha256(sheet).hexdigest()
        book.set(WrittenSheets((on_disk, written) if on_disk and on_disk in ours else (written,)))
        replace_file(out / SHEET, sheet)
        replace_file(out / INDEX, class_page(summary).encode())
        if finish:
            book.set(replace(book.get(Progress), is_finished=True))
    return summary


def publish_reports(book: Gradebook, keys: Iterable[int]) -> None:
    """Bring some students' reports up to date."""
    with FileLock(book.folder / PUBLISHING):
        _write_reports(book, keys)


def _write_reports(book: Gradebook, keys: Iterable[int]) -> None:
    (folder := book.folder / REPORTS).mkdir(exist_ok=True)
    written = []
    for key in keys:
        if not is_published(book, key) and book.has(key):
            entry = book.entry(key, whole=True)
            replace_file(folder / entry.report, student_page(entry).encode())
            written.append((entry.report, key, entry.revision))
    note_published(book, written)
