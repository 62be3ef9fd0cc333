"""Hypothesis strategies for Prolog terms. A case is `arguments(...)` of them. All stay small enough to read."""

from collections.abc import Mapping, Sequence
from functools import partial

from hypothesis import strategies as st

from grader.languages.prolog.terms import Compound, Term, Variable

Terms = st.SearchStrategy[Term]


def arguments(*inputs: Terms) -> st.SearchStrategy[tuple[Term, ...]]:
    """A case: one term for each of a predicate's inputs."""
    return st.tuples(*inputs)


def atoms(names: Sequence[str] = "abcdefgh") -> st.SearchStrategy[str]:
    """One of these atoms. A string stands for its letters."""
    return st.sampled_from(list(names))


def variables(names: Sequence[str] = "ABC") -> st.SearchStrategy[Variable]:
    """One of these variables. Within a case, the same name is the same variable."""
    return atoms(names).map(Variable)


def integers(low: int = -20, high: int = 20) -> st.SearchStrategy[int]:
    """An integer from `low` to `high`."""
    return st.integers(low, high)


def floats(low: float = -20, high: float = 20, places: int = 2) -> st.SearchStrategy[float]:
    """A float from `low` to `high`, with at most this many decimal places."""
    return st.decimals(str(low), str(high), places=places).map(lambda number: float(number) + 0.0)


def lists(
    items: Terms, min_size: int = 0, max_size: int = 8, *, unique: bool = False
) -> st.SearchStrategy[tuple[Term, ...]]:
    """A list. With `unique`, no item comes twice."""
    return st.lists(items, min_size=min_size, max_size=max_size, unique=unique).map(tuple)


def compounds(name: str, *parts: Terms) -> st.SearchStrategy[Compound]:
    """`name(...)`, with one argument from each strategy."""
    return st.tuples(*parts).map(partial(Compound, name))


def clauses(
    heads: Terms, literals: Terms, min_size: int = 0, max_size: int = 4
) -> st.SearchStrategy[Compound]:
    """`Head :- Body`, where the body is a list of different literals."""
    return compounds(":-", heads, lists(literals, min_size, max_size, unique=True))


def terms(leaves: Terms, functors: Mapping[str, int], max_leaves: int = 8) -> Terms:
    """A leaf, or a tree of leaves under these functors, each given with its arity."""

    @st.composite
    def tree(draw: st.DrawFn, room: int) -> Term:
        if room == 1 or not (fitting := [(name, arity) for name, arity in functors.items() if arity <= room]):
            return draw(leaves)
        name, arity = draw(st.sampled_from(fitting))
        # A functor of one argument takes up room too, or the tree would never end.
        shares = [1] * arity
        for _ in range(room - max(arity, 2)):
            shares[draw(st.integers(0, arity - 1))] += 1
        return Compound(name, tuple(draw(tree(share)) for share in shares))

    if min(functors.values(), default=1) < 1:
        raise ValueError("A functor takes at least one argument. Give an atom among the leaves.")
    return st.integers(1, max_leaves).flatmap(tree)
