"""The marks as JSON, for scripts and for Gradescope."""

import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from grader.gradebook import Entry, Gradebook
from grader.gradebook.facts import LastRun
from grader.reports import gradescope
from grader.reports.scores import score_titles
from grader.reports.views import by_question
from grader.results import rounded, signed_marks

FORMAT = 1


def everything(book: Gradebook, entries: Sequence[Entry]) -> dict[str, Any]:
    """Every student's marks, comments and history."""
    config, run = book.config, book.get(LastRun)
    return {
        "format": FORMAT,
        "assignment": run.assignment,
        "options": run.options,
        "versions": run.versions,
        "title": config.title,
        "out_of": rounded(config.marks),
        "questions": {question.id: rounded(question.marks) for question in config.questions},
        "students": [_student(book, entry) for entry in entries],
    }


def for_gradescope(entries: Iterable[Entry]) -> dict[str, Any]:
    """A `results.json` for each student who handed something in."""
    return {
        entry.student: gradescope.finished(
            entry.config,
            entry.result,
            entry.total,
            entry.lateness.days,
            comments={q.id: said for q in entry.config.questions if (said := entry.comments(q.id))},
        )
        for entry in entries
        if entry.result.checks
    }


def as_json(data: dict[str, Any]) -> bytes:
    """`json.dumps` would hold every token at once, which takes many times the memory."""
    with io.TextIOWrapper(content := io.BytesIO(), "utf-8", newline="") as text:
        json.dump(data, text, indent=1, ensure_ascii=False)
        text.flush()
        return content.getvalue()


def _student(book: Gradebook, entry: Entry) -> dict[str, Any]:
    result = entry.result
    titles = score_titles(result.checks)
    sums = {"raw": result.earned, "pending": result.pending, "total": entry.total}
    given = {q.id: comments for q in entry.config.questions if (comments := entry.given(q.id).values())}
    return {
        "student": entry.student,
        "name": result.name,
        "ids": dict(entry.submission.receipt.ids),
        "status": entry.status,
        **{name: rounded(marks) if result.checks else None for name, marks in sums.items()},
        "late_days": entry.lateness.days,
        "marks": {view.question.id: rounded(view.earned) for view in by_question(entry.config, result)},
        "comments": {question: [comment.text for comment in its] for question, its in given.items()},
        "comment_details": {
            question: [{"text": c.text, "marks": float(signed_marks(c.marks)), "place": c.place} for c in its]
            for question, its in given.items()
        },
        "adjustments": {
            question: float(signed_marks(marks)) for question, marks in result.adjustments.items()
        },
        "scores": {titles[check.id]: check.score.value for check in result.checks if check.score},
        "checks": [
            {
                "id": check.id,
                "outcome": check.outcome,
                "earned": rounded(check.earned),
                "out_of": rounded(check.marks),
                "bonus": check.bonus,
            }
            for check in result.checks
            if check.marks
        ],
        "repairs": [
            {"question": check.question, "file": repair.file, "lines": repair.lines, "diff": repair.diff}
            for check in result.checks
            for repair in check.repairs
        ],
        "history": [dict(list(change._asdict().items())[1:]) for change in book.history(entry.key)],
    }
