"""Results as text for a terminal. Students' words are only ever added as `Text`, never as markup."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from rich.text import Text

from grader.authoring.config import Config
from grader.reports.excerpts import Excerpt, blamed, messages
from grader.reports.feedback import CheckFeedback, QuestionFeedback, feedback
from grader.reports.text import one_line, plural, visible
from grader.results import Failure, FileResult, Outcome, Status, SubmissionResult, format_marks

if TYPE_CHECKING:
    from grader.reports.summary import ClassSummary

SIGNS = {
    Outcome.PASSED: ("pass", "green"),
    Outcome.FAILED: ("FAIL", "bold red"),
    Outcome.PENDING: ("pending", "yellow"),
}
SHOWN_CAUSES = 6
SHOWN_STUDENTS = 20


def check_lines(config: Config, result: SubmissionResult) -> Iterator[Text]:
    """What `grader check` prints."""
    for file in result.files:
        yield from _file_lines(file)
    questions = feedback(config, result, unmarked=True)
    for told in questions:
        yield from _question_lines(told)
    passed = sum(check.outcome is Outcome.PASSED for check in result.checks)
    yield Text(f"\n{passed} of {plural(len(result.checks), 'public check')} passed.", "bold")
    for file in (told.file_to_try for told in questions if told.file_to_try):
        yield Text(f"To try a query of {one_line(file.name)}, start: {one_line(file.command)}")
    yield Text("Marking uses hidden checks too, so passing these does not mean full marks.")


def _file_lines(file: FileResult) -> Iterator[Text]:
    if file.problem:
        yield Text(one_line(file.problem), "yellow")
    for message in messages(file):
        kind = ("error", "bold red") if message.is_error else ("warning", "yellow")
        yield Text.assemble(f"{one_line(message.excerpt.place)}: ", kind, f": {one_line(message.text)}")
        yield from (Text(line, "bold" if line[0] == ">" else "dim") for line in _numbered(message.excerpt))
        if message.again:
            yield Text(f"The same at: {one_line('; '.join(message.again))}.", "dim")
    yield from (Text(f"note: {one_line(note)}") for note in file.notes)
    if helpers := ", ".join(one_line(helper.name) for helper in file.helpers):
        yield Text(f"note: {one_line(file.taken)} uses {helpers}. Hand in every file that it uses.")


def _question_lines(told: QuestionFeedback) -> Iterator[Text]:
    view = told.view
    yield Text(view.question.heading, "bold")
    if told.has_no_work:
        why = " ".join(told.in_brief) or "There is no file to check, for the reason above."
        yield Text.assemble("  ", SIGNS[told.checks[0].check.outcome], f"  {one_line(why)}")
    for its in () if told.has_no_work else told.checks:
        check, score = its.check, its.check.score
        scored = f" ({score.name}: {score})" if score and score.value is not None else ""
        title = f"  {'Bonus: ' if check.bonus else ''}{check.title}{scored}"
        yield Text.assemble("  ", SIGNS[check.outcome], title)
        yield from (Text(indent(text, " " * 8)) for text in check_text(its))
    yield from (Text(f"  note  {one_line(note)}") for note in view.notes)


def check_text(told: CheckFeedback) -> list[str]:
    """What is said under a check's title, a paragraph at a time."""
    said = [one_line(told.reason)]
    for cause in told.causes:
        said.append(f"{failure_text(cause.failure, cause.excerpt)}\n{cause.cost}".rstrip("\n"))
    for repeat in told.repeats:
        first = repeat.cause.checks[0].question
        where = "above" if first == told.check.question else f"in {first}"
        case = _case(repeat.failure) if repeat.is_smaller else {"Query:": repeat.query}
        said.append(
            "\n".join(
                [
                    f"For the reason shown {where}. {one_line(repeat.why)}".strip(),
                    *_rows(case | {"Hint:": repeat.hint}),
                ]
            )
        )
    return list(filter(None, said))


def failure_text(failure: Failure, excerpt: Excerpt | None = None) -> str:
    """A failure in plain lines, with the student's own if they are given."""
    advice = (
        f"{failure.mistake.name}. {failure.mistake.advice}" if failure.mistake and failure.is_known else ""
    )
    lines = [one_line(failure.why), *_rows({} if failure.is_unanswered else _case(failure))]
    if excerpt := excerpt or blamed(failure):
        where = ". ".join(filter(None, [excerpt.place, excerpt.at.words]))
        lines += [*_rows({"Where:": one_line(where)}), *_numbered(excerpt)]
    return "\n".join([*lines, *_rows({"Known mistake:": advice, "Hint:": failure.hint})])


def _case(failure: Failure) -> dict[str, str]:
    return {"Query:": failure.query, "Your answer:": failure.answer, "A right answer:": failure.right_answer}


def _rows(parts: dict[str, str]) -> Iterator[str]:
    for label, text in parts.items():
        if text:
            yield f"{label:16}" + visible(text).replace("\n", "\n" + " " * 16)


def _numbered(excerpt: Excerpt) -> Iterator[str]:
    for number, line in excerpt.lines:
        yield f"{'>' if number in excerpt.marked else ' '}{number:5} | {visible(line)}"
    if excerpt.left_out:
        yield f"{'':6} | and {plural(excerpt.left_out, 'more line')}"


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
    if waiting := summary.pending_marks:
        yield Text(
            f"Pending marks count as 0 in those. They could add up to {format_marks(waiting)} to the mean."
        )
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
    causes, figures = summary.causes, summary.difficulties.questions
    counts = {q.id: figures[q.id].unanswered for q in summary.config.questions if q.id in figures}
    unanswered = ", ".join(f"{count:,} in {question}" for question, count in counts.items() if count)
    if causes or unanswered:
        yield Text("\nWhy marks were lost", "bold")
    for cause in causes[:SHOWN_CAUSES] + [cause for cause in causes[SHOWN_CAUSES:] if cause.option]:
        remedy = f" (to accept it: --option {cause.option}=true)" if cause.option else ""
        where = ", ".join(q.id for q in summary.config.questions if q.id in cause.questions)
        yield Text(f"  {plural(len(cause.students), 'student')} ({where}): {one_line(cause.name)}{remedy}")
    if unanswered:
        yield Text(f"  No answer to judge: {unanswered}")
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
