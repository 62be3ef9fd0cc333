"""Strategies for trees, rules, denials and instances."""

from typing import Any

from hypothesis import strategies as st

from grader import Cases
from grader.prolog import Term

from .calls import atoms, leaf, node, pairs, rule

# Some attributes share values, as real ones do.
DOMAINS = {
    "sky": ("clear", "grey", "rain"),
    "tide": ("low", "mid", "high"),
    "fare": ("low", "high"),
    "tired": ("no", "yes"),
}
CLASSES = [["yes", "no"], ["walk", "bus"], ["walk", "bus", "bike"], ["walk", "bus", "bike"]]

Values = dict[str, str]


def shuffled(items: Any) -> st.SearchStrategy[tuple[Any, ...]]:
    return st.permutations(list(items)).map(tuple)


@st.composite
def values(draw: st.DrawFn, sizes: list[int], near: Values | None = None) -> Values:
    """Values of some attributes. They mostly agree with `near`, since sets drawn at random seldom meet."""
    names = draw(shuffled(DOMAINS))[: draw(st.sampled_from(sizes))]
    return {
        name: draw(st.sampled_from([*DOMAINS[name], *([near[name]] * 5 if near else [])])) for name in names
    }


@st.composite
def trees(draw: st.DrawFn, classes: list[str]) -> tuple[Term, list[Term]]:
    """A tree, and its rules."""
    rules = []

    def grow(path: Values, depth: int) -> Term:
        if not depth:
            rules.append(rule(label := draw(st.sampled_from(classes)), draw(shuffled(atoms(**path)))))
            return leaf(label)
        name = draw(st.sampled_from([name for name in DOMAINS if name not in path]))
        below = st.integers(0, depth - 1)
        return node(name, **{v: grow(path | {name: v}, draw(below)) for v in draw(shuffled(DOMAINS[name]))})

    return grow({}, draw(st.sampled_from([0, 1, 2, 2, 3, 3, 3, 4, 4, 4]))), rules


def denials(near: Values, counts: list[int]) -> st.SearchStrategy[tuple[Term, ...]]:
    denial = values([1, 2, 2, 2, 2, 3], near).map(lambda chosen: atoms(**chosen))
    return st.sampled_from(counts).flatmap(
        lambda count: st.lists(denial, min_size=count, max_size=count, unique_by=frozenset).map(tuple)
    )


@st.composite
def atom_lists(draw: st.DrawFn) -> tuple[Term, Term]:
    near = draw(values([4]))
    listed = atoms(**draw(values([0, 1, 2, 3, 4, 4], near))) + atoms(**draw(values([0, 0, 1], near)))
    return draw(shuffled(listed)), draw(denials(near, [0, 1, 2, 3]))


@st.composite
def queries(draw: st.DrawFn, denial_counts: list[int], *, of_a_tree: bool = True) -> tuple[Term, ...]:
    """Rules, denials, an instance and a class."""
    classes, near = draw(st.sampled_from(CLASSES)), draw(values([4]))
    if of_a_tree:
        rules = draw(trees(classes))[1]
    else:
        bodies = st.lists(
            values([1, 2, 2, 3], near), min_size=2, max_size=6, unique_by=lambda v: frozenset(v.items())
        )
        rules = [rule(draw(st.sampled_from([classes[0], *classes])), atoms(**body)) for body in draw(bodies)]
    instance = atoms(**draw(values([0, 1, 1, 2, 2, 3], near)))
    label = draw(st.sampled_from([classes[0], *classes]))
    return draw(shuffled(rules)), draw(denials(near, denial_counts)), instance, label


@st.composite
def wishes(draw: st.DrawFn) -> tuple[Term, ...]:
    """A tree's rules, domains, denials, a total instance and a class."""
    classes, instance = draw(st.sampled_from(CLASSES)), draw(values([4]))
    domains = pairs(**{name: draw(shuffled(DOMAINS[name])) for name in draw(shuffled(DOMAINS))})
    rules, denied = (
        draw(shuffled(draw(trees(classes))[1])),
        draw(denials(draw(values([4], instance)), [0, 1, 2, 3, 4])),
    )
    return rules, domains, denied, atoms(**instance), draw(st.sampled_from(classes))


TREES = Cases("trees", st.sampled_from(CLASSES).flatmap(trees).map(lambda drawn: drawn[:1]), 40)
ATOM_LISTS = Cases("atoms and denials", atom_lists(), 100)
WITHOUT_DENIALS = Cases("a tree's rules", queries([0]), 80)
WITH_DENIALS = Cases("a tree's rules and denials", queries([1, 2, 3]), 120)
ANY_RULES = Cases("any rules", queries([0, 1, 2], of_a_tree=False), 100)
INSTANCES = Cases("instances to classify", queries([0, 1, 2, 3]).map(lambda query: query[:3]), 100)
WISHES = Cases("instances to change", wishes(), 100)
