"""Finds repairs for a submission that has been marked. They add words to its result, and never change a mark."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from grader.authoring.checks import Check
from grader.grading.plan import Plan, Slot, slot_for
from grader.grading.repair.acceptance import Acceptance, outlines
from grader.grading.repair.alignment import defined_in, is_attempted, own_units
from grader.grading.repair.diffs import described
from grader.grading.repair.donors import answer_in
from grader.grading.repair.requests import RepairRequest, Subject, subjects_of, wrong_questions
from grader.grading.repair.search import Budget, Search, distance
from grader.grading.repair.variants import VariantTester, editable_slots, own_helpers, shortened
from grader.languages.program import Place, Program
from grader.results import CheckResult, Outcome, SubmissionResult
from grader.submissions import Attempt

BUDGET = Budget(most=400, enough=130)
"""For each wrong function or predicate, where a call may take up to `USUAL_SECONDS`. Longer calls get fewer runs."""
USUAL_SECONDS = 2
LARGEST = 2
"""A repair may change this many times the tokens of the answer. More would be writing the answer, not mending it."""
FEW_TOKENS = 6


class HintFinder:
    """Looks for a repair of each question that lost marks."""

    def __init__(self, plan: Plan, hidden: Iterable[Path], isolation: str) -> None:
        self.plan, self._hidden, self._isolation = plan, tuple(hidden), isolation
        self._testers: dict[Slot, VariantTester] = {}

    def close(self) -> None:
        for tester in self._testers.values():
            tester.close()

    def find(self, attempt: Attempt, request: RepairRequest) -> SubmissionResult:
        """A result that holds only the checks which have gained a hint, or word of a fault in the search."""
        results, hinted = {check.id: check for check in request.result.checks}, []
        for file in request.result.files:
            slot, known = slot_for(self.plan.assignment, file.role, file.name), list[Program]()
            for lost in (
                wrong_questions(self.plan, file, results) if slot in editable_slots(self.plan) else ()
            ):
                try:
                    workspace = attempt.workspace(slot.role, file.name, self.plan.staff_files(slot))
                    program = Program.read(self._tester(slot).language, workspace, own_helpers(file, attempt))
                    if mended := self._mended(slot, program, lost.question, results, request.donors, known):
                        known.append(mended)
                        hinted.append(_hinted(lost, program, mended))
                except Exception as fault:  # The marks stand without a hint.
                    said = f"The search for a repair broke off: {type(fault).__name__}: {fault}"
                    hinted.append(replace(lost, evidence=tuple(dict.fromkeys([*lost.evidence, said]))))
        return SubmissionResult(request.result.student, checks=tuple(hinted))

    def _tester(self, slot: Slot) -> VariantTester:
        if slot not in self._testers:
            context = self.plan.context(slot, self._hidden, self._isolation)
            self._testers[slot] = VariantTester(self.plan, slot, [shortened(context), context])
        return self._testers[slot]

    def _mended(
        self,
        slot: Slot,
        program: Program,
        question: str,
        results: Mapping[str, CheckResult],
        donors: Mapping[Subject, Sequence[str]],
        known: Sequence[Program],
    ) -> Program | None:
        """Each function or predicate that the question tests is mended in turn, after any that it calls."""
        tester, mended = self._tester(slot), program
        share = min(1, USUAL_SECONDS / self.plan.assignment.config.limits_for(slot.role).cpu_seconds)
        enough = (
            BUDGET.most if tester.language.counts_inferences else BUDGET.enough
        )  # Its loops are cheap to stop.
        budget = Budget(int(BUDGET.most * share), int(enough * share))
        subjects = subjects_of(self.plan, slot, question)
        cells, solution = outlines(program), outlines(tester.solution)
        given = defined_in(solution)
        # A driver may call anything. Imported tests give every word in them as a name.
        called = {
            its: given | defined_in(cells) if tester.is_driven else given & {*its.names} or {*its.names}
            for its in subjects
        }
        names = {name for its in called.values() for name in its}
        if not is_attempted(cells, names, given):
            return None
        largest = LARGEST * sum(len(unit.words) for unit in own_units(cells, names))
        kept: list[Check] = [
            c for c in tester.full if c.id in results and results[c.id].outcome is Outcome.PASSED
        ]
        for subject in sorted(
            subjects, key=lambda its: len(answer_in(slot.language, program.cells, called[its]))
        ):
            wanted = [check for check in subjects[subject] if check in tester.full]
            if all(check in kept for check in wanted):
                continue
            kept = [check for check in kept if check not in wanted]
            acceptance = Acceptance(tester, mended, wanted, kept)
            if not (acceptance.passes(mended) and acceptance.spoils_nothing(mended)):
                search = Search(tester, acceptance, called[subject], donors.get(subject, ()), budget)
                left = largest - distance(program, mended)
                if not (found := search.repair(mended, left, known if mended == program else ())):
                    return None
                mended = found
            kept += wanted
        return None if mended == program else mended


def _hinted(result: CheckResult, program: Program, mended: Program) -> CheckResult:
    repairs, places = zip(*described(program, mended), strict=True)
    where = " and ".join(f"{_in_words(its)} of {its[0].file}" for its in places)
    size = "A small change" if distance(program, mended) <= FEW_TOKENS else "Changing or adding code"
    return replace(
        result,
        notes=(*result.notes, f"Look at {where}. {size} there makes this answer pass every case."),
        evidence=(*result.evidence, f"Repair of {where}."),
        repairs=repairs,
    )


def _in_words(places: Sequence[Place]) -> str:
    """Such as `lines 2, 5 to 7`, or `cell 2, line 1 and cell 4, line 3`."""
    cells = []
    for cell, its in groupby(places, lambda place: place.cell):
        lines = [place.line for place in its]
        runs = (
            [line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0])
        )
        listed = ", ".join(
            f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
        )
        cells.append(f"{f'cell {cell}, ' if cell else ''}{'lines' if len(lines) > 1 else 'line'} {listed}")
    return " and ".join(cells)
