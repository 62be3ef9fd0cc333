"""Finds out whether this machine can mark, by running a small program in the sandbox."""

import platform
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.api.grading import NO_SANDBOX
from grader.api.planning import missing_libraries
from grader.authoring.data import DataSets
from grader.authoring.loading import load_assignment
from grader.authoring.lockfile import is_stale
from grader.authoring.registry import installed_names
from grader.errors import GraderFault, InputError
from grader.execution.pool import usable_cores
from grader.execution.sandbox.client import find_isolation
from grader.execution.sandbox.policy import UNCONFINED, confines, wanted_isolation
from grader.grading.plan import Plan
from grader.languages import languages
from grader.languages.language import Diagnosis


def examine(assignments: Iterable[str | Path] = ()) -> Iterator[Diagnosis]:
    """Look at the sandbox, each language (installing what it needs) and these assignments, or else the installed ones."""
    yield Diagnosis(
        "Python", True, f"{platform.python_version()} on {platform.system()}, {usable_cores()} cores"
    )
    isolation = UNCONFINED
    try:
        if not confines(isolation := find_isolation(wanted_isolation())):
            yield Diagnosis("Sandbox", False, NO_SANDBOX)
    except (GraderFault, InputError) as error:
        yield Diagnosis("Sandbox", False, str(error))
    for language in languages().values():
        yield from language.diagnose(isolation)
    for name in [*map(str, assignments)] or installed_names():
        try:
            assignment = load_assignment(name)
            stale = is_stale(assignment)
            advice = f", but its cases are not locked as they now stand. Run: grader lock {name}"
            yield Diagnosis(name, not stale, f"{len(assignment.checks)} checks load{advice if stale else ''}")
            plan = Plan(assignment, {}, {}, DataSets())
            yield from (
                Diagnosis(name, False, remedy) for remedy in missing_libraries(plan, plan.slots.values())
            )
        except InputError as error:
            yield Diagnosis(name, False, str(error))
