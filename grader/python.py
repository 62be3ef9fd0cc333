"""What the checks of a notebook or a Python file import."""

from grader.runners.python.compare import assert_same, difference
from grader.runners.python.probe import custom, function, variable
from grader.runners.python.values import Opaque

__all__ = ["Opaque", "assert_same", "custom", "difference", "function", "variable"]
