"""The inputs of the hidden checks. After a change, run `grader lock`."""

from hypothesis import strategies as st

from grader import Cases

LISTS = Cases("lists of integers", st.tuples(st.lists(st.integers(-9, 9), max_size=8)), 100)
