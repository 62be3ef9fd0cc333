"""An assignment's aids: functions that judge what a marker types in, such as a tree that a student drew."""

import inspect
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path

from grader.authoring.faults import blame
from grader.authoring.loading import load_assignment, package_name

Aid = Callable[[str], str | tuple[str, str]]
"""Gives a verdict in words, and perhaps a drawing as SVG. Its docstring tells the marker what to type."""


def aids_of(folder: Path) -> Mapping[str, Aid]:
    """`AIDS` in the assignment's `aids.py`, by question."""
    if not (folder / "aids.py").is_file():
        return {}
    aids: Mapping[str, Aid] = import_module(f"{package_name(load_assignment(folder).folder)}.aids").AIDS
    return aids


def prompt(aid: Aid) -> str:
    return inspect.getdoc(aid) or "Type the answer in."


def ask(aid: Aid, text: str, folder: Path) -> tuple[str, str]:
    """The verdict and the drawing."""
    try:
        answer = aid(text)
    except Exception as error:
        return f"The aid has a fault of its own ({blame(error, folder)}).", ""
    return (answer, "") if isinstance(answer, str) else answer
