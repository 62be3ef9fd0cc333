"""A function for each command. Wrong use or input raises `grader.errors.InputError`.

The heavier libraries are imported by the functions that need them, so that a self-check starts quickly.
"""

from grader.api.authoring import assignments, lock, new, release
from grader.api.checking import check, watch
from grader.api.course import drop, review, similar
from grader.api.exporting import export
from grader.api.grading import grade
from grader.api.importing import import_tests
from grader.api.planning import Progress, plan_for
from grader.api.verifying import verify

__all__ = [
    "Progress",
    "assignments",
    "check",
    "drop",
    "export",
    "grade",
    "import_tests",
    "lock",
    "new",
    "plan_for",
    "release",
    "review",
    "similar",
    "verify",
    "watch",
]
