"""The claims about the model solution and the starter."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from grader.authoring.checks import Check
from grader.execution.pool import Item, Result, Worker, run_all
from grader.grading.engine import PreparedAssignment, grade_one
from grader.grading.plan import Plan, Slot
from grader.grading.session import FileRun
from grader.reports.terminal import failure_text
from grader.reports.text import plural
from grader.results import CheckResult, Outcome, format_marks
from grader.submissions import Submission, make_attempt, model_attempt, read_submission
from grader.tools.verify.findings import Fault, Finding


@dataclass(frozen=True)
class Scope:
    """What is verified, and how."""

    plan: Plan
    roles: Collection[str]
    isolation: str
    jobs: int

    @property
    def checks(self) -> list[Check]:
        return [check for check, slot in self.plan.slots.items() if slot.role in self.roles]

    @property
    def questions(self) -> list[str]:
        return [q.id for q in self.plan.assignment.config.questions if q.file in self.roles]

    @property
    def solution_slots(self) -> list[Slot]:
        """The slot of the model answer, for each file that has checks."""
        return [
            self.plan.solution_slot(role)
            for role in dict.fromkeys(self.plan.slots[c].role for c in self.checks)
        ]

    @property
    def is_whole(self) -> bool:
        return set(self.roles) == self.plan.assignment.config.files.keys()

    def spread(
        self,
        own: Worker,
        start: Callable[[Plan], Worker],
        work: Callable[[Worker, Item], Result],
        items: Sequence[Item],
    ) -> Iterator[Result]:
        """Work on every core. On one, the worker that is already here saves starting another."""
        if self.jobs == 1:
            return (work(own, item) for item in items)
        return run_all(partial(start, self.plan), work, items, self.jobs)


class Solved(NamedTuple):
    """One run of the model solution."""

    results: Mapping[str, CheckResult]
    """By check. One for another kind of file than the solution's is left out."""
    replies: Mapping[str, str]
    """By the query that was put."""


def solve(scope: Scope, prepared: PreparedAssignment) -> Solved:
    runs: dict[str, Mapping[str, FileRun]] = {}
    result = grade_one(prepared, model_attempt(scope.plan.assignment), scope.roles, observe=runs.update)
    solved = {check.id for check in scope.checks if scope.plan.slots[check] in scope.solution_slots}
    results = {check.id: check for check in result.checks if check.id in solved}
    replies = {
        f"{batch.probe.query(batch.probe.decode(case))}\0{case}": reply
        for forms in runs.values()
        for run in forms.values()
        for batch, its in run.replies.items()
        for case, reply in zip(batch.cases, its.lines, strict=False)
    }
    return Solved(results, replies)


def solution_passes(scope: Scope, solved: Solved) -> Finding:
    plan, faults = scope.plan, []
    tried = [check for check in scope.checks if check.id in solved.results and not plan.lacks(check)]
    for check in tried:
        if (result := solved.results[check.id]).outcome is not Outcome.PASSED:
            ending = "fails" if result.outcome is Outcome.FAILED else "is pending in"
            detail = "\n".join(filter(None, [result.reason, *map(failure_text, result.failures)]))
            text = f"The solution {ending} {check.id}. Correct the solution or the check."
            faults.append(Fault(text, plan.assignment.solution(plan.slots[check].role), detail=detail))
    return Finding("The solution earns full marks", tuple(faults), plural(len(tried), "check"))


def starter_earns_nothing(scope: Scope, prepared: PreparedAssignment) -> Finding:
    claim, folder = "The starter earns nothing", scope.plan.assignment.folder / "starter"
    starter = read_submission(folder) if folder.is_dir() else Submission("", {})
    if not starter.files:
        return Finding(claim, extent="there is no starter", skipped=True)
    faults = (
        Fault(
            f"The starter earns {format_marks(check.earned)} in {check.id}. Make the check ask for more, or "
            "the starter give less.",
            folder,
        )
        for check in grade_one(prepared, make_attempt(scope.plan.assignment, starter), scope.roles).checks
        if check.earned
    )
    return Finding(claim, tuple(faults))
