"""Propositional rules, their size and their meaning."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

Literal = str
"""A symbol, `"x"`, or its negation, `"not(x)"`."""


def symbol(literal: Literal) -> str:
    """The symbol of a literal, whatever its sign."""
    return literal[4:-1] if literal.startswith("not(") else literal


def negation(literal: Literal) -> Literal:
    """`not(x)` for `x`, and `x` for `not(x)`."""
    return symbol(literal) if literal.startswith("not(") else f"not({literal})"


@dataclass(frozen=True, init=False, eq=False)
class Rule:
    """`head <- body`. The body is a set: it keeps its order only for printing.

    >>> Rule("x", ["a", "b"]) == Rule("x", ["b", "a"])
    True
    """

    head: Literal
    body: tuple[Literal, ...]
    literals: frozenset[Literal] = field(repr=False)  # the body, as a set

    def __init__(self, head: Literal, body: Iterable[Literal]) -> None:
        object.__setattr__(self, "head", head)
        object.__setattr__(self, "body", tuple(dict.fromkeys(body)))
        object.__setattr__(self, "literals", frozenset(self.body))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self.head == other.head and self.literals == other.literals

    def __hash__(self) -> int:
        return hash((self.head, self.literals))

    def __str__(self) -> str:
        return f"{self.head} <- [{', '.join(self.body)}]"

    @cached_property
    def order(self) -> tuple[Literal, ...]:
        """What rules are sorted by."""
        return self.head, *sorted(self.body)

    @property
    def symbols(self) -> set[str]:
        """Every symbol in the rule."""
        return {symbol(literal) for literal in (self.head, *self.body)}


class Names:
    """A supply of new symbols: `z1`, `z2` and so on. Make another to start again."""

    def __init__(self) -> None:
        self._names = (f"z{number}" for number in count(1))

    def invent(self, *rules: Rule) -> str:
        """The next symbol that none of `rules` uses."""
        return next(name for name in self._names if all(name not in rule.symbols for rule in rules))


def size(theory: Iterable[Rule]) -> int:
    """The number of literals in a theory. Identical rules count once."""
    return sum(1 + len(rule.body) for rule in set(theory))


def closure(theory: Iterable[Rule], facts: Iterable[Literal]) -> set[Literal]:
    """Everything that follows from the facts.

    `not(x)` must be derived like any other literal: it is not negation as failure.
    """
    rules, known = list(theory), set(facts)
    while new := {rule.head for rule in rules if known.issuperset(rule.body)} - known:
        known |= new
    return known
