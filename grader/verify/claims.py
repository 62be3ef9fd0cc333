"""Tries the claims that call for running the assignment."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from grader.intake import Submission
from grader.marking.marker import Marker
from grader.repair.examiner import editable_slots
from grader.verify.again import second_run, two_runs_agree
from grader.verify.answers import Scope, solution_passes, solve, starter_earns_nothing
from grader.verify.findings import Finding
from grader.verify.handout import handout_agrees
from grader.verify.mutants import mutants_lose_marks
from grader.verify.samples import no_samples, samples_as_expected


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
    with second_run(scope, samples) as second, Marker(plan, isolation=scope.isolation) as marker:
        solved = solve(scope, marker)
        yield (solution := solution_passes(scope, solved))
        yield starter_earns_nothing(scope, marker)
        yield handout_agrees(scope)
        start, mark = partial(Marker, isolation=scope.isolation), partial(Marker.mark, roles=scope.roles)
        results = list(scope.spread(marker, start, mark, samples))
        yield samples_as_expected(scope, folder, results) if folder else no_samples(plan.assignment)
        yield two_runs_agree(scope, (solved, results), second())
    if mutants and solution.faults:
        yield Finding("Faults in the solution lose marks", extent="it must earn them first", skipped=True)
    elif mutants:
        yield from (
            mutants_lose_marks(scope, s, progress) for s in editable_slots(plan) if s.role in scope.roles
        )
