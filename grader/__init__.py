"""An autograder for Prolog files and notebooks.

This module is what an assignment's checks import. `grader.prolog` adds what Prolog checks need,
and `grader.api` has a function for each command.
"""

from grader.checks import Cases, Check, Note, Options, Trial, Undecided, Wrong, check
from grader.results import Mistake

__all__ = ["Cases", "Check", "Mistake", "Note", "Options", "Trial", "Undecided", "Wrong", "check"]
