"""Tells from a call stack whether the student's own code was at work, or a library's."""

import re
from collections.abc import Iterable

from grader.execution.sandbox.policy import WORK_FOLDER

CELL_FILE = re.compile(r"<ipython-input-(\d+)>")
FITTING = re.compile(r"(^|_)fit(_|$)|^(backward|cross_validate|minimize|step|_call_impl)$")
"""The functions in which libraries train a model. The last two are PyTorch's optimisers and layers."""


def cell_file(cell: int) -> str:
    """The file name of a cell's code. Numba's cache knows a notebook by how it starts."""
    return f"<ipython-input-{cell}>"


def is_students(file: str) -> bool:
    """Whether code is from a cell, or from a file in the workspace."""
    return file.startswith("<ipython-input-") or WORK_FOLDER in file


def library_work(stack: Iterable[tuple[str, str]]) -> str:
    """The long job that a library was doing, if it was. The stack has files and functions, the innermost first."""
    work = ""
    for file, function in stack:
        if is_students(file):
            break
        if FITTING.search(function):
            work = "a library's own fitting"
        elif function == "<module>" and "-packages" in file:
            work = "the import of a library"
        elif function == "_compile_for_args":
            work = "Numba's compiler"
    return work
