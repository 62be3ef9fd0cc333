"""What the checks of a notebook or a Python file import."""

from grader.languages.python.compare import assert_same, difference
from grader.languages.python.probe import custom, function, variable
from grader.languages.python.values import Opaque

__all__ = ["Opaque", "assert_same", "custom", "difference", "function", "variable"]
