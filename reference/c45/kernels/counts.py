"""Counting rows by class and branch, and sending them down the branches of a test."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference.c45.kernels.layout import ROW, UNKNOWN, Floats, Ints, Records, branch_of
from reference.compiled import helper

EPSILON = 1e-6
"""Weights and scores that differ by less than this are the same."""


@helper
def exceeds(a: float, b: float) -> bool:
    return a - b > EPSILON


@helper
def at_least(a: float, b: float) -> bool:
    return b - a < EPSILON


@helper
def same(a: float, b: float) -> bool:
    return abs(a - b) < EPSILON


@helper
def majority(counts: Floats) -> int:
    """The heaviest class. A tie goes to the first."""
    best, record = 0, 0.0
    for c in range(len(counts) - 1):
        if exceeds(counts[c], record):
            best, record = c, counts[c]
    return best


@helper
def errors(counts: Floats) -> float:
    return float(counts[-1] - counts[majority(counts)])


@helper
def codes_of(rows: Records, column: NDArray[np.int32]) -> NDArray[np.int32]:
    """Each row's code. Fetching them all before counting lets the waits for memory overlap."""
    codes = np.empty(len(rows), np.int32)
    for i in range(len(rows)):
        codes[i] = column[rows[i].index]
    return codes


@helper
def tally(rows: Records, counts: Floats) -> None:
    counts.fill(0.0)
    total = 0.0
    for i in range(len(rows)):
        counts[rows[i].label] += rows[i].weight
        total += rows[i].weight
    counts[-1] = total


@helper
def tally_known(rows: Records, codes: NDArray[np.int32], test: Any, table: Floats, counts: Floats) -> int:
    """Count the rows whose value is known, by branch and all together. Returns how many are unknown."""
    table.fill(0.0)
    counts.fill(0.0)
    kind, tested, last, total, unknown = test.kind, test.code, np.uint32(len(counts) - 1), 0.0, 0
    for i in range(len(rows)):
        code, label, weight = codes[i], rows[i].label, rows[i].weight
        if code == UNKNOWN:
            unknown += 1
            continue
        branch = np.uint32(branch_of(kind, code, tested))
        table[branch, label] += weight
        table[branch, last] += weight
        counts[label] += weight
        total += weight
    counts[last] = total
    return unknown


@helper
def fold_in_unknown(rows: Records, codes: NDArray[np.int32], table: Floats, counts: Floats) -> None:
    """Share each row whose value is unknown among the branches, in proportion to the known rows."""
    shares = np.empty(len(table))
    for b in range(len(table)):
        shares[b] = 1 / len(table) if same(counts[-1], 0.0) else table[b, -1] / counts[-1]
    for i in range(len(rows)):
        if codes[i] == UNKNOWN:
            label, weight = rows[i].label, rows[i].weight
            counts[label] += weight
            counts[-1] += weight
            for b in range(len(table)):
                table[b, label] += shares[b] * weight
                table[b, -1] += shares[b] * weight


@helper
def route(
    rows: Records, codes: NDArray[np.int32], test: Any, table: Floats, total: float
) -> tuple[Records, Ints]:
    """The rows of every branch, end to end, and where each branch starts.

    A row whose value is unknown goes down every branch that has weight, with that branch's share.
    """
    kind, tested, branches = test.kind, test.code, len(table)
    ends = np.zeros(branches + 1, np.int64)
    unknown = 0
    for i in range(len(rows)):
        code = codes[i]
        if code == UNKNOWN:
            unknown += 1
        else:
            ends[np.uint32(branch_of(kind, code, tested) + 1)] += 1
    size = 0
    for b in range(branches):
        known = ends[b + 1]
        ends[b + 1] = size  # It starts at the start, and moves up as the branch fills.
        size += known + (unknown if exceeds(table[b, -1] / total, 0.0) else 0)

    routed = np.empty(size, ROW)
    for i in range(len(rows)):
        code = codes[i]
        if code != UNKNOWN:
            slot = np.uint32(branch_of(kind, code, tested) + 1)
            routed[np.uint64(ends[slot])] = rows[i]
            ends[slot] += 1
            continue
        for b in range(branches):
            share = table[b, -1] / total
            if exceeds(share, 0.0):
                routed[ends[b + 1]] = rows[i]
                routed[ends[b + 1]].weight *= share
                ends[b + 1] += 1
    return routed, ends
