"""Keeps the hidden cases out of feedback while anyone can still hand in for marks."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from grader.authoring.deadline import Deadline
from grader.gradebook import Entry
from grader.results import CheckResult, Failure, FileResult, Receipt
from grader.submissions.lateness import closing_time

WITHHELD = Failure(
    "The details are held back until no one can still hand in for marks. The self-check shows those of the public checks."
)


def open_until(deadline: Deadline, receipts: Iterable[Receipt]) -> datetime | None:
    """When the last student can no longer hand in for marks, if that is yet to come."""
    last = max(filter(None, (closing_time(deadline, receipt) for receipt in receipts)), default=None)
    return last if last and last > datetime.now(UTC) else None


def without_hidden_cases(entry: Entry) -> Entry:
    """The same marks, with nothing that the work answered, printed or raised.

    The work ran in one process with the hidden cases, and among any files that are for marking only. So even its
    answer to a public check could repeat them.
    """
    result = entry.automatic
    files = tuple(map(_as_handed_in, result.files))
    problems = {file.problem for file in files}

    def shown(check: CheckResult) -> CheckResult:
        failures = (its if its.why and its.why in problems else WITHHELD for its in check.failures[:1])
        reason = check.reason if check.reason in problems else "" if check.failures else WITHHELD.why
        return replace(
            check,
            failures=tuple(failures),
            reason=check.reason and reason,
            notes=(),
            score=check.score and replace(check.score, value=None),
        )

    return replace(entry, automatic=replace(result, files=files, checks=tuple(map(shown, result.checks))))


def _as_handed_in(file: FileResult) -> FileResult:
    """A problem is found before the work is run, unless it is the grader's own, which may quote a reply."""
    return replace(
        file,
        problem=WITHHELD.why if file.problem and file.unsettled else file.problem,
        cells=tuple(replace(cell, outputs=()) if cell.kind == "code" else cell for cell in file.cells),
        messages=(),
        notes=(),
    )
