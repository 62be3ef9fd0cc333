"""Checks one person's own work."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from grader.api.planning import plan_for
from grader.assignment.loading import load_assignment
from grader.errors import InputError
from grader.intake import own_work
from grader.marking.marker import Marker
from grader.marking.plan import slot_of, slots_in_use
from grader.results import SubmissionResult
from grader.runners import runner_for
from grader.sandbox.policy import wanted_isolation


def check(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> SubmissionResult:
    """Run the public checks on one's own files. Files that were not given are left out."""
    loaded, work = load_assignment(assignment, public_only=True), own_work(map(Path, files))
    if not (slots := slots_in_use(loaded, [work])):
        checked = {slot_of(loaded, check) for check in loaded.checks}
        files_of = loaded.config.files.items()
        names = [
            name for role, file in files_of for name in file.names if (role, runner_for(name)) in checked
        ]
        remedy = f"Name one file, such as {' or '.join(names)}." if names else "The assignment has none."
        raise InputError(f"No public check applies to {', '.join(work.files) or 'an empty folder'}. {remedy}")
    with Marker(plan_for(loaded, options, slots), isolation=wanted_isolation()) as marker:
        result = marker.mark(work)
    taken = tuple(file for file in result.files if file.taken)
    for file in taken:
        if file.problem:
            raise InputError(file.problem)
    given = {check.id for check in loaded.checks if slot_of(loaded, check) in slots}
    return SubmissionResult("", "", taken, tuple(check for check in result.checks if check.id in given))
