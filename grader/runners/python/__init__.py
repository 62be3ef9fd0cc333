"""Runs notebooks and Python files, through IPython.

`runner`, `notebook`, `probe` and `compare` run in the grader. `runtime` and what it imports run in the
sandbox. `values` is used on both sides.
"""
