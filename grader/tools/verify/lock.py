"""The claims about an assignment's locked cases."""

from grader.authoring.loading import Assignment
from grader.authoring.lockfile import LOCK, drawn_sets, is_stale, read_lock
from grader.reports.text import plural
from grader.tools.verify.findings import Fault, Finding

ENOUGH_CASES = 10


def is_locked(assignment: Assignment) -> bool:
    """Whether every drawn set has cases to mark with, be they stale or fresh."""
    return drawn_sets(assignment).keys() <= read_lock(assignment.folder).cases.keys()


def lock_is_fresh(assignment: Assignment) -> Finding:
    claim, path = "The lock is fresh", assignment.folder / LOCK
    if is_stale(assignment) or not is_locked(assignment):
        cause = "was made from other strategies" if path.exists() else "is missing"
        return Finding(claim, (Fault(f"{LOCK} {cause}. Run `grader lock`, and commit it.", path),))
    return Finding(claim)


def cases_vary(assignment: Assignment) -> Finding:
    locked, strategies, faults = read_lock(assignment.folder).cases, assignment.folder / "cases.py", []
    sets = drawn_sets(assignment)
    for name, (cases, _) in sets.items():
        if (distinct := len(set(locked[name]))) < max(min(ENOUGH_CASES, cases.count / 2), cases.count / 10):
            text = (
                f"The strategy of '{name}' yields {plural(distinct, 'distinct case')} of the {cases.count} "
                "asked for. Widen it, or list the cases if there are no others."
            )
            faults.append(Fault(text, strategies if strategies.exists() else assignment.folder / LOCK))
    extent = f"{plural(sum(len(locked[name]) for name in sets), 'case')} in {plural(len(sets), 'set')}"
    return Finding("Every strategy yields varied cases", tuple(faults), extent)
