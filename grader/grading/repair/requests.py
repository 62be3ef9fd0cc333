"""Decides, once a class is marked, whose answers need a repair, and which right answers each may borrow from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from grader.authoring.checks import Check
from grader.fingerprints import digest
from grader.grading.plan import Plan, Slot, slot_for
from grader.grading.repair.donors import Donors
from grader.languages import languages
from grader.languages.language import ProgrammingLanguage
from grader.results import CheckResult, FileResult, Outcome, SubmissionResult


class Subject(NamedTuple):
    """A function or a predicate that a question tests, or several that one probe calls."""

    question: str
    language: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class RepairRequest:
    """What a worker needs, besides the attempt, to look for one student's repairs."""

    result: SubmissionResult
    """It has only the files to be repaired."""
    donors: Mapping[Subject, tuple[str, ...]]

    def key(self, repaired: Collection[str] = ()) -> str:
        """A digest of the donors for the questions that are not `repaired`. They are searched again when it changes."""
        return digest(sorted(pair for pair in self.donors.items() if pair[0].question not in repaired))


def subjects_of(plan: Plan, slot: Slot, question: str) -> dict[Subject, list[Check]]:
    """A question's checks, and those that they require, by what they call."""
    language = cast(ProgrammingLanguage, languages()[slot.language])
    checks = [c for c, its in plan.slots.items() if its == slot and c.question == question and c.marks]
    for check in checks:
        if check.requires and check.requires not in checks and plan.slots[check.requires] == slot:
            checks.append(check.requires)
    subjects: dict[Subject, list[Check]] = {}
    for check in checks:
        names = tuple(sorted(language.names_called(check.probe)))
        subjects.setdefault(Subject(question, slot.language, names), []).append(check)
    return subjects


def wrong_questions(plan: Plan, file: FileResult, results: Mapping[str, CheckResult]) -> list[CheckResult]:
    """The first check that lost marks in each of a file's questions that has no repair yet."""
    firsts = (
        next((result for result in its if result.outcome is Outcome.FAILED), None)
        for its in _questions(plan, file, results).values()
    )
    return [first for first in firsts if first and not first.repairs]


class RightAnswers:
    """A class's right answers."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._donors: dict[Subject, Donors] = {}

    def add(self, result: SubmissionResult) -> None:
        """Take in the questions that a student has right. The result must have its files' code."""
        results = {check.id: check for check in result.checks}
        for file in result.files:
            for question, its in _questions(self._plan, file, results).items():
                if all(check.outcome is Outcome.PASSED for check in its):
                    for donors in self._of(file, question).values():
                        donors.add(_code(file))

    def request(self, result: SubmissionResult) -> RepairRequest | None:
        """What to ask for a student, if any of their answers needs a repair."""
        results, files = {check.id: check for check in result.checks}, []
        nearest: dict[Subject, tuple[str, ...]] = {}
        for file in result.files:
            if wrong := wrong_questions(self._plan, file, results):
                files.append(replace(file, source="", cells=()))
                for lost in wrong:
                    nearest |= {
                        key: its.nearest(_code(file)) for key, its in self._of(file, lost.question).items()
                    }
        return RepairRequest(replace(result, files=tuple(files)), nearest) if files else None

    def _of(self, file: FileResult, question: str) -> dict[Subject, Donors]:
        slot = slot_for(self._plan.assignment, file.role, file.name)
        return {
            subject: self._donors.setdefault(subject, Donors(subject.language, subject.names))
            for subject in subjects_of(self._plan, slot, question)
        }


def _questions(
    plan: Plan, file: FileResult, results: Mapping[str, CheckResult]
) -> dict[str, list[CheckResult]]:
    """The results that carry marks, by question. One that is judged on a data set has no right line, so is left out."""
    if file.problem:
        return {}
    slot = slot_for(plan.assignment, file.role, file.name)
    if not isinstance(languages().get(slot.language), ProgrammingLanguage):
        return {}
    checks = [
        check for check, its in plan.slots.items() if its == slot and check.marks and check.id in results
    ]
    on_data = {check.question for check in checks if check.needs}
    questions: dict[str, list[CheckResult]] = {}
    for check in (check for check in checks if check.question not in on_data):
        questions.setdefault(check.question, []).append(results[check.id])
    return questions


def _code(file: FileResult) -> list[str]:
    cells = [cell.source for cell in file.cells if cell.kind == "code"] or [file.source]
    return [*cells, *(helper.source for helper in file.helpers if helper.source)]
