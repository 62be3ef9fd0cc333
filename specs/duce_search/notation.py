"""Reading what a student's function gave as rules, and writing rules as the handout does."""

from collections.abc import Iterable
from typing import Any

from grader import Wrong

from . import mistakes
from .probes import Rule, symbol

Theory = frozenset[Rule]
COLLECTIONS = (list, tuple, frozenset)


def is_body(value: Any) -> bool:
    return isinstance(value, COLLECTIONS) and all(isinstance(literal, str) for literal in value)


def as_rules(value: Any, what: str = "The answer") -> Theory:
    """Any collection will do for a list, and for a body."""
    if not isinstance(value, COLLECTIONS):
        raise Wrong(f"{what} is `{value!r:.80}`, and not a list of rules.", mistake=mistakes.NOT_RULES)
    for rule in sorted(value, key=repr):
        is_pair = isinstance(rule, list | tuple) and len(rule) == 2 and is_body(rule[1])
        if is_pair and isinstance(rule[0], COLLECTIONS):
            raise Wrong(
                f"{what} has a rule whose head is not a string.", mistake=mistakes.HEAD_IS_A_COLLECTION
            )
        if not (is_pair and isinstance(rule[0], str)):
            raise Wrong(f"{what} has an item that is not a rule.", mistake=mistakes.NOT_RULES)
    return frozenset((head, frozenset(body)) for head, body in value)


def text(rules: Iterable[Rule], between: str = "; ") -> str:
    return between.join(sorted(f"{head} <- {' '.join(sorted(body))}" for head, body in rules))


def symbols(rules: Iterable[Rule]) -> set[str]:
    return {symbol(literal) for head, body in rules for literal in (head, *body)}


def renamings(rules: Theory, old: str, new: str) -> list[Theory]:
    """The rules with one symbol for another. If it has both signs, it does not matter which is which."""
    signs = [{old: new, f"not({old})": f"not({new})"}]
    if {old, f"not({old})"} <= {head for head, _ in rules}:
        signs.append({old: f"not({new})", f"not({old})": new})
    return [
        frozenset((names.get(head, head), frozenset(names.get(x, x) for x in body)) for head, body in rules)
        for names in signs
    ]
