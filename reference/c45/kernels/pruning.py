"""Making a grown tree smaller: collapsing, error-based pruning with raising, reduced-error pruning."""

import math

import numpy as np

from reference.c45.kernels.counts import (
    at_least,
    codes_of,
    errors,
    fold_in_unknown,
    majority,
    route,
    same,
    tally,
    tally_known,
)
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
    trial = Nodes(tree.tests, np.empty(tree.counts.shape), np.empty(tree.counts.shape))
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
        heaviest = tree.tests[node].first + _heaviest_branch(table_of(tree, node))
        if settings.raising:
            raised = _send(rows_at[node], trial, heaviest, attributes, settings, rows_at[:0])
        if at_least(as_it_stands + 0.1, as_leaf) and at_least(raised + 0.1, as_leaf):
            make_leaf(tree, node)
        elif at_least(as_it_stands + 0.1, raised):
            tree.tests[node] = tree.tests[heaviest]
            _send(rows_at[node], tree, node, attributes, settings, rows_at)
            waiting.append(node)
        else:
            estimates[node] = as_it_stands


@helper
def estimated_errors(counts: Floats, settings: Settings) -> float:
    """A leaf's errors at the upper end of their confidence interval."""
    total, wrong = float(counts[-1]), errors(counts)
    if same(total, 0.0):
        return 0.0
    if settings.confidence > 0.5:
        return wrong
    if wrong >= 1:
        return wrong + _surcharge(total, wrong, settings.z)
    # The normal approximation is poor below one error, so interpolate from the exact figure for none.
    for_none = total * (1 - math.pow(settings.confidence, 1 / total))
    return wrong + for_none + wrong * (_surcharge(total, 1.0, settings.z) - for_none)


@helper
def _surcharge(n: float, wrong: float, z: float) -> float:
    if wrong + 0.5 >= n:
        return max(n - wrong, 0.0)
    rate = (wrong + 0.5) / n
    spread = z * math.sqrt(rate / n - rate * rate / n + z * z / (4 * n * n))
    return (rate + z * z / (2 * n) + spread) / (1 + z * z / n) * n - wrong


@helper
def _send(
    rows: Records, tree: Nodes, top: int, attributes: Attributes, settings: Settings, rows_at: list[Records]
) -> float:
    """Count a subtree afresh from these rows, and return its estimated errors.

    Its nodes keep their new rows in ``rows_at``. That is empty in a trial, when ``tree`` has spare counts.
    """
    estimate = 0.0
    waiting = [(top, rows)]
    while waiting:
        node, rows = waiting.pop()
        test, counts = tree.tests[node], tree.counts[node]
        if test.kind == LEAF:
            tally(rows, counts)
            estimate += estimated_errors(counts, settings)
        else:
            codes, table = codes_of(rows, attributes.codes[test.attribute]), table_of(tree, node)
            tally_known(rows, codes, test, table, counts)
            fold_in_unknown(rows, codes, table, counts)
            routed, starts = route(rows, codes, test, table, counts[-1])
            for b in range(test.branches):
                waiting.append((test.first + b, routed[starts[b] : starts[b + 1]]))
        if rows_at:
            rows_at[node] = rows
            test.empty = test.empty and same(counts[-1], 0.0)
    return estimate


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
def _heaviest_branch(table: Floats) -> int:
    """A tie goes to the last."""
    best, record = 0, 0.0
    for b in range(len(table)):
        if at_least(table[b, -1], record):
            best, record = b, table[b, -1]
    return best


@helper
def _sum_over_children(figures: Floats, tree: Nodes, node: int) -> float:
    total = 0.0
    for b in range(tree.tests[node].branches):
        total += figures[tree.tests[node].first + b]
    return total
