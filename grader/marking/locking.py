"""Makes an assignment's lock: drawn cases, the tiniest ones, and a counterexample for each wrong sample."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from grader.assignment.data import find_data
from grader.assignment.drawing import TINIEST, draw_pool, select, shrink, smallest_first
from grader.assignment.faults import blame
from grader.assignment.loading import Assignment
from grader.assignment.lockfile import Lock, drawn_sets, fingerprint
from grader.checks import Cases, Check
from grader.errors import InputError
from grader.intake import Submission
from grader.marking.marker import Marker
from grader.marking.plan import Plan, data_for, slot_of
from grader.results import Outcome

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
        with Marker(plan, isolation=isolation) as marker:
            known: set[object] = set()
            for done, sample in enumerate(samples, len(sets)):
                progress(done, steps)
                for name, case in _counterexamples(marker, sample, pools, known):
                    chosen[name].append(case)
    progress(steps, steps)
    return Lock(fingerprint(assignment), {name: smallest_first(cases) for name, cases in chosen.items()})


def _counterexamples(
    marker: Marker, sample: Submission, pools: dict[str, list[str]], known: set[object]
) -> Iterator[tuple[str, str]]:
    for check in marker.plan.assignment.checks:
        for cases in check.cases:
            if check.together or not cases.drawn or marker.plan.lacks(check):
                continue
            pool = pools[cases.name]
            result = marker.try_cases(check, sample, pool)
            if (
                result.outcome is not Outcome.FAILED
                or (way := (cases.name, result.failures[0].query)) in known
            ):
                continue
            known.add(way)
            first = next(case for case in pool if check.probe.query(check.probe.decode(case)) == way[1])
            yield cases.name, first
            if pool.index(first) >= TINIEST and (smaller := _shrunk(marker, check, cases, sample, first)):
                yield cases.name, smaller


def _shrunk(marker: Marker, check: Check, cases: Cases, sample: Submission, first: str) -> str | None:
    """Hypothesis draws the pool again, and once it comes to `first` goes on to shrink it."""
    runs = 0

    @cache
    def fails(case: str) -> bool:
        nonlocal runs
        if (runs == 0 and case != first) or runs >= SHRINK_RUNS:
            return False
        runs += 1
        return marker.try_cases(check, sample, [case]).outcome is Outcome.FAILED

    return shrink(cases, check.probe, fails)
