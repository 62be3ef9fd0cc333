"""The fork server's side of the Prolog runner: it hands over to `harness.pl`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pyswip import Prolog

from grader.languages.prolog.terms import Compound, Variable, write


def prepare(setup: Mapping[str, Any]) -> None:
    """In the server: load the harness and the cases."""
    _call(setup["load"])
    _call(setup["prepare"])


def run(job: Mapping[str, Any]) -> None:
    """In a child: load one file, and run its batches."""
    _call(write(Compound("working_directory", (Variable("_"), Path.cwd().as_posix()))))
    _call(job["goal"])


def _call(goal: str) -> None:
    if not list(Prolog.query(goal, maxresult=1)):
        raise RuntimeError(f"Prolog could not run {goal[:80]}")
