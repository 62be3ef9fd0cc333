"""Hypothesis strategies for Prolog terms. A case is `arguments(...)` of them. All stay small enough to read."""

from collections.abc import Mapping, Sequence
from functools import partial

from hypothesis import strategies as st

from grader.languages.prolog.terms import Compound, Term, Variable

Terms = st.SearchStrategy[Term]


def arguments(*inputs: Terms) -> st.SearchStrategy[tuple[Term, ...]]:
    """A strategy for whole cases.

    Args:
        *inputs: A strategy for each of the predicate's inputs.

    Example:
        >>> from grader import Cases
        >>> from grader.prolog import strategies as pl
        >>> MEMBERS = Cases("members", pl.arguments(pl.atoms(), pl.lists(pl.atoms())))
    """
    return st.tuples(*inputs)


def atoms(names: Sequence[str] = "abcdefgh") -> st.SearchStrategy[str]:
    """A strategy for atoms.

    Args:
        names: The atoms to choose from. A string stands for its letters.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> COLOURS = pl.atoms(["red", "green"])
    """
    return st.sampled_from(list(names))


def variables(names: Sequence[str] = "ABC") -> st.SearchStrategy[Variable]:
    """A strategy for variables. Within a case, the same name is the same variable.

    Args:
        names: The names to choose from. A string stands for its letters.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> ARGUMENTS = pl.variables("XY") | pl.atoms("ab")
    """
    return atoms(names).map(Variable)


def integers(low: int = -20, high: int = 20) -> st.SearchStrategy[int]:
    """A strategy for integers.

    Args:
        low: The least.
        high: The greatest.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> DIGITS = pl.integers(0, 9)
    """
    return st.integers(low, high)


def floats(low: float = -20, high: float = 20, places: int = 2) -> st.SearchStrategy[float]:
    """A strategy for floats that are short enough to read.

    Args:
        low: The least.
        high: The greatest.
        places: The most decimal places.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> PROBABILITIES = pl.floats(0, 1, places=1)
    """
    return st.decimals(str(low), str(high), places=places).map(lambda number: float(number) + 0.0)


def lists(
    items: Terms, min_size: int = 0, max_size: int = 8, *, unique: bool = False
) -> st.SearchStrategy[tuple[Term, ...]]:
    """A strategy for lists.

    Args:
        items: The strategy for each item.
        min_size: The fewest items.
        max_size: The most items.
        unique: Whether all the items must differ.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> SETS = pl.lists(pl.atoms(), max_size=5, unique=True)
    """
    return st.lists(items, min_size=min_size, max_size=max_size, unique=unique).map(tuple)


def compounds(name: str, *parts: Terms) -> st.SearchStrategy[Compound]:
    """A strategy for compound terms.

    Args:
        name: The functor's name.
        *parts: A strategy for each argument.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> FACTS = pl.compounds("parent", pl.atoms(), pl.atoms())
    """
    return st.tuples(*parts).map(partial(Compound, name))


def clauses(
    heads: Terms, literals: Terms, min_size: int = 0, max_size: int = 4
) -> st.SearchStrategy[Compound]:
    """A strategy for terms `Head :- Body`, where the body is a list of different literals.

    Args:
        heads: The strategy for the head.
        literals: The strategy for each literal of the body.
        min_size: The fewest literals.
        max_size: The most literals.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> RULES = pl.clauses(pl.atoms("xy"), pl.atoms("abcd"), min_size=1)
    """
    return compounds(":-", heads, lists(literals, min_size, max_size, unique=True))


def terms(leaves: Terms, functors: Mapping[str, int], max_leaves: int = 8) -> Terms:
    """A strategy for nested terms, such as expressions or trees.

    Args:
        leaves: The strategy for each leaf. A term may be just a leaf.
        functors: Each functor's name, with its arity, which is at least 1.
        max_leaves: The most leaves in a term.

    Example:
        >>> from grader.prolog import strategies as pl
        >>> SUMS = pl.terms(pl.integers(0, 9) | pl.atoms("xy"), {"add": 2, "neg": 1})
    """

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
