"""Results as text for a terminal. Students' words are only ever added as `Text`, never as markup."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from rich.text import Text

from grader.authoring.config import Config
from grader.reports.excerpts import excerpts
from grader.reports.text import one_line, plural, visible
from grader.reports.views import Line, by_question, files_to_try
from grader.results import Failure, FileResult, Outcome, Status, SubmissionResult, format_marks

if TYPE_CHECKING:
    from grader.reports.summary import ClassSummary

SIGNS = {
    Outcome.PASSED: ("pass", "green"),
    Outcome.FAILED: ("FAIL", "bold red"),
    Outcome.PENDING: ("wait", "yellow"),
}
SHOWN_CAUSES = 6
SHOWN_STUDENTS = 20


def check_lines(config: Config, result: SubmissionResult) -> Iterator[Text]:
    """What `grader check` prints."""
    for file in result.files:
        yield from _file_lines(file)
    for view in by_question(config, result, unmarked=True):
        yield Text(f"{view.question.id} {view.question.title}", "bold")
        for line in view.lines:
            yield from _check_lines(line)
        yield from (Text(f"  note  {one_line(note)}") for note in view.notes)
    passed = sum(check.outcome is Outcome.PASSED for check in result.checks)
    yield Text(f"\n{passed} of {plural(len(result.checks), 'public check')} passed.", "bold")
    yield from (
        Text(f"To try a query, start: {one_line(file.command)}") for file in files_to_try(config, result)
    )
    yield Text("Marking uses hidden checks too, so passing these does not mean full marks.")


def _file_lines(file: FileResult) -> Iterator[Text]:
    for excerpt in excerpts(file):
        message = excerpt.message
        kind = ("error", "bold red") if message.is_error else ("warning", "yellow")
        yield Text.assemble(f"{one_line(excerpt.file)}{excerpt.place}: ", kind, f": {one_line(message.text)}")
        for number, line in excerpt.lines:
            here = number == message.line
            yield Text(f"{'>' if here else ' '}{number:5} | {visible(line)}", "bold" if here else "dim")
    yield from (Text(f"note: {one_line(note)}") for note in file.notes)
    if helpers := ", ".join(one_line(helper.name) for helper in file.helpers):
        yield Text(f"note: {one_line(file.taken)} uses {helpers}. Hand in every file that it uses.")


def _check_lines(line: Line) -> Iterator[Text]:
    check = line.check
    score = f" ({check.score.name}: {check.score})" if check.score and check.score.value is not None else ""
    yield Text.assemble(
        "  ", SIGNS[check.outcome], f"  {'Bonus: ' if check.bonus else ''}{check.title}{score}"
    )
    said = [one_line(line.check.reason), *map(failure_text, line.failures)]
    yield from (Text(indent(text, " " * 8)) for text in said if text)


def failure_text(failure: Failure) -> str:
    """A failure in plain lines."""
    advice = (
        f"{failure.mistake.name}. {failure.mistake.advice}" if failure.mistake and failure.is_known else ""
    )
    parts = {
        "Query:": failure.query,
        "Your answer:": failure.answer,
        "A right answer:": failure.right_answer,
        "Known mistake:": advice,
        "Hint:": failure.hint,
    }
    rows = (
        f"{label:16}" + visible(text).replace("\n", "\n" + " " * 16) for label, text in parts.items() if text
    )
    return "\n".join([one_line(failure.why), *rows])


def class_lines(summary: ClassSummary, page: Path) -> Iterator[Text]:
    """What `grader grade` prints when it is done."""
    statuses = ", ".join(f"{summary.statuses[status]:,} {status}" for status in Status)
    roster = f", with the roster {one_line(summary.roster)}" if summary.roster else ""
    yield Text(f"Read {summary.download}{roster}.")
    if summary.settings:
        yield Text(
            f"Settings: {one_line(' '.join(summary.settings))}. Later runs keep them; --reset NAME drops one."
        )
    yield Text(f"Marked {plural(len(summary.rows), 'student')}: {statuses}.", "bold")
    if kept := len(summary.totals) - summary.marked:
        yield Text(f"Nothing had changed in {plural(kept, 'submission')}, so those results were kept.")
    mean, median, most = map(format_marks, (summary.mean, summary.median, summary.config.marks))
    yield Text(f"Mean {mean} and median {median} out of {most}{', so far' if summary.pending else ''}.")
    for words, students in (
        ("Handed in nothing", [row.student for row in summary.absent]),
        (
            f"Lateness cost marks for {plural(len(summary.penalised), 'student')}",
            [
                f"{row.student} ({plural(row.late_days or 0, 'day')}, {format_marks(row.raw)} to {format_marks(row.total)})"
                for row in summary.penalised
            ],
        ),
        (
            "Lost marks, and handed in another file that could be the answer",
            [
                f"{row.student} ({taken} was marked, not {others[0]})"
                for row, taken, others in summary.other_files
            ],
        ),
        ("Not in this download, so their earlier work stands", summary.not_in_download),
        ("Dropped from the class", summary.dropped),
    ):
        if students:
            rest = f" and {len(students) - SHOWN_STUDENTS:,} more" if len(students) > SHOWN_STUDENTS else ""
            yield Text(f"{words}: {', '.join(map(one_line, students[:SHOWN_STUDENTS]))}{rest}.")
    yield from _moved_lines(summary)
    for check, failed, judged in summary.difficulties.suspects:
        yield Text(f"{failed} of {judged} fail {check.id}. Read the handout and that check again.", "yellow")
    if causes := summary.causes:
        yield Text("\nWhy marks were lost", "bold")
    for cause in causes[:SHOWN_CAUSES] + [cause for cause in causes[SHOWN_CAUSES:] if cause.option]:
        remedy = f" (to accept it: --option {cause.option}=true)" if cause.option else ""
        yield Text(f"  {plural(len(cause.students), 'student')}: {one_line(cause.name)}{remedy}")
    if summary.pending:
        yield Text("\nPending: these need a person", "bold")
    for cause in summary.pending[:SHOWN_CAUSES]:
        rows = cause.students
        who = one_line(rows[0].student) if len(rows) == 1 else plural(len(rows), "student")
        where = f" ({', '.join(sorted(cause.questions))})" if cause.questions else ""
        yield Text(f"  {who}{where}: {one_line(cause.name)}")
    if (more := len(summary.pending) - SHOWN_CAUSES) > 0:
        yield Text(f"  and {plural(more, 'other reason')}")
    said = {cause.name for cause in summary.pending[:SHOWN_CAUSES]}
    yield from (Text(f"\n{one_line(text)}", "yellow") for text in summary.warnings if text not in said)
    yield Text.assemble("\nOpen ", (one_line(str(page)), "bold"))


def _moved_lines(summary: ClassSummary) -> Iterator[Text]:
    if moved := summary.moves:
        yield Text("\nMarks that moved", "bold")
    for student, changes in list(moved.items())[:SHOWN_STUDENTS]:
        yield Text(one_line(f"  {student}: {changes}"))
    if len(moved) > SHOWN_STUDENTS:
        yield Text(f"  and {len(moved) - SHOWN_STUDENTS:,} more, who are listed on the page")
