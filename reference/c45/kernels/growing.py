"""Growing the tree, from the root down."""

from typing import NamedTuple

import numpy as np

from reference.c45.kernels.candidates import NOTHING, each_label, one_label, threshold
from reference.c45.kernels.counts import codes_of, errors, exceeds, fold_in_unknown, route, same, tally
from reference.c45.kernels.layout import (
    NODE,
    Attributes,
    Floats,
    Ints,
    Nodes,
    Records,
    Settings,
    copy_counts,
    copy_node,
    new_nodes,
    table_of,
)
from reference.c45.kernels.scores import gain_ratio
from reference.c45.kernels.sorting import Sorter, new_sorter, sort_rows
from reference.compiled import helper

MOST_NODES = 4_000_000


class Offers(NamedTuple):
    """What each attribute offers at the node in hand."""

    tests: Records
    gains: Floats
    counts: Floats
    tables: Floats  # end to end
    starts: Ints


@helper
def grow(rows: Records, attributes: Attributes, settings: Settings) -> tuple[Nodes, list[Records]]:
    """The unpruned tree, and the rows of each node."""
    tree = new_nodes(64, attributes.classes)
    offers, sorter = _new_offers(attributes), new_sorter(len(rows))
    rows_at, waiting = [rows], [0]
    while waiting:
        node = waiting.pop()
        rows, counts = rows_at[node], tree.counts[node]
        tally(rows, counts)
        best = -1
        if not exceeds(2 * settings.minimum, counts[-1]) and not same(errors(counts), 0.0):
            _collect_offers(rows, attributes, counts[-1], settings, offers, sorter)
            best = _choose(offers, attributes, counts[-1])
        if best < 0:
            tree.tests[node].empty = same(counts[-1], 0.0)
            continue

        first, branches = len(rows_at), offers.tests[best].branches
        if first + branches > MOST_NODES:
            raise OverflowError
        if first + branches > len(tree.tests):
            tree = _enlarged(tree, min(2 * (first + branches), MOST_NODES))
        tree.tests[node] = offers.tests[best]
        tree.tests[node].first = first
        table, counts = table_of(tree, node), tree.counts[node]
        copy_counts(offers.counts[best], counts)
        for b in range(branches):
            copy_counts(offers.tables[offers.starts[best] + b], table[b])
        codes = codes_of(rows, attributes.codes[best])
        fold_in_unknown(rows, codes, table, counts)
        routed, starts = route(rows, codes, tree.tests[node], table, counts[-1])
        for b in range(branches):
            rows_at.append(routed[starts[b] : starts[b + 1]])
            waiting.append(first + b)
    return tree, rows_at


@helper
def _collect_offers(
    rows: Records, attributes: Attributes, weight: float, settings: Settings, offers: Offers, sorter: Sorter
) -> None:
    for a in range(len(attributes.labels)):
        codes, test, counts = codes_of(rows, attributes.codes[a]), offers.tests[a], offers.counts[a]
        table = offers.tables[offers.starts[a] : offers.starts[a + 1]]
        test.attribute = a
        if attributes.labels[a] < 0:
            sort_rows(rows, codes, sorter)
            levels = attributes.levels[attributes.level_starts[a] : attributes.level_starts[a + 1]]
            offers.gains[a] = threshold(rows, sorter.keys, levels, weight, settings, test, table, counts)
        else:
            by_label = table[: attributes.labels[a]]
            offers.gains[a] = each_label(rows, codes, weight, settings.minimum, test, by_label, counts)
            if settings.binary:
                offers.gains[a] = one_label(weight, settings.minimum, test, table, counts)


@helper
def _choose(offers: Offers, attributes: Attributes, weight: float) -> int:
    """The attribute with the best gain ratio among those of at least average gain, or -1."""
    total, offered = 0.0, 0
    for a in range(len(offers.gains)):
        if offers.gains[a] != NOTHING and attributes.averaged[a]:
            total += offers.gains[a]
            offered += 1
    best, record = -1, 0.0
    for a in range(len(offers.gains)):
        if offered and offers.gains[a] >= total / offered - 1e-3:
            table = offers.tables[offers.starts[a] : offers.starts[a] + offers.tests[a].branches]
            ratio = gain_ratio(table, offers.gains[a], offers.counts[a, -1], weight)
            if exceeds(ratio, record):
                best, record = a, ratio
    return best


@helper
def _new_offers(attributes: Attributes) -> Offers:
    size, width = len(attributes.labels), attributes.classes + 1
    starts = np.zeros(size + 1, np.int64)
    for a in range(size):
        starts[a + 1] = starts[a] + max(attributes.labels[a], 2)
    tables = np.zeros((starts[size], width))
    return Offers(np.zeros(size, NODE), np.empty(size), np.zeros((size, width)), tables, starts)


@helper
def _enlarged(tree: Nodes, size: int) -> Nodes:
    larger = new_nodes(size, tree.counts.shape[1] - 1)
    for node in range(len(tree.tests)):
        copy_node(tree, node, larger, node)
    return larger
