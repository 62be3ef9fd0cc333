"""Class probabilities from a tree."""

import math

import numpy as np
from numba import types

from reference.c45.kernels.counts import exceeds, same
from reference.c45.kernels.layout import LEAF, NODES_TYPE, Floats, Ints, Nodes, branch_of
from reference.compiled import helper, kernel


@helper
def _frequencies(counts: Floats, weight: float, laplace: bool, out: Floats) -> None:
    for c in range(len(out)):
        if laplace:
            out[c] = weight * ((counts[c] + 1) / (counts[-1] + len(out)))
        else:
            out[c] = 0.0 if same(counts[-1], 0.0) else weight * (counts[c] / counts[-1])


@kernel(NODES_TYPE, types.Array(types.f8, 2, "A", readonly=True), types.i8[::1], types.b1)
def probabilities(tree: Nodes, values: Floats, columns: Ints, laplace: bool) -> Floats:
    """Follow each row down. Where its value is unknown, add up all the branches, each by its share."""
    tests, counts, branch_counts = tree.tests, tree.counts, tree.branch_counts
    size, classes = len(tests), counts.shape[1] - 1
    result = np.empty((len(values), classes))
    # One entry for each fork that is open: a node where the value was unknown.
    forks, done, weights = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size)
    sums = np.empty((size, classes))
    for row in range(len(values)):
        out = result[row]
        node, weight, depth = 0, 1.0, -1
        while node >= 0:
            test = tests[node]
            if test.kind == LEAF:
                _frequencies(counts[node], weight, laplace, out)
            elif math.isnan(values[row, columns[test.attribute]]):
                depth += 1
                forks[depth], done[depth], weights[depth] = node, 0, weight
                sums[depth].fill(0.0)
                out.fill(0.0)
            else:
                child = test.first + branch_of(test.kind, values[row, columns[test.attribute]], test.value)
                if not tests[child].empty:
                    node = child
                    continue
                line = branch_counts[child] if exceeds(branch_counts[child, -1], 0.0) else counts[node]
                _frequencies(line, weight, laplace, out)

            # Add `out` to the innermost fork, and take that fork's next branch or close it.
            node = -1
            while depth >= 0 and node < 0:
                fork = forks[depth]
                for c in range(classes):
                    sums[depth, c] += out[c]
                    out[c] = sums[depth, c]
                while done[depth] < tests[fork].branches and node < 0:
                    child = tests[fork].first + done[depth]
                    done[depth] += 1
                    if not tests[child].empty:
                        node, weight = child, branch_counts[child, -1] / counts[fork, -1] * weights[depth]
                if node < 0:
                    depth -= 1
    return result
