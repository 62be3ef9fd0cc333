"""Adds repairs to the results that are stored."""

from collections.abc import Sequence
from dataclasses import replace

from grader.gradebook.reading import CHECKS, FILES, Gradebook
from grader.results import CheckResult


def record_repairs(book: Gradebook, key: int, hinted: Sequence[CheckResult], sought: str) -> None:
    """Record one student's search, whole or not at all. Only the words of the `hinted` checks are taken."""
    words = {c.id: {"notes": c.notes, "evidence": c.evidence, "repairs": c.repairs} for c in hinted}
    with book.transaction():
        attempt = book.attempts(key)[-1].id
        select = "SELECT role, checks, whole FROM results WHERE attempt = ?"
        for role, stored, whole in book.sql.execute(select, [attempt]).fetchall():
            checks = tuple(replace(c, **words.get(c.id, {})) for c in CHECKS.validate_json(stored))  # type: ignore[arg-type]
            files = tuple(replace(file, repairs_sought=sought) for file in FILES.validate_json(whole))
            texts = (
                CHECKS.dump_json(checks, exclude_defaults=True),
                FILES.dump_json(files, exclude_defaults=True),
            )
            book.sql.execute(
                "UPDATE results SET checks = ?, whole = ? WHERE attempt = ? AND role = ?",
                [*(text.decode() for text in texts), attempt, role],
            )
        book.sql.execute("UPDATE students SET revision = revision + 1 WHERE key = ?", [key])
