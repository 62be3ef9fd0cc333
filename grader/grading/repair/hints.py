"""Adds repair hints to a submission's result. They are words alone, and never change a mark."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from grader.grading.forbidding import FORBIDDEN
from grader.grading.plan import Plan, Slot, slot_for
from grader.grading.repair.search import Repair, Search
from grader.grading.repair.variants import VariantTester, editable_slots, own_helpers, shortened
from grader.languages.program import Program
from grader.results import CheckResult, Outcome, SubmissionResult
from grader.submissions import Attempt

MOST_RUNS = 1000
"""For each wrong question, where a call may take up to `USUAL_SECONDS`. Longer calls get fewer, in proportion."""
USUAL_SECONDS = 2


class HintFinder:
    """Looks for a repair of each question that lost marks."""

    def __init__(self, plan: Plan, hidden: Iterable[Path], isolation: str) -> None:
        self.plan, self._hidden, self._isolation = plan, tuple(hidden), isolation
        self._testers: dict[Slot, VariantTester] = {}

    def close(self) -> None:
        for tester in self._testers.values():
            tester.close()

    def added_to(self, result: SubmissionResult, attempt: Attempt) -> SubmissionResult:
        """An attempt's result, with a hint for each repair that is found."""
        checks = {check.id: check for check in result.checks}
        for file in (file for file in result.files if not file.problem):
            slot = slot_for(self.plan.assignment, file.role, file.name)
            if not (wrong := self._wrong_questions(slot, checks)):
                continue
            try:
                workspace = attempt.workspace(slot.role, file.name, self.plan.staff_files(slot))
                program = Program.read(self._tester(slot).language, workspace, own_helpers(file, attempt))
                for lost, repair in self._repairs(slot, program, wrong, checks):
                    checks[lost.id] = _hinted(lost, program, repair)
            except Exception as fault:  # The marks stand without a hint.
                said = f"The search for a repair broke off: {type(fault).__name__}: {fault}"
                checks[wrong[0].id] = replace(checks[wrong[0].id], evidence=(*wrong[0].evidence, said))
        return replace(result, checks=tuple(checks.values()))

    def _tester(self, slot: Slot) -> VariantTester:
        if slot not in self._testers:
            context = self.plan.context(slot, self._hidden, self._isolation)
            self._testers[slot] = VariantTester(self.plan, slot, [shortened(context), context])
        return self._testers[slot]

    def _wrong_questions(self, slot: Slot, results: dict[str, CheckResult]) -> list[CheckResult]:
        """The first check that lost marks in each question. One that is judged on a data set has no right line."""
        checks = [check for check, its in self.plan.slots.items() if its == slot and check.marks]
        on_data = {check.question for check in checks if check.needs}
        first: dict[str, CheckResult] = {}
        for result in (results[check.id] for check in checks if check.question not in on_data):
            if result.outcome is Outcome.FAILED and FORBIDDEN not in (f.mistake for f in result.failures):
                first.setdefault(result.question, result)
        return list(first.values()) if first and slot in editable_slots(self.plan) else []

    def _repairs(
        self, slot: Slot, program: Program, wrong: list[CheckResult], results: dict[str, CheckResult]
    ) -> Iterator[tuple[CheckResult, Repair]]:
        tester, known = self._tester(slot), list[Repair]()
        budget = int(
            MOST_RUNS * min(1, USUAL_SECONDS / self.plan.assignment.config.limits_for(slot.role).cpu_seconds)
        )
        right = [c for c in tester.full if c.id in results and results[c.id].outcome is Outcome.PASSED]
        for lost in wrong:
            wanted = [check for check in tester.full if check.question == lost.question]
            kept = [check for check in right if check not in wanted]
            if repair := Search(tester, wanted, kept, budget).repair(program, known):
                known.append(repair)
                yield lost, repair


def _hinted(result: CheckResult, program: Program, repair: Repair) -> CheckResult:
    steps = sorted(zip(program.places(*repair), (edit.change.words for edit in repair), strict=True))
    files = {file: list(its) for file, its in groupby(steps, lambda step: step[0].file)}
    where = " and ".join(
        f"{' and '.join(dict.fromkeys(str(place) for place, _ in its))} of {file}"
        for file, its in files.items()
    )
    size = "One small change there makes" if len(repair) == 1 else "Two small changes there make"
    edits = "; ".join(
        f"{file}, " + "; ".join(f"{place}: {words}" for place, words in its) for file, its in files.items()
    )
    return replace(
        result,
        notes=(*result.notes, f"Look at {where}. {size} this answer pass every case."),
        evidence=(*result.evidence, f"Repair of {edits}."),
    )
