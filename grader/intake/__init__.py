"""Finds who handed in what, and when."""

from grader.intake.choosing import Choice, choose_files
from grader.intake.download import read_class
from grader.intake.submission import Submission, own_work, read_submission

__all__ = ["Choice", "Submission", "choose_files", "own_work", "read_class", "read_submission"]
