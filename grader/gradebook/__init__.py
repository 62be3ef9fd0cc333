"""The gradebook: every result of a marking run, in one SQLite file."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from pydantic import TypeAdapter

from grader.errors import InputError
from grader.results import CheckResult, FileResult, SubmissionResult

GRADEBOOK = "gradebook.sqlite"
VERSION = 1

_FILES = TypeAdapter(tuple[FileResult, ...])
_CHECK = TypeAdapter(CheckResult)
_COLUMNS = ("id", "question", "outcome", "marks", "earned")


class Gradebook:
    """An open gradebook. What is written within one `with` block is kept whole or not at all."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = sqlite3.connect(path, isolation_level=None, timeout=0)

    def __enter__(self) -> Self:
        try:
            self._db.execute("PRAGMA foreign_keys = ON")
            if not self._db.execute("SELECT 1 FROM sqlite_schema").fetchone():
                schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
                self._db.executescript(f"BEGIN IMMEDIATE; {schema} COMMIT;")
            self._db.execute("BEGIN IMMEDIATE")
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                raise sqlite3.DatabaseError(f"its format is {version}, and this ilp-grader reads {VERSION}")
        except sqlite3.Error as error:
            self._db.close()
            if "locked" in str(error):
                raise InputError(
                    f"{self._path} is in use, probably by another run. Wait for that to end."
                ) from None
            raise InputError(
                f"{self._path} cannot be used: {error}. Choose another folder with --out."
            ) from None
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self._db.commit()
        finally:
            self._db.close()

    def get(self, key: str) -> Any:
        """A fact about the run, or `None`."""
        row = self._db.execute("SELECT value FROM run WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, **facts: object) -> None:
        """Record facts about the run."""
        self._db.executemany("REPLACE INTO run VALUES (?, ?)", [(k, json.dumps(v)) for k, v in facts.items()])

    def reports(self) -> dict[str, str]:
        """The file name of each student's report."""
        return dict(self._db.execute("SELECT student, report FROM students"))

    def clear(self) -> None:
        """Forget every student."""
        self._db.execute("DELETE FROM students")

    def add(self, result: SubmissionResult, report: str) -> None:
        """Record one student's result."""
        files = _FILES.dump_json(result.files).decode()
        self._db.execute(
            "INSERT INTO students VALUES (?, ?, ?, ?)", [result.student, result.name, report, files]
        )
        rows = [(result.student, position, *_row(check)) for position, check in enumerate(result.checks)]
        self._db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def results(self) -> Iterator[SubmissionResult]:
        """Every student's result, in the order in which they were added."""
        select = "SELECT check_id, question, outcome, marks, earned, details FROM results"
        for student, name, files in self._db.execute(
            "SELECT student, name, files FROM students ORDER BY rowid"
        ):
            rows = self._db.execute(f"{select} WHERE student = ? ORDER BY position", [student])
            checks = ({**dict(zip(_COLUMNS, row, strict=False)), **json.loads(row[-1])} for row in rows)
            yield SubmissionResult(
                student, name, _FILES.validate_json(files), tuple(map(_CHECK.validate_python, checks))
            )


def _row(check: CheckResult) -> tuple[str, ...]:
    details = _CHECK.dump_json(check, exclude=set(_COLUMNS), exclude_defaults=True).decode()
    return check.id, check.question, check.outcome.value, str(check.marks), str(check.earned), details
