"""Finds out quickly whether a variant of a program loses a mark. Mutants and repairs are both tried here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

from grader.checks import Check
from grader.errors import InputError
from grader.marking.judging import Evidence, Judging
from grader.marking.plan import Plan, Slot
from grader.prolog import Predicate
from grader.repair.outline import read_clauses
from grader.repair.program import Part, Program, reached
from grader.repair.prolog import prolog_parts
from grader.repair.python import python_parts
from grader.results import CheckResult, Outcome
from grader.runners import open_runner, runner_for
from grader.runners.base import Batch, Context, Replies
from grader.runners.python.probe import PythonProbe

QUICK_CASES = 5
"""How many cases of each set are tried before all are."""

Exam = Mapping[Check, Sequence[Batch]]
"""Checks, each with the batches to judge it on."""


class Unsolved(InputError):
    """The model solution does not pass, so there is nothing to measure a variant by."""


class Sitting(NamedTuple):
    """What came of an exam."""

    results: Iterator[CheckResult]
    """Each is judged only when it is asked for."""
    replies: Mapping[Batch, Replies]

    def passed(self) -> bool:
        return all(result.outcome is Outcome.PASSED for result in self.results)


def editable_slots(plan: Plan) -> list[Slot]:
    """The files that have checks, and a model solution in a language that can be edited."""
    return [
        slot
        for slot in dict.fromkeys(plan.slots.values())
        if slot.runner in ("prolog", "python")
        and runner_for(plan.assignment.solution(slot.role).name) == slot.runner
    ]


def read_solution(plan: Plan, role: str) -> Program:
    """The model answer, under the name that a student would give it."""
    path = plan.assignment.solution(role).resolve()
    name = next(name for name, its in plan.assignment.solution_files().items() if its == path)
    return Program.read(name, path.read_bytes())


class Examiner:
    """Runs variants of one of an assignment's files, in the first of the `contexts` in which the solution passes."""

    def __init__(self, plan: Plan, slot: Slot, contexts: Iterable[Context]) -> None:
        self._slot, self._judging, batches = slot, Judging(plan), plan.batches(slot)
        counted = {check for check in batches if check.marks}
        for check in reversed(batches):
            counted |= {check.requires} if check in counted and check.requires else set()
        self.full: Exam = {check: batches[check] for check in batches if check in counted}
        """The checks on which marks depend."""
        self._few = {batch: _few_of(batch) for batch in _batches(self.full)}
        self.solution = read_solution(plan, slot.role)
        prepared = list(dict.fromkeys([*self._few, *self._few.values()]))
        for context in contexts:
            self._runner = open_runner(slot.runner, prepared, context)
            try:
                self._expected = WeakKeyDictionary(self.run(self.solution, prepared))
                if self.judge(self.full, self._expected).passed():
                    return
            except BaseException:
                self.close()
                raise
            self.close()
        raise Unsolved(f"The model answer for {self.solution.name} misses marks. Run `grader verify`.")

    def close(self) -> None:
        self._runner.close()

    def parts(self, program: Program) -> list[Part]:
        """A program's clauses or statements, with their edits."""
        if self._slot.runner == "python":
            return python_parts(program)
        return prolog_parts(program.cells[0], read_clauses(program.cells[0], self._runner))

    @staticmethod
    def reached_by(checks: Iterable[Check], parts: Sequence[Part]) -> list[Part]:
        """The parts on which the answers to these checks depend."""
        probes = [cast(Predicate | PythonProbe, check.probe) for check in checks]
        names = ([probe.name] if isinstance(probe, Predicate) else probe.names for probe in probes)
        return reached(parts, (name for some in names for name in some))

    def quick(self, checks: Iterable[Check]) -> Exam:
        """A few cases of each of these checks that can be judged on a few."""
        exam = {c: [self._few[batch] for batch in self.full[c]] for c in checks if not c.together}
        return {c: few for c, few in exam.items() if self.judge({c: few}, self._expected).passed()}

    def smallest_failure(self, sitting: Sitting, exam: Exam) -> Exam:
        """An exam of one case that was failed, if there is one that can be judged alone."""
        attempts = [
            (check, Batch(batch.probe, (case,)), Replies(f"{reply}\n"), Replies(f"{expected}\n"))
            for check in exam
            for batch in (() if check.together else exam[check])
            for case, reply, expected in zip(
                batch.cases, sitting.replies[batch].lines, self._expected[batch].lines, strict=False
            )
        ]
        for check, alone, *replies in sorted(attempts, key=lambda attempt: len(attempt[1].cases[0])):
            if self._judging.judge(check, [Evidence(alone, *replies)]).outcome is Outcome.FAILED:
                self._expected.update(self.run(self.solution, [alone]))
                return {check: [alone]}
        return {}

    def lean(self, program: Program, parts: Sequence[Part], checks: Iterable[Check], exam: Exam) -> Program:
        """A program without the statements that these checks do not need, if an exam shows no difference."""
        needed = self.reached_by(checks, parts)
        lean = program.without(part for part in parts if not part.is_definition and part not in needed)
        same = lean == program or self.run(lean, _batches(exam)) == self.run(program, _batches(exam))
        return lean if same else program

    def sit(self, program: Program, exam: Exam) -> Sitting:
        """Run a program on an exam's batches."""
        return self.judge(exam, self.run(program, _batches(exam)))

    def run(self, program: Program, batches: Sequence[Batch]) -> Mapping[Batch, Replies]:
        return self._runner.run(program.name, program.data, batches).replies if batches else {}

    def judge(self, exam: Exam, replies: Mapping[Batch, Replies]) -> Sitting:
        results = (
            self._judging.judge(check, [Evidence(b, replies[b], self._expected[b]) for b in batches])
            for check, batches in exam.items()
        )
        return Sitting(results, replies)


def _batches(exam: Exam) -> list[Batch]:
    return list(dict.fromkeys(batch for batches in exam.values() for batch in batches))


def _few_of(batch: Batch) -> Batch:
    """The first case, and others spread evenly over the sizes."""
    if (count := len(batch.cases)) <= QUICK_CASES:
        return batch
    return Batch(batch.probe, tuple(batch.cases[n * count // QUICK_CASES] for n in range(QUICK_CASES)))


def shortened(context: Context, factor: int = 10) -> Context:
    """Shorter limits, because many variants loop. Marking's own are 20 times what the solution takes, or more.

    Inferences are cut by the factor. Processor time varies from run to run, so it is only quartered.
    """
    limits = context.limits
    shorter = {
        "inferences": max(limits.inferences // factor, 1),
        "cpu_seconds": limits.cpu_seconds / 4,
        "statement_seconds": limits.statement_seconds / 4,
    }
    return replace(context, limits=limits.model_copy(update=shorter))
