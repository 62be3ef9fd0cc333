"""The clauses that the operators are tried on. Few names are used, so that literals often match in several ways."""

from hypothesis import strategies as st

from grader import Cases
from grader.prolog import Compound, Term, Variable
from grader.prolog import strategies as pl


def clauses(variables: str, atoms: str, least: int, most: int) -> st.SearchStrategy[Compound]:
    leaves = st.sampled_from([*map(Variable, variables), *atoms])
    nested = pl.compounds("f", leaves) | pl.compounds("f", leaves, leaves) | pl.compounds("g", leaves)
    terms = st.sampled_from([leaves] * 5 + [nested]).flatmap(lambda chosen: chosen)
    kinds = [pl.compounds("q", terms, terms)] * 4 + [pl.compounds("r", terms), pl.compounds("q", terms)]
    literals = st.sampled_from(kinds).flatmap(lambda chosen: chosen)
    return pl.clauses(pl.compounds("p", terms), literals, least, most)


def instance(term: Term, theta: dict[str, Term]) -> Term:
    match term:
        case Variable(name):
            return theta[name]
        case Compound(name, arguments):
            return Compound(name, tuple(instance(argument, theta) for argument in arguments))
        case tuple():
            return tuple(dict.fromkeys(instance(item, theta) for item in term))
    return term


@st.composite
def near_instances(draw: st.DrawFn) -> tuple[Term, Term]:
    """Two clauses at random seldom subsume each other. So the second is an instance of the first among other
    literals, and then may lose a literal or get another head.
    """
    general, other = draw(clauses("XYZ", "a", 1, 3)), draw(clauses("AB", "ab", 0, 3))
    values: list[Term] = [Variable("A"), Variable("B"), "a", "b", Compound("f", (Variable("A"),))]
    theta = {name: draw(st.sampled_from(values)) for name in "XYZ"}
    match instance(general.args, theta), other.args:
        case (head, tuple(body)), (other_head, tuple(more)):
            change = draw(st.sampled_from(["none", "none", "literal", "head"]))
            literals = dict.fromkeys([*more, *(body[1:] if change == "literal" else body)])
            specific = other_head if change == "head" else head, tuple(draw(st.permutations(list(literals))))
    return general, Compound(":-", specific)


# An lgg of these has at most nine literals, so that a student who also reduces it, by backtracking, has time to.
ANY_PAIRS = Cases(
    "pairs of clauses", pl.arguments(clauses("XYZ", "ab", 0, 3), clauses("AB", "abc", 0, 3)), 200
)
NEAR_INSTANCES = Cases("clauses and near instances", near_instances(), 150)
CLAUSES = Cases("clauses", pl.arguments(clauses("WXYZ", "a", 0, 6)), 150)
