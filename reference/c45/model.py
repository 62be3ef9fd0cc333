"""A learned J48 tree."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reference import numerals
from reference.c45.kernels.build import printed_classes
from reference.c45.kernels.counts import EPSILON
from reference.c45.kernels.layout import EACH_LABEL, LEAF, ONE_LABEL, Floats, Nodes
from reference.c45.kernels.predicting import probabilities
from reference.c45.options import Options
from reference.data.dataset import Attribute, Dataset
from reference.trees import Condition, Tree
from reference.trees.text import write_text


@dataclass(frozen=True, eq=False, repr=False)
class J48Model:
    """``str(model)`` is what Weka prints for it, and ``model.tree`` is the same as a ``Tree``."""

    nodes: Nodes
    header: Dataset  # the training set, without its rows
    options: Options

    @property
    def size(self) -> int:
        return len(self.nodes.tests)

    @property
    def leaf_count(self) -> int:
        return int(np.count_nonzero(self.nodes.tests["kind"] == LEAF))

    @property
    def _writeable_nodes(self) -> Nodes:
        # joblib loads large models as read-only maps of the file, which Numba takes for another type.
        return Nodes(*(np.require(array, requirements="W") for array in self.nodes))

    def probabilities(self, data: Dataset) -> Floats:
        """One line a row, one column a class. Unknown values are shared among the branches."""
        data = data.aligned_with(self.header)
        columns = np.array(data.feature_indices, np.int64)
        return probabilities(self._writeable_nodes, data.values, columns, bool(self.options.laplace))

    @property
    def tree(self) -> Tree:
        classes = printed_classes(self._writeable_nodes).tolist()
        counts = [self.nodes.counts[0].tolist(), *self.nodes.branch_counts[1:].tolist()]
        tests = self.nodes.tests[["kind", "attribute", "value", "first"]].tolist()
        built: dict[int, Tree] = {}
        for node in reversed(range(self.size)):
            kind, attribute, value, first = tests[node]
            if kind == LEAF:
                weight = counts[node][-1]
                errors = weight - counts[node][classes[node]]
                label = self.header.classes[classes[node]]
                built[node] = Tree(label, weight=weight, errors=errors if errors > EPSILON else 0.0)
            else:
                conditions = _conditions(kind, self.header.features[attribute], value)
                built[node] = Tree(
                    branches=tuple((c, built.pop(first + b)) for b, c in enumerate(conditions))
                )
        return built[0]

    def __str__(self) -> str:
        number = numerals.plain if self.options.binary_splits else partial(numerals.trim, decimals=6)
        text, gap = write_text(self.tree, name=str, number=number), "\n" * (self.size > 1)
        return (
            f"J48 {'pruned' if self.options.prune else 'unpruned'} tree\n{'-' * 18}\n{gap}{text}\n\n"
            f"Number of Leaves  : \t{self.leaf_count}\n\nSize of the tree : \t{self.size}\n"
        )

    def __repr__(self) -> str:
        return f"<J48Model: {self.leaf_count} leaves, size {self.size}>"


def _conditions(kind: int, attribute: Attribute, value: float) -> list[Condition]:
    if kind == EACH_LABEL:
        return [Condition(attribute.name, "=", label) for label in attribute.labels]
    if kind == ONE_LABEL:
        label = attribute.labels[int(value)]
        return [Condition(attribute.name, "=", label), Condition(attribute.name, "!=", label)]
    return [Condition(attribute.name, "<=", value), Condition(attribute.name, ">", value)]
