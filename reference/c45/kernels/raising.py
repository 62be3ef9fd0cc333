"""Subtree raising: the heaviest child takes the place of its parent, and all its rows."""

import numpy as np

from reference.c45.kernels.counts import (
    at_least,
    codes_of,
    fold_in_unknown,
    route,
    same,
    tally,
    tally_known,
)
from reference.c45.kernels.estimates import estimated_errors
from reference.c45.kernels.layout import (
    LEAF,
    Attributes,
    Floats,
    Ints,
    Nodes,
    Records,
    Settings,
    table_of,
)
from reference.compiled import helper


@helper
def heaviest_branch(table: Floats) -> int:
    """A tie goes to the last."""
    best, record = 0, 0.0
    for b in range(len(table)):
        if at_least(table[b, -1], record):
            best, record = b, table[b, -1]
    return best


@helper
def estimate_if_raised(
    rows: Records,
    child: int,
    tree: Nodes,
    spare: Nodes,
    rows_at: list[Records],
    estimates: Floats,
    attributes: Attributes,
    settings: Settings,
) -> float:
    """The estimated errors of a child if it got all its parent's rows. The counting is done in ``spare``."""
    estimate = 0.0
    waiting = [(child, rows, False)]
    while waiting:
        node, rows, shared = waiting.pop()
        # Until a row is shared out, a subtree can only gain weight. If it gains none, nothing in it changes.
        if not shared and len(rows) == len(rows_at[node]):
            tally(rows, spare.counts[node])
            if spare.counts[node, -1] == tree.counts[node, -1]:
                estimate += estimates[node]
                continue
        routed, starts, sharing = _recount(rows, spare, node, attributes)
        if tree.tests[node].kind == LEAF:
            estimate += estimated_errors(spare.counts[node], settings)
        for b in range(tree.tests[node].branches):
            waiting.append((tree.tests[node].first + b, routed[starts[b] : starts[b + 1]], shared or sharing))
    return estimate


@helper
def raise_subtree(tree: Nodes, top: int, child: int, rows_at: list[Records], attributes: Attributes) -> None:
    """Put a child's subtree in its parent's place, and count it afresh from the parent's rows."""
    tree.tests[top] = tree.tests[child]
    waiting = [top]
    while waiting:
        node = waiting.pop()
        test = tree.tests[node]
        routed, starts, _ = _recount(rows_at[node], tree, node, attributes)
        test.empty = test.empty and same(tree.counts[node, -1], 0.0)
        for b in range(test.branches):
            rows_at[test.first + b] = routed[starts[b] : starts[b + 1]]
            waiting.append(test.first + b)


@helper
def _recount(rows: Records, tree: Nodes, node: int, attributes: Attributes) -> tuple[Records, Ints, bool]:
    """Count one node from these rows. Returns what ``route`` does, and whether any row was shared out."""
    test, counts = tree.tests[node], tree.counts[node]
    if test.kind == LEAF:
        tally(rows, counts)
        return rows, np.empty(0, np.int64), False
    codes, table = codes_of(rows, attributes.codes[test.attribute]), table_of(tree, node)
    sharing = tally_known(rows, codes, test, table, counts) > 0
    if sharing:
        fold_in_unknown(rows, codes, table, counts)
    routed, starts = route(rows, codes, test, table, counts[-1])
    return routed, starts, sharing
