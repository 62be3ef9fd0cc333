"""C4.5 from rows to tree."""

import numpy as np

from reference.c45.kernels.counts import exceeds, majority
from reference.c45.kernels.growing import grow
from reference.c45.kernels.layout import (
    ATTRIBUTES_TYPE,
    NODES_TYPE,
    ROWS_TYPE,
    SETTINGS_TYPE,
    Attributes,
    Ints,
    Nodes,
    Records,
    Settings,
    copy_node,
    new_nodes,
)
from reference.c45.kernels.pruning import collapse, prune, prune_on_hold_out
from reference.compiled import helper, kernel


@helper
def _compacted(tree: Nodes) -> Nodes:
    """Without the nodes that pruning cut off."""
    kept = [0]
    for node in kept:
        for b in range(tree.tests[node].branches):
            kept.append(tree.tests[node].first + b)
    compact, first = new_nodes(len(kept), tree.counts.shape[1] - 1), 1
    for node in range(len(kept)):
        copy_node(tree, kept[node], compact, node)
        compact.tests[node].first = first
        first += compact.tests[node].branches
    return compact


@kernel(ROWS_TYPE, ROWS_TYPE, ATTRIBUTES_TYPE, SETTINGS_TYPE)
def build(rows: Records, hold_out: Records, attributes: Attributes, settings: Settings) -> Nodes:
    """Grow, then prune: on the held-out rows if there are any, and by estimated errors otherwise."""
    tree, rows_at = grow(rows, attributes, settings)
    if len(hold_out):
        prune_on_hold_out(tree, rows_at, hold_out, attributes)
    else:
        if settings.collapse:
            collapse(tree, len(rows_at))
        if settings.prune:
            prune(tree, rows_at, attributes, settings)
    return _compacted(tree)


@kernel(NODES_TYPE)
def printed_classes(tree: Nodes) -> Ints:
    """The class shown at each node: the majority of its branch, or of its parent if the branch is empty."""
    classes = np.empty(len(tree.tests), np.int64)
    classes[0] = majority(tree.counts[0])
    for node in range(len(tree.tests)):
        test = tree.tests[node]
        for child in range(test.first, test.first + test.branches):
            line = tree.branch_counts[child]
            classes[child] = majority(line if exceeds(line[-1], 0.0) else tree.counts[node])
    return classes
