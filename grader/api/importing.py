"""Imports existing tests."""

from pathlib import Path
from typing import TYPE_CHECKING

from grader.authoring.imported import read_record
from grader.authoring.loading import Assignment, load_assignment
from grader.authoring.registry import find_assignment
from grader.execution.sandbox.policy import wanted_isolation

if TYPE_CHECKING:
    from grader.tools.importing import Import


def import_tests(path: str | Path, out: str | Path, solution: str | Path | None = None) -> "Import":
    """Make an assignment in `out` of the tests at `path`. `solution` is for formats that hold no model answer."""
    from grader.tools import importing

    return importing.import_tests(
        Path(path), Path(out), Path(solution) if solution else None, wanted_isolation()
    )


def load_current(assignment: str | Path, *, public_only: bool = False) -> Assignment:
    """Load an assignment, having imported its tests again if their author has changed them."""
    if "source" in read_record(folder := find_assignment(assignment)):  # A release has none.
        from grader.tools.importing import refresh

        refresh(folder, wanted_isolation())
    return load_assignment(assignment, public_only=public_only)
