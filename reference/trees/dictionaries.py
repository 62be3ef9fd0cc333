"""Trees as nested dictionaries: ``{"Length": {"long": "skips", "short": {...}}}``.

The two branches of a numeric test are ``"<= 2.5"`` and ``"> 2.5"``; of one label against the rest,
``"= long"`` and ``"!= long"``.
"""

import re
from collections.abc import Mapping
from typing import Any

from reference.errors import InputError
from reference.names import as_label
from reference.trees.text import condition_from
from reference.trees.tree import Condition, Tree, assemble

_KEY = re.compile(r"(=|!=|<=|>) (.*)", re.DOTALL)
MOST_BRANCHES = 1_000_000


def to_dict(tree: Tree) -> Any:
    """A leaf is just its label."""

    def nest(node: Tree, children: list[Any]) -> Any:
        conditions = [condition for condition, _ in node.branches]
        keys = [condition.outcome for condition in conditions]
        if any(map(_KEY.match, keys)):
            keys = ["= " * (c.operator == "=") + key for c, key in zip(conditions, keys, strict=True)]
        return {node.feature: dict(zip(keys, children, strict=True))} if children else node.label

    return tree.fold(nest)


def from_dict(nested: Any) -> Tree:
    """Labels that are numbers or truth values become text."""
    if not isinstance(nested, Mapping):
        return _leaf(nested, "The tree")
    steps: list[tuple[int, Condition, Tree]] = []
    waiting = [(0, test, subtree) for test, subtree in reversed(_branches(nested, "The tree"))]
    above = {id(nested): None}  # the dictionaries on the path, in order
    while waiting:
        depth, condition, below = waiting.pop()
        where = f"The subtree under {condition}"
        if not isinstance(below, Mapping):
            steps.append((depth, condition, _leaf(below, where)))
            continue
        while len(above) > depth + 1:
            above.popitem()
        if id(below) in above:
            raise InputError(f"{where} contains itself. A tree must end in classes.")
        if len(steps) > MOST_BRANCHES:
            raise InputError(f"The tree has over {MOST_BRANCHES:,} branches, which is more than can be read.")
        above[id(below)] = None
        steps.append((depth, condition, Tree()))
        waiting += [(depth + 1, test, subtree) for test, subtree in reversed(_branches(below, where))]
    return assemble(steps)


def _leaf(label: object, where: str) -> Tree:
    if label is None or (hasattr(label, "__len__") and not isinstance(label, str)) or label is ...:
        raise InputError(f"{where} is {label!r:.60}. It must be a class, or {{feature: {{value: subtree}}}}.")
    return Tree(as_label(label))


def _branches(node: Mapping[Any, Any], where: str) -> list[tuple[Condition, Any]]:
    if len(node) != 1:
        raise InputError(f"{where} has the keys {list(node)!r:.80}. It must have one: the feature to test.")
    ((name, children),) = node.items()
    feature = as_label(name)
    if not isinstance(children, Mapping) or not children:
        raise InputError(f"{where} gives {feature!r} no branches. Write {{{feature!r}: {{value: subtree}}}}.")
    keys = [as_label(key) for key in children]
    tests = [test for key in keys if (test := _KEY.fullmatch(key))]
    if len(tests) == len(keys):
        conditions = [condition_from(feature, test[1], test[2]) for test in tests]
    else:
        conditions = [Condition(feature, "=", key) for key in keys]
    return list(zip(conditions, children.values(), strict=True))
