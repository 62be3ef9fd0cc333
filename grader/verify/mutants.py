"""Measures the checks: a small fault in the model solution should cost a mark."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from grader.errors import InputError
from grader.marking.plan import Plan, Slot
from grader.repair.examiner import Examiner
from grader.repair.program import FAULT, Edit, Program
from grader.reports.text import plural
from grader.verify.answers import Scope
from grader.verify.findings import Fault, Finding
from grader.verify.survivors import ARROW, SURVIVORS, read_allowances


class Mutant(NamedTuple):
    key: str
    """What names it in `survivors.toml`. It holds no line number, so edits elsewhere leave it as it is."""
    edit: Edit
    checks: tuple[str, ...]
    """Those whose answers depend on the edited code."""


def mutants_of(examiner: Examiner) -> Iterator[Mutant]:
    """Each distinct fault, in code that some check's answer depends on."""
    solution = examiner.solution
    parts = examiner.parts(solution)
    reach = {check.id: set(examiner.reached_by([check], parts)) for check in examiner.full}
    programs, keys = {solution}, Counter[str]()
    for part in parts:
        checks = tuple(check for check, reached in reach.items() if part in reached)
        for edit in sorted(part.edits if checks else (), key=lambda edit: edit.focus):
            if edit.change.rank == FAULT and (program := solution.edited(edit)) not in programs:
                programs.add(program)
                before, after = solution.before_and_after(edit)
                keys[key := f"{part.name}: {before}{ARROW}{after}"] += 1
                yield Mutant(key if keys[key] == 1 else f"{key} #{keys[key]}", edit, checks)


def open_examiner(slot: Slot, isolation: str, plan: Plan) -> Examiner:
    return Examiner(plan, slot, plan.context(slot, (), isolation))


def survives(examiner: Examiner, mutant: Mutant) -> bool:
    """Most mutants fall to a few cases. Only the rest are put to all."""
    program = examiner.solution.edited(mutant.edit)
    quick = examiner.quick(check for check in examiner.full if check.id in mutant.checks)
    return examiner.sit(program, quick).passed() and examiner.sit(program, examiner.full).passed()


def mutants_lose_marks(scope: Scope, slot: Slot, progress: Callable[[int, int], None]) -> Finding:
    plan, record = scope.plan, scope.plan.assignment.folder / SURVIVORS
    claim = f"Faults in {plan.assignment.solution(slot.role).name} lose marks"
    if any(plan.lacks(check) for check, its in plan.slots.items() if its == slot):
        return Finding(claim, extent="its checks need the missing data", skipped=True)
    try:
        allowances = read_allowances(record, plan.assignment.config.files).get(slot.role, [])
    except InputError as error:
        return Finding(claim, (Fault(str(error), record),))
    survivors = []
    with closing(open_examiner(slot, scope.isolation, plan)) as examiner:
        mutants = list(mutants_of(examiner))
        progress(0, len(mutants))
        fates = scope.spread(examiner, partial(open_examiner, slot, scope.isolation), survives, mutants)
        for done, (mutant, survived) in enumerate(zip(mutants, fates, strict=True), 1):
            survivors += [mutant] if survived else []
            progress(done, len(mutants))
    unrecorded = [m for m in survivors if not any(allowance.covers(m.key) for allowance in allowances)]
    faults = [*map(partial(_survivor, scope, slot, examiner.solution), unrecorded)]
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
    is_notebook = path.suffix.lower() == ".ipynb"
    text = f"A mutant gets full marks: {f'{solution.place(edit)}: ' * is_notebook}{edit.change.words}."
    detail = (
        f"{solution.diff(edit)}\nKill it, or list it under [[{slot.role}]] in {SURVIVORS} as:\n{mutant.key}"
    )
    return Fault(text, path, 0 if is_notebook else solution.line(edit), detail)
