"""Keeps the hidden cases out of feedback while anyone can still hand in for marks."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from grader.authoring.deadline import Deadline
from grader.gradebook import Entry
from grader.results import CheckResult, Failure, Receipt
from grader.submissions.lateness import closing_time

WITHHELD = Failure("The details are held back until no one can still hand in for marks.")


def open_until(deadline: Deadline, receipts: Iterable[Receipt]) -> datetime | None:
    """When the last student can no longer hand in for marks, if that is yet to come."""
    last = max(filter(None, (closing_time(deadline, receipt) for receipt in receipts)), default=None)
    return last if last and last > datetime.now(UTC) else None


def without_hidden_cases(entry: Entry, *, has_secret_files: bool) -> Entry:
    """The same marks, with no hidden check's details.

    If the work ran among files that are for marking only, all that it printed or answered goes too.
    """
    result = entry.automatic
    hidden = {failure for check in result.checks if not check.public for failure in check.failures}

    def shown(check: CheckResult) -> CheckResult:
        # A public check that requires a hidden one gives that as its reason, and has its failures.
        if check.public and not has_secret_files and not (check.reason and hidden & set(check.failures)):
            return check
        reason = WITHHELD.why if check.reason and not check.failures else ""
        return replace(check, failures=(WITHHELD,) if check.failures else (), notes=(), reason=reason)

    files = result.files
    if has_secret_files:
        files = tuple(
            replace(file, messages=(), cells=tuple(replace(cell, outputs=()) for cell in file.cells))
            for file in files
        )
    return replace(entry, automatic=replace(result, files=files, checks=tuple(map(shown, result.checks))))
