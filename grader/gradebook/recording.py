"""Brings the gradebook up to date with a run. Each student is recorded whole or not at all."""

import getpass
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple

from grader.assignment.config import Config
from grader.gradebook.entry import TOTAL
from grader.gradebook.hand_in import HandIn
from grader.gradebook.history import note_changes
from grader.gradebook.reading import CHECKS, FILES, HAND_IN, Gradebook, scheme_of
from grader.intake import Submission, choose_files
from grader.marking.fingerprints import digest
from grader.marking.inputs import Inputs, what_changed
from grader.results import SubmissionResult

BULK = {"__all__": {"source", "cells"}}


class Known(NamedTuple):
    """A row of the table `students`."""

    key: int
    student: str
    origin: str
    present: bool
    report: str
    hand_in: str
    scheme: str


@dataclass
class Update:
    """What a run has to do for one student."""

    row: Known
    submission: Submission
    inputs: dict[str, Inputs] = field(default_factory=dict)
    """For each file that must be marked."""
    why: dict[str, str] = field(default_factory=dict)
    """For each file, and for the total."""


class Recorder:
    """One run's dealings with the gradebook. Only one may be at work on a folder."""

    def __init__(self, book: Gradebook, config: Config) -> None:
        self._book, self._config, self._who = book, config, f"grader grade, run by {_user()}"
        scheme = scheme_of(config)
        self._scheme = json.dumps([digest(scheme), digest(scheme["deadline"])])
        self._roles = {question.id: question.file for question in config.questions}
        if book.get("finished"):  # Otherwise this run goes on with the last one, and lists its changes too.
            book.set(run_began=book.sql.execute("SELECT max(id) FROM history").fetchone()[0], finished=False)
        book.set(scheme=scheme)

    def enrol(self, submissions: Sequence[Submission]) -> list[Known | None]:
        """Each student's row, if there is one. Those who are gone from the class are set aside."""
        rows = self._book.sql.execute(
            "SELECT key, student, origin, present, report, hand_in, scheme FROM students"
        )
        known = sorted(map(Known._make, rows), key=lambda row: row.present)
        found: list[Known | None] = [None] * len(submissions)
        taken: set[int] = set()
        # People's marks follow the work, if a roster has come and the student goes by another id now.
        for key in (itemgetter(0, 1), itemgetter(1), itemgetter(0)):
            free = {key((row.student, row.origin)): row for row in known if row.key not in taken}
            free.pop("", None)
            for index, work in enumerate(submissions):
                if not found[index] and (match := free.pop(key((work.student, work.receipt.origin)), None)):
                    found[index] = match
                    taken.add(match.key)
        with self._book.transaction():
            for row in (row for row in known if row.present and row.key not in taken):
                self._book.sql.execute("UPDATE students SET present = 0 WHERE key = ?", [row.key])
                note_changes(
                    self._book, row.key, {}, self._who, lambda _: "no longer in the download", by_hand=False
                )
        return found

    def compare(
        self,
        old: Known | None,
        work: Submission,
        hand_in: HandIn,
        report: str,
        inputs: Mapping[str, Inputs],
        *,
        together: bool,
        afresh: bool,
    ) -> Update | None:
        """What has to be done for a student, if anything. With `together`, no file is marked without the others."""
        record = HAND_IN.dump_json(hand_in, exclude_defaults=True).decode()
        row = Known(
            old.key if old else 0, work.student, work.receipt.origin, True, report, record, self._scheme
        )
        picks = self._book.last_decisions(row.key).items()
        chosen = {
            i[5:]: d.value for i, d in picks if i.startswith("file:") and d.value and d.work == hand_in.work()
        }
        work = replace(work, chosen=chosen)
        select = "SELECT role, inputs, settled FROM parts WHERE student = ?"
        parts = {
            role: (json.loads(text), settled)
            for role, text, settled in self._book.sql.execute(select, [row.key])
        }
        update, every = Update(row, work), {}
        for role, choice in choose_files(work, self._config.files).items() if work.is_handed_in else ():
            taken = [(name, file, work.path(file).name) for name, file in choice.taken.items()]
            every[role] = {"work": digest(taken, choice.problem), **inputs[role]}
            was, settled = parts.get(role, (None, False))
            if afresh or not settled or was != every[role]:
                file = next(iter(choice.taken), self._config.files[role].names[0])
                changes = what_changed(file, was, every[role]) if was else ["handed in"]
                update.inputs[role], update.why[role] = every[role], ", ".join(changes) or "marked again"
        if together and update.inputs:
            update.inputs, update.why = (
                every,
                dict.fromkeys(every, ", ".join(dict.fromkeys(update.why.values()))),
            )
        update.why[TOTAL] = ", ".join(
            dict.fromkeys([*update.why.values(), *_other_changes(old, row, hand_in)])
        )
        return update if update.inputs or old != row else None

    def record(self, done: Iterable[tuple[Update, SubmissionResult]]) -> list[int]:
        """Record some students in one transaction. Returns their keys."""
        with self._book.transaction():
            return [self._record(update, result) for update, result in done]

    def _record(self, update: Update, result: SubmissionResult) -> int:
        sql, row = self._book.sql, update.row
        key = (
            row.key
            or sql.execute("INSERT INTO students VALUES (NULL, ?, ?, ?, ?, ?, ?, '{}', 0)", row[1:]).lastrowid
            or 0
        )
        sql.execute(
            "UPDATE students SET (student, origin, present, report, hand_in, scheme) = (?, ?, ?, ?, ?, ?) WHERE key = ?",
            [*row[1:], key],
        )
        if not update.submission.is_handed_in:
            sql.execute("DELETE FROM parts WHERE student = ?", [key])
        for role, inputs in update.inputs.items():
            files = tuple(file for file in result.files if file.role == role)
            checks = tuple(check for check in result.checks if self._roles[check.question] == role)
            texts = (
                CHECKS.dump_json(checks, exclude_defaults=True),
                FILES.dump_json(files, exclude_defaults=True, exclude=BULK),
                FILES.dump_json(files, exclude_defaults=True),
            )
            settled = not any(file.unsettled for file in files)
            sql.execute(
                "REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)",
                [key, role, json.dumps(inputs), settled, *(text.decode() for text in texts)],
            )

        def why(subject: str) -> str:
            return (
                update.why.get(self._roles.get(subject, TOTAL))
                or update.why[TOTAL]
                or "the questions changed"
            )

        note_changes(self._book, key, self._book.entry(key).standing(), self._who, why, by_hand=False)
        return key


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "an unnamed user"


def _other_changes(old: Known | None, new: Known, hand_in: HandIn) -> Iterable[str]:
    if old is None:
        return
    was = HAND_IN.validate_json(old.hand_in)
    if not old.present:
        yield "in the download again"
    if (was.files or was.refused) and not (hand_in.files or hand_in.refused):
        yield "the work is no longer in the download"
    if json.loads(old.scheme)[1] != json.loads(new.scheme)[1]:
        yield "the deadline or the late rule changed"
    before, after = was.receipt, hand_in.receipt
    if (before.submitted, before.flagged_late) != (after.submitted, after.flagged_late):
        yield "the time of submission changed"
    if (before.due, before.extension_days) != (after.due, after.extension_days):
        yield "the extension changed"
