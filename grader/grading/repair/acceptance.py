"""Decides whether a changed program is a repair, and counts the runs that this takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.authoring.checks import Check
from grader.grading.repair.donors import outline_of
from grader.grading.repair.variants import Suite, SuiteResult, VariantTester
from grader.languages.outline import Drop, Hunk, Insert, Proof, Step, write
from grader.languages.program import Program
from grader.results import Outcome

COSTS = {re.compile(r"(^|\t)stopped ", re.MULTILINE): 6, re.compile(r"(^|\t)runaway ", re.MULTILINE): 4}
"""How many runs one counts for, if it went on until a limit."""
FEW_CASES = 40
"""So many cost little more than starting the program does."""
UNRUNNABLE = 10**6
"""The number of wrong cases of a program that is not worth running."""


def outlines(program: Program) -> list[Step]:
    """The outline of each cell. Two cells with the same text have different ones."""
    name, cells = program.language.name, program.cells
    return [
        program.language.outline(cell) if cell in cells[:at] else outline_of(name, cell)
        for at, cell in enumerate(cells)
    ]


class OutlinedProgram:
    """A program, ready to have hunks applied."""

    def __init__(self, program: Program) -> None:
        self.program, self.cells = program, outlines(program)
        self._cell_of = {step: at for at, cell in enumerate(self.cells) for step in cell.walk()}
        self.parents = {child: step for step in self._cell_of for child in step.code}

    def with_hunks(self, hunks: Sequence[Hunk]) -> Program:
        cells = list(self.program.cells)
        for at in {self._cell_of[hunk.step] for hunk in hunks}:
            cells[at] = write(self.cells[at], hunks)
        return replace(self.program, cells=tuple(cells))

    def around(self, step: Step) -> Iterator[Step]:
        """A step, and then each that it is within."""
        yield step
        if step in self.parents:
            yield from self.around(self.parents[step])


class Acceptance:
    """Tries changes to one answer. They must pass the `wanted` checks, and still pass those to be `kept`."""

    def __init__(
        self, tester: VariantTester, program: Program, wanted: Sequence[Check], kept: Sequence[Check]
    ) -> None:
        self.runs = 0
        self._tester, self._program, self._wanted, self._kept = tester, program, wanted, kept
        self._full: Suite = {check: tester.full[check] for check in wanted}
        cases = sum(len(batch.cases) for batch in {batch for its in self._full.values() for batch in its})
        self._is_small = cases <= FEW_CASES
        self._first = dict(self._full if self._is_small else tester.quick(wanted) or self._full)
        """What every change is tried on. It gains each case that has caught one out."""
        self._wrong: dict[Program, int] = {}
        self._passes: dict[Program, bool] = {}
        self._time_factor = tester.short_factor(program, self._first)
        unneeded = tester.unneeded(program, tester.parts(program), wanted, self._first)
        self._unneeded = [(part.cell, part.span.of(program.cells[part.cell])) for part in unneeded]

    def wrong_cases(self, program: Program) -> int:
        """How many of a few cases a program fails. It takes one short run."""
        if program not in self._wrong:
            changed = (
                pair for pair in zip(self._program.cells, program.cells, strict=True) if pair[0] != pair[1]
            )
            if any(
                program.language.is_broken(new) and not program.language.is_broken(old)
                for old, new in changed
            ):
                self._wrong[program] = UNRUNNABLE
            else:
                results = self._test(self._lean(program), self._first, self._time_factor).results
                self._wrong[program] = sum(
                    r.wrong_cases or 1 for r in results if r.outcome is not Outcome.PASSED
                )
        return self._wrong[program]

    def passes(self, program: Program) -> bool:
        """Whether it passes every wanted case, fresh ones too, and uses no forbidden name."""
        if program not in self._passes:
            self._passes[program] = (
                not self.wrong_cases(program)
                and (self._is_small or self._holds(program, self._full))
                and self._holds(program, self._tester.fresh(self._wanted))
                and not self._tester.breaks_a_ban(program, self._wanted)
            )
        return self._passes[program]

    def spoils_nothing(self, program: Program) -> bool:
        """Whether the whole file, run as marking runs it, passes both the wanted checks and the others that it did."""
        checks = [*self._wanted, *self._kept]
        suite = {check: self._tester.full[check] for check in checks}
        return self._test(program, suite).passed() and not self._tester.breaks_a_ban(program, self._kept)

    def disables(self, draft: OutlinedProgram, hunks: Sequence[Hunk]) -> bool:
        """Whether hunks leave code of the student's in place that is no longer of any use.

        A trap is set in each step that was changed, and in each that follows a change. If no case springs it, the step
        is dead. One that only follows a change is excused if it was dead before.
        """
        dropped = {hunk.step for hunk in hunks if isinstance(hunk, Drop)}
        touched = {step for hunk in hunks for step in draft.around(hunk.step)}
        changed = {
            hunk.step
            for hunk in hunks
            if not isinstance(hunk, Insert) and hunk.step.proof is Proof.FIRST_CHILD
        }
        changed |= {step for step in touched if step.proof is Proof.END}
        following = {hunk.next for hunk in hunks if isinstance(hunk, Insert)}
        for step, parent in draft.parents.items():
            before = parent.code[at - 1] if (at := parent.code.index(step)) else None
            follows = (
                step in following
                or (before in touched and before not in dropped)
                or (before in dropped and before in following)
            )
            if step in dropped or step.proof is Proof.NONE or not (step in changed or follows):
                continue
            trap = self._trap(step, parent)
            if self._test(self._lean(draft.with_hunks([*hunks, trap])), self._full).passed() and (
                step in changed or self._replies(draft.with_hunks([trap])) != self._replies(draft.program)
            ):
                return True
        return False

    def _trap(self, step: Step, parent: Step) -> Insert:
        trap = self._program.language.trap()
        if step.proof is Proof.ITSELF:
            return Insert(parent, step, trap)
        return Insert(step, step.code[0] if step.proof is Proof.FIRST_CHILD and step.code else None, trap)

    def _replies(self, program: Program) -> list[str]:
        """A trap moves the lines that an error names, so only the kind of each reply is compared."""
        replies = self._test(self._lean(program), self._first, self._time_factor).replies.values()
        return [re.sub(r"line \d+", "", its.text) for its in replies]

    def _holds(self, program: Program, suite: Suite) -> bool:
        if not suite or (tested := self._test(self._lean(program), suite)).passed():
            return True
        for check, batches in self._tester.smallest_failure(tested, suite).items():
            self._first[check] = [*self._first.get(check, ()), *batches]
        return False

    def _lean(self, program: Program) -> Program:
        """Without the statements that the answer does not need, such as the student's own tests."""
        cells = [f"\n{cell}\n" for cell in program.cells]
        for at, text in self._unneeded:
            cells[at] = cells[at].replace(f"\n{text}\n", "\n\n", 1)
        return replace(program, cells=tuple(cell[1:-1] for cell in cells))

    def _test(self, program: Program, suite: Suite, time_factor: float = 1) -> SuiteResult:
        tested = self._tester.test(program, suite, time_factor)
        costs = (
            next((cost for sign, cost in COSTS.items() if sign.search(its.text)), 0)
            for its in tested.replies.values()
        )
        self.runs += sum(costs) or 1
        return tested
