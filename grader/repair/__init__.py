"""Small edits of programs. They make the mutants of a model solution, and the repairs of a wrong answer.

`prolog` and `python` list a program's edits, an `examiner` tries a variant, and `search` looks for a repair.
"""

from grader.repair.hints import HintingMarker

__all__ = ["HintingMarker"]
