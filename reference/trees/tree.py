"""The tree type. Nothing here recurses, so a tree may be of any depth."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from reference.errors import InputError
from reference.names import MISSING, as_label
from reference.numerals import exact

T = TypeVar("T")
Operator: TypeAlias = Literal["=", "!=", "<=", ">"]


class Condition(NamedTuple):
    """What must hold to go down a branch. ``=`` and ``!=`` take a label; ``<=`` and ``>`` a number."""

    feature: str
    operator: Operator
    value: str | float

    @property
    def is_numeric(self) -> bool:
        return self.operator in ("<=", ">")

    def holds(self, value: Any) -> bool:
        """An unknown value meets no condition but ``= ?``."""
        label = as_label(value)
        if not self.is_numeric:
            return label == self.value if self.operator == "=" else label not in (self.value, MISSING)
        try:
            return label != MISSING and (float(value) <= float(self.value)) == (self.operator == "<=")
        except (TypeError, ValueError):
            raise InputError(f"{self.feature!r} must be a number, not {value!r}.") from None

    @property
    def outcome(self) -> str:
        """The condition without its feature: ``long``, ``!= long``, ``<= 2.5``."""
        value = exact(float(self.value)) if self.is_numeric else self.value
        return str(value) if self.operator == "=" else f"{self.operator} {value}"

    def __str__(self) -> str:
        return f"{self.feature} {'= ' * (self.operator == '=')}{self.outcome}"


class Rule(NamedTuple):
    """One path from the root to a leaf."""

    conditions: tuple[Condition, ...]
    label: str
    weight: float | None = None
    errors: float = 0.0

    def __str__(self) -> str:
        return f"if {' and '.join(map(str, self.conditions)) or 'true'} then {self.label}"


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A leaf with a ``label``, or a test of one feature with ``branches``.

    A learned leaf also has the ``weight`` of the training rows that reached it, and of its ``errors``.
    Trees are equal when they have the same tests and labels, whatever the weights and the order of branches.

    >>> tree = Tree.split("Length", {"long": "skips", "short": "reads"})
    >>> tree.predict({"Length": "long"})
    'skips'
    """

    label: str = ""
    branches: tuple[tuple[Condition, "Tree"], ...] = ()
    weight: float | None = None
    errors: float = 0.0

    def __post_init__(self) -> None:
        conditions = [condition for condition, _ in self.branches]
        if not _exclusive(conditions):
            raise InputError(
                f"These cannot be the branches of one test: {'; '.join(map(str, conditions[:6]))}. "
                "They must test one feature, and no value may fit two of them."
            )

    @classmethod
    def split(cls, feature: str, children: Mapping[str, "Tree | str"]) -> "Tree":
        """A test with one branch a label."""
        subtrees = [child if isinstance(child, Tree) else cls(child) for child in children.values()]
        conditions = [Condition(feature, "=", value) for value in children]
        return cls(branches=tuple(zip(conditions, subtrees, strict=True)))

    @property
    def is_leaf(self) -> bool:
        return not self.branches

    @property
    def feature(self) -> str | None:
        """What the root tests."""
        return self.branches[0][0].feature if self.branches else None

    @property
    def size(self) -> int:
        """Tests and leaves together."""
        return 1 + sum(1 for _ in self.walk())

    @property
    def depth(self) -> int:
        """The most tests on one path."""
        return max((depth + 1 for depth, _, _ in self.walk()), default=0)

    def walk(self) -> Iterator[tuple[int, Condition, "Tree"]]:
        """Every branch, depth first: its depth from 0, its condition and its subtree."""
        waiting = [(0, *branch) for branch in reversed(self.branches)]
        while waiting:
            depth, condition, child = waiting.pop()
            yield depth, condition, child
            waiting += [(depth + 1, *branch) for branch in reversed(child.branches)]

    def leaves(self) -> list["Tree"]:
        return [child for _, _, child in self.walk() if child.is_leaf] or [self]

    def rules(self) -> list[Rule]:
        """One rule a leaf, in the order of ``leaves``."""
        rules, path = [], list[Condition]()
        for depth, condition, child in self.walk():
            path[depth:] = [condition]
            if child.is_leaf:
                rules.append(Rule(tuple(path), child.label, child.weight, child.errors))
        return rules or [Rule((), self.label, self.weight, self.errors)]

    def leaf_for(self, row: Mapping[str, Any]) -> "Tree | None":
        node: Tree | None = self
        while node and (feature := node.feature) is not None:
            value = row.get(feature)
            node = next((child for condition, child in node.branches if condition.holds(value)), None)
        return node

    def predict(self, row: Mapping[str, Any]) -> str | None:
        """The label for a row, or ``None`` if a test meets a value that it has no branch for."""
        leaf = self.leaf_for(row)
        return leaf.label if leaf else None

    def fold(self, combine: Callable[["Tree", list[T]], T]) -> T:
        """Work up from the leaves: ``combine`` gets a node, and what it returned for each child."""
        results: list[T] = []
        for node in reversed([self, *(child for _, _, child in self.walk())]):
            results.append(combine(node, [results.pop() for _ in node.branches]))
        return results[0]

    def simplified(self) -> "Tree":
        """Without the tests whose branches all lead to equal subtrees."""

        def simplify(node: Tree, children: list[Tree]) -> Tree:
            if len(children) > 1 and all(child == children[0] for child in children[1:]):
                return children[0].fold(lambda part, below: Tree(part.label, _rejoined(part, below)))
            return replace(node, branches=_rejoined(node, children))

        return self.fold(simplify)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        waiting = [(self, other)]
        while waiting:
            ours, theirs = waiting.pop()
            a, b = dict(ours.branches), dict(theirs.branches)
            if ours.label != theirs.label or a.keys() != b.keys():
                return False
            waiting += [(a[condition], b[condition]) for condition in a]
        return True

    def __hash__(self) -> int:
        return hash((self.label, frozenset(condition for condition, _ in self.branches)))

    def __reduce__(self) -> tuple[Any, ...]:
        steps = [(d, condition, replace(child, branches=())) for d, condition, child in self.walk()]
        return (assemble, (steps,)) if steps else (Tree, (self.label, (), self.weight, self.errors))

    def __repr__(self) -> str:
        return (
            f"<Tree: {self.feature} at the root, {len(self.leaves())} leaves>"
            if self.branches
            else f"Tree({self.label!r})"
        )

    def __str__(self) -> str:
        from reference.trees.text import to_text

        return to_text(self)

    def _repr_svg_(self) -> str:
        from reference.trees.drawing import to_svg

        return to_svg(self)


def assemble(steps: Iterable[tuple[int, Condition, Tree]]) -> Tree:
    """The reverse of ``Tree.walk``. A step's subtree is replaced by the deeper steps that follow it, if any."""
    below: dict[int, list[tuple[Condition, Tree]]] = {}
    for depth, condition, leaf in reversed(list(steps)):
        branches = below.pop(depth + 1, None)
        below.setdefault(depth, []).append(
            (condition, Tree(branches=tuple(branches[::-1])) if branches else leaf)
        )
    return Tree(branches=tuple(below[0][::-1]))


def _rejoined(node: Tree, children: list[Tree]) -> tuple[tuple[Condition, Tree], ...]:
    return tuple((condition, child) for (condition, _), child in zip(node.branches, children, strict=True))


def _exclusive(conditions: list[Condition]) -> bool:
    if len(set(conditions)) < len(conditions) or len({condition.feature for condition in conditions}) > 1:
        return False
    operators = {condition.operator for condition in conditions}
    if len(conditions) < 2 or operators == {"="}:
        return True
    return operators in ({"=", "!="}, {"<=", ">"}) and len({condition.value for condition in conditions}) == 1
