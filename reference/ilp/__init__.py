"""First-order inductive logic programming.

>>> first, second = parse_clauses('''
...     daughter(mary, ann) :- female(mary), parent(ann, mary).
...     daughter(eve, tom) :- female(eve), parent(tom, eve).''')
>>> print(general := lgg(first, second))
daughter(A,B) :- female(A), parent(B,A).
>>> subsumes(general, first), subsumes(first, general)
(True, False)
"""

from reference.ilp.clauses import Clause, Compound, Substitution, Term, Variable, substitute
from reference.ilp.foil import foil_gain, gain_from_counts
from reference.ilp.generalisation import lgg, lgg_of_terms, relative_lgg
from reference.ilp.induction import Confusion, Induction, Step, bottom_clauses, induce
from reference.ilp.parsing import as_clause, parse_clause, parse_clauses, parse_facts, parse_term
from reference.ilp.subsumption import equivalent, reduce, substitutions, subsumes, subsuming_substitution

__all__ = [
    "Clause",
    "Compound",
    "Confusion",
    "Induction",
    "Step",
    "Substitution",
    "Term",
    "Variable",
    "as_clause",
    "bottom_clauses",
    "equivalent",
    "foil_gain",
    "gain_from_counts",
    "induce",
    "lgg",
    "lgg_of_terms",
    "parse_clause",
    "parse_clauses",
    "parse_facts",
    "parse_term",
    "reduce",
    "relative_lgg",
    "substitute",
    "substitutions",
    "subsumes",
    "subsuming_substitution",
]
