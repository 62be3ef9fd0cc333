"""Reads the gradebook."""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from grader.authoring.config import Config
from grader.authoring.registry import CONFIG, find_assignment, installed_names
from grader.errors import InputError
from grader.gradebook.database import Database
from grader.gradebook.decisions import Comment, Decision, Item, Kind, Pin, Value
from grader.gradebook.entry import Entry
from grader.gradebook.facts import LastRun, Progress
from grader.gradebook.store import StoredSubmission
from grader.results import CheckResult, FileResult, SubmissionResult

CHECKS = TypeAdapter(tuple[CheckResult, ...])
FILES = TypeAdapter(tuple[FileResult, ...])
SUBMISSION = TypeAdapter(StoredSubmission)

IN_CLASS = "present AND NOT dropped"
LAST_ATTEMPT = "(SELECT max(id) FROM attempts WHERE attempts.student = students.key)"
LAST_VERSION = "(SELECT max(id) FROM comment_versions WHERE comment_versions.comment = {})"


class StoredAttempt(NamedTuple):
    """A row of the table `attempts`."""

    id: int
    submission: StoredSubmission
    source: str
    at: str


class Change(NamedTuple):
    """A row of the table `history`."""

    student: str
    subject: str
    before: str | None
    after: str
    who: str
    at: str
    why: str


class Gradebook(Database):
    """It needs neither the assignment nor the download."""

    @property
    def config(self) -> Config:
        """As much of the assignment's settings as marks and reports need."""
        if not (row := self.sql.execute("SELECT value FROM facts WHERE key = 'scheme'").fetchone()):
            raise InputError(f"Nothing has been marked in {self.folder}. Run `grader grade`.")
        return _config(row[0])

    @property
    def assignment_folder(self) -> Path | None:
        """Where the assignment is now, if it can be found."""
        run = self.get(LastRun)
        if run.folder and ((folder := run.folder.find(self.folder)) / CONFIG).is_file():
            return folder
        return find_assignment(run.assignment) if run.assignment in installed_names() else None

    def revisions(self) -> dict[int, int]:
        """The key and the revision of each student of the class, in the order of their ids."""
        return dict(self.sql.execute(f"SELECT key, revision FROM students WHERE {IN_CLASS} ORDER BY student"))

    def has(self, key: int) -> bool:
        select = f"SELECT 1 FROM students WHERE {IN_CLASS} AND key = ?"
        return bool(self.sql.execute(select, [float(key)]).fetchone())

    def dropped(self) -> list[str]:
        """The ids of those whom the instructor has dropped."""
        select = "SELECT student FROM students WHERE present AND dropped ORDER BY student"
        return [student for (student,) in self.sql.execute(select)]

    def attempts(self, key: int) -> list[StoredAttempt]:
        """A student's attempts, oldest first. The last one counts."""
        select = "SELECT id, submission, source, at FROM attempts WHERE student = ? ORDER BY id"
        return [
            StoredAttempt(number, SUBMISSION.validate_json(record), source, at)
            for number, record, source, at in self.sql.execute(select, [key])
        ]

    def entry(self, key: int, *, whole: bool = False, attempt: int | None = None) -> Entry:
        """One student, by default at their last attempt. With `whole`, the files have their source and cells."""
        with self.transaction(write=False):
            config = self.config
            student, revision, report, attempt, record = self.sql.execute(
                f"""SELECT students.student, revision, report, id, submission FROM students
                    JOIN attempts ON attempts.student = key AND id = coalesce(?, {LAST_ATTEMPT}) WHERE key = ?""",
                [attempt, key],
            ).fetchone()
            select = f"SELECT role, checks, {'whole' if whole else 'files'} FROM results WHERE attempt = ?"
            parts = {role: texts for role, *texts in self.sql.execute(select, [attempt])}
            last = self.last_decisions(key)
        submission, roles = SUBMISSION.validate_json(record), [role for role in config.files if role in parts]
        files = tuple(file for role in roles for file in FILES.validate_json(parts[role][1]))
        found = {role: _checks(parts[role][0]) for role in roles}
        checks = tuple(c for q in config.questions for c in found.get(q.file, ()) if c.question == q.id)
        automatic = SubmissionResult(student, submission.receipt.name, files, checks)
        return Entry(config, key, revision, report, submission, automatic, last)

    def entries(self, *, whole: bool = False) -> Iterator[Entry]:
        """The class, one at a time."""
        return (self.entry(key, whole=whole) for key in self.revisions())

    def last_decisions(self, key: int) -> dict[Item, Decision]:
        """The last decision on each item, even one that withdraws."""
        return {decision.item: decision for decision in self.decisions(key)}

    def decisions(self, key: int) -> Iterator[Decision]:
        """Every decision about a student, oldest first. A comment is as it is now, and counts as withdrawn if deleted."""
        select = f"""SELECT d.id, kind, subject, d.comment, iif(deleted, NULL, value), text, marks, pin, batch,
                     reason, work, found, d.who, d.at FROM decisions AS d
                     LEFT JOIN comment_versions AS v ON v.id = {LAST_VERSION.format("d.comment")}
                     WHERE student = ? ORDER BY d.id"""
        for row in self.sql.execute(select, [key]).fetchall():
            number, kind, subject, comment, value, text, marks, pin, batch, reason, work, found, who, at = row
            item, pin = Item(Kind(kind), subject, comment), pin and Pin(**json.loads(pin))
            value = _value(item.kind, value, text)
            yield Decision(
                number, item, value, reason, work, found, who, at, pin, batch, Fraction(marks or 0)
            )

    def comments(self, question: str, *, deleted: bool = False) -> dict[Item, Comment]:
        """A question's reusable comments, in the order of first use. With `deleted`, those are among them."""
        select = f"""SELECT comments.id, text, marks, v.id, who, deleted FROM comments
                     JOIN comment_versions AS v ON v.id = {LAST_VERSION.format("comments.id")}
                     WHERE question = ? AND (? OR NOT deleted) ORDER BY comments.id"""
        return {
            Item(Kind.COMMENT, question, number): Comment(
                text, Fraction(marks), version, who, bool(is_deleted)
            )
            for number, text, marks, version, who, is_deleted in self.sql.execute(select, [question, deleted])
        }

    def stamp(self) -> int:
        """A number that rises with every change to a student or a comment."""
        select = "SELECT total(revision) + (SELECT count(*) FROM comment_versions) FROM students"
        return int(self.sql.execute(select).fetchone()[0])

    def history(self, key: int) -> list[Change]:
        """Every change of one student's marks, oldest first."""
        return self._changes("history.student = ?", key)

    def moved(self) -> list[Change]:
        """The marks that the last run changed."""
        return self._changes("id > ? AND NOT by_hand AND before IS NOT NULL", self.get(Progress).began)

    def _changes(self, condition: str, value: int) -> list[Change]:
        select = """SELECT students.student, subject, before, after, who, at, why
                    FROM history JOIN students ON key = history.student"""
        return list(map(Change._make, self.sql.execute(f"{select} WHERE {condition} ORDER BY id", [value])))


def _value(kind: Kind, stored: str | None, comment: str) -> Value | None:
    match kind, stored:
        case Kind.MARK, str(marks):
            return Fraction(marks)
        case Kind.LATE, str(days):
            return int(days)
        case Kind.COMMENT, str():
            return comment
    return stored


def scheme_of(config: Config) -> dict[str, object]:
    """What `Gradebook.config` is read from."""
    return {
        "title": config.title,
        "files": {role: {"names": list(file.names)} for role, file in config.files.items()},
        "questions": [
            {
                "id": question.id,
                "title": question.title,
                "marks": float(question.marks),
                "file": question.file,
            }
            for question in config.questions
        ],
        "deadline": config.deadline.model_dump(mode="json", exclude_defaults=True),
    }


@lru_cache(maxsize=4)
def _config(scheme: str) -> Config:
    return Config.model_validate(json.loads(scheme))


@lru_cache(maxsize=512)
def _checks(text: str) -> tuple[CheckResult, ...]:
    """Many students have the same results."""
    return CHECKS.validate_json(text)
