"""Marks one submission at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from grader.assignment.config import MEGABYTE, Question
from grader.checks import Check
from grader.errors import GraderFault, InputError
from grader.intake import Choice, Submission, choose_files
from grader.marking.judging import Evidence, Judging, require
from grader.marking.plan import Plan
from grader.results import CheckResult, Failure, FileResult, Mistake, Outcome, SubmissionResult
from grader.runners import open_runner
from grader.runners.base import Batch, Context, Replies, Run, Runner, Unreadable
from grader.sandbox.policy import AUTO

NOT_HANDED_IN = Mistake("file not handed in")


@dataclass(frozen=True)
class Work:
    """One of a submission's files, after it has been run."""

    file: FileResult
    replies: Mapping[Batch, Replies] = field(default_factory=dict)
    for_a_person: bool = False


class Marker:
    """Holds an assignment's runners, the model solution's answers, and the verdicts so far."""

    def __init__(self, plan: Plan, *, hidden: Iterable[Path] = (), isolation: str = AUTO) -> None:
        self.plan = plan
        assignment = plan.assignment
        self._context = Context(assignment.config.limits, (*assignment.secrets(), *hidden), isolation)
        self._judging = Judging(assignment, plan.options)
        self._batches = {role: plan.batches_on(role) for role in assignment.config.files}
        self._checks = {
            question.id: assignment.checks_of(question) for question in assignment.config.questions
        }
        self._roles = {check: role for role in assignment.config.files for check in plan.checks_on(role)}
        self._runners: dict[str, Runner] = {}
        self._expected: dict[Batch, Replies] = {}

    def __enter__(self) -> Self:
        try:
            for role, batches in self._batches.items():
                if batches:
                    self._runners[role] = open_runner(batches[0].probe.runner, batches, self._context)
                    self._expected.update(self._solve(role, batches))
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()

    @property
    def isolation(self) -> str:
        """The sandbox in use."""
        return next((runner.isolation for runner in self._runners.values()), self._context.isolation)

    @property
    def versions(self) -> dict[str, str]:
        """The programs that the marks depend on."""
        return {
            name: version for runner in self._runners.values() for name, version in runner.versions.items()
        }

    def mark(self, submission: Submission) -> SubmissionResult:
        """Mark a submission. Whatever is wrong with it, or with the grader, is in the result."""
        if not submission.files and not submission.problem:
            return SubmissionResult(submission.student)
        works = self.run(submission)
        judged: dict[Check, CheckResult] = {}
        for check in self.plan.assignment.checks:
            result = self.judge(check, works, self._judging)
            judged[check] = require(result, judged[check.requires]) if check.requires else result
        results: list[CheckResult] = []
        for question in self.plan.assignment.config.questions:
            results += [judged[check] for check in self._checks[question.id]]
            results += self._rubric(question, works[question.file])
        return SubmissionResult(
            submission.student, "", tuple(work.file for work in works.values()), tuple(results)
        )

    def run(self, submission: Submission) -> dict[str, Work]:
        """Run each of a submission's files."""
        choices = choose_files(submission, self.plan.assignment.config.files)
        return {
            role: self._work(role, submission, choice, self._batches[role])
            for role, choice in choices.items()
        }

    def judge(self, check: Check, works: Mapping[str, Work], judging: Judging) -> CheckResult:
        """Judge one check on files that have been run, leaving aside any check that it requires."""
        work = works[self._roles[check]]
        if work.file.problem:
            return _without_work(judging.blank(check, Outcome.PENDING), work)
        batches = self.plan.batches[check]
        return judging.judge(
            check, [Evidence(batch, work.replies[batch], self._expected[batch]) for batch in batches]
        )

    def try_cases(self, check: Check, submission: Submission, cases: Sequence[str]) -> CheckResult:
        """Judge a check on cases other than its own."""
        role, batch = self._roles[check], Batch(check.probe, tuple(cases))
        choice = choose_files(submission, self.plan.assignment.config.files)[role]
        work = self._work(role, submission, choice, [batch])
        if work.file.problem:
            return self._judging.blank(check, Outcome.PENDING)
        return self._judging.judge(
            check, [Evidence(batch, work.replies[batch], self._solve(role, [batch])[batch])]
        )

    def _solve(self, role: str, batches: Sequence[Batch]) -> Mapping[Batch, Replies]:
        path = self.plan.assignment.solution(role)
        try:
            run = self._run_file(role, path, batches)
        except Unreadable as error:
            raise InputError(f"The model answer {path} cannot be used: {error}") from None
        for message in run.file.messages:
            if message.is_error:
                raise InputError(
                    f"The model answer does not load. Correct {path}, line {message.line}: {message.text}"
                )
        return run.replies

    def _work(self, role: str, submission: Submission, choice: Choice, batches: Sequence[Batch]) -> Work:
        names = self.plan.assignment.config.files[role].names
        file = FileResult(" or ".join(names), choice.taken, choice.problem)
        if choice.problem or not batches:
            return Work(file, for_a_person=choice.for_a_person)
        try:
            run = self._run_file(role, submission.files[choice.taken], batches)
        except Unreadable as error:
            return Work(replace(file, problem=str(error)), for_a_person=True)
        except Exception as error:
            cause = error if isinstance(error, GraderFault) else repr(error)
            problem = (
                f"The grader could not run this file: {cause}. It is not the student's fault; mark it again."
            )
            return Work(replace(file, problem=problem), for_a_person=True)
        renamed = (
            ()
            if choice.taken in names
            else (f"`{choice.taken}` was marked. It should be called {file.name}.",)
        )
        return Work(
            replace(run.file, name=file.name, taken=choice.taken, notes=renamed + run.file.notes), run.replies
        )

    def _run_file(self, role: str, path: Path, batches: Sequence[Batch]) -> Run:
        config = self.plan.assignment.config
        name, limit = config.files[role].names[0], config.limits.file_mb
        try:
            if path.is_symlink() or not path.is_file():
                raise Unreadable(
                    f"{name} is a link or a device, which is not followed. Put the file itself there."
                )
            if path.stat().st_size > limit * MEGABYTE:
                raise Unreadable(
                    f"{name} is larger than the limit of {limit} MB. Remove what is not the program."
                )
            data = path.read_bytes()
        except OSError as error:
            raise Unreadable(f"{name} cannot be read: {error.strerror}. Check its permissions.") from None
        return self._runners[role].run(name, data, batches)

    def _rubric(self, question: Question, work: Work) -> Iterator[CheckResult]:
        for number, item in enumerate(() if self.plan.assignment.public_only else question.rubric, 1):
            result = CheckResult(
                f"{question.id}-rubric-{number}", question.id, item.title, False, item.marks, Outcome.PENDING
            )
            yield (
                _without_work(result, work)
                if work.file.problem
                else replace(result, reason="A person marks this.")
            )


def _without_work(pending: CheckResult, work: Work) -> CheckResult:
    if work.for_a_person:
        return replace(pending, reason=work.file.problem)
    return replace(
        pending, outcome=Outcome.FAILED, failures=(Failure(work.file.problem, mistake=NOT_HANDED_IN),)
    )
