"""Reads the gradebook."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter

from grader.assignment.config import Config
from grader.errors import InputError
from grader.gradebook.database import Database
from grader.gradebook.entry import Decision, Entry
from grader.gradebook.hand_in import HandIn
from grader.results import CheckResult, FileResult, SubmissionResult

CHECKS = TypeAdapter(tuple[CheckResult, ...])
FILES = TypeAdapter(tuple[FileResult, ...])
HAND_IN = TypeAdapter(HandIn)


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

    def revisions(self) -> dict[int, int]:
        """The key and the revision of each student of the class, in the order of their ids."""
        return dict(self.sql.execute("SELECT key, revision FROM students WHERE present ORDER BY student"))

    def has(self, key: int) -> bool:
        return bool(
            self.sql.execute("SELECT 1 FROM students WHERE present AND key = ?", [float(key)]).fetchone()
        )

    def entry(self, key: int, *, whole: bool = False) -> Entry:
        """One student. With `whole`, the files have their source and cells."""
        with self.transaction(write=False):
            config = self.config
            student, revision, report, record = self.sql.execute(
                "SELECT student, revision, report, hand_in FROM students WHERE key = ?", [key]
            ).fetchone()
            select = f"SELECT role, checks, {'whole' if whole else 'files'} FROM parts WHERE student = ?"
            parts = {role: texts for role, *texts in self.sql.execute(select, [key])}
            last = self.last_decisions(key)
        hand_in, roles = HAND_IN.validate_json(record), [role for role in config.files if role in parts]
        files = tuple(file for role in roles for file in FILES.validate_json(parts[role][1]))
        found = {role: _checks(parts[role][0]) for role in roles}
        checks = tuple(c for q in config.questions for c in found.get(q.file, ()) if c.question == q.id)
        automatic = SubmissionResult(student, hand_in.receipt.name, files, checks)
        return Entry(config, key, revision, report, hand_in, automatic, last)

    def entries(self, *, whole: bool = False) -> Iterator[Entry]:
        """The class, one at a time."""
        return (self.entry(key, whole=whole) for key in self.revisions())

    def last_decisions(self, key: int) -> dict[str, Decision]:
        select = "SELECT id, item, value, reason, work, basis, who, at FROM decisions WHERE student = ? ORDER BY id"
        return {row[1]: Decision(*row) for row in self.sql.execute(select, [key])}

    def comments(self, question: str) -> list[str]:
        """Every comment that has been made on a question, in the order of first use."""
        select = """SELECT value FROM decisions WHERE item > ?1 || ':' AND item < ?1 || ';' AND value IS NOT NULL
                    GROUP BY value ORDER BY min(id)"""
        return [value for (value,) in self.sql.execute(select, [f"comment:{question}"])]

    def history(self, key: int) -> list[Change]:
        """Every change of one student's marks, oldest first."""
        return self._changes("history.student = ?", key)

    def moved(self) -> list[Change]:
        """The marks that the last run changed."""
        return self._changes("id > ? AND NOT by_hand AND before IS NOT NULL", self.get("run_began") or 0)

    def _changes(self, condition: str, value: int) -> list[Change]:
        select = """SELECT students.student, subject, before, after, who, at, why
                    FROM history JOIN students ON key = history.student"""
        return list(map(Change._make, self.sql.execute(f"{select} WHERE {condition} ORDER BY id", [value])))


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
