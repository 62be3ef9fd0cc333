"""An autograder for Prolog files, notebooks and reports.

This module is what an assignment's checks import. `grader.prolog`, `grader.python` and `grader.document`
add the probes of each kind of file, and `grader.api` has a function for each command.
"""

from grader.authoring.checks import (
    NOT_RUN,
    Cases,
    Check,
    Data,
    Note,
    Options,
    Score,
    Trial,
    Undecided,
    Words,
    Wrong,
    check,
)
from grader.authoring.mistake_patterns import Sign, always, judge_all
from grader.results import Mistake

__all__ = [
    "NOT_RUN",
    "Cases",
    "Check",
    "Data",
    "Mistake",
    "Note",
    "Options",
    "Score",
    "Sign",
    "Trial",
    "Undecided",
    "Words",
    "Wrong",
    "always",
    "check",
    "judge_all",
]
