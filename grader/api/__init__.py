"""A function for each command. Wrong use or input raises `grader.errors.InputError`.

The heavier libraries are imported by the functions that need them, so that a self-check starts quickly.
"""

from grader.api.authoring import assignments, lock
from grader.api.checking import check
from grader.api.grading import grade
from grader.api.planning import Progress, plan_for

__all__ = ["Progress", "assignments", "check", "grade", "lock", "plan_for"]
