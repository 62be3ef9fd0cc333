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
from grader.gradebook.decisions import Decision, Item, Kind, Value
from grader.gradebook.entry import Entry
from grader.gradebook.facts import LastRun, Progress
from grader.gradebook.store import StoredSubmission
from grader.results import CheckResult, FileResult, SubmissionResult

CHECKS = TypeAdapter(tuple[CheckResult, ...])
FILES = TypeAdapter(tuple[FileResult, ...])
SUBMISSION = TypeAdapter(StoredSubmission)

IN_CLASS = "present AND NOT dropped"
LAST_ATTEMPT = "(SELECT max(id) FROM attempts WHERE attempts.student = students.key)"
COMMENT_TEXT = "(SELECT text FROM comment_versions AS v WHERE v.comment = {} ORDER BY v.id DESC LIMIT 1)"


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
        select = f"""SELECT id, kind, subject, comment, value, {COMMENT_TEXT.format("decisions.comment")},
                     reason, work, found, who, at FROM decisions WHERE student = ? ORDER BY id"""
        decisions = {}
        for number, kind, subject, comment, value, text, *rest in self.sql.execute(select, [key]):
            item = Item(Kind(kind), subject, comment)
            decisions[item] = Decision(number, item, _value(item.kind, value, text), *rest)
        return decisions

    def comments(self, question: str) -> dict[Item, str]:
        """A question's reusable comments, in the order of first use."""
        select = (
            f"SELECT id, {COMMENT_TEXT.format('comments.id')} FROM comments WHERE question = ? ORDER BY id"
        )
        return {
            Item(Kind.COMMENT, question, number): text
            for number, text in self.sql.execute(select, [question])
        }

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
