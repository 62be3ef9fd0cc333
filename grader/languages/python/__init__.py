"""Runs notebooks and Python files, through IPython.

`runtime` and what it imports run in the sandbox. `values` is used on both sides, and the rest in the grader.
"""
