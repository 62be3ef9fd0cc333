"""Theta-subsumption and reduction, after G. Plotkin, "A Note on Inductive Generalization", 1970."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from reference.ilp.clauses import Clause, Compound, Substitution, Term, Variable

Choices: TypeAlias = list[list[Substitution]]
"""For each literal, the ways in which it can still be matched."""


def subsumes(general: Clause, specific: Clause) -> bool:
    """Whether some substitution turns ``general`` into a subset of ``specific``.

    >>> from reference.ilp import parse_clause
    >>> subsumes(parse_clause("p(X) :- q(X,Y), q(Y,X)"), parse_clause("p(a) :- q(a,a)"))
    True
    """
    return subsuming_substitution(general, specific) is not None


def equivalent(one: Clause, other: Clause) -> bool:
    """Whether each subsumes the other."""
    return subsumes(one, other) and subsumes(other, one)


def subsuming_substitution(general: Clause, specific: Clause) -> Substitution | None:
    """The theta of theta-subsumption, if there is one."""
    theta = match(general.head, specific.head, {})
    if theta is None:
        return None
    return _first_solution(_choices(general.body, specific.body, theta), theta)


def reduce(clause: Clause) -> Clause:
    """The shortest equivalent subset. A literal is redundant if the clause subsumes itself without it.

    >>> from reference.ilp import parse_clause
    >>> print(reduce(parse_clause("p(X) :- q(X,Y), q(X,Z), r(Z)")))
    p(X) :- q(X,Z), r(Z).
    """
    clause = Clause(clause.head, tuple(dict.fromkeys(clause.body)))
    for literal in reversed(clause.body):
        if literal in clause.body:
            shorter = Clause(clause.head, tuple(other for other in clause.body if other != literal))
            if (theta := subsuming_substitution(clause, shorter)) is not None:
                image = set(clause.substituted(theta).body)
                clause = Clause(clause.head, tuple(other for other in clause.body if other in image))
    return clause


def match(pattern: Term, term: Term, theta: Substitution) -> Substitution | None:
    """Extend ``theta`` so that it turns ``pattern`` into ``term``. The variables of ``term`` act as constants."""
    extended, pairs = dict(theta), [(pattern, term)]
    while pairs:
        pattern, term = pairs.pop()
        if isinstance(pattern, Variable):
            if extended.setdefault(pattern, term) != term:
                return None
        elif isinstance(term, Compound) and pattern.functor == term.functor:
            pairs += zip(pattern.args, term.args, strict=True)
        else:
            return None
    return extended


def substitutions(
    literals: Iterable[Compound], facts: Iterable[Compound], theta: Substitution
) -> Iterator[Substitution]:
    """Every extension of ``theta`` that turns each of the literals into one of the facts."""
    return _all_solutions(_choices(literals, facts, theta), theta)


def _choices(literals: Iterable[Compound], facts: Iterable[Compound], theta: Substitution) -> Choices:
    by_functor = defaultdict(list)
    for fact in dict.fromkeys(facts):
        by_functor[fact.functor].append(fact)
    choices: Choices = []
    for literal in literals:
        ways = (match(literal, fact, theta) for fact in by_functor[literal.functor])
        choices.append([{v: way[v] for v in way if v not in theta} for way in ways if way is not None])
    return choices


def _all_solutions(choices: Choices, theta: Substitution) -> Iterator[Substitution]:
    if not choices:
        yield theta
        return
    ways, *others = sorted(choices, key=len)
    for way in ways:
        yield from _all_solutions(_narrowed(others, way), {**theta, **way})


def _first_solution(choices: Choices, theta: Substitution) -> Substitution | None:
    """The problem is NP-complete. It helps to take the literal with the fewest ways first, and to solve
    groups of literals that share no variable apart, so that one's failure does not retry the others.
    """
    if not all(choices):
        return None
    for group in _independent_groups(choices):
        ways, *others = sorted(group, key=len)
        for way in ways:
            if (solved := _first_solution(_narrowed(others, way), {**theta, **way})) is not None:
                theta = solved
                break
        else:
            return None
    return theta


def _narrowed(choices: Choices, chosen: Substitution) -> Choices:
    """The ways that agree with the chosen one, without the variables that it has settled."""
    narrowed = []
    for ways in choices:
        if ways and (shared := ways[0].keys() & chosen.keys()):
            agreeing = (way for way in ways if all(way[v] == chosen[v] for v in shared))
            ways = [{v: way[v] for v in way if v not in shared} for way in agreeing]
        narrowed.append(ways)
    return narrowed


def _independent_groups(choices: Choices) -> list[Choices]:
    groups: list[tuple[set[Variable], Choices]] = []
    for ways in choices:
        variables, joined, apart = set(ways[0]), [ways], []
        for group in groups:
            if variables.isdisjoint(group[0]):
                apart.append(group)
            else:
                variables, joined = variables | group[0], group[1] + joined
        groups = [*apart, (variables, joined)]
    return [group for _, group in groups]
