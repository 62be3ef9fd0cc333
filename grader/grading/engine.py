"""Marks one attempt. Marking a class, a self-check, `verify`, the cluster and Gradescope all call `grade_one`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from grader.authoring.checks import Check
from grader.authoring.config import Question
from grader.execution.sandbox.policy import AUTO
from grader.grading.blaming import with_blame
from grader.grading.forbidding import with_use
from grader.grading.judging import UNSOLVED, BatchReplies, Judging, require
from grader.grading.plan import Plan, Slot, slot_for
from grader.grading.reproducing import Reproducer
from grader.grading.session import FileRun, RunnerSession
from grader.grading.slowness import only_slow
from grader.grading.unchecked import as_saved
from grader.grading.written import WrittenAnswers
from grader.languages.language import Ban, Use
from grader.languages.runner import Batch
from grader.results import CheckResult, Failure, FileResult, Mistake, Outcome, SubmissionResult
from grader.submissions import Attempt

if TYPE_CHECKING:
    from grader.grading.repair.hints import HintFinder
    from grader.grading.repair.requests import RepairRequest

NOT_HANDED_IN = Mistake("file not handed in", is_unanswered=True)

Runs = Mapping[str, Mapping[str, FileRun]]
"""For each role, the run of what was handed in for it, by language. The first is the one that counts."""

Task = tuple[Attempt, "tuple[str, ...] | RepairRequest"]
"""An attempt, with the roles to be marked or, once the class is marked, with a request for its repairs."""


class PreparedAssignment:
    """An assignment that is ready to mark with. It holds the verdicts so far, and a runner for each file met.

    Student code can read nothing that is `hidden`.
    """

    def __init__(self, plan: Plan, *, hidden: Iterable[Path] = (), isolation: str = AUTO) -> None:
        self.plan, self._hidden, self._isolation = plan, tuple(hidden), isolation
        self.judging = Judging(plan)
        self.questions = [
            (question, plan.assignment.checks_of(question)) for question in plan.assignment.config.questions
        ]
        self.written = WrittenAnswers(plan.assignment)
        self._sessions: dict[Slot, RunnerSession] = {}
        self._hints: HintFinder | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()
        if self._hints:
            self._hints.close()

    def perform(self, task: Task) -> SubmissionResult:
        """Do a worker's task."""
        attempt, wanted = task
        if isinstance(wanted, tuple):
            return grade_one(self, attempt, wanted)
        from grader.grading.repair.hints import HintFinder

        self._hints = self._hints or HintFinder(self.plan, self._hidden, self._isolation)
        return self._hints.find(attempt, wanted)

    def run(self, attempt: Attempt, role: str) -> dict[str, FileRun]:
        """Run what was handed in for a role, once in each language."""
        choice, runs = attempt.choices[role], dict[str, FileRun]()
        if choice.problem:
            missing = FileResult(
                " or ".join(self.plan.assignment.config.files[role].names), problem=choice.problem
            )
            runs[""] = FileRun(missing, is_pending=choice.is_pending)
        for name, taken in choice.taken.items():
            slot = slot_for(self.plan.assignment, role, name)
            if first := runs.get(slot.language):
                notes = (*first.file.notes, f"`{taken}` was handed in too, and was not run.")
                runs[slot.language] = replace(first, file=replace(first.file, notes=notes))
                continue
            is_renamed = taken.rpartition("/")[2] != name
            file = FileResult(
                name,
                taken,
                notes=(f"`{taken}` was marked. It should be called {name}.",) if is_renamed else (),
            )
            checked = any(
                its == slot and not self.plan.lacks(check) for check, its in self.plan.slots.items()
            )
            runs[slot.language] = (
                self._session(slot).run(attempt, file)
                if checked
                else FileRun(as_saved(file, attempt, self.plan, slot))
            )
        return runs

    def judge(self, check: Check, runs: Runs, judging: Judging) -> CheckResult | None:
        """Judge a check, leaving aside any that it requires. One with no marks and no file to look at is left out."""
        slot = self.plan.slots[check]
        run = runs[slot.role].get(slot.language)
        if run is None and not check.marks:
            return None
        main = run or _main(runs[slot.role])
        if main.file.problem:
            return _without_work(judging.blank(check, Outcome.PENDING), main)
        if (
            reason := self.plan.lacks(check)
            if run
            else f"Needs manual marking: the work is in {main.file.name}."
        ):
            return replace(judging.blank(check, Outcome.PENDING), reason=reason)
        return judging.judge(check, self._sessions[slot].evidence(check, main.replies))

    def judge_all(self, runs: Runs) -> tuple[dict[Check, CheckResult], set[str]]:
        """The result of each check that has one, and the roles in which work was right but slow."""
        slots, slow = self.plan.slots, set[str]()
        results = {c: self.judge(c, runs, self.judging) for c, slot in slots.items() if slot.role in runs}
        judged = {check: result for check, result in results.items() if result}
        for slot, session, run in self._finished(runs):
            reproducer = Reproducer(session, run, self.judging)
            own = {
                check: reproducer.with_earlier_calls(check, result)
                for check, result in judged.items()
                if slots[check] == slot
            }
            judged |= (failed := with_blame(session, run, own))
            for check, result in only_slow(session, run, self.judging, failed):
                judged[check] = result
                slow.add(slot.role)
        for check, result in judged.items():
            if check.requires in judged:
                judged[check] = require(result, judged[check.requires])
        return judged, slow

    def forbidden_uses(self, runs: Runs) -> dict[str, tuple[Use, FileResult]]:
        """For each question whose answer uses a forbidden name, the plainest use, and the file that it is part of."""
        found = {}
        for slot, session, run in self._finished(runs):
            bans = {
                question.id: Ban(question.forbid, probes)
                for question, checks in self.questions
                if question.forbid and (probes := [c.probe for c in checks if self.plan.slots[c] == slot])
            }
            for question_id, uses in zip(bans, session.forbidden_uses(run, list(bans.values())), strict=True):
                if uses:
                    found[question_id] = max(uses, key=lambda use: use.is_certain), run.file
        return found

    def try_cases(self, attempt: Attempt, tries: Sequence[tuple[Check, Batch]]) -> list[CheckResult]:
        """Judge checks on cases other than their own. Each file is run once."""
        results = {pair: self.judging.blank(pair[0], Outcome.PENDING) for pair in tries}
        for role, choice in attempt.choices.items():
            names = {
                slot_for(self.plan.assignment, role, name): name for name in reversed(list(choice.taken))
            }
            for slot, name in names.items():
                if own := [(check, batch) for check, batch in tries if self.plan.slots[check] == slot]:
                    session = self._session(slot)
                    replies = session.run(
                        attempt, FileResult(name), list({batch: None for _, batch in own})
                    ).replies
                    for check, batch in own if replies else ():
                        expected = session.model_replies(batch) if check.compares else UNSOLVED
                        results[check, batch] = self.judging.judge(
                            check, [BatchReplies(batch, replies[batch], expected)]
                        )
        return [results[pair] for pair in tries]

    def _finished(self, runs: Runs) -> Iterator[tuple[Slot, RunnerSession, FileRun]]:
        for slot, session in self._sessions.items():
            if (run := runs.get(slot.role, {}).get(slot.language)) and run.workspace:
                yield slot, session, run

    def _session(self, slot: Slot) -> RunnerSession:
        if slot not in self._sessions:
            self._sessions[slot] = RunnerSession(
                self.plan, slot, self.plan.context(slot, self._hidden, self._isolation)
            )
        return self._sessions[slot]


def grade_one(
    assignment: PreparedAssignment,
    attempt: Attempt,
    roles: Collection[str] | None = None,
    *,
    observe: Callable[[Runs], object] = lambda _: None,
) -> SubmissionResult:
    """Mark some of an attempt's roles, by default all. `observe` is shown the replies before they are judged.

    Whatever is wrong with the work is in the result. A fault in the assignment is raised.
    """
    plan, student = assignment.plan, attempt.submission.student
    if not attempt.submission.is_handed_in:
        return SubmissionResult(student)
    runs = {
        role: assignment.run(attempt, role)
        for role in plan.assignment.config.files
        if roles is None or role in roles
    }
    observe(runs)
    judged, slow = assignment.judge_all(runs)
    checks: list[CheckResult] = []
    for question, its_checks in assignment.questions:
        if question.file in runs:
            checks += [judged[check] for check in its_checks if check in judged]
            checks += (
                ()
                if plan.assignment.public_only
                else _rubric(assignment, question, _main(runs[question.file]), attempt)
            )
    uses = assignment.forbidden_uses(runs)
    checks = [with_use(check, *uses[check.question]) if check.question in uses else check for check in checks]
    files = tuple(
        replace(_file(role, run, is_slow=role in slow), others=attempt.choices[role].others)
        for role, forms in runs.items()
        for run in forms.values()
    )
    return SubmissionResult(student, "", files, tuple(checks))


def _rubric(
    assignment: PreparedAssignment, question: Question, run: FileRun, attempt: Attempt
) -> Iterator[CheckResult]:
    for number, item in enumerate(question.rubric, 1):
        result = CheckResult(
            f"{question.id}-rubric-{number}", question.id, item.title, False, item.marks, Outcome.PENDING
        )
        yield (
            _without_work(result, run)
            if run.file.problem
            else assignment.written.look_at(result, item, run.file, attempt)
        )


def _file(role: str, run: FileRun, *, is_slow: bool) -> FileResult:
    """Slow work is marked again in the next run, as a busy machine may have been the cause."""
    unsettled = is_slow or run.file.unsettled or any(replies.pending for replies in run.replies.values())
    return replace(run.file, role=role, unsettled=unsettled)


def _main(forms: Mapping[str, FileRun]) -> FileRun:
    return next(iter(forms.values()))


def _without_work(pending: CheckResult, run: FileRun) -> CheckResult:
    if run.is_pending:
        return replace(pending, reason=run.file.problem)
    return replace(
        pending, outcome=Outcome.FAILED, failures=(Failure(run.file.problem, mistake=NOT_HANDED_IN),)
    )
