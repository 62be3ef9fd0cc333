"""Tries small edits of programs. They make the mutants of a model solution, and the repairs of a wrong answer.

A language lists a program's edits, `variants` tests each result, and `search` looks for a repair.
"""
