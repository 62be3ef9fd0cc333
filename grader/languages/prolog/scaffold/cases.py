"""The inputs of the hidden checks. After a change, run `grader lock`."""

from grader import Cases
from grader.prolog import strategies as pl

LISTS = Cases("lists of integers", pl.arguments(pl.lists(pl.integers(-9, 9))), 100)
