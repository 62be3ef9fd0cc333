"""Finds who handed in what, and when; and makes an attempt of it, which is what is marked."""

from grader.submissions.attempt import Attempt, make_attempt, model_attempt, own_attempt
from grader.submissions.choosing import Choice, choose_files
from grader.submissions.download import read_class
from grader.submissions.submission import Submission, own_work, read_submission

__all__ = [
    "Attempt",
    "Choice",
    "Submission",
    "choose_files",
    "make_attempt",
    "model_attempt",
    "own_attempt",
    "own_work",
    "read_class",
    "read_submission",
]
