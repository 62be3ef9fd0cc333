"""Tries the claims that call for running the assignment."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from grader.grading.engine import PreparedAssignment, grade_one
from grader.grading.repair.variants import editable_slots
from grader.submissions import Submission, make_attempt
from grader.tools.verify.answers import Scope, solution_passes, solve, starter_earns_nothing
from grader.tools.verify.determinism import second_run, two_runs_agree
from grader.tools.verify.findings import Finding
from grader.tools.verify.handout import handout_agrees
from grader.tools.verify.mutants import mutants_lose_marks
from grader.tools.verify.samples import no_samples, samples_as_expected


def try_claims(
    scope: Scope,
    folder: Path | None,
    samples: Sequence[Submission],
    mutants: bool,
    progress: Callable[[int, int], None],
) -> Iterator[Finding]:
    """`samples` are the submissions in `folder`, if there is a sample class."""
    plan = scope.plan
    if remedy := next(filter(None, map(plan.lacks, scope.checks)), ""):
        yield Finding("The checks that need data hold", extent=remedy, skipped=True)
    attempts = [make_attempt(plan.assignment, sample) for sample in samples]
    with (
        second_run(scope, attempts) as second,
        PreparedAssignment(plan, isolation=scope.isolation) as prepared,
    ):
        solved = solve(scope, prepared)
        yield (solution := solution_passes(scope, solved))
        yield starter_earns_nothing(scope, prepared)
        yield handout_agrees(scope)
        start, mark = (
            partial(PreparedAssignment, isolation=scope.isolation),
            partial(grade_one, roles=scope.roles),
        )
        results = list(scope.spread(prepared, start, mark, attempts))
        yield samples_as_expected(scope, folder, results) if folder else no_samples(plan.assignment)
        yield two_runs_agree(scope, (solved, results), second())
    if mutants and solution.faults:
        yield Finding("Faults in the solution lose marks", extent="it must earn them first", skipped=True)
    elif mutants:
        yield from (
            mutants_lose_marks(scope, s, progress) for s in editable_slots(plan) if s.role in scope.roles
        )
