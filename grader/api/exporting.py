"""Writes a class's marks and feedback for a course system."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from grader.errors import InputError
from grader.export import System
from grader.files import replace_file
from grader.reports.text import plural
from grader.results import Receipt, Status
from grader.submissions.choosing import listed

if TYPE_CHECKING:
    from grader.gradebook import Entry, Gradebook

MOODLES_ORDER = (
    "Upload the worksheet first, and then the zip. Moodle skips the mark of anyone whose grade or feedback has "
    "changed since the worksheet was downloaded."
)


@dataclass(frozen=True)
class Exported:
    """What `export` wrote."""

    students: int
    column: str = ""
    feedback: Path | None = None
    warnings: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """What uploading the sheet will change."""


def export(
    folder: str | Path,
    to: System,
    out: str | Path,
    *,
    template: str | Path | None = None,
    allow_pending: bool = False,
    column: str | None = None,
    scale: bool = False,
    overwrite: bool = False,
    release_hidden: bool = False,
) -> Exported:
    """Write the marks for a course system. A sheet is the `template` filled in, with the reports zipped beside it.

    A mark or comment that a person entered in the sheet stays, unless `overwrite`. While anyone can still hand in
    for marks, feedback has no hidden cases, unless `release_hidden`.
    """
    from grader.export import columns, feedback, records, sheets
    from grader.gradebook import Gradebook
    from grader.gradebook.facts import Exports, LastRun
    from grader.gradebook.folder import REPORTS, writing_to
    from grader.reports.pages import student_page

    folder, out, template = Path(folder), Path(out), Path(template) if template else None
    _check_arguments(to, out, template)
    packed = out.with_name(f"{out.stem}-feedback.zip")
    with writing_to(folder), Gradebook(folder) as book:
        _refuse_overwriting(book, [out, packed] if template else [out], template)
        entries, warnings = _settled(book, allow_pending=allow_pending)
        conceal = None if release_hidden or to == "json" else _concealing(book, entries, template, warnings)
        if not template:
            whole = (book.entry(entry.key, whole=True) for entry in entries)
            shown = map(conceal, whole) if conceal else whole
            data = records.everything(book, entries) if to == "json" else records.for_gradescope(shown)
            _write(out, records.as_json(data))
            return Exported(len(entries if to == "json" else data), warnings=warnings)

        def render(entry: Entry, team: str) -> str:
            if not (conceal or team):
                return (folder / REPORTS / entry.report).read_text("utf-8")
            entry = book.entry(entry.key, whole=True)
            if team:
                entry = replace(entry, automatic=replace(entry.automatic, student=team, name=""))
            return student_page(conceal(entry) if conceal else entry)

        sheet, names = columns.read_sheet(to, template), [book.config.title, book.get(LastRun).assignment]
        filled = sheets.fill(
            sheet, entries, names, book.get(Exports), column, scale=scale, overwrite=overwrite
        )
        reports = feedback.pack(to, entries, filled.people, render)
        _write(packed, reports.content)
        _write(out, bytes(filled.table))
        book.set(filled.exports)
    warnings += filled.warnings
    if reports.by_hand and to != "blackboard":
        warnings.append(
            f"{to.title()} cannot return the report of {plural(len(reports.by_hand), 'student')}, so send each "
            f"yourself, from the zip: {listed(reports.by_hand)}."
        )
    changes = [*filled.changes, MOODLES_ORDER] if to == "moodle" else filled.changes
    return Exported(filled.students, filled.column, packed, warnings, changes)


def _check_arguments(to: str, out: Path, template: Path | None) -> None:
    from grader.export.columns import SHEETS

    if to not in get_args(System):
        raise InputError(f"Marks cannot be exported to '{to}'. Choose from {', '.join(get_args(System))}.")
    if (to in SHEETS) != bool(template):
        raise InputError(
            f"Give your own sheet with --template, to be filled in. {SHEETS[to]}"
            if to in SHEETS
            else f"--to {to} fills in no sheet. Leave out --template."
        )
    if not out.name:
        raise InputError(f"--out {out} is a folder. Give the name of a file.")
    if out.suffix.lower() == ".xlsx":
        raise InputError(f"The upload is text, and no workbook. Give --out {out.with_suffix('.csv')}.")


def _refuse_overwriting(book: Gradebook, outputs: Sequence[Path], template: Path | None) -> None:
    from grader.authoring.registry import CONFIG
    from grader.gradebook.enrolment import downloads
    from grader.gradebook.facts import Settings
    from grader.gradebook.folder import OWN_FILES, REPORTS
    from grader.gradebook.store import FILES

    folder, roster, assignment = book.folder.resolve(), book.get(Settings).roster, book.assignment_folder
    needed = [folder / name for name in (*OWN_FILES, *downloads(book))]
    needed += filter(
        None, [template, roster.find(folder) if roster else None, assignment and assignment / CONFIG]
    )
    for path in outputs:
        is_needed = path.exists() and any(other.exists() and path.samefile(other) for other in needed)
        if is_needed or path.resolve().parent in (folder / FILES, folder / REPORTS):
            raise InputError(f"{path} would be overwritten, and is still needed. Choose another --out.")


def _settled(book: Gradebook, *, allow_pending: bool) -> tuple[list[Entry], list[str]]:
    """The class, with its reports brought up to date; and warnings."""
    from grader.gradebook.facts import LastRun, Progress
    from grader.reports.folder import publish

    with book.transaction(write=False):
        _, entries, run, progress = book.config, list(book.entries()), book.get(LastRun), book.get(Progress)
    if not progress.is_finished:
        raise InputError(
            "`grader grade` has not finished, so some marks are old. Let it finish, or run it again."
        )
    if not entries:
        raise InputError(f"Every student in {book.folder} has been dropped, so there is nothing to export.")
    waiting = [entry.student for entry in entries if entry.status is Status.PENDING]
    pending = f"Marks are pending for {plural(len(waiting), 'student')}: {listed(waiting)}."
    if waiting and not allow_pending:
        doubt = next((f" {doubt}" for entry in entries if (doubt := entry.submission.receipt.doubt)), "")
        raise InputError(
            f"{pending} Settle them with `grader review {book.folder}`, or give --allow-pending to export the marks "
            f"so far.{doubt}"
        )
    warnings = [f"{pending} Their marks so far were exported."] if waiting else []
    return entries, warnings + publish(book).warnings[len(run.warnings) :]


def _concealing(
    book: Gradebook, entries: Sequence[Entry], template: Path | None, warnings: list[str]
) -> Callable[[Entry], Entry] | None:
    """What takes the hidden cases out of a student's feedback, if anyone can still hand in. That adds a warning."""
    from grader.export.withholding import open_until, without_hidden_cases
    from grader.submissions.lateness import shown

    receipts = [*(entry.submission.receipt for entry in entries), *_listed_now(book, template)]
    if not (closing := open_until(book.config.deadline, receipts)):
        return None
    warnings.append(
        f"The feedback has only marks and comments, and no hidden cases, as work can be handed in for marks until "
        f"{shown(closing)}. Export again after that, or give --release-hidden."
    )
    return without_hidden_cases


def _listed_now(book: Gradebook, template: Path | None) -> Iterator[Receipt]:
    """The roster and the sheet may have extensions that were granted since the last run."""
    from grader.gradebook.facts import Settings
    from grader.submissions.roster import read_roster

    settings, dropped = book.get(Settings), set(book.dropped())
    for path in filter(None, [template, settings.roster.find(book.folder) if settings.roster else None]):
        with suppress(InputError):  # What was recorded stands for a file that has gone.
            people = read_roster(path, settings.columns).people
            yield from (person.receipt for person in people if person.student not in dropped)


def _write(path: Path, content: bytes) -> None:
    try:
        replace_file(path, content)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Check its folder, and that it is not open."
        ) from None
