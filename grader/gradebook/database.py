"""The SQLite file. Transactions are short, so that a run and several markers can share it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from grader.errors import InputError

GRADEBOOK = "gradebook.sqlite"
VERSION = 1
PATIENCE_SECONDS = 60


class Database:
    """The gradebook of a folder of marks, open for one thread at a time."""

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder, path = folder, folder / GRADEBOOK
        if not create and not path.is_file():
            raise InputError(
                f"{folder} holds no {GRADEBOOK}. Name the folder that `grader grade --out` wrote."
            )
        try:
            self.sql = sqlite3.connect(
                path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            if create and not self.sql.execute("SELECT 1 FROM sqlite_schema").fetchone():
                schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
                self.sql.executescript(f"BEGIN IMMEDIATE; {schema} COMMIT;")
            if (version := self.sql.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                self.sql.close()
                remedy = "Upgrade ilp-grader" if version > VERSION else "Run `grader grade`"
                raise InputError(
                    f"{path} is in format {version}, and this ilp-grader reads {VERSION}. {remedy}."
                )
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            self.sql.close()
            raise InputError(
                f"{path} cannot be used: {error}. Restore it, or choose another folder."
            ) from None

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

    def get(self, key: str) -> Any:
        """A fact about the class or the last run, or `None`."""
        row = self.sql.execute("SELECT value FROM facts WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def set(self, **facts: object) -> None:
        """Record facts."""
        with self.transaction():
            self.sql.executemany(
                "REPLACE INTO facts VALUES (?, ?)", [(k, json.dumps(v)) for k, v in facts.items()]
            )
