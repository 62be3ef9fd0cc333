"""Making a grown tree smaller: collapsing, error-based pruning, reduced-error pruning."""

import math

import numpy as np

from reference.c45.kernels.counts import (
    at_least,
    codes_of,
    errors,
    majority,
    route,
    same,
    tally,
)
from reference.c45.kernels.estimates import estimated_errors
from reference.c45.kernels.layout import (
    LEAF,
    Attributes,
    Floats,
    Nodes,
    Records,
    Settings,
    make_leaf,
    table_of,
)
from reference.c45.kernels.raising import estimate_if_raised, heaviest_branch, raise_subtree
from reference.compiled import helper


@helper
def collapse(tree: Nodes, size: int) -> None:
    """Make a leaf of each subtree that does no better than a leaf on the training rows."""
    as_grown = np.empty(size)
    for node in range(size - 1, -1, -1):
        test, as_leaf = tree.tests[node], errors(tree.counts[node])
        as_grown[node] = as_leaf if test.kind == LEAF else _sum_over_children(as_grown, tree, node)
        if as_grown[node] >= as_leaf - 1e-3:
            make_leaf(tree, node)


@helper
def prune(tree: Nodes, rows_at: list[Records], attributes: Attributes, settings: Settings) -> None:
    """Children first, replace a node by a leaf or by its heaviest child if that is estimated to be as good."""
    estimates = np.empty(len(rows_at))
    spare = Nodes(tree.tests, np.empty(tree.counts.shape), np.empty(tree.counts.shape))
    waiting = [0]  # ~node once the node's children are done
    while waiting:
        node = waiting.pop()
        if node >= 0:
            estimates[node] = estimated_errors(tree.counts[node], settings)
            if tree.tests[node].kind != LEAF:
                waiting.append(~node)
                for b in range(tree.tests[node].branches):
                    waiting.append(tree.tests[node].first + b)
            continue

        node = ~node
        as_leaf, as_it_stands, raised = estimates[node], _sum_over_children(estimates, tree, node), math.inf
        heaviest = tree.tests[node].first + heaviest_branch(table_of(tree, node))
        if settings.raising:
            raised = estimate_if_raised(
                rows_at[node], heaviest, tree, spare, rows_at, estimates, attributes, settings
            )
        if at_least(as_it_stands + 0.1, as_leaf) and at_least(raised + 0.1, as_leaf):
            make_leaf(tree, node)
        elif at_least(as_it_stands + 0.1, raised):
            raise_subtree(tree, node, heaviest, rows_at, attributes)
            waiting.append(node)
        else:
            estimates[node] = as_it_stands


@helper
def prune_on_hold_out(tree: Nodes, rows_at: list[Records], hold_out: Records, attributes: Attributes) -> None:
    """Children first, make a leaf of each subtree that does no better than a leaf on the held-out rows."""
    size = len(rows_at)
    seen, wrong = np.zeros(tree.counts.shape), np.empty(size)
    rows_at[0] = hold_out
    for node in range(size):
        test, rows = tree.tests[node], rows_at[node]
        tally(rows, seen[node])
        if test.kind != LEAF:
            codes, table = codes_of(rows, attributes.codes[test.attribute]), table_of(tree, node)
            routed, starts = route(rows, codes, test, table, tree.counts[node, -1])
            for b in range(test.branches):
                rows_at[test.first + b] = routed[starts[b] : starts[b + 1]]

    for node in range(size - 1, -1, -1):
        test, label = tree.tests[node], majority(tree.counts[node])
        wrong[node] = seen[node, -1] - seen[node, label]
        if test.kind != LEAF:
            for child in range(test.first, test.first + test.branches):
                if same(tree.branch_counts[child, -1], 0.0):
                    wrong[child] = seen[child, -1] - seen[child, label]
            as_it_stands = _sum_over_children(wrong, tree, node)
            if at_least(as_it_stands, wrong[node]):
                make_leaf(tree, node)
            else:
                wrong[node] = as_it_stands


@helper
def _sum_over_children(figures: Floats, tree: Nodes, node: int) -> float:
    total = 0.0
    for b in range(tree.tests[node].branches):
        total += figures[tree.tests[node].first + b]
    return total
