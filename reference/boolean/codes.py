"""Decomposition matrices. A row is a *dichotomy*: it puts each class at +1 or -1, or leaves it out with 0."""

import math
from itertools import combinations

import numpy as np

from reference.data.dataset import Floats, Ints

MOST_EXHAUSTIVE = 7
DRAWS = 100


def one_per_class(classes: int) -> Ints:
    return 2 * np.eye(classes, dtype=np.int64) - 1


def pairwise(classes: int) -> Ints:
    rows = [one_against_one(i, j, classes) for i, j in combinations(range(classes), 2)]
    return np.array(rows, np.int64).reshape(-1, classes)


def one_against_one(positive: int, negative: int, classes: int) -> Ints:
    row = np.zeros(classes, np.int64)
    row[[positive, negative]] = 1, -1
    return row


def error_correcting(classes: int, seed: int = 1) -> Ints:
    """Dietterich and Bakiri's codes (1995): every dichotomy for up to 7 classes, and random ones for more."""
    if classes <= MOST_EXHAUSTIVE:
        numbers = np.arange(2 ** (classes - 1), 2**classes - 1)
        return np.where(numbers[:, None] >> np.arange(classes)[::-1] & 1, 1, -1)
    random, apart = np.random.default_rng(seed), np.triu_indices(classes, 1)
    draws = (_random_code(classes, random) for _ in range(DRAWS))
    return max(draws, key=lambda matrix: int(separations(matrix)[apart].min()))


def _random_code(classes: int, random: np.random.Generator) -> Ints:
    wanted = math.ceil(10 * math.log2(classes))
    rows: dict[tuple[int, ...], None] = {}
    while len(rows) < wanted:
        signs = 2 * random.integers(2, size=(wanted, classes)) - 1
        signs *= signs[:, :1]  # With the first class always at +1, no row is the negation of another.
        rows |= dict.fromkeys(tuple(row) for row in signs.tolist() if -1 in row)
    return np.array(list(rows)[:wanted])


def separations(matrix: Ints) -> Ints:
    """[class, class]: the number of rows that put the two on opposite sides."""
    opposed = (matrix > 0).T.astype(np.int64) @ (matrix < 0)
    return np.asarray(opposed + opposed.T)


def reconstruction_losses(matrix: Ints, outputs: Floats) -> Floats:
    """[instance, class], from outputs [instance, dichotomy] between -1 and 1.

    A class loses by each output that has the opposite sign to its entry, so an entry of 0 costs nothing.
    """
    return np.asarray(np.maximum(-outputs, 0) @ (matrix > 0) + np.maximum(outputs, 0) @ (matrix < 0))
