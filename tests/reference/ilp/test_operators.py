from itertools import combinations, product
from math import log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference.errors import InputError
from reference.ilp import (
    Clause,
    Compound,
    Variable,
    equivalent,
    foil_gain,
    lgg,
    lgg_of_terms,
    parse_clause,
    parse_clauses,
    parse_facts,
    parse_term,
    reduce,
    relative_lgg,
    subsumes,
    subsuming_substitution,
)

quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)
CONSTANTS = [Compound(name) for name in "abc"]
VARIABLES = [Variable(name) for name in "ABC"]
TERMS = [
    *VARIABLES,
    *VARIABLES,
    *CONSTANTS[:2],
    Compound("f", (VARIABLES[0],)),
    Compound("f", (CONSTANTS[0],)),
]


def atoms(names, terms):
    return [Compound(name, args) for name, arity in names for args in product(terms, repeat=arity)]


def literals(terms):
    return st.sampled_from(atoms([("q", 2)], terms)) | st.sampled_from(atoms([("r", 1)], terms))


def clauses(terms=TERMS, most=4):
    heads = st.sampled_from(atoms([("p", 1)], terms))
    return st.builds(Clause, heads, st.lists(literals(terms), max_size=most).map(tuple))


facts = st.lists(literals(CONSTANTS), max_size=6, unique=True)
examples = st.lists(st.sampled_from(atoms([("p", 1)], CONSTANTS)), min_size=1, max_size=2, unique=True)


def subterms(terms):
    return {inner for term in terms for inner in (term, *subterms(getattr(term, "args", ())))}


def brute_substitutions(general, specific):
    terms = subterms(argument for literal in (specific.head, *specific.body) for argument in literal.args)
    for values in product(terms, repeat=len(general.variables)):
        theta = dict(zip(general.variables, values, strict=True))
        head, body = general.substituted(theta)
        if head == specific.head and set(body) <= set(specific.body):
            yield theta


def brute_subsumes(general, specific):
    return next(brute_substitutions(general, specific), None) is not None


@quick
@given(clauses(VARIABLES, 3) | clauses(), clauses(most=8))
def test_subsumption_agrees_with_trying_every_substitution(general, specific):
    theta = subsuming_substitution(general, specific)
    every = list(brute_substitutions(general, specific))
    assert theta in every if every else theta is None


@quick
@given(clauses(), st.dictionaries(st.sampled_from(VARIABLES), st.sampled_from(TERMS)), literals(TERMS))
def test_a_clause_subsumes_its_specialisations(clause, theta, literal):
    head, body = clause.substituted(theta)
    assert subsumes(clause, Clause(head, (literal, *reversed(body))))


@quick
@given(clauses(VARIABLES, 5) | clauses())
def test_reduction_gives_the_shortest_equivalent_subset(clause):
    subsets = (body for size in range(len(clause.body) + 1) for body in combinations(clause.body, size))
    shortest = next(body for body in subsets if brute_subsumes(clause, Clause(clause.head, body)))
    reduced = reduce(clause)
    assert set(reduced.body) <= set(clause.body)
    assert brute_subsumes(clause, reduced)
    assert len(reduced.body) == len(shortest)


SMALL_CLAUSES = [
    Clause(Compound("p", (VARIABLES[0],)), body)
    for size in range(3)
    for body in combinations(atoms([("q", 2), ("r", 1)], [*VARIABLES[:2], CONSTANTS[0]]), size)
]


@quick
@given(clauses(), clauses())
def test_exactly_the_common_generalisations_subsume_the_lgg(one, other):
    least = lgg(one, other)
    for clause in [least, one, other, *SMALL_CLAUSES]:
        assert subsumes(clause, least) == (subsumes(clause, one) and subsumes(clause, other))


@quick
@given(clauses(), clauses(), clauses())
def test_the_order_of_an_lgg_does_not_matter(one, two, three):
    assert equivalent(lgg(one, two, three), lgg(three, lgg(two, one)))


@quick
@given(examples, facts)
def test_the_relative_lgg_is_the_least_clause_that_covers_the_examples(examples, facts):
    head, body = least = relative_lgg(examples, facts)
    assert not set(body) & set(facts)
    for clause in [least, *SMALL_CLAUSES]:
        covers = all(subsumes(clause, Clause(example, tuple(facts))) for example in examples)
        assert covers == subsumes(clause, Clause(head, (*body, *facts)))


@quick
@given(clauses(VARIABLES, 1), literals(VARIABLES), examples, st.sets(literals(CONSTANTS), min_size=5))
def test_foil_gain_agrees_with_listing_every_binding(clause, literal, positives, facts):
    negatives = [example for example in atoms([("p", 1)], CONSTANTS) if example not in positives]
    p0, n0, p1, n1 = (
        [theta for e in examples for theta in brute_substitutions(each, Clause(e, tuple(facts)))]
        for each in (clause, Clause(clause.head, (*clause.body, literal)))
        for examples in (positives, negatives)
    )
    kept = sum(any(old.items() <= new.items() for new in p1) for old in p0)
    expected = kept and kept * (log2(len(p1) / len(p1 + n1)) - log2(len(p0) / len(p0 + n0)))
    assert foil_gain(clause, literal, positives, negatives, list(facts)) == pytest.approx(expected)


def test_subsumption_is_weaker_than_implication():
    step, two_steps = parse_clauses("n(s(X)) :- n(X).  n(s(s(X))) :- n(X).")
    assert not subsumes(step, two_steps)


def test_the_lgg_of_lists():
    general = lgg_of_terms(parse_term("member(1, [1])"), parse_term("member(2, [2, 3])"))
    assert str(general) == "member(A,[A|B])"


def test_independent_literals_are_not_retried_for_one_that_fails():
    pairs = ", ".join(f"q(X{i},Y{i})" for i in range(40))
    general = parse_clause(f"p :- {pairs}, r(U,V), r(V,U)")
    assert not subsumes(general, parse_clause("p :- q(a,b), q(b,c), r(a,b), r(b,c), r(c,a)"))


@quick
@given(clauses())
def test_a_printed_clause_reads_back(clause):
    assert parse_clause(str(clause)) == clause


def test_constants_are_told_apart_as_in_prolog():
    one, decimal, quoted, plain, same = parse_term("f(1, 1.0, '1', a, 'a')").args
    assert len({one, decimal, quoted}) == 3
    assert plain == same
    assert len(parse_clause("p(_, _, A).").variables) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: parse_clauses("p(a).\np(X) :- X < 3."), "line 2: expected a name, but found `X`"),
        (lambda: parse_clause("p(a"), r"expected `\)`, but found the end"),
        (lambda: parse_facts("p(X)."), "without variables"),
        (lambda: lgg(*parse_clauses("p(a). q(a).")), "different predicates"),
        (lambda: relative_lgg([], []), "at least one example"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()
