"""What the checks of a Prolog assignment import.

The strategies are in `grader.prolog.strategies`, so that a self-check need not load Hypothesis.
"""

from grader.languages.prolog.answers import Answer, Answers, Constrained, Ending, constraints_of
from grader.languages.prolog.printing import as_printed
from grader.languages.prolog.probe import Goal, Predicate, goal, predicate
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
from grader.prolog.accuracy import assert_accuracy
from grader.prolog.answers import assert_all, assert_among, assert_first, assert_printed, assert_set
from grader.prolog.matching import alike

__all__ = [
    "Answer",
    "Answers",
    "Compound",
    "Constrained",
    "Ending",
    "Goal",
    "Opaque",
    "PartialList",
    "Predicate",
    "String",
    "Term",
    "Variable",
    "alike",
    "as_printed",
    "assert_accuracy",
    "assert_all",
    "assert_among",
    "assert_first",
    "assert_printed",
    "assert_set",
    "constraints_of",
    "goal",
    "predicate",
    "subterms",
    "write",
]
