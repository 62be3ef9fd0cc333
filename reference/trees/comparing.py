"""Whether two trees are the same function."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from reference.errors import InputError
from reference.names import MISSING, as_label, match
from reference.trees.tree import Condition, Tree, assemble

Value: TypeAlias = str | float
Domains: TypeAlias = Mapping[str, Sequence[Value]]


def same_function(a: Tree, b: Tree, domains: Domains | None = None) -> bool:
    return difference(a, b, domains) is None


def difference(a: Tree, b: Tree, domains: Domains | None = None) -> dict[str, Value] | None:
    """An input on which the trees predict differently, or ``None`` if there is none.

    A feature in ``domains`` takes those values. Any other takes the labels that either tree mentions, one
    more if there is a ``!=`` test, and every number. A missing branch differs from every class.

    Inputs are never listed. The trees are walked together, keeping the values that each feature can still
    have, so the work is at most the product of their sizes.

    >>> difference(Tree.split("Length", {"long": "skips", "short": "reads"}), Tree("skips"))
    {'Length': 'short'}
    """
    scales = _scales([a, b], domains or {})
    # A region says, in one bit a value, what each feature can still be.
    everywhere = {feature: scale.everything for feature, scale in scales.items()}
    waiting: list[tuple[Tree | None, Tree | None, dict[str, int]]] = [(a, b, everywhere)]
    while waiting:
        first, second, region = waiting.pop()
        if not (first and first.branches):
            first, second = second, first
        if first is second:
            continue
        if first is None or (feature := first.feature) is None:
            if (first and first.label) != (second and second.label):
                return {name: scales[name].first_of(allowed) for name, allowed in region.items()}
            continue
        left, parts = region[feature], list[tuple[Tree | None, int]]()
        for condition, child in first.branches:
            parts.append((child, left & scales[feature].meeting(condition)))
            left &= ~parts[-1][1]
        for part, allowed in reversed([*parts, (None, left)]):
            if allowed:
                waiting.append((part, second, region | {feature: allowed}))
    return None


class _Scale:
    """The values of one feature that can be told apart. Those that are numbers come first, rising."""

    def __init__(self, values: Sequence[Value], *, numeric: bool) -> None:
        numbers = {value: x for value in values if numeric and math.isfinite(x := _number(value))}
        self.values = [*sorted(numbers, key=numbers.__getitem__), *(v for v in values if v not in numbers)]
        self.numbers = sorted(numbers.values())
        self.everything = (1 << len(self.values)) - 1
        self.places: dict[Value, int] = {}
        for place, value in enumerate(self.values):
            self.places[as_label(value)] = self.places.get(as_label(value), 0) | 1 << place

    def meeting(self, condition: Condition) -> int:
        if condition.is_numeric:
            below = (1 << bisect_right(self.numbers, float(condition.value))) - 1
            return below if condition.operator == "<=" else (1 << len(self.numbers)) - 1 - below
        equal = self.places.get(condition.value, 0)
        return equal if condition.operator == "=" else self.everything & ~equal & ~self.places.get(MISSING, 0)

    def first_of(self, allowed: int) -> Value:
        return self.values[(allowed & -allowed).bit_length() - 1]


def _scales(trees: list[Tree], domains: Domains) -> dict[str, _Scale]:
    tests: dict[str, list[Condition]] = {feature: [] for feature in domains}
    for tree in trees:
        for _, condition, _ in tree.walk():
            tests.setdefault(condition.feature, []).append(condition)
    scales = {}
    for feature, conditions in tests.items():
        values = domains[feature] if feature in domains else _telling_values(conditions)
        if not values:
            raise InputError(f"The domain of {feature!r} is empty. List its values, or leave it out.")
        scales[feature] = _Scale(values, numeric=any(condition.is_numeric for condition in conditions))
    return scales


def _telling_values(conditions: list[Condition]) -> list[Value]:
    values = list(dict.fromkeys(condition.value for condition in conditions))
    if thresholds := [float(condition.value) for condition in conditions if condition.is_numeric]:
        values.append(max(max(thresholds) + 1, math.nextafter(max(thresholds), math.inf)))
    if any(condition.operator == "!=" for condition in conditions):
        other = "other"
        while other in values:
            other += "'"
        values.append(other)
    return values


def _number(value: Value) -> float:
    try:
        return float(value)
    except ValueError:
        return math.nan


def respelt(tree: Tree, domains: Domains, classes: Sequence[str]) -> Tree:
    """A tree that a person typed, with each name as the data spells it.

    Case, spaces, hyphens and underscores may differ. A name that the data lacks is an ``InputError``.
    """

    def leaf(node: Tree) -> Tree:
        return replace(node, label=match(node.label, classes, "class")) if node.is_leaf else node

    steps = []
    for depth, condition, child in tree.walk():
        feature, value = match(condition.feature, list(domains), "feature"), condition.value
        if not condition.is_numeric:
            value = match(str(value), [as_label(label) for label in domains[feature]], f"value of {feature}")
        steps.append((depth, Condition(feature, condition.operator, value), leaf(child)))
    return assemble(steps) if steps else leaf(tree)
