"""Adds repair hints to a submission's result. They are words alone, and never change a mark."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from grader.intake import Submission
from grader.marking.marker import Marker
from grader.marking.plan import Plan, Slot
from grader.repair.examiner import Examiner, editable_slots, shortened
from grader.repair.program import Program
from grader.repair.search import Repair, Search
from grader.results import CheckResult, Outcome, SubmissionResult
from grader.runners import runner_for
from grader.sandbox.policy import AUTO

MOST_RUNS = 1000
"""For each wrong question, where a call may take up to `USUAL_SECONDS`. Longer calls get fewer, in proportion."""
USUAL_SECONDS = 2


class HintingMarker(Marker):
    """A marker that looks for a repair of each question that lost marks."""

    def __init__(self, plan: Plan, *, hidden: Iterable[Path] = (), isolation: str = AUTO) -> None:
        super().__init__(plan, hidden=hidden, isolation=isolation)
        self._examiners: dict[Slot, Examiner] = {}

    def close(self) -> None:
        for examiner in self._examiners.values():
            examiner.close()
        super().close()

    def mark(self, submission: Submission, roles: Collection[str] | None = None) -> SubmissionResult:
        result = super().mark(submission, roles)
        checks = {check.id: check for check in result.checks}
        for file in result.files:
            slot = Slot(file.role, runner_for(file.name))
            if file.problem or not (wrong := self._wrong_questions(slot, checks)):
                continue
            try:
                program = Program.read(file.name, submission.path(file.taken).read_bytes())
                for lost, repair in self._repairs(slot, program, wrong, checks):
                    checks[lost.id] = _hinted(lost, program, repair)
            except Exception as fault:  # The marks stand without a hint.
                said = f"The search for a repair broke off: {type(fault).__name__}: {fault}"
                checks[wrong[0].id] = replace(checks[wrong[0].id], evidence=(*wrong[0].evidence, said))
        return replace(result, checks=tuple(checks.values()))

    def _wrong_questions(self, slot: Slot, results: dict[str, CheckResult]) -> list[CheckResult]:
        """The first check that lost marks in each question. One that is judged on a data set has no right line."""
        checks = [check for check, its in self.plan.slots.items() if its == slot and check.marks]
        on_data = {check.question for check in checks if check.needs}
        first: dict[str, CheckResult] = {}
        for result in (results[check.id] for check in checks if check.question not in on_data):
            if result.outcome is Outcome.FAILED:
                first.setdefault(result.question, result)
        return list(first.values()) if first and slot in editable_slots(self.plan) else []

    def _repairs(
        self, slot: Slot, program: Program, wrong: list[CheckResult], results: dict[str, CheckResult]
    ) -> Iterator[tuple[CheckResult, Repair]]:
        context = self.plan.context(slot, self._hidden, self._isolation)
        if slot not in self._examiners:
            self._examiners[slot] = Examiner(self.plan, slot, [shortened(context), context])
        examiner, known = self._examiners[slot], list[Repair]()
        budget = int(MOST_RUNS * min(1, USUAL_SECONDS / context.limits.cpu_seconds))
        right = [c for c in examiner.full if c.id in results and results[c.id].outcome is Outcome.PASSED]
        for lost in wrong:
            wanted = [check for check in examiner.full if check.question == lost.question]
            kept = [check for check in right if check not in wanted]
            if repair := Search(examiner, wanted, kept, budget).repair(program, known):
                known.append(repair)
                yield lost, repair


def _hinted(result: CheckResult, program: Program, repair: Repair) -> CheckResult:
    steps = sorted(zip(program.places(*repair), (edit.change.words for edit in repair), strict=True))
    where = " and ".join(dict.fromkeys(str(place) for place, _ in steps))
    size = "One small change there makes" if len(repair) == 1 else "Two small changes there make"
    edits = "; ".join(f"{place}: {words}" for place, words in steps)
    return replace(
        result,
        notes=(*result.notes, f"Look at {where} of {program.name}. {size} this answer pass every case."),
        evidence=(*result.evidence, f"Repair of {program.name}, {edits}."),
    )
