"""Marks one submission at a time."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from grader.assignment.config import Question
from grader.checks import Check
from grader.intake import Submission, choose_files
from grader.marking.judging import UNSOLVED, Evidence, Judging, require
from grader.marking.plan import Plan, Slot
from grader.marking.station import Station, Work
from grader.results import CheckResult, Failure, FileResult, Mistake, Outcome, SubmissionResult
from grader.runners import runner_for
from grader.runners.base import Batch
from grader.sandbox.policy import AUTO

NOT_HANDED_IN = Mistake("file not handed in")

Works = Mapping[str, Mapping[str, Work]]
"""For each of the assignment's files, what was handed in for it, by runner. The first is the one that counts."""

Task = tuple[Submission, tuple[str, ...]]
"""A submission, and the roles of the files to be marked."""


class Marker:
    """Holds the verdicts so far, and a station for each kind of file that it has met."""

    def __init__(self, plan: Plan, *, hidden: Iterable[Path] = (), isolation: str = AUTO) -> None:
        self.plan, self._hidden, self._isolation = plan, tuple(hidden), isolation
        self._judging = Judging(plan)
        self._stations: dict[Slot, Station] = {}
        self._checks = [
            (question, plan.assignment.checks_of(question)) for question in plan.assignment.config.questions
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for station in self._stations.values():
            station.close()

    def mark(self, submission: Submission, roles: Collection[str] | None = None) -> SubmissionResult:
        """Mark some of a submission's files, by default all.

        Whatever is wrong with the work is in the result; a fault in the assignment is raised.
        """
        if not submission.is_handed_in:
            return SubmissionResult(submission.student)
        works = self.run(submission, roles)
        judged: dict[Check, CheckResult] = {}
        for check, slot in self.plan.slots.items():
            if slot.role in works and (result := self.judge(check, works, self._judging)):
                judged[check] = (
                    require(result, judged[check.requires]) if check.requires in judged else result
                )
        results: list[CheckResult] = []
        for question, checks in (pair for pair in self._checks if pair[0].file in works):
            results += [judged[check] for check in checks if check in judged]
            results += self._rubric(question, _main(works[question.file]))
        files = tuple(_file(role, work) for role, forms in works.items() for work in forms.values())
        return SubmissionResult(submission.student, "", files, tuple(results))

    def run(self, submission: Submission, roles: Collection[str] | None = None) -> Works:
        """Run some of a submission's files, by default all."""
        files = self.plan.assignment.config.files
        works: dict[str, dict[str, Work]] = {role: {} for role in files if roles is None or role in roles}
        choices = choose_files(submission, files)
        for role, choice in ((role, choices[role]) for role in works):
            if choice.problem:
                missing = FileResult(" or ".join(files[role].names), problem=choice.problem)
                works[role][""] = Work(missing, for_a_person=choice.for_a_person)
            for name, taken in choice.taken.items():
                slot, path = Slot(role, runner_for(name)), submission.path(taken)
                if slot.runner in works[role]:
                    first = works[role][slot.runner]
                    notes = (*first.file.notes, f"`{taken}` was handed in too, and was not run.")
                    works[role][slot.runner] = replace(first, file=replace(first.file, notes=notes))
                    continue
                renamed = () if taken == name else (f"`{taken}` was marked. It should be called {name}.",)
                file = FileResult(name, taken, notes=renamed)
                checked = any(
                    its == slot and not self.plan.lacks(check) for check, its in self.plan.slots.items()
                )
                works[role][slot.runner] = self._station(slot).work(file, path) if checked else Work(file)
        return works

    def judge(self, check: Check, works: Works, judging: Judging) -> CheckResult | None:
        """Judge a check, leaving aside any that it requires. One with no marks and no file to look at is left out."""
        slot = self.plan.slots[check]
        work = works[slot.role].get(slot.runner)
        if work is None and not check.marks:
            return None
        main = work or _main(works[slot.role])
        if main.file.problem:
            return _without_work(judging.blank(check, Outcome.PENDING), main)
        reason = (
            self.plan.lacks(check) if work else f"The work is in {main.file.name}, so a person marks this."
        )
        if reason:
            return replace(judging.blank(check, Outcome.PENDING), reason=reason)
        return judging.judge(check, self._stations[slot].evidence(check, main))

    def try_cases(self, check: Check, submission: Submission, cases: Sequence[str]) -> CheckResult:
        """Judge a check on cases other than its own."""
        slot, batch = self.plan.slots[check], Batch(check.probe, tuple(cases))
        taken = choose_files(submission, self.plan.assignment.config.files)[slot.role].taken
        for name in (name for name in taken if runner_for(name) == slot.runner):
            station = self._station(slot)
            if replies := station.work(FileResult(name), submission.files[taken[name]], [batch]).replies:
                expected = station.solve([batch] if check.compares else []).get(batch, UNSOLVED)
                return self._judging.judge(check, [Evidence(batch, replies[batch], expected)])
        return self._judging.blank(check, Outcome.PENDING)

    def _station(self, slot: Slot) -> Station:
        if slot not in self._stations:
            self._stations[slot] = Station(
                self.plan, slot, self.plan.context(slot, self._hidden, self._isolation)
            )
        return self._stations[slot]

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


def _file(role: str, work: Work) -> FileResult:
    unsettled = work.file.unsettled or any(replies.unjudged for replies in work.replies.values())
    return replace(work.file, role=role, unsettled=unsettled)


def _main(forms: Mapping[str, Work]) -> Work:
    return next(iter(forms.values()))


def _without_work(pending: CheckResult, work: Work) -> CheckResult:
    if work.for_a_person:
        return replace(pending, reason=work.file.problem)
    return replace(
        pending, outcome=Outcome.FAILED, failures=(Failure(work.file.problem, mistake=NOT_HANDED_IN),)
    )
