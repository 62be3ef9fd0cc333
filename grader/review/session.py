"""What the markers of one class share: the gradebook, and who is looking at whom."""

import threading
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

from grader.errors import InputError
from grader.fingerprints import digest
from grader.gradebook import Entry, Gradebook
from grader.gradebook.deciding import decide
from grader.gradebook.decisions import Item, Kind, Value
from grader.gradebook.facts import Progress
from grader.gradebook.folder import writing_to
from grader.results import Outcome
from grader.review.publishing import BackgroundPublisher, Entries

SUBMISSION = "hand-in"
"""In place of a question: lateness, and whatever else belongs to none."""
LOOKING_SECONDS = 15


class ReviewSession:
    """Whoever uses it holds its `lock`."""

    def __init__(self, folder: Path) -> None:
        with writing_to(folder):
            self.book, self.lock = Gradebook(folder), threading.RLock()
        self.entries = Entries(self.book)
        self.book.config  # noqa: B018 - it refuses a folder in which nothing was marked
        self.publisher = BackgroundPublisher(folder)
        self._looking: dict[str, tuple[str, int, float]] = {}

    def close(self) -> None:
        with self.lock, self.book:
            self.publisher.close()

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
        titles = {q.id: q.title for q in self.book.config.questions} | {SUBMISSION: "Lateness and history"}
        unfinished = (
            "`grader grade` has not finished. Your marks are saved, and marks.csv will follow when it has."
        )
        return {
            "questions": [
                {"id": id_, "title": title, "waiting": sum(_is_pending(entry, id_) for entry in entries)}
                for id_, title in titles.items()
            ],
            "students": [
                {
                    "key": entry.key,
                    "label": f"Student {number}" if hide else f"{entry.student} {entry.result.name}".strip(),
                    "waits": _is_pending(entry, question),
                    "with": others.get(entry.key, ""),
                }
                for number, entry in enumerate(entries, 1)
            ],
            "trouble": self.publisher.trouble or ("" if self.book.get(Progress).is_finished else unfinished),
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
        item: Item,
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
            is_failure = any(
                Item(Kind.MARK, check.id) == item for check in entry.automatic.checks if check.failures
            )
            is_shared = together and (is_failure or item.kind is Kind.COMMENT)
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
        kept = len(others) + 1 - done
        saved = f"Saved for {done} students." if done > 1 else "Saved."
        return f"{saved} {kept} kept a mark of their own." if kept else saved


def _value(entry: Entry, item: Item) -> Value | None:
    return entry.decisions[item].value if item in entry.decisions else None


def _is_pending(entry: Entry, question: str) -> bool:
    return any((where or SUBMISSION) == question for where, _ in entry.pending_reasons)


def _failure(entry: Entry, question: str) -> Hashable | None:
    checks = [c for c in entry.automatic.checks if c.question == question and c.outcome is Outcome.FAILED]
    failures = (
        (
            check.id,
            check.earned,
            *(f.mistake if f.is_known else (f.why, f.query, f.answer) for f in check.failures),
        )
        for check in checks
    )
    return tuple(failures) or None
