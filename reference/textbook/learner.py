"""Top-down learning of a decision tree.

Poole and Mackworth, *Artificial Intelligence: Foundations of Computational Agents*, chapter 7.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reference.data.bins import Bins
from reference.data.dataset import Dataset, Floats
from reference.errors import InputError
from reference.names import match
from reference.textbook.examples import Examples
from reference.textbook.selectors import TIE, Selector, by_gain
from reference.trees import Condition, Tree
from reference.trees.tree import assemble

MOST_BRANCHES = 1_000_000


def learn_tree(data: Dataset, select: Selector = by_gain, features: Sequence[str] | None = None) -> Tree:
    """Split until the examples at a node agree, or no feature is left.

    ``features`` are those that may be tested, in order; by default all, as the table has them.

    * A tie between features goes to the earlier one, and a tie between classes to the one declared first.
    * A branch that no example takes gets the commonest class of its parent.
    * Examples that agree on every feature but not on the class get their commonest class.

    >>> rows = [{"sky": "clear", "go": "yes"}, {"sky": "grey", "go": "no"}]
    >>> print(learn_tree(Dataset.from_rows(rows, "go")))
    sky = clear: yes (1.0)
    sky = grey: no (1.0)
    """
    examples = Examples.of(data)
    steps: list[tuple[int, Condition, Tree]] = []
    waiting: list[tuple[int, Condition, Examples | None, list[str], str]] = []

    def learn(examples: Examples, features: list[str], depth: int) -> Tree:
        """The node as a leaf. If it is to be split instead, its branches join those waiting."""
        leaf = _commonest_class(examples)
        if features and np.count_nonzero(examples.class_weights()) > 1:
            feature = select(examples, features)
            rest = [other for other in features if other != feature]
            for value, part in reversed(examples.split_by(feature).items()):
                waiting.append((depth, Condition(feature, "=", value), part, rest, leaf.label))
        return leaf

    root = learn(examples, chosen_features(data, features), 0)
    while waiting:
        depth, condition, part, rest, default = waiting.pop()
        steps.append((depth, condition, learn(part, rest, depth + 1) if part else Tree(default, weight=0.0)))
        if len(steps) + len(waiting) > MOST_BRANCHES:
            raise InputError(
                f"The tree has passed {MOST_BRANCHES:,} branches, as it makes one for every value. "
                "Leave out the features with many values, or use J48."
            )
    return assemble(steps) if steps else root


def chosen_features(data: Dataset, features: Sequence[str] | None) -> list[str]:
    """The features as the table spells them."""
    names = [attribute.name for attribute in data.features]
    chosen = names if features is None else [match(feature, names, "feature") for feature in features]
    if len(set(chosen)) < len(chosen):
        raise InputError(f"A feature is listed twice in: {', '.join(chosen)}. List each once.")
    return chosen


def _commonest_class(examples: Examples) -> Tree:
    weights = examples.class_weights()
    best = int(np.argmax(weights >= weights.max() * (1 - TIE)))
    return Tree(
        examples.classes[best], weight=float(weights.sum()), errors=float(weights.sum() - weights[best])
    )


@dataclass(frozen=True)
class TreeModel:
    """A tree in the form that ``reference.evaluation`` tests. A row without a branch is unclassified."""

    tree: Tree
    classes: tuple[str, ...]
    bins: Bins | None = None

    def probabilities(self, data: Dataset) -> Floats:
        labels = [self.tree.predict(row) for row in (self.bins(data) if self.bins else data).rows()]
        return np.asarray(np.array(labels, object)[:, None] == np.array(self.classes, object), np.float64)

    def __str__(self) -> str:
        return f"{self.tree}\n\nNumber of Leaves  : \t{len(self.tree.leaves())}\n\nSize of the tree : \t{self.tree.size}\n"


def learn_tree_model(
    data: Dataset, select: Selector = by_gain, features: Sequence[str] | None = None, bins: int | None = None
) -> TreeModel:
    """With ``bins``, numbers are cut into so many intervals, at places that only these rows decide."""
    cut = None if bins is None else Bins.of(data, bins)
    return TreeModel(learn_tree(cut(data) if cut else data, select, features), data.classes, cut)
