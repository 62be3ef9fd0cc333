"""How rows, attributes, settings and the tree are laid out in arrays.

*Counts* are the weight of each class, followed by their total. A *table* has one line of counts a branch.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numba import from_dtype, types
from numpy.typing import NDArray

from reference.compiled import helper

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Records: TypeAlias = NDArray[Any]

UNKNOWN = 2**31 - 1
"""The code of an unknown value. It sorts last."""

LEAF, EACH_LABEL, ONE_LABEL, THRESHOLD = range(4)
"""What a node tests: nothing, which label, whether it is one label, whether a number is at most a value."""

ROW = np.dtype([("index", "u4"), ("label", "u4"), ("weight", "f8")], align=True)
"""A row, or the part of one that reached a node."""

NODE = np.dtype(
    [
        ("kind", "i4"),
        ("attribute", "i4"),
        ("value", "f8"),  # the threshold, or the one label
        ("code", "i4"),  # the same, as a code
        ("first", "i4"),  # children are neighbours, and come after their parent
        ("branches", "i4"),
        ("empty", "?"),  # a leaf that no row reached
    ],
    align=True,
)


class Attributes(NamedTuple):
    """The training set, attribute by attribute."""

    codes: NDArray[np.int32]  # [attribute, row]: which label, or the rank of a number among the levels
    labels: Ints  # how many each declares; -1 if it is numeric
    averaged: NDArray[np.bool_]  # whether its gain counts towards the average
    levels: Floats  # the distinct values of each numeric attribute, rising, end to end
    level_starts: Ints
    classes: int


class Settings(NamedTuple):
    minimum: float
    binary: bool
    mdl: bool
    actual_values: bool
    count_rows: bool
    collapse: bool
    prune: bool
    raising: bool
    confidence: float
    z: float


class Nodes(NamedTuple):
    """A tree. Node 0 is the root."""

    tests: Records
    counts: Floats  # [node]: its own counts
    branch_counts: Floats  # [node]: its line of its parent's table


_record_type: Any = types.NamedTuple
ROWS_TYPE = from_dtype(ROW)[::1]
NODES_TYPE = _record_type([from_dtype(NODE)[::1], types.f8[:, ::1], types.f8[:, ::1]], Nodes)
ATTRIBUTES_TYPE = _record_type(
    [types.i4[:, ::1], types.i8[::1], types.b1[::1], types.f8[::1], types.i8[::1], types.i8], Attributes
)
SETTINGS_TYPE = _record_type([types.f8, *[types.b1] * 7, types.f8, types.f8], Settings)


@helper
def new_nodes(size: int, classes: int) -> Nodes:
    return Nodes(np.zeros(size, NODE), np.zeros((size, classes + 1)), np.zeros((size, classes + 1)))


@helper
def copy_counts(source: Floats, target: Floats) -> None:
    for c in range(len(source)):
        target[c] = source[c]


@helper
def copy_node(source: Nodes, old: int, target: Nodes, new: int) -> None:
    target.tests[new] = source.tests[old]
    copy_counts(source.counts[old], target.counts[new])
    copy_counts(source.branch_counts[old], target.branch_counts[new])


@helper
def table_of(tree: Nodes, node: int) -> Floats:
    test = tree.tests[node]
    return tree.branch_counts[test.first : test.first + test.branches]


@helper
def make_leaf(tree: Nodes, node: int) -> None:
    tree.tests[node].kind = LEAF
    tree.tests[node].branches = 0


@helper
def branch_of(kind: int, value: float, tested: float) -> int:
    """The branch that a known value takes. Values and codes serve equally."""
    if kind == THRESHOLD:
        return 1 if value > tested else 0
    if kind == ONE_LABEL:
        return 1 if value != tested else 0
    return int(value)
