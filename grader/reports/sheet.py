"""Writes `marks.csv`."""

import csv
import io

from grader.reports.summary import ClassSummary
from grader.reports.text import cell
from grader.results import Status, format_marks


def marks_sheet(summary: ClassSummary) -> str:
    """The text of the file. A missing student's marks are blank, never 0."""
    questions = [question.id for question in summary.config.questions]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    header = ["student", "name", *questions, "raw", "pending", "late_days", "total", "status"]
    scores = summary.scores.columns(header)
    writer.writerow([*header, *map(cell, scores)])
    for row in summary.rows:
        if row.status is Status.MISSING:
            marks = [""] * (len(questions) + 4)
        else:
            late = "" if row.late_days is None else str(row.late_days)
            marks = [*map(format_marks, (*row.marks, row.raw, row.pending)), late, format_marks(row.total)]
        writer.writerow(
            [
                cell(row.student),
                cell(row.name),
                *marks,
                row.status,
                *(its.get(row.student, "") for its in scores.values()),
            ]
        )
    return text.getvalue()
