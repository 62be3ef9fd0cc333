"""A qualitative tree: tests that cut the attribute space into regions, and a QCF for each region."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from reference.qualitative.quin.changes import QCF, Counts, qcf_text
from reference.trees import Condition, Tree, to_svg


@dataclass(frozen=True)
class Leaf:
    qcf: QCF
    rows: int
    counts: Counts
    cost: float

    def leaves(self) -> list["Leaf"]:
        return [self]


@dataclass(frozen=True)
class Split:
    branches: tuple[tuple[Condition, "Node"], ...]
    cost: float
    """Of the test and all beneath it."""

    def leaves(self) -> list[Leaf]:
        return [leaf for _, child in self.branches for leaf in child.leaves()]


Node: TypeAlias = Leaf | Split


@dataclass(frozen=True)
class QualitativeTree:
    root: Node
    names: tuple[str, ...]
    target: str

    @property
    def cost(self) -> float:
        return self.root.cost

    @cached_property
    def tree(self) -> Tree:
        """The same tree with its QCFs as labels, to print, draw or list as rules."""

        def labelled(node: Node) -> Tree:
            if isinstance(node, Leaf):
                return Tree(qcf_text(node.qcf, self.names), weight=node.rows)
            return Tree(branches=tuple((test, labelled(child)) for test, child in node.branches))

        return labelled(self.root)

    def leaves(self) -> list[Leaf]:
        return self.root.leaves()

    def predict(self, row: Mapping[str, Any]) -> str | None:
        """The QCF that holds at a point, or ``None`` if a test needs a value that is unknown."""
        return self.tree.predict(row)

    def __str__(self) -> str:
        return str(self.tree)

    def _repr_svg_(self) -> str:
        return to_svg(self.tree)
