"""What the checks of a Prolog assignment import."""

from grader.runners.prolog.probe import Answer, Answers, Ending, Predicate, predicate
from grader.runners.prolog.terms import Compound, Opaque, PartialList, String, Term, Variable, subterms, write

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
    "predicate",
    "subterms",
    "write",
]
