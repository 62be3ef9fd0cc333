"""Duce's search. The handout says what each function must do. Add any helpers that you like."""

from collections.abc import Callable, Iterable

Body = frozenset[str]
Rule = tuple[str, Body]


def rules(text: str) -> list[Rule]:
    """A list of rules from text such as "x <- a b; not(x) <- a c"."""
    pairs = (rule.split("<-") for rule in text.split(";"))
    return [(head.strip(), frozenset(body.split())) for head, body in pairs]


def show(rules: Iterable[Rule]) -> None:
    """Print rules in that form, in order."""
    print("; ".join(sorted(f"{head} <- {' '.join(sorted(body))}" for head, body in rules)))


def symbol(literal: str) -> str:
    """x, for both x and not(x)."""
    return literal[4:-1] if literal.startswith("not(") else literal


def negation(literal: str) -> str:
    """not(x) for x, and x for not(x)."""
    return symbol(literal) if literal.startswith("not(") else f"not({literal})"


def size(theory: set[Rule]) -> int:
    """Q1"""
    raise NotImplementedError


def consistent(theory: set[Rule], examples: list[Rule]) -> bool:
    """Q2"""
    raise NotImplementedError


def common_parts(bodies: list[Body]) -> set[Body]:
    """Q3"""
    raise NotImplementedError


def inter_construction(rules: list[Rule], common: Body, used: set[str]) -> list[Rule] | None:
    """Q4.1"""
    raise NotImplementedError


def intra_construction(rules: list[Rule], common: Body, used: set[str]) -> list[Rule] | None:
    """Q4.2"""
    raise NotImplementedError


def dichotomisation(rules: list[Rule], common: Body, used: set[str]) -> list[Rule] | None:
    """Q4.3"""
    raise NotImplementedError


def truncation(rules: list[Rule], common: Body) -> list[Rule] | None:
    """Q4.4"""
    raise NotImplementedError


def absorption(definition: Rule, targets: list[Rule]) -> list[Rule] | None:
    """Q4.5"""
    raise NotImplementedError


def identification(kept: Rule, targets: list[Rule]) -> list[Rule] | None:
    """Q4.6"""
    raise NotImplementedError


def search(theory: set[Rule], oracle: Callable[[str, list[Rule], list[Rule]], bool]) -> set[Rule]:
    """Q5"""
    raise NotImplementedError
