"""Makes an assignment's lock: drawn cases, the tiniest ones, and a counterexample for each wrong sample."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from grader.authoring.checks import Cases, Check, Probe
from grader.authoring.data import find_data
from grader.authoring.drawing import TINIEST, draw_pool, select, shrink, smallest_first
from grader.authoring.faults import blame
from grader.authoring.loading import Assignment
from grader.authoring.lockfile import Lock, drawn_sets, fingerprint
from grader.errors import InputError
from grader.grading.engine import PreparedAssignment
from grader.grading.plan import Plan, data_for, slot_of
from grader.languages.runner import Batch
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
            batches: dict[tuple[Probe, str], Batch] = {}
            tries = [
                (
                    check,
                    cases,
                    batches.setdefault(
                        (check.probe, cases.name), Batch(check.probe, tuple(pools[cases.name]))
                    ),
                )
                for check in assignment.checks
                for cases in check.cases
                if cases.drawn and not (check.together or plan.lacks(check))
            ]
            for done, sample in enumerate(samples, len(sets)):
                progress(done, steps)
                for name, case in _counterexamples(prepared, make_attempt(assignment, sample), tries, known):
                    chosen[name].append(case)
    progress(steps, steps)
    return Lock(fingerprint(assignment), {name: smallest_first(cases) for name, cases in chosen.items()})


def _counterexamples(
    prepared: PreparedAssignment,
    sample: Attempt,
    tries: Sequence[tuple[Check, Cases, Batch]],
    known: set[object],
) -> Iterator[tuple[str, str]]:
    """The smallest case of each pool that a sample fails, and a smaller one if shrinking finds it."""
    results = prepared.try_cases(sample, [(check, batch) for check, _, batch in tries])
    for (check, cases, batch), result in zip(tries, results, strict=True):
        if result.outcome is not Outcome.FAILED or (cases.name, query := result.failures[0].query) in known:
            continue
        known.add((cases.name, query))
        shown = (
            n
            for n, case in enumerate(batch.cases)
            if query.endswith(check.probe.query(check.probe.decode(case)))
        )
        if (place := next(shown, None)) is not None:
            yield cases.name, batch.cases[place]
            if place >= TINIEST and (smaller := _shrunk(prepared, check, cases, sample, batch.cases[place])):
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
        return prepared.try_cases(sample, [(check, Batch(check.probe, (case,)))])[0].outcome is Outcome.FAILED

    return shrink(cases, check.probe, fails)
