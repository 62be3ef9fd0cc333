"""Runs one kind of file for a marker: the model solution once, and then each student's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.assignment.config import MEGABYTE
from grader.assignment.recording import read_recording, recording_key
from grader.checks import Check
from grader.errors import GraderFault, InputError
from grader.marking.judging import UNSOLVED, Evidence
from grader.marking.plan import Plan, Slot
from grader.results import FileResult
from grader.runners import open_runner, runner_for
from grader.runners.base import Batch, Context, Replies, Run, Unreadable
from grader.sandbox.scratch import NoRoom


@dataclass(frozen=True)
class Work:
    """One of a submission's files, after it has been run."""

    file: FileResult
    replies: Mapping[Batch, Replies] = field(default_factory=dict)
    for_a_person: bool = False
    """Whether the file's problem calls for a person, and not for a 0."""


class Station:
    """A runner, with its batches and the model solution's replies to them."""

    def __init__(self, plan: Plan, slot: Slot, context: Context) -> None:
        self._assignment, self._slot, self._limit = plan.assignment, slot, context.limits.file_mb
        self._of_check = plan.batches(slot)
        self._batches = list(dict.fromkeys(batch for batches in self._of_check.values() for batch in batches))
        self._runner = open_runner(slot.runner, self._batches, context)
        # A hidden check's failure shows the model answer. A public one's must not, unless it compares with it.
        shown = [
            check
            for check in self._of_check
            if check.compares or (check.marks and check in plan.assignment.hidden)
        ]
        try:
            self._expected = self.solve(
                [batch for batch in self._batches if any(batch in self._of_check[c] for c in shown)]
            )
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._runner.close()

    def recording(self) -> dict[str, str]:
        """The model solution's replies that the checks use, as a release keeps them."""
        return {recording_key(b.probe, b.cases): replies.text for b, replies in self._expected.items()}

    def evidence(self, check: Check, work: Work) -> list[Evidence]:
        """What a check is judged on."""
        return [
            Evidence(batch, work.replies[batch], self._expected.get(batch, UNSOLVED))
            for batch in self._of_check[check]
        ]

    def work(self, file: FileResult, path: Path, batches: Sequence[Batch] | None = None) -> Work:
        """Run a student's file. Whatever goes wrong is in the result, but for a full disk."""
        try:
            run = self._run(file.name, path, self._batches if batches is None else batches)
        except Unreadable as error:
            return Work(replace(file, problem=str(error)), for_a_person=True)
        except NoRoom:
            raise
        except Exception as error:
            cause = error if isinstance(error, GraderFault) else repr(error)
            problem = (
                f"The grader could not run this file: {cause}. It is not the student's fault; mark it again."
            )
            return Work(replace(file, problem=problem, unsettled=True), for_a_person=True)
        return Work(
            replace(run.file, taken=file.taken, notes=file.notes + run.file.notes),
            run.replies,
        )

    def solve(self, batches: Sequence[Batch]) -> Mapping[Batch, Replies]:
        """The model solution's replies. A release has a recording of them in its place."""
        if (recorded := read_recording(self._assignment.folder)) is not None:
            keys = {batch: recording_key(batch.probe, batch.cases) for batch in batches}
            return {batch: Replies(recorded[key]) for batch, key in keys.items() if key in recorded}
        if (
            not batches
            or runner_for((path := self._assignment.solution(self._slot.role)).name) != self._slot.runner
        ):
            return {}
        try:
            run = self._run(path.name, path.resolve(), batches)
        except Unreadable as error:
            raise InputError(f"The model answer {path} cannot be used: {error}") from None
        for message in run.file.messages:
            if message.is_error:
                place = (
                    f"cell {message.cell}, line {message.line}" if message.cell else f"line {message.line}"
                )
                raise InputError(f"The model answer does not load. Correct {path}, {place}: {message.text}")
        return run.replies

    def _run(self, name: str, path: Path, batches: Sequence[Batch]) -> Run:
        try:
            if path.is_symlink() or not path.is_file():
                raise Unreadable(
                    f"{name} is a link or a device, which is not followed. Put the file itself there."
                )
            if path.stat().st_size > self._limit * MEGABYTE:
                raise Unreadable(
                    f"{name} is larger than the limit of {self._limit} MB. Remove what is not the work."
                )
            data = path.read_bytes()
        except OSError as error:
            raise Unreadable(f"{name} cannot be read: {error.strerror}. Check its permissions.") from None
        return self._runner.run(name, data, batches)
