"""Makes an assignment's lock: drawn cases, the tiniest ones, and a counterexample for each wrong sample."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from grader.authoring.checks import Cases, Check
from grader.authoring.data import find_data
from grader.authoring.drawing import TINIEST, draw_pool, select, shrink, smallest_first
from grader.authoring.faults import blame
from grader.authoring.loading import Assignment
from grader.authoring.lockfile import Lock, drawn_sets, fingerprint
from grader.errors import InputError
from grader.grading.engine import PreparedAssignment
from grader.grading.plan import Plan, data_for, slot_of
from grader.results import Outcome
from grader.submissions import Attempt, Submission, make_attempt

SHRINK_RUNS = 200
"""How often a sample may be run to shrink one counterexample. It bounds the work without a clock."""


def make_lock(
    assignment: Assignment,
    samples: Sequence[Submission],
    isolation: str,
    progress: Callable[[int, int], None],
) -> Lock:
    """Draw every set, and add what the samples call for."""
    sets = drawn_sets(assignment)
    steps = len(sets) + len(samples)
    pools: dict[str, list[str]] = {}
    for name, (cases, probe) in sets.items():
        progress(len(pools), steps)
        try:
            pools[name] = draw_pool(cases, probe)
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"The cases '{name}' cannot be drawn. Correct {blame(error, assignment.folder)}"
            ) from error
    chosen = {name: select(pools[name], cases.count) for name, (cases, _) in sets.items()}
    if samples:
        slots = {
            slot_of(assignment, check) for check in assignment.checks if any(c.drawn for c in check.cases)
        }
        data = find_data(assignment, data_for(assignment, slots))
        plan = Plan(assignment, assignment.config.choose_options({}), chosen, data)
        with PreparedAssignment(plan, isolation=isolation) as prepared:
            known: set[object] = set()
            for done, sample in enumerate(samples, len(sets)):
                progress(done, steps)
                for name, case in _counterexamples(prepared, make_attempt(assignment, sample), pools, known):
                    chosen[name].append(case)
    progress(steps, steps)
    return Lock(fingerprint(assignment), {name: smallest_first(cases) for name, cases in chosen.items()})


def _counterexamples(
    prepared: PreparedAssignment, sample: Attempt, pools: dict[str, list[str]], known: set[object]
) -> Iterator[tuple[str, str]]:
    for check in prepared.plan.assignment.checks:
        for cases in check.cases:
            if check.together or not cases.drawn or prepared.plan.lacks(check):
                continue
            pool = pools[cases.name]
            result = prepared.try_cases(check, sample, pool)
            if (
                result.outcome is not Outcome.FAILED
                or (way := (cases.name, result.failures[0].query)) in known
            ):
                continue
            known.add(way)
            first = next(case for case in pool if check.probe.query(check.probe.decode(case)) == way[1])
            yield cases.name, first
            if pool.index(first) >= TINIEST and (smaller := _shrunk(prepared, check, cases, sample, first)):
                yield cases.name, smaller


def _shrunk(
    prepared: PreparedAssignment, check: Check, cases: Cases, sample: Attempt, first: str
) -> str | None:
    """Hypothesis draws the pool again, and once it comes to `first` goes on to shrink it."""
    runs = 0

    @cache
    def fails(case: str) -> bool:
        nonlocal runs
        if (runs == 0 and case != first) or runs >= SHRINK_RUNS:
            return False
        runs += 1
        return prepared.try_cases(check, sample, [case]).outcome is Outcome.FAILED

    return shrink(cases, check.probe, fails)
