"""What follows marking: people's marks, the search for copies, and the upload."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from grader.errors import InputError
from grader.export import System
from grader.files import replace_file
from grader.reports.text import plural
from grader.results import Status

if TYPE_CHECKING:
    from grader.review import MarkingPage
    from grader.similarity import Pair


@dataclass(frozen=True)
class Exported:
    """What `export` wrote."""

    students: int
    column: str = ""
    feedback: Path | None = None
    warnings: list[str] = field(default_factory=list)


def review(folder: str | Path, *, port: int = 0) -> MarkingPage:
    """Start the marking page on loopback. It is served at its `address` until it is closed."""
    from grader.review import MarkingPage

    return MarkingPage(Path(folder), port)


def drop(folder: str | Path, students: Iterable[str], *, undo: bool = False) -> None:
    """Drop students from the class, even if later downloads hold their work. Their marks are kept for `undo`."""
    from grader.gradebook import Gradebook
    from grader.gradebook.enrolment import set_dropped
    from grader.gradebook.folder import writing_to
    from grader.reports.folder import publish

    with writing_to(Path(folder)), Gradebook(Path(folder)) as book:
        set_dropped(book, [students] if isinstance(students, str) else list(students), dropped=not undo)
        publish(book)


def similar(folder: str | Path, *, top: int = 50) -> list[Pair]:
    """The pairs of submissions that are most alike. They are also written to `similar.html`, side by side."""
    from grader.gradebook import Gradebook
    from grader.gradebook.folder import writing_to
    from grader.similarity import PAGE, compare, page

    with writing_to(Path(folder)), Gradebook(Path(folder)) as book:
        pairs = compare(book, top)
        replace_file(book.folder / PAGE, page(book, pairs).encode())
    return pairs


def export(
    folder: str | Path,
    to: System,
    out: str | Path,
    *,
    template: str | Path | None = None,
    allow_pending: bool = False,
    column: str | None = None,
    scale: bool = False,
) -> Exported:
    """Write the marks for a course system. A sheet is the `template` filled in, with the reports zipped beside it."""
    from grader.export import feedback, records, sheets
    from grader.gradebook import Gradebook
    from grader.gradebook.facts import LastRun, Progress
    from grader.gradebook.folder import OWN_FILES, REPORTS, writing_to
    from grader.reports.folder import publish
    from grader.submissions.choosing import listed

    folder, out = Path(folder), Path(out)
    if to not in get_args(System):
        raise InputError(f"Marks cannot be exported to '{to}'. Choose from {', '.join(get_args(System))}.")
    if (to in sheets.SHEETS) != bool(template):
        raise InputError(
            f"Give your own sheet with --template, to be filled in. {sheets.SHEETS[to]}"
            if to in sheets.SHEETS
            else f"--to {to} fills in no sheet. Leave out --template."
        )
    if out.resolve() in {(folder / name).resolve() for name in OWN_FILES} | {
        Path(template or folder).resolve()
    }:
        raise InputError(f"{out} would be overwritten, and is still needed. Choose another --out.")
    with writing_to(folder), Gradebook(folder) as book:
        with book.transaction(write=False):
            config, entries, run, progress = (
                book.config,
                list(book.entries()),
                book.get(LastRun),
                book.get(Progress),
            )
        if not progress.is_finished:
            raise InputError(
                "`grader grade` has not finished, so some marks are old. Let it finish, or run it again."
            )
        if not entries:
            raise InputError(f"Every student in {folder} has been dropped, so there is nothing to export.")
        waiting = [entry.student for entry in entries if entry.status is Status.PENDING]
        pending = f"Marks are pending for {plural(len(waiting), 'student')}: {listed(waiting)}."
        if waiting and not allow_pending:
            raise InputError(
                f"{pending} Settle them with `grader review {folder}`, or give --allow-pending to export the marks so far."
            )
        warnings = [f"{pending} Their marks so far were exported."] if waiting else []
        warnings += publish(book).warnings[len(run.warnings) :]
        if template:
            filled = sheets.fill(
                to, Path(template), entries, [config.title, run.assignment], column, scale=scale
            )
            packed = out.with_name(f"{out.stem}-feedback.zip")
            files = {
                out: bytes(filled.table),
                packed: feedback.pack(to, folder / REPORTS, entries, filled.people),
            }
            exported = Exported(len(filled.people), filled.column, packed, warnings + filled.warnings)
        else:
            data = records.everything(book, entries) if to == "json" else records.for_gradescope(entries)
            files = {out: records.as_json(data)}
            exported = Exported(len(entries if to == "json" else data), warnings=warnings)
    for path, content in files.items():
        try:
            replace_file(path, content)
        except OSError as error:
            raise InputError(
                f"{path} cannot be written: {error.strerror}. Check its folder, and that it is not open."
            ) from None
    return exported
