"""What the markers of one class share: the gradebook, and who is looking at whom."""

import threading
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

from grader.errors import InputError
from grader.gradebook import Entry, Gradebook
from grader.gradebook.deciding import decide
from grader.marking.fingerprints import digest
from grader.results import Outcome
from grader.review.following import Entries, Follower

HAND_IN = "hand-in"
"""In place of a question: lateness, and whatever else belongs to none."""
LOOKING_SECONDS = 15


class Desk:
    """Whoever uses it holds its `lock`."""

    def __init__(self, folder: Path) -> None:
        self.book, self.lock = Gradebook(folder), threading.RLock()
        self.entries = Entries(self.book)
        self.book.config  # noqa: B018 - it refuses a folder in which nothing was marked
        self.follower = Follower(folder)
        self._looking: dict[str, tuple[str, int, float]] = {}

    def close(self) -> None:
        with self.lock, self.book:
            self.follower.close()

    def overview(self, question: str, who: str, at: int, *, hide: bool) -> dict[str, Any]:
        """Progress in every question, and the students in this one. `who` is now looking at `at`."""
        self._looking[who] = question, at, monotonic()
        others = {
            key: name
            for name, (where, key, when) in self._looking.items()
            if name != who and where == question and monotonic() - when < LOOKING_SECONDS
        }
        entries = [entry for entry in self.entries if entry.result.checks]
        if hide:
            entries.sort(key=lambda entry: digest(entry.student))
        titles = {q.id: q.title for q in self.book.config.questions} | {HAND_IN: "Lateness and history"}
        unfinished = (
            "`grader grade` has not finished. Your marks are saved, and marks.csv will follow when it has."
        )
        return {
            "questions": [
                {"id": id_, "title": title, "waiting": sum(_waits(entry, id_) for entry in entries)}
                for id_, title in titles.items()
            ],
            "students": [
                {
                    "key": entry.key,
                    "label": f"Student {number}" if hide else f"{entry.student} {entry.result.name}".strip(),
                    "waits": _waits(entry, question),
                    "with": others.get(entry.key, ""),
                }
                for number, entry in enumerate(entries, 1)
            ],
            "trouble": self.follower.trouble or ("" if self.book.get("finished") else unfinished),
        }

    def alike(self, entry: Entry, question: str) -> list[Entry]:
        """The other students who fail a question in the same way."""
        failure = _failure(entry, question)
        if failure is None:
            return []
        return [
            other for other in self.entries if other.key != entry.key and _failure(other, question) == failure
        ]

    def decide(
        self,
        key: int,
        item: str,
        value: str | None,
        *,
        who: str,
        reason: str,
        seen: str | None,
        together: bool,
    ) -> str:
        """Record a decision, for all who fail in the same way if `together`. Returns what was done, in words."""
        with self.book.transaction():
            entry = self.book.entry(key)
            is_failure = any(f"mark:{check.id}" == item for check in entry.automatic.checks if check.failures)
            is_shared = together and (is_failure or item.startswith("comment:"))
            others = self.alike(entry, entry.question_of(item)) if is_shared else []
            decide(self.book, key, item, value, who=who, reason=reason, seen=seen)
            done = 1
            # A student who was given a mark of their own keeps it.
            for other in (
                o for o in others if not is_failure or _value(o, item) in (None, _value(entry, item))
            ):
                with suppress(InputError):
                    decide(self.book, other.key, item, value, who=who, reason=reason)
                    done += 1
        self.follower.tell()
        kept = len(others) + 1 - done
        return (
            "Saved"
            + f" for {done} students" * (done > 1)
            + f". {kept} kept a mark of their own" * bool(kept)
            + "."
        )


def _value(entry: Entry, item: str) -> str | None:
    return entry.decisions[item].value if item in entry.decisions else None


def _waits(entry: Entry, question: str) -> bool:
    return any((where or HAND_IN) == question for where, _ in entry.waits)


def _failure(entry: Entry, question: str) -> Hashable | None:
    checks = [c for c in entry.automatic.checks if c.question == question and c.outcome is Outcome.FAILED]
    signs = (
        (
            check.id,
            check.earned,
            *(f.mistake if f.is_known else (f.why, f.query, f.answer) for f in check.failures),
        )
        for check in checks
    )
    return tuple(signs) or None
