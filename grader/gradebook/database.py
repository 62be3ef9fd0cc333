"""The SQLite file. Transactions are short, so that a run and several tutors can share it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import TypeAdapter

from grader.errors import InputError
from grader.gradebook.facts import KEYS, Fact
from grader.gradebook.migration import run_script, upgrade

GRADEBOOK = "gradebook.sqlite"
VERSION = 2
PATIENCE_SECONDS = 60

AnyFact = TypeVar("AnyFact", bound=Fact)


class Database:
    """The gradebook of a folder of marks, open for one thread at a time. Only this package uses its `sql`."""

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder, path = folder, folder / GRADEBOOK
        if not create and not path.is_file():
            raise InputError(
                f"{folder} holds no {GRADEBOOK}. Name the folder that `grader grade --out` wrote."
            )
        self.sql = sqlite3.connect(
            path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._bring_up_to_date(create=create)
        except BaseException as error:
            self.sql.close()
            if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, sqlite3.OperationalError):
                raise InputError(
                    f"{path} cannot be used: {error}. Restore it, or choose another folder."
                ) from None
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.sql.close()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """What is written within is kept whole or not at all. What is read is of one moment."""
        if self.sql.in_transaction:
            yield
            return
        self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with self.sql:
            yield

    def get(self, kind: type[AnyFact]) -> AnyFact:
        """A fact about the class. One that was never recorded has its defaults."""
        row = self.sql.execute("SELECT value FROM facts WHERE key = ?", [KEYS[kind]]).fetchone()
        fact: AnyFact = _adapter(KEYS[kind]).validate_json(row[0] if row else "{}")
        return fact

    def set(self, *facts: Fact) -> None:
        """Record facts."""
        rows = [(key := KEYS[type(fact)], _adapter(key).dump_json(fact).decode()) for fact in facts]
        with self.transaction():
            self.sql.executemany("REPLACE INTO facts VALUES (?, ?)", rows)

    def _version(self) -> int:
        return int(self.sql.execute("PRAGMA user_version").fetchone()[0])

    def _bring_up_to_date(self, *, create: bool) -> None:
        if self._version() < VERSION:
            with self.transaction():  # Another process may have got here first.
                if self._version() == 1:
                    self.set(*upgrade(self.sql, self.folder))
                elif create and not self.sql.execute("SELECT 1 FROM sqlite_schema").fetchone():
                    run_script(self.sql, "schema.sql")
        if (version := self._version()) != VERSION:
            remedy = "Upgrade ilp-grader" if version > VERSION else "Run `grader grade`"
            raise InputError(
                f"{self.folder / GRADEBOOK} is in format {version}, and this ilp-grader reads {VERSION}. {remedy}."
            )


@cache
def _adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(next(kind for kind in KEYS if KEYS[kind] == key))
