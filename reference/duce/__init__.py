"""Duce's operators on propositional rules (Muggleton, IJCAI 1987).

`operators.py` and `operators.pl` hold the same six operators on two rules, in Python and in Prolog.
`many` has them on any number of rules, and `search` applies those to a theory, asking one of the `oracles`.
"""

from reference.duce.operators import (
    absorption,
    dichotomisation,
    identification,
    inter_construction,
    intra_construction,
    truncation,
)
from reference.duce.rules import Literal, Names, Rule, closure, negation, size, symbol

__all__ = [
    "Literal",
    "Names",
    "Rule",
    "absorption",
    "closure",
    "dichotomisation",
    "identification",
    "inter_construction",
    "intra_construction",
    "negation",
    "size",
    "symbol",
    "truncation",
]
