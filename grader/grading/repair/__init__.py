"""Tries small edits of programs. They make the mutants of a model solution, and the repairs of a wrong answer.

A language lists a program's edits, and `variants` tests each result. For hints, `requests` picks each wrong answer's
`donors`, `alignment` turns one into hunks, `search` picks among hunks and edits, `acceptance` says what counts as a repair,
and `diffs` describes it.
"""
