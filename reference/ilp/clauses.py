"""Terms and definite clauses."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

CONS = "'[|]'"
"""The name of a list's cell, as in SWI-Prolog."""


class Variable(NamedTuple):
    name: str

    def __str__(self) -> str:
        return self.name


class Compound(NamedTuple):
    """A literal, or a term that is not a variable. A constant is a compound with no arguments.

    The name is spelled as Prolog writes it, so ``1``, ``1.0`` and ``'1'`` are three constants.
    """

    name: str
    args: tuple["Term", ...] = ()

    @property
    def functor(self) -> tuple[str, int]:
        return self.name, len(self.args)

    def __str__(self) -> str:
        items: list[str] = []
        rest: Term = self
        while isinstance(rest, Compound) and rest.functor == (CONS, 2):
            items.append(str(rest.args[0]))
            rest = rest.args[1]
        if items:
            return f"[{','.join(items)}]" if rest == NIL else f"[{','.join(items)}|{rest}]"
        return f"{self.name}({','.join(map(str, self.args))})" if self.args else self.name


Term: TypeAlias = Variable | Compound
Substitution: TypeAlias = Mapping[Variable, Term]
NIL = Compound("[]")


class Clause(NamedTuple):
    """``head :- body``. The operators read the body as a set."""

    head: Compound
    body: tuple[Compound, ...] = ()

    @property
    def variables(self) -> list[Variable]:
        """In the order in which they first occur."""
        return list(dict.fromkeys(variables_in((self.head, *self.body))))

    def substituted(self, theta: Substitution) -> "Clause":
        head, *body = (_substitute_inside(literal, theta) for literal in (self.head, *self.body))
        return Clause(head, tuple(dict.fromkeys(body)))

    def renamed(self) -> "Clause":
        """With the variables called A, B, C and so on."""
        return self.substituted(dict(zip(self.variables, fresh_variables(), strict=False)))

    def __str__(self) -> str:
        return f"{self.head} :- {', '.join(map(str, self.body))}." if self.body else f"{self.head}."


def substitute(term: Term, theta: Substitution) -> Term:
    """Replace all the variables that ``theta`` binds at once."""
    return theta.get(term, term) if isinstance(term, Variable) else _substitute_inside(term, theta)


def _substitute_inside(term: Compound, theta: Substitution) -> Compound:
    return Compound(term.name, tuple(substitute(argument, theta) for argument in term.args))


def variables_in(terms: Iterable[Term]) -> Iterator[Variable]:
    """Every occurrence, from left to right."""
    for term in terms:
        if isinstance(term, Variable):
            yield term
        else:
            yield from variables_in(term.args)


def fresh_variables(taken: Iterable[Variable] = ()) -> Iterator[Variable]:
    """A to Z, then A1 to Z1, and so on."""
    used = set(taken)
    named = (Variable(f"{letter}{lap or ''}") for lap in count() for letter in ascii_uppercase)
    return (variable for variable in named if variable not in used)
