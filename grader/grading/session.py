"""Runs one of an assignment's files: the model solution's once, and then each student's."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from grader.authoring.checks import Check
from grader.authoring.config import MEGABYTE
from grader.authoring.imported import SuiteProbe
from grader.authoring.recording import read_recording, recording_key
from grader.errors import GraderFault, InputError
from grader.execution.sandbox.policy import LONGEST_FACTOR
from grader.execution.sandbox.scratch import NoRoom
from grader.execution.workspace import Workspace
from grader.grading.judging import UNSOLVED, BatchReplies
from grader.grading.partial import SHORT_FACTORS, every_case, short_factor
from grader.grading.plan import Plan, Slot
from grader.languages import languages
from grader.languages.language import Ban, FailedCase, ProgrammingLanguage, Use
from grader.languages.runner import Batch, Context, Replies, RunResult, Unreadable
from grader.results import Blame, FileResult
from grader.submissions import Attempt


@dataclass(frozen=True)
class FileRun:
    """One of a submission's files, after it has been run."""

    file: FileResult
    replies: Mapping[Batch, Replies] = field(default_factory=dict)
    is_pending: bool = False
    """Whether the file's problem makes its marks pending, and not 0."""
    workspace: Workspace | None = None
    result: RunResult | None = None
    """What the runner gave."""

    @property
    def seconds(self) -> float:
        return self.result.seconds if self.result else 0

    @property
    def is_slow_to_load(self) -> bool:
        return bool(self.result and self.result.is_slow_to_load)


class RunnerSession:
    """A runner, with its batches and the model solution's replies to them."""

    def __init__(self, plan: Plan, slot: Slot, context: Context) -> None:
        self._plan, self._slot, self._context = plan, slot, context
        self._language = languages()[slot.language]
        self.model_seconds: float | None = None
        """The processor time of the model solution's run. A release does not know it."""
        self._staff = plan.staff_files(slot)
        self._of_check = plan.batches(slot)
        self._batches = list(dict.fromkeys(batch for batches in self._of_check.values() for batch in batches))
        self._runner = plan.open_runner(slot, self._batches, context)
        self._partial = {
            batch for check, batches in self._of_check.items() if check.partial for batch in batches
        }
        self._others = WeakKeyDictionary[Batch, Replies]()
        self._short_factor = cache(self._find_short_factor)
        # A hidden check's failure shows the model answer. A public one's must not, unless it compares with it.
        shown = [
            check
            for check in self._of_check
            if check.compares or (check.marks and check in plan.assignment.hidden)
            if not isinstance(check.probe, SuiteProbe)  # An imported test holds its own right answers.
        ]
        try:
            self._expected = self._solve(
                [batch for batch in self._batches if any(batch in self._of_check[c] for c in shown)]
            )
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._runner.close()

    @property
    def limit_words(self) -> str:
        """The limit on one call."""
        limits, language = self._context.limits, self._language
        counts = isinstance(language, ProgrammingLanguage) and language.counts_inferences
        return f"{limits.cpu_seconds:g} s{f' or {limits.inferences:,} inferences' if counts else ''} a call"

    def recording(self) -> dict[str, str]:
        """The model solution's replies that the checks use, as a release keeps them."""
        return {recording_key(b.probe, b.cases): replies.text for b, replies in self._expected.items()}

    def evidence(self, check: Check, replies: Mapping[Batch, Replies]) -> list[BatchReplies]:
        """What a check is judged on."""
        return [
            BatchReplies(batch, replies[batch], self._expected.get(batch, UNSOLVED))
            for batch in self._of_check[check]
        ]

    def run(self, attempt: Attempt, file: FileResult, batches: Sequence[Batch] | None = None) -> FileRun:
        """Run a student's file in its workspace. Whatever goes wrong is in the result, but for a full disk."""
        workspace = attempt.workspace(self._slot.role, file.name, self._staff)
        return self._guarded(workspace, file, batches, 1)

    def run_again(self, run: FileRun, batches: Sequence[Batch]) -> FileRun:
        """Run the same work in a new process, on other batches."""
        return self._guarded(run.workspace, run.file, batches, 1) if run.workspace else run

    def run_longer(self, run: FileRun, batches: Sequence[Batch] | None) -> FileRun:
        """Run the same work again with the longer limits, by default on every batch."""
        return self._guarded(run.workspace, run.file, batches, LONGEST_FACTOR) if run.workspace else run

    def blame(self, run: FileRun, cases: Sequence[FailedCase]) -> Sequence[Blame | None]:
        """The student's lines behind each failed case. A report can do without them, so no fault in this stops it."""
        if run.workspace and run.result and cases and isinstance(self._language, ProgrammingLanguage):
            with suppress(GraderFault, RecursionError, Unreadable):
                return self._language.blame(cases, run.result, run.workspace, self._runner)
        return [None] * len(cases)

    def forbidden_uses(self, run: FileRun, bans: Sequence[Ban]) -> Sequence[Sequence[Use]]:
        """For each ban, where the answers break it."""
        if not (run.workspace and bans and isinstance(self._language, ProgrammingLanguage)):
            return [() for _ in bans]
        return self._language.forbidden_uses(bans, run.file, run.workspace, self._runner, self._context)

    def _guarded(
        self, workspace: Workspace, file: FileResult, batches: Sequence[Batch] | None, time_factor: float
    ) -> FileRun:
        try:
            run = self._run(workspace, self._batches if batches is None else batches, time_factor)
            replies = {
                batch: self._every_case(workspace, batch, its) if batch in self._partial else its
                for batch, its in run.replies.items()
            }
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
        file = replace(run.file, taken=file.taken, notes=file.notes + run.file.notes)
        return FileRun(file, replies, workspace=workspace, result=run)

    def _every_case(self, workspace: Workspace, whole: Batch, replies: Replies) -> Replies:
        def run(batch: Batch, is_short: bool) -> Replies:
            return self._runner.run(workspace, [batch], self._short_factor(whole) if is_short else 1).replies[
                batch
            ]

        return every_case(whole, replies, run)

    def _find_short_factor(self, batch: Batch) -> float:
        """The time of loading is left out, as the difference between all the cases and the first alone."""
        if self.model_seconds is None:
            return SHORT_FACTORS[1]
        solution = self._plan.solution(self._slot)
        whole, first = (
            self._runner.run(solution, [its]).seconds for its in (batch, Batch(batch.probe, batch.cases[:1]))
        )
        return short_factor(whole - first, self._context.limits.cpu_seconds)

    def model_replies(self, batch: Batch) -> Replies:
        """The model solution's replies to a batch that is not one of the checks' own."""
        if batch not in self._others:
            self._others[batch] = self._solve([batch]).get(batch, UNSOLVED)
        return self._others[batch]

    def _solve(self, batches: Sequence[Batch]) -> Mapping[Batch, Replies]:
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
        self.model_seconds = self.model_seconds or run.seconds
        return run.replies

    def _run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        for path, content in workspace.files.items():
            if isinstance(content, Path) and not os.access(content, os.R_OK):
                raise Unreadable(f"{path} cannot be read. Check its permissions.")
        if workspace.size(workspace.main) > (limit := self._context.limits.file_mb) * MEGABYTE:
            raise Unreadable(
                f"{workspace.name} is larger than the limit of {limit} MB. Remove what is not the work."
            )
        return self._runner.run(workspace, batches, time_factor)
