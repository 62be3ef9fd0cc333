"""Brings the gradebook up to date with a run. Each student is recorded whole or not at all."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring.config import Config
from grader.authoring.loading import Assignment
from grader.fingerprints import digest
from grader.gradebook.decisions import Kind
from grader.gradebook.enrolment import Enrolment, Member, StudentRow, set_aside
from grader.gradebook.entry import TOTAL
from grader.gradebook.facts import LastRun, Progress, Settings
from grader.gradebook.history import note_changes, now, run_by
from grader.gradebook.reading import CHECKS, FILES, SUBMISSION, Gradebook, scheme_of
from grader.gradebook.store import FileStore, StoredSubmission
from grader.grading.remarking import Due, Marked, Remarking
from grader.results import SubmissionResult
from grader.submissions import Attempt, make_attempt

OF_THE_STUDENT = "name", "ids", "due", "is_class_due", "extension_days", "doubt"
"""What a receipt says of the student, and not of one attempt."""
BULK: Any = {"__all__": {"source": True, "cells": True, "helpers": {"__all__": {"source"}}}}


@dataclass(frozen=True)
class Candidate:
    """A student's attempt, made of the gradebook's copies of their files."""

    row: StudentRow | None
    attempt: Attempt
    record: str
    """The stored submission, as JSON."""
    is_new: bool
    """Whether it follows another attempt, which is kept."""
    is_superseding: bool
    """Whether it stands in place of older work in this download."""

    @property
    def student(self) -> str:
        return self.attempt.submission.student

    @property
    def is_dropped(self) -> bool:
        """A dropped student is still marked, so that their marks are current if they are taken back."""
        return bool(self.row and self.row.dropped)


@dataclass(frozen=True)
class Update:
    """What a run has to do for one student."""

    candidate: Candidate
    report: str
    due: Mapping[str, Due]
    """The roles that must be marked."""
    why: str
    """Every cause of a change to the total."""


class Recorder:
    """One run's dealings with the gradebook. Only one may be at work on a folder.

    `config` is the assignment's with the run's own deadline, and `source` names the download.
    """

    def __init__(
        self, book: Gradebook, assignment: Assignment, config: Config, store: FileStore, source: str
    ) -> None:
        self._book, self._assignment, self._deadline = book, assignment, config.deadline
        self._store, self._source, self._who = store, source, run_by("grade")
        self._scheme = scheme_of(config)
        self._digests = json.dumps([digest(self._scheme), digest(self._scheme["deadline"])])
        self._roles = {question.id: question.file for question in config.questions}

    def begin(self, settings: Settings, run: LastRun, enrolment: Enrolment) -> None:
        """Record what the run marks with. It goes on with one that broke off, and lists that one's changes too."""
        book = self._book
        with book.transaction():
            if book.get(Progress).is_finished:
                book.set(Progress(began=book.sql.execute("SELECT max(id) FROM history").fetchone()[0] or 0))
            book.sql.execute("REPLACE INTO facts VALUES ('scheme', ?)", [json.dumps(self._scheme)])
            book.set(settings, run)
            for key, why in enrolment.leaving.items():
                set_aside(book, key, why)

    def candidate(self, member: Member) -> Candidate:
        """Keep a student's files, and make the attempt that counts."""
        row, (work, stored) = member.row, self._store.keep(member.submission)
        record, is_new, is_superseding = _as_json(stored), False, False
        if row and row.submission != record:
            last = SUBMISSION.validate_json(row.submission)
            is_new = last.is_handed_in and last.files != stored.files
            if is_superseding := is_new and self._is_older(stored, last, row):
                new = stored.receipt
                receipt = replace(last.receipt, **{name: getattr(new, name) for name in OF_THE_STUDENT})
                stored = replace(last, receipt=receipt)
                work, record, is_new = (
                    stored.restored(work.student, self._book.folder),
                    _as_json(stored),
                    False,
                )
        decisions = self._book.last_decisions(row.key).values() if row else ()
        picks = (d for d in decisions if d.item.kind is Kind.FILE and d.value and d.work == stored.work())
        work = replace(work, chosen={pick.item.subject: str(pick.value) for pick in picks})
        return Candidate(row, make_attempt(self._assignment, work), record, is_new, is_superseding)

    def compare(self, candidate: Candidate, report: str, remarking: Remarking) -> Update | None:
        """What has to be done for a student, if anything."""
        row, work = candidate.row, candidate.attempt.submission
        select = "SELECT role, inputs, settled FROM results WHERE attempt = ?"
        results = self._book.sql.execute(select, [row.attempt]) if row else ()
        last = {role: Marked(json.loads(inputs), bool(settled)) for role, inputs, settled in results}
        due = remarking.due(candidate.attempt, last)
        if row and not due:
            was = row.student, row.origin, row.present, row.report, row.scheme, row.submission
            if was == (work.student, work.receipt.origin, True, report, self._digests, candidate.record):
                return None
        causes = [*(its.why for its in due.values()), *(self._other_changes(row, candidate) if row else ())]
        return Update(candidate, report, due, ", ".join(dict.fromkeys(causes)))

    def record(self, done: Iterable[tuple[Update, SubmissionResult]]) -> list[int]:
        """Record some students in one transaction. Returns their keys."""
        with self._book.transaction():
            return [self._record(update, result) for update, result in done]

    def _is_older(self, stored: StoredSubmission, last: StoredSubmission, row: StudentRow) -> bool:
        """Whether work is older than the last attempt, as when the first download is marked again after a late one."""
        if row.source in ("", self._source):  # A download is the last word on its own work.
            return False
        new, old = ([*map(self._deadline.on_the_clock, its.receipt.submitted)] for its in (stored, last))
        if new and old and (max(new) < min(old) or min(new) > max(old)):
            return max(new) < min(old)
        return any(attempt.submission.files == stored.files for attempt in self._book.attempts(row.key))

    def _record(self, update: Update, result: SubmissionResult) -> int:
        sql, (key, attempt) = self._book.sql, self._record_attempt(update)
        for role, due in update.due.items():
            files = tuple(file for file in result.files if file.role == role)
            checks = tuple(check for check in result.checks if self._roles[check.question] == role)
            texts = (
                CHECKS.dump_json(checks, exclude_defaults=True),
                FILES.dump_json(files, exclude_defaults=True, exclude=BULK),
                FILES.dump_json(files, exclude_defaults=True),
            )
            settled = not any(file.unsettled for file in files)
            sql.execute(
                "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
                [attempt, role, json.dumps(due.inputs), settled, *(text.decode() for text in texts)],
            )

        def why(subject: str) -> str:
            due = update.due.get(self._roles.get(subject, "")) if subject != TOTAL else None
            return due.why if due else update.why or "the questions changed"

        marks = {} if update.candidate.is_dropped else self._book.entry(key).standing()
        note_changes(self._book, key, marks, self._who, why, by_hand=False)
        return key

    def _record_attempt(self, update: Update) -> tuple[int, int]:
        """The student's key, and the attempt's id."""
        sql, candidate = self._book.sql, update.candidate
        row, work = candidate.row, candidate.attempt.submission
        columns, values = (
            "(student, origin, present, report, scheme)",
            [work.student, work.receipt.origin, 1, update.report, self._digests],
        )
        if row:
            key = row.key
            sql.execute(f"UPDATE students SET {columns} = (?, ?, ?, ?, ?) WHERE key = ?", [*values, key])
        else:
            key = sql.execute(f"INSERT INTO students {columns} VALUES (?, ?, ?, ?, ?)", values).lastrowid or 0
        if row and not candidate.is_new and SUBMISSION.validate_json(row.submission).is_handed_in:
            sql.execute("UPDATE attempts SET submission = ? WHERE id = ?", [candidate.record, row.attempt])
            return key, row.attempt
        replaced = row.attempt if row and not candidate.is_new else None
        values = [replaced, key, candidate.record, self._source, now()]
        return key, sql.execute("REPLACE INTO attempts VALUES (?, ?, ?, ?, ?)", values).lastrowid or 0

    def _other_changes(self, row: StudentRow, candidate: Candidate) -> Iterator[str]:
        if not row.present:
            yield "in the download again"
        if json.loads(row.scheme)[1] != json.loads(self._digests)[1]:
            yield "the deadline or the late rule changed"
        before, after = SUBMISSION.validate_json(row.submission).receipt, candidate.attempt.submission.receipt
        if (before.submitted, before.flagged_late) != (after.submitted, after.flagged_late):
            yield "the time of submission changed"
        if (before.due, before.extension_days) != (after.due, after.extension_days):
            yield "the extension changed"


def _as_json(stored: StoredSubmission) -> str:
    return SUBMISSION.dump_json(stored, exclude_defaults=True).decode()
