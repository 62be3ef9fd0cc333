"""The folder that `grade` fills. Nothing in it that the grader did not write is overwritten."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path

from grader.errors import InputError
from grader.gradebook import GRADEBOOK, Gradebook
from grader.reports.pages import class_page, student_page
from grader.reports.sheet import marks_sheet
from grader.reports.summary import ClassSummary
from grader.reports.text import report_names
from grader.reports.views import by_question
from grader.results import SubmissionResult

SHEET, INDEX, REPORTS = "marks.csv", "index.html", "reports"


def write_class(
    out: Path, summary: ClassSummary, students: list[str], results: Iterable[SubmissionResult]
) -> None:
    """Record the results as they come, with a report for each, and then write the class's own files."""
    names = report_names(students)
    with _opened(out, summary.assignment) as gradebook:
        outdated = set(gradebook.reports().values()) - set(names.values())
        gradebook.clear()
        for result in results:
            report, views = names[result.student], by_question(summary.config, result)
            gradebook.add(result, report)
            summary.add(result, views, report)
            (out / REPORTS / report).write_bytes(student_page(summary.config, result, views).encode())
        for report in outdated:
            (out / REPORTS / Path(report).name).unlink(missing_ok=True)
        sheet = marks_sheet(summary).encode()
        if kept := _keep_if_edited(out / SHEET, {gradebook.get("sheet"), sha256(sheet).hexdigest()}):
            summary.warnings.append(f"{SHEET} had been edited by hand. That version is kept as {kept.name}.")
        _replace(out / SHEET, sheet)
        _replace(out / INDEX, class_page(summary).encode())
        gradebook.set(
            assignment=summary.assignment,
            questions={question.id: str(question.marks) for question in summary.config.questions},
            options=summary.options,
            versions=summary.versions,
            sandbox=summary.sandbox,
            sheet=sha256(sheet).hexdigest(),
        )


@contextmanager
def _opened(out: Path, assignment: str) -> Iterator[Gradebook]:
    elsewhere = "Choose another folder with --out."
    try:
        if not (out / GRADEBOOK).exists():
            for name in (SHEET, INDEX, REPORTS):
                if (out / name).is_file() or any((out / name).glob("*")):
                    raise InputError(
                        f"{out / name} is not the grader's, and would be overwritten. {elsewhere}"
                    )
        (out / REPORTS).mkdir(parents=True, exist_ok=True)
        if not os.access(out, os.W_OK):
            raise PermissionError(0, "Permission denied")
        with Gradebook(out / GRADEBOOK) as gradebook:
            if (other := gradebook.get("assignment")) not in (None, assignment):
                raise InputError(f"{out} holds the marks of another assignment, {other}. {elsewhere}")
            yield gradebook
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"The marks cannot be written to {out}: {cause}. Check that it is a folder that you may write to, "
            f"that the disk has room, and that {SHEET} is not open in a spreadsheet. Or: {elsewhere.lower()}"
        ) from None


def _keep_if_edited(sheet: Path, ours: set[str]) -> Path | None:
    if not sheet.exists() or sha256(sheet.read_bytes()).hexdigest() in ours:
        return None
    copies = (sheet.with_stem(f"{sheet.stem}-edited-{number}") for number in count(1))
    return sheet.rename(next(copy for copy in copies if not copy.exists()))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(data)
    draft.replace(path)
