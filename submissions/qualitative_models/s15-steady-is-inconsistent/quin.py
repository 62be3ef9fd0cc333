"""Qualitative models, Part 2. An invented student's work."""

import itertools
import math


def change(a, b, threshold):
    return 0 if abs(b - a) <= threshold else 1 if b > a else -1


def change_vectors(rows, thresholds):
    pairs = itertools.combinations(rows, 2)
    return [tuple(map(change, first, second, thresholds)) for first, second in pairs]


def predictions(qcf, vector):
    return [sign * step for sign, step in zip(qcf, vector)]


def is_ambiguous(qcf, vector):
    said = predictions(qcf, vector)
    return (1 in said and -1 in said) or not any(said)


def is_consistent(qcf, vector):
    said = predictions(qcf, vector)
    return not any(said) or (vector[-1] != 0 and vector[-1] in said)


def lg(value):
    return math.log2(value) if value > 0 else 0


def tally(qcf, vectors):
    a = sum(is_ambiguous(qcf, vector) for vector in vectors)
    b = sum(not is_consistent(qcf, vector) for vector in vectors)
    return len(vectors) - a, b, a


def leaf_cost(qcf, vectors):
    n, m = len(qcf), sum(sign != 0 for sign in qcf)
    u, b, a = tally(qcf, vectors)
    return lg(n) + m * (lg(n) + 1) + lg(u) + b * max(1, lg(u)) + lg(a) + a


def best_qcf(vectors, n):
    qcfs = [qcf for qcf in itertools.product((0, 1, -1), repeat=n) if any(qcf)]
    return min(qcfs, key=lambda qcf: leaf_cost(qcf, vectors))


def learn_tree(rows, thresholds, min_leaf):
    n = len(rows[0]) - 1

    def fit(here):
        vectors = change_vectors([rows[i] for i in here], thresholds)
        qcf = best_qcf(vectors, n)
        return leaf_cost(qcf, vectors), qcf, tally(qcf, vectors)

    def grow(here):
        cost, qcf, (u, b, _) = fit(here)
        if b <= 0.05 * u:
            return cost, qcf
        best = None
        for column in range(n):
            values = sorted({rows[i][column] for i in here})
            for low, high in zip(values, values[1:]):
                left = [i for i in here if rows[i][column] <= low]
                right = [i for i in here if rows[i][column] > low]
                if len(left) < min_leaf or len(right) < min_leaf:
                    continue
                test = lg(n) + lg(len(values) - 1)
                total = test + fit(left)[0] + fit(right)[0]
                if best is None or total < best[0]:
                    best = total, test, column, (low + high) / 2, left, right
        if best is None:
            return cost, qcf
        _, test, column, threshold, left, right = best
        (left_cost, below), (right_cost, above) = grow(left), grow(right)
        if test + left_cost + right_cost < cost:
            tree = {"attribute": column, "threshold": threshold, "left": below, "right": above}
            return test + left_cost + right_cost, tree
        return cost, qcf

    return grow(list(range(len(rows))))[1]
