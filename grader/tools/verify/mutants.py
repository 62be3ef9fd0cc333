"""Measures the checks: a small fault in the model solution should cost a mark."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from typing import NamedTuple, cast

from grader.errors import InputError
from grader.grading.plan import Plan, Slot
from grader.grading.repair.variants import Suite, Unsolved, VariantTester, shortened
from grader.languages import languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.program import FAULT, Edit, Program
from grader.languages.runner import Context
from grader.reports.text import plural
from grader.tools.verify.answers import Scope
from grader.tools.verify.findings import Fault, Finding
from grader.tools.verify.survivors import ARROW, SURVIVORS, read_allowances


class Mutant(NamedTuple):
    key: str
    """What names it in `survivors.toml`. It holds no line number, so edits elsewhere leave it as it is."""
    edit: Edit
    checks: tuple[str, ...]
    """Those whose answers depend on the edited code."""


def mutants_of(tester: VariantTester) -> Iterator[Mutant]:
    """Each distinct fault, in code that some check's answer depends on."""
    solution = tester.solution
    parts = tester.parts(solution)
    reach = {check.id: set(tester.reached_by([check], parts)) for check in tester.full}
    programs, keys = {solution}, Counter[str]()
    for part in parts:
        checks = tuple(check for check, reached in reach.items() if part in reached)
        for edit in sorted(part.edits if checks else (), key=lambda edit: edit.focus):
            if edit.change.rank == FAULT and (program := solution.edited(edit)) not in programs:
                programs.add(program)
                before, after = solution.before_and_after(edit)
                keys[key := f"{part.name}: {before}{ARROW}{after}"] += 1
                yield Mutant(key if keys[key] == 1 else f"{key} #{keys[key]}", edit, checks)


class MutantTester(VariantTester):
    """Tries the mutants of one file."""

    def __init__(self, slot: Slot, contexts: Sequence[Context], plan: Plan) -> None:
        super().__init__(plan, slot, contexts)
        self._parts = self.parts(self.solution)
        self._suites = cache(self._make_suites)

    def survives(self, mutant: Mutant) -> bool:
        """Most mutants fall to a few cases. Only the rest are put to all."""
        lean, quick, full = self._suites(mutant.checks)
        return (
            self.test(lean.edited(mutant.edit), quick).passed()
            and self.test(self.solution.edited(mutant.edit), full).passed()
        )

    def _make_suites(self, ids: tuple[str, ...]) -> tuple[Program, Suite, Suite]:
        full = {check: batches for check, batches in self.full.items() if check.id in ids}
        quick = self.quick(full)
        return self.lean(self.solution, self._parts, full, quick), quick, full


def _contexts(scope: Scope, slot: Slot) -> list[Context]:
    """A solution that needs under a thousandth of the inferences leaves its mutants a hundredth."""
    context = scope.plan.context(slot, (), scope.isolation)
    if cast(ProgrammingLanguage, languages()[slot.language]).counts_inferences:
        with suppress(Unsolved), closing(VariantTester(scope.plan, slot, [shortened(context, 1000)])):
            return [shortened(context, 100), context]
    return [shortened(context), context]


def mutants_lose_marks(scope: Scope, slot: Slot, progress: Callable[[int, int], None]) -> Finding:
    plan, record = scope.plan, scope.plan.assignment.folder / SURVIVORS
    claim = f"Faults in {plan.assignment.solution(slot.role).name} lose marks"
    if any(plan.lacks(check) for check, its in plan.slots.items() if its == slot):
        return Finding(claim, extent="its checks need the missing data", skipped=True)
    try:
        allowances = read_allowances(record, plan.assignment.config.files).get(slot.role, [])
    except InputError as error:
        return Finding(claim, (Fault(str(error), record),))
    survivors, start = [], partial(MutantTester, slot, _contexts(scope, slot))
    with closing(start(plan)) as tester:
        mutants = list(mutants_of(tester))
        progress(0, len(mutants))
        fates = scope.spread(tester, start, MutantTester.survives, mutants)
        for done, (mutant, survived) in enumerate(zip(mutants, fates, strict=True), 1):
            survivors += [mutant] if survived else []
            progress(done, len(mutants))
    unrecorded = [m for m in survivors if not any(allowance.covers(m.key) for allowance in allowances)]
    faults = [*map(partial(_survivor, scope, slot, tester.solution), unrecorded)]
    for allowance in allowances:
        if not any(allowance.covers(mutant.key) for mutant in survivors):
            made = any(allowance.covers(mutant.key) for mutant in mutants)
            text = f"This mutant {'no longer survives' if made else 'is no longer made'}. Remove its line."
            faults.append(Fault(text, record, allowance.line, allowance.key))
    extent = (
        f"{plural(len(mutants), 'mutant')}: {len(mutants) - len(survivors)} killed, "
        f"{len(survivors) - len(unrecorded)} allowed, {len(unrecorded)} not"
    )
    return Finding(claim, tuple(faults), extent, skipped=not mutants)


def _survivor(scope: Scope, slot: Slot, solution: Program, mutant: Mutant) -> Fault:
    edit, path = mutant.edit, scope.plan.assignment.solution(slot.role)
    [place] = solution.places(edit)
    if place.file != solution.name:
        path = scope.plan.assignment.solution_files()[place.file]
    text = f"A mutant gets full marks: {f'{place}: ' if place.cell else ''}{edit.change.words}."
    detail = (
        f"{solution.diff(edit)}\nKill it, or list it under [[{slot.role}]] in {SURVIVORS} as:\n{mutant.key}"
    )
    return Fault(text, path, 0 if place.cell else place.line, detail)
