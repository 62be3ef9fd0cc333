"""Finds out quickly whether a variant of a program loses a mark. Mutants and repairs are both tried here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

from grader.authoring.checks import Cases, Check, Probe
from grader.errors import InputError
from grader.grading.judging import BatchReplies, Judging
from grader.grading.plan import Plan, Slot
from grader.languages import languages
from grader.languages.language import Ban, ProgrammingLanguage
from grader.languages.program import Part, Program, reached
from grader.languages.runner import Batch, Context, Replies
from grader.results import CheckResult, FileResult, HelperFile, Outcome
from grader.submissions import Attempt, model_attempt

QUICK_CASES = 5
"""How many cases of each set are tried before all are."""
SHORT_FACTORS = 1 / 64, 1 / 16, 1 / 4
SHORTEST_SECONDS = 0.02
"""A call is never given less. The system's clock ticks too slowly."""

Suite = Mapping[Check, Sequence[Batch]]
"""Checks, each with the batches to judge it on."""


class Unsolved(InputError):
    """The model solution does not pass, so there is nothing to measure a variant by."""


class SuiteResult(NamedTuple):
    """What came of a suite."""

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
        if isinstance(languages()[slot.language], ProgrammingLanguage)
        and plan.solution_slot(slot.role) == slot
    ]


def own_helpers(file: FileResult, attempt: Attempt) -> list[HelperFile]:
    """A file's helpers, less any that answers a role itself. That is edited under its own questions."""
    answers = {taken for choice in attempt.choices.values() for taken in choice.taken.values()}
    return [helper for helper in file.helpers if helper.name not in answers]


class VariantTester:
    """Runs variants of one of an assignment's files, in the first of the `contexts` in which the solution passes."""

    def __init__(self, plan: Plan, slot: Slot, contexts: Iterable[Context]) -> None:
        self._plan, self._judging, batches = plan, Judging(plan), plan.batches(slot)
        self._drawn: dict[tuple[Probe, str], Batch] = {}
        self._fresh: dict[Check, list[Batch]] = {}
        self._model_factors: dict[tuple[Batch, ...], list[float]] = {}
        self.language = cast(ProgrammingLanguage, languages()[slot.language])
        self.is_driven = bool(plan.assignment.config.files[slot.role].driver)
        counted = {check for check in batches if check.marks}
        for check in reversed(batches):
            counted |= {check.requires} if check in counted and check.requires else set()
        self.full: Suite = {check: batches[check] for check in batches if check in counted}
        """The checks on which marks depend."""
        self._few = {batch: _few_of(batch) for batch in _batches(self.full)}
        workspace = plan.solution(slot)
        prepared = list(dict.fromkeys([*self._few, *self._few.values()]))
        for context in contexts:
            self._context = context
            self._runner = plan.open_runner(slot, prepared, context)
            try:
                run = self._runner.run(workspace, prepared)
                helpers = own_helpers(run.file, model_attempt(plan.assignment))
                self.solution = Program.read(self.language, workspace, helpers)
                self._expected = WeakKeyDictionary(run.replies)
                if self.judge(self.full, self._expected).passed():
                    return
            except BaseException:
                self.close()
                raise
            self.close()
        raise Unsolved(f"The model answer for {workspace.name} misses marks. Run `grader verify`.")

    def close(self) -> None:
        self._runner.close()

    def parts(self, program: Program) -> list[Part]:
        """A program's clauses or statements, with their edits."""
        return self.language.parts(program, self._runner)

    def reached_by(self, checks: Iterable[Check], parts: Sequence[Part]) -> list[Part]:
        """The parts on which the answers to these checks depend. A driver may call any."""
        if self.is_driven:
            return list(parts)
        return reached(parts, (name for check in checks for name in self.language.names_called(check.probe)))

    def quick(self, checks: Iterable[Check]) -> Suite:
        """A few cases of each of these checks that can be judged on a few."""
        suite = {c: [self._few[batch] for batch in self.full[c]] for c in checks if not c.together}
        return {c: few for c, few in suite.items() if self.judge({c: few}, self._expected).passed()}

    def fresh(self, checks: Iterable[Check]) -> Suite:
        """Cases that are not in the lock, from these checks' strategies. A set that the solution fails is left out."""
        for check in (checks := list(checks)):
            if check not in self._fresh:
                sets = (c for c in check.cases if c.drawn and (not c.option or self._plan.options[c.option]))
                drawn = (self._draw(cases, check.probe) for cases in sets)
                self._fresh[check] = [
                    batch
                    for batch in drawn
                    if batch.cases and self.judge({check: [batch]}, self._expected).passed()
                ]
        return {check: self._fresh[check] for check in checks if self._fresh[check]}

    def _draw(self, cases: Cases, probe: Probe) -> Batch:
        from grader.authoring.drawing import draw_fresh

        if (key := (probe, cases.name)) not in self._drawn:
            batch = Batch(probe, tuple(draw_fresh(cases, probe, self._plan.locked[cases.name])))
            self._expected.update(self.run(self.solution, [batch] if batch.cases else []))
            self._drawn[key] = batch
        return self._drawn[key]

    def breaks_a_ban(self, program: Program, checks: Sequence[Check]) -> bool:
        """Whether the answers to these checks use, or may use, a name that their questions forbid."""
        bans = [
            Ban(question.forbid, probes)
            for question in self._plan.assignment.config.questions
            if question.forbid and (probes := [c.probe for c in checks if c.question == question.id])
        ]
        if not bans:
            return False
        workspace = program.workspace
        file = self._runner.run(
            workspace, [Batch(b.probe, b.cases[:1]) for c in checks for b in self.full[c][:1]]
        ).file
        return any(self.language.forbidden_uses(bans, file, workspace, self._runner, self._context))

    def short_factor(self, program: Program, suite: Suite) -> float:
        """The least share of a call's time at which the solution, and this program, reply as they do with all of it."""

        def harmless(its: Program, factors: Iterable[float]) -> Iterator[float]:
            usual = None
            for factor in factors:
                usual = usual or self.run(its, batches)
                if self.run(its, batches, factor) == usual:
                    yield factor

        batches = tuple(_batches(suite))
        if batches not in self._model_factors:
            seconds = self._context.limits.cpu_seconds
            factors = (factor for factor in SHORT_FACTORS if factor * seconds >= SHORTEST_SECONDS)
            self._model_factors[batches] = list(harmless(self.solution, factors))
        return next(harmless(program, self._model_factors[batches]), 1)

    def smallest_failure(self, tested: SuiteResult, suite: Suite) -> Suite:
        """A suite of one case that was failed, if there is one that can be judged alone."""
        singles = [
            (check, Batch(batch.probe, (case,)), Replies(f"{reply}\n"), Replies(f"{expected}\n"))
            for check in suite
            for batch in (() if check.together else suite[check])
            for case, reply, expected in zip(
                batch.cases, tested.replies[batch].lines, self._expected[batch].lines, strict=False
            )
        ]
        for check, alone, *replies in sorted(singles, key=lambda single: len(single[1].cases[0])):
            if self._judging.judge(check, [BatchReplies(alone, *replies)]).outcome is Outcome.FAILED:
                self._expected.update(self.run(self.solution, [alone]))
                return {check: [alone]}
        return {}

    def lean(self, program: Program, parts: Sequence[Part], checks: Iterable[Check], suite: Suite) -> Program:
        """A program without the statements that these checks do not need, if a suite shows no difference."""
        return program.without(self.unneeded(program, parts, checks, suite))

    def unneeded(
        self, program: Program, parts: Sequence[Part], checks: Iterable[Check], suite: Suite
    ) -> list[Part]:
        """The statements that `lean` leaves out."""
        needed = self.reached_by(checks, parts)
        others = [part for part in parts if not part.is_definition and part not in needed]
        batches = _batches(suite)
        return (
            others
            if others and self.run(program.without(others), batches) == self.run(program, batches)
            else []
        )

    def test(self, program: Program, suite: Suite, time_factor: float = 1) -> SuiteResult:
        """Run a program on a suite's batches."""
        return self.judge(suite, self.run(program, _batches(suite), time_factor))

    def run(
        self, program: Program, batches: Sequence[Batch], time_factor: float = 1
    ) -> Mapping[Batch, Replies]:
        return self._runner.run(program.workspace, batches, time_factor).replies if batches else {}

    def judge(self, suite: Suite, replies: Mapping[Batch, Replies]) -> SuiteResult:
        results = (
            self._judging.judge(check, [BatchReplies(b, replies[b], self._expected[b]) for b in batches])
            for check, batches in suite.items()
        )
        return SuiteResult(results, replies)


def _batches(suite: Suite) -> list[Batch]:
    return list(dict.fromkeys(batch for batches in suite.values() for batch in batches))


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
