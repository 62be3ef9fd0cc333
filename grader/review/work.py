"""The side of the page that shows what was handed in."""

import re
from collections.abc import Sequence

from grader.gradebook import Entry, Gradebook
from grader.gradebook.store import FILES
from grader.reports.pages import template
from grader.review.anonymise import Anonymiser
from grader.review.pdf_pages import PageRenderer


def work_page(entry: Entry, question: str, hide: Anonymiser, book: Gradebook, renderer: PageRenderer) -> str:
    """The files of one question. `entry` has their source."""
    role, submission = entry.role_of(question), entry.submission
    files = [file for file in entry.automatic.files if file.role == role]
    listed = {helper.name for file in files for helper in file.helpers if helper.source}
    helpers = [helper.name for helper in entry.helpers if helper.name not in listed]
    return template("work.html", "grader.review").render(
        files=files,
        others=[*helpers, *entry.unmarked, *submission.aside],
        submission=submission,
        hide=hide,
        pages_of=lambda kept: renderer.pages((book.folder / FILES / kept).absolute()),
        first_naming=lambda texts: _first_naming(question, texts),
    )


def history_page(entry: Entry, hide: Anonymiser, book: Gradebook) -> str:
    """A student's attempts, and every change of their marks."""
    attempts = [
        (attempt, book.entry(entry.key, attempt=attempt.id))
        for attempt in book.attempts(entry.key)
        if attempt.submission.is_handed_in
    ]
    return template("history.html", "grader.review").render(
        attempts=attempts, history=book.history(entry.key), hide=hide
    )


def _first_naming(question: str, texts: Sequence[str]) -> int:
    """The first cell or page, counted from 1, with a line that starts by naming a question. It is 0 if none has."""
    number = re.escape(re.sub(r"^\D+(?=\d)", "", question))
    word = r"(?:question|task|exercise|problem|part|q)\W{0,2}"
    line = re.compile(rf"(?im)^(?:[#%*_ \t]*{word}|#+ +){number}(?!\d|\.\d)")
    return next((place for place, text in enumerate(texts, 1) if line.search(text)), 0)
