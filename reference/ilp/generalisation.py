"""Least general generalisations, after G. Plotkin, "A Note on Inductive Generalization", 1970, and
"A Further Note on Inductive Generalization", 1971.
"""

from collections.abc import Iterable

from reference.errors import InputError
from reference.ilp.clauses import Clause, Compound, Term, Variable, fresh_variables, variables_in
from reference.ilp.subsumption import reduce


def lgg_of_terms(one: Term, other: Term) -> Term:
    """The most specific term of which both are instances.

    >>> from reference.ilp import parse_term
    >>> print(lgg_of_terms(parse_term("f(a, g(a), c)"), parse_term("f(b, g(b), c)")))
    f(A,g(A),c)
    """
    return _AntiUnifier(variables_in((one, other))).terms(one, other)


def lgg(first: Clause, *others: Clause) -> Clause:
    """The most specific clause that subsumes them all, reduced."""
    general = reduce(first)
    for other in others:
        general = reduce(_unreduced_lgg(general, other))
    return general.renamed()


def relative_lgg(examples: Iterable[Compound], facts: Iterable[Compound]) -> Clause:
    """The lgg of the clauses ``example :- facts``, less the literals that the facts make true anyway.

    Its length can grow exponentially with the number of examples.

    >>> from reference.ilp import parse_facts
    >>> facts = parse_facts("parent(ann,mary). parent(tom,eve). female(mary). female(eve).")
    >>> print(relative_lgg(parse_facts("daughter(mary,ann). daughter(eve,tom)."), facts))
    daughter(A,B) :- parent(B,A), female(A).
    """
    background = tuple(facts)
    clauses = [Clause(example, background) for example in examples]
    if not clauses:
        raise InputError("A relative lgg needs at least one example.")
    head, body = lgg(*clauses)
    return Clause(head, tuple(literal for literal in body if literal not in background)).renamed()


def _unreduced_lgg(one: Clause, other: Clause) -> Clause:
    """Generalise every pair of literals that have the same predicate."""
    if one.head.functor != other.head.functor:
        raise InputError(
            f"{one.head} and {other.head} have different predicates, so no clause subsumes both."
        )
    generalise = _AntiUnifier([*one.variables, *other.variables]).compounds
    pairs = [(left, right) for left in one.body for right in other.body if left.functor == right.functor]
    return Clause(generalise(one.head, other.head), tuple(generalise(*pair) for pair in pairs))


class _AntiUnifier:
    """A pair of terms that differ becomes a variable, and the same variable wherever that pair comes again."""

    def __init__(self, taken: Iterable[Variable]) -> None:
        self.fresh = fresh_variables(taken)
        self.variables: dict[tuple[Term, Term], Variable] = {}

    def terms(self, one: Term, other: Term) -> Term:
        if one == other:
            return one
        if isinstance(one, Compound) and isinstance(other, Compound) and one.functor == other.functor:
            return self.compounds(one, other)
        if (one, other) not in self.variables:
            self.variables[one, other] = next(self.fresh)
        return self.variables[one, other]

    def compounds(self, one: Compound, other: Compound) -> Compound:
        return Compound(one.name, tuple(map(self.terms, one.args, other.args)))
