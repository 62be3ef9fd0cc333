"""The three versions of QUIN. A difference of at most ``no_change`` times a variable's range is no change.

Heuristic QUIN measures differences in ranks.
"""

from dataclasses import replace

import numpy as np

from reference.data import Dataset
from reference.data.dataset import Floats
from reference.errors import InputError
from reference.names import match
from reference.qualitative.quin.costs import Bits, Cost, PessimisticErrors
from reference.qualitative.quin.examples import Examples
from reference.qualitative.quin.fitting import exhaustive, greedy, greedy_or_none
from reference.qualitative.quin.growing import Grower, Region
from reference.qualitative.quin.pairs import FEW_ROWS, all_pairs, local_pairs, pairs_at_two_scales
from reference.qualitative.quin.tree import Node, QualitativeTree, Split
from reference.trees import Condition

OUTLIERS = 0.02  # the share of a variable's values, at each end, that heuristic QUIN leaves out of its range


def ep_quin(examples: Examples, min_leaf: int, no_change: float, error_bound: float = 0.05) -> Node:
    """Every pair, and every QCF."""
    region = Region.whole(examples, all_pairs(len(examples)), no_change * examples.ranges())
    return Grower(examples, exhaustive, Bits(len(examples.names)), min_leaf, error_bound).grow(region)


def basic_quin(examples: Examples, min_leaf: int, no_change: float, error_bound: float = 0.05) -> Node:
    """The two heuristics alone: pairs of near neighbours, and QCFs that are built greedily."""
    ranges = examples.ranges()
    region = Region.whole(examples, local_pairs(examples.points(ranges)), no_change * ranges)
    return Grower(examples, greedy, Bits(len(examples.names)), min_leaf, error_bound).grow(region)


def heuristic_quin(examples: Examples, min_leaf: int, no_change: float, error_bound: float = 0.0) -> Node:
    """The two heuristics, with the pairs and the cost that large or noisy tables need."""
    # Pairs are drawn by position, and the order of the rows must not matter.
    order = np.lexsort([examples.values[:, -1], *examples.splittable.T])
    examples = replace(examples, values=examples.values[order], lacks=examples.lacks[order])
    # A QCF speaks only of order. In ranks, neither an outlier nor a skew decides what is near or what is a change.
    ranks, rows = examples.ranked(), len(examples)
    region, pairs_a_row = _telling_pairs(ranks, no_change, ranks.ranges())
    region = replace(region, columns=examples.splittable)

    def cost(caution: float) -> Cost:
        return PessimisticErrors(caution * np.log(rows) * pairs_a_row, rows)

    def grow(caution: float) -> Node:
        limits = Grower(examples, greedy_or_none, cost(caution), min_leaf, error_bound)
        return replace(limits, patience=1, least_gain=0.05, thresholds_at_once=48).grow(region)

    # A few exact examples, as in a textbook, would look like chance to a learner that expects noise.
    if rows <= FEW_ROWS:
        bold = grow(caution=0.1)
        if all(any(leaf.qcf) and not leaf.counts.inconsistent for leaf in bold.leaves()):
            return bold
    tree = grow(caution=0.3)
    if all(all(leaf.qcf) or not leaf.counts.inconsistent for leaf in tree.leaves()):
        return tree
    in_units, _ = _telling_pairs(examples, no_change, examples.ranges(OUTLIERS))
    return _extended(tree, (), examples, in_units, cost(caution=0.3))


def _telling_pairs(examples: Examples, no_change: float, ranges: Floats) -> tuple[Region, float]:
    """The pairs that are evidence for some QCF, and how many were drawn for each row."""
    pairs = pairs_at_two_scales(examples.points(ranges))
    # A small change in an attribute that is ignored still moves the class, and would pass for an inconsistency.
    whole = Region.whole(examples, pairs, no_change * np.append(ranges[:-1] / 4, ranges[-1]))
    # A pair in which the class is steady, or every attribute is, fits every QCF. So it is evidence for none.
    changed = whole.vectors.up | whole.vectors.down
    telling = np.flatnonzero(changed[-1] & changed[:-1].any(axis=0))
    return Region(whole.columns, pairs[telling], whole.vectors.take(telling)), len(pairs) / len(examples)


def _extended(node: Node, path: tuple[Condition, ...], examples: Examples, whole: Region, cost: Cost) -> Node:
    """Ranks hide an attribute that is nearly always small, and matters when it is large. Its own units show it.

    So a leaf takes the QCF that is best in those units, if that keeps all of its signs and adds more.
    """
    if isinstance(node, Split):
        branches = (
            (test, _extended(child, (*path, test), examples, whole, cost)) for test, child in node.branches
        )
        return replace(node, branches=tuple(branches))
    other = Grower(examples, greedy_or_none, cost, 1, 0).best_leaf(whole.where(examples.meet(path)))
    keeps_signs = all(old in (0, new) for old, new in zip(node.qcf, other.qcf, strict=True))
    return other if any(node.qcf) and keeps_signs and other.qcf != node.qcf else node


METHODS = {"heuristic": heuristic_quin, "basic": basic_quin, "ep": ep_quin}


def quin(
    data: Dataset | Examples,
    method: str = "heuristic",
    *,
    min_leaf: int = 4,
    no_change: float = 0.01,
    error_bound: float | None = None,
) -> QualitativeTree:
    """Learn how the class rises and falls with the attributes, region by region, by one of ``METHODS``.

    >>> x = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
    >>> print(quin(Examples.from_columns({"x": x, "y": x**2}, "y")))
    x <= 0: M-(x) (4.0)
    x > 0: M+(x) (4.0)
    """
    if not (min_leaf >= 1 and 0 <= no_change < 1 and 0 <= (error_bound or 0) <= 1):
        raise InputError(
            "A leaf needs at least 1 row, and the no-change and error bounds are shares from 0 to 1."
        )
    examples = data if isinstance(data, Examples) else Examples.from_dataset(data)
    learn = METHODS[match(method, list(METHODS), "method")]
    root = learn(examples, min_leaf, no_change, *([] if error_bound is None else [error_bound]))
    return QualitativeTree(root, examples.names, examples.target)
