"""Upgrades a gradebook of format 1. A copy is kept first, and the upgrade is one transaction."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.authoring.deadline import Deadline
from grader.files import replace_file
from grader.gradebook.facts import DEADLINE, Fact, LastRun, Location, Progress, Settings, WrittenSheets

BACKUP = "gradebook.format-1.sqlite"
OLD_TABLES = "facts", "students", "parts", "decisions", "history", "reports"
OLD_INDEXES = "decisions_by_student", "history_by_student"


def run_script(sql: sqlite3.Connection, name: str) -> None:
    """Run one of this package's SQL files in the open transaction, which `executescript` would commit."""
    statement = ""
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            sql.execute(statement)
            statement = ""


def upgrade(sql: sqlite3.Connection, folder: Path) -> list[Fact]:
    """Upgrade the tables, inside a transaction. Returns the facts, for the caller to record."""
    replace_file(folder / BACKUP, sql.serialize())
    facts = list(_facts(sql, folder))
    for index in OLD_INDEXES:
        sql.execute(f"DROP INDEX {index}")
    for table in OLD_TABLES:
        sql.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    run_script(sql, "schema.sql")
    run_script(sql, "from_format_1.sql")
    for table in OLD_TABLES:
        sql.execute(f"DROP TABLE old_{table}")
    return facts


def _facts(sql: sqlite3.Connection, folder: Path) -> Iterator[Fact]:
    old: dict[str, Any] = {
        key: json.loads(value) for key, value in sql.execute("SELECT key, value FROM facts")
    }
    yield Progress(bool(old.get("finished")), old.get("run_began") or 0)
    yield WrittenSheets(tuple(old.get("sheets", ())))
    if "assignment" not in old:  # The first run was killed as it began.
        return
    yield LastRun(
        old["assignment"],
        _located(old["folder"], folder),
        old["options"],
        old["versions"],
        old["sandbox"],
        old["download"],
        warnings=tuple(old["warnings"]),
    )
    deadline = {
        DEADLINE + name: str(old["scheme"]["deadline"].get(name, "")) for name in Deadline.model_fields
    }
    inputs = sql.execute(
        "SELECT inputs FROM parts JOIN students ON key = parts.student WHERE present LIMIT 1"
    )
    yield Settings(
        {**old["options"], **deadline},
        _located(old["roster"], folder) if old["roster"] else None,
        hints=any(json.loads(text)["hints"] for (text,) in inputs.fetchall()),
        is_inferred=True,
    )


def _located(absolute: str, folder: Path) -> Location:
    """Format 1 has whole paths. If the course's folder has moved since, the end of one is found near the marks."""
    path = Path(absolute)
    ends = (Path(*path.parts[start:]) for start in range(1, len(path.parts)))
    nearby = (parent / end for end in ends for parent in folder.resolve().parents[:2])
    found = next(filter(Path.exists, [path, *nearby]), None)
    return Location.of(found, folder) if found else Location(absolute)
