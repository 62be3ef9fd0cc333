"""What the checks of a Prolog assignment import.

The strategies are in `grader.prolog.strategies`, so that a self-check need not load Hypothesis.
"""

from grader.languages.prolog.probe import Answer, Answers, Ending, Predicate, predicate
from grader.languages.prolog.terms import (
    Compound,
    Opaque,
    PartialList,
    String,
    Term,
    Variable,
    subterms,
    write,
)
from grader.prolog.answers import assert_all, assert_among, assert_first, assert_set
from grader.prolog.matching import alike

__all__ = [
    "Answer",
    "Answers",
    "Compound",
    "Ending",
    "Opaque",
    "PartialList",
    "Predicate",
    "String",
    "Term",
    "Variable",
    "alike",
    "assert_all",
    "assert_among",
    "assert_first",
    "assert_set",
    "predicate",
    "subterms",
    "write",
]
