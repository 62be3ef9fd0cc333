"""Runs one of an assignment's files: the model solution's once, and then each student's."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.authoring.checks import Check
from grader.authoring.config import MEGABYTE
from grader.authoring.recording import read_recording, recording_key
from grader.errors import GraderFault, InputError
from grader.execution.sandbox.scratch import NoRoom
from grader.execution.workspace import Workspace
from grader.grading.judging import UNSOLVED, BatchReplies
from grader.grading.plan import Plan, Slot
from grader.languages import languages
from grader.languages.runner import Batch, Context, Replies, RunResult, Unreadable
from grader.results import FileResult
from grader.submissions import Attempt


@dataclass(frozen=True)
class FileRun:
    """One of a submission's files, after it has been run."""

    file: FileResult
    replies: Mapping[Batch, Replies] = field(default_factory=dict)
    is_pending: bool = False
    """Whether the file's problem makes its marks pending, and not 0."""


class RunnerSession:
    """A runner, with its batches and the model solution's replies to them."""

    def __init__(self, plan: Plan, slot: Slot, context: Context) -> None:
        self._plan, self._slot, self._limit = plan, slot, context.limits.file_mb
        self._staff = plan.staff_files(slot)
        self._of_check = plan.batches(slot)
        self._batches = list(dict.fromkeys(batch for batches in self._of_check.values() for batch in batches))
        self._runner = languages()[slot.language].open_runner(self._batches, context)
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

    def evidence(self, check: Check, run: FileRun) -> list[BatchReplies]:
        """What a check is judged on."""
        return [
            BatchReplies(batch, run.replies[batch], self._expected.get(batch, UNSOLVED))
            for batch in self._of_check[check]
        ]

    def run(self, attempt: Attempt, file: FileResult, batches: Sequence[Batch] | None = None) -> FileRun:
        """Run a student's file in its workspace. Whatever goes wrong is in the result, but for a full disk."""
        try:
            workspace = attempt.workspace(self._slot.role, file.name, self._staff)
            run = self._run(workspace, self._batches if batches is None else batches)
        except Unreadable as error:
            return FileRun(replace(file, problem=str(error)), is_pending=True)
        except NoRoom:
            raise
        except Exception as error:
            cause = error if isinstance(error, GraderFault) else repr(error)
            problem = (
                f"The grader could not run this file: {cause}. It is not the student's fault; mark it again."
            )
            return FileRun(replace(file, problem=problem, unsettled=True), is_pending=True)
        return FileRun(
            replace(run.file, taken=file.taken, notes=file.notes + run.file.notes),
            run.replies,
        )

    def solve(self, batches: Sequence[Batch]) -> Mapping[Batch, Replies]:
        """The model solution's replies. A release has a recording of them in its place."""
        if (recorded := read_recording(self._plan.assignment.folder)) is not None:
            keys = {batch: recording_key(batch.probe, batch.cases) for batch in batches}
            return {batch: Replies(recorded[key]) for batch, key in keys.items() if key in recorded}
        if not batches or self._plan.solution_slot(self._slot.role) != self._slot:
            return {}
        path = self._plan.assignment.solution(self._slot.role)
        try:
            run = self._run(self._plan.solution(self._slot), batches)
        except Unreadable as error:
            raise InputError(f"The model answer {path} cannot be used: {error}") from None
        for message in run.file.messages:
            if message.is_error:
                place = (
                    f"cell {message.cell}, line {message.line}" if message.cell else f"line {message.line}"
                )
                raise InputError(
                    f"The model answer does not load. Correct {message.file or path}, {place}: {message.text}"
                )
        return run.replies

    def _run(self, workspace: Workspace, batches: Sequence[Batch]) -> RunResult:
        for path, content in workspace.files.items():
            if isinstance(content, Path) and not os.access(content, os.R_OK):
                raise Unreadable(f"{path} cannot be read. Check its permissions.")
        if workspace.size(workspace.main) > self._limit * MEGABYTE:
            raise Unreadable(
                f"{workspace.name} is larger than the limit of {self._limit} MB. Remove what is not the work."
            )
        return self._runner.run(workspace, batches)
