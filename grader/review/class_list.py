"""The class as the page lists it: who is pending where, and who shares a failure or a cause."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from grader.fingerprints import digest
from grader.gradebook import Entry, Gradebook
from grader.gradebook.decisions import LATE, Item, Kind
from grader.grading.written import MANUAL
from grader.results import Outcome, format_marks
from grader.review.publishing import Entries

SUBMISSION = "hand-in"
"""In place of a question: lateness, and whatever else belongs to none."""


class Cause(NamedTuple):
    """What the students of a group have in common, in one question."""

    question: str
    is_pending: bool
    items: tuple[Item, ...]
    digest: str


@dataclass(frozen=True)
class Student:
    """What is worked out once for each revision of a student."""

    entry: Entry

    @cached_property
    def alias(self) -> str:
        return f"Student {digest(self.entry.student)[:5].upper()}"

    @cached_property
    def marks(self) -> dict[str, Any]:
        entry = self.entry
        return {
            "key": entry.key,
            "pending": sorted({question or SUBMISSION for question, _ in entry.pending_reasons}),
            "total": format_marks(entry.total) if entry.result.checks else None,
        }

    @cached_property
    def causes(self) -> list[Cause]:
        entry = self.entry
        causes = [cause for question in entry.config.questions for cause in _causes(entry, question.id)]
        late = entry.by_the_clock.pending
        return [*causes, Cause(SUBMISSION, True, (LATE,), digest(late))] if late else causes

    def row(self, *, hide: bool) -> dict[str, Any]:
        if hide:
            return {**self.marks, "label": self.alias, "ids": ""}
        receipt = self.entry.submission.receipt
        label, ids = f"{self.entry.student} {receipt.name}".strip(), [*receipt.ids.values(), receipt.team]
        return {**self.marks, "label": label, "ids": " ".join(ids)}


class ClassList:
    """Follows the gradebook, whichever process changes it."""

    def __init__(self, book: Gradebook) -> None:
        self._book, self._entries = book, Entries(book)
        self._students, self._stamp = dict[int, Student](), -1

    def rows(self, *, hide: bool) -> list[dict[str, Any]]:
        """In the order of their ids. With names hidden, the order says nothing of who they are."""
        students = list(self._current().values())
        return [
            its.row(hide=hide) for its in (sorted(students, key=lambda its: its.alias) if hide else students)
        ]

    def groups(self, key: int, question: str) -> dict[Cause, list[Entry]]:
        """For each of a student's causes in a question, the others who share it."""
        students = self._current()
        groups = {
            cause: [other.entry for its, other in students.items() if its != key and cause in other.causes]
            for cause in students[key].causes
            if cause.question == question
        }
        return {cause: others for cause, others in groups.items() if others}

    def team(self, entry: Entry) -> list[Entry]:
        """All whose work this is."""
        if not (team := entry.submission.receipt.team):
            return [entry]
        return [its.entry for its in self._current().values() if its.entry.submission.receipt.team == team]

    def _current(self) -> dict[int, Student]:
        if (stamp := self._book.stamp()) != self._stamp:
            old = self._students
            self._students = {
                entry.key: old[entry.key]
                if entry.key in old and old[entry.key].entry is entry
                else Student(entry)
                for entry in self._entries
            }
            self._stamp = stamp
        return self._students


def _causes(entry: Entry, question: str) -> Iterator[Cause]:
    """A rubric item that simply needs reading is no cause: everyone's answer to it is their own."""
    checks = [check for check in entry.automatic.checks if check.question == question]
    if failed := [check for check in checks if check.outcome is Outcome.FAILED]:
        failures = [
            (c.earned, *(f.mistake if f.is_known else (f.why, f.query, f.answer) for f in c.failures))
            for c in failed
        ]
        yield Cause(question, False, tuple(Item(Kind.MARK, check.id) for check in failed), digest(failures))
    pending = [
        check
        for check in checks
        if check.outcome is Outcome.PENDING and check.marks and check.reason != MANUAL
    ]
    for reason in dict.fromkeys(check.reason for check in pending):
        items = tuple(Item(Kind.MARK, check.id) for check in pending if check.reason == reason)
        yield Cause(question, True, items, digest(reason))
