"""What the checks of a notebook or a Python file import."""

from grader.languages.python.compare import assert_gradient, assert_same, assert_same_clusters, difference
from grader.languages.python.objects import Expression, Record
from grader.languages.python.probe import custom, file, function, methods, plots, printed, variable
from grader.languages.python.tables import read_column
from grader.languages.python.values import Opaque

__all__ = [
    "Expression",
    "Opaque",
    "Record",
    "assert_gradient",
    "assert_same",
    "assert_same_clusters",
    "custom",
    "difference",
    "file",
    "function",
    "methods",
    "plots",
    "printed",
    "read_column",
    "variable",
]
