"""The gradebook: what the grader found, what people decided, and every change of mark, in one SQLite file."""

from grader.gradebook.database import GRADEBOOK
from grader.gradebook.entry import Entry
from grader.gradebook.reading import Gradebook

__all__ = ["GRADEBOOK", "Entry", "Gradebook"]
