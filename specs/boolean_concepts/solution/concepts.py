"""Model answers. They are written to be read, and list the pairs and terms that real data has too many of."""

import math
import random
from collections.abc import Callable
from itertools import combinations, pairwise, product

from scipy import stats

Table = list[list[int]]
Learner = Callable[[Table, list[str]], Callable[[list[int]], str]]


def cut_points(values: list[int], labels: list[str]) -> list[float]:
    classes: dict[int, set[str]] = {}
    for value, label in zip(values, labels, strict=True):
        classes.setdefault(value, set()).add(label)
    return [(u + v) / 2 for u, v in pairwise(sorted(classes)) if len(classes[u] | classes[v]) > 1]


def binarize(train: Table, labels: list[str], test: Table) -> tuple[Table, Table]:
    cuts = [(a, cut) for a in range(len(train[0])) for cut in cut_points([row[a] for row in train], labels)]

    def mapped(rows: Table) -> Table:
        return [[int(row[a] > cut) for a, cut in cuts] for row in rows]

    return mapped(train), mapped(test)


def eliminate(bits: Table, labels: list[str], level: int) -> list[int]:
    kept = set(range(len(bits[0])))
    differences = [
        {j for j in kept if x[j] != y[j]}
        for (x, one), (y, other) in combinations(zip(bits, labels, strict=True), 2)
        if one != other
    ]
    for column in list(kept):
        if all(len(differ & kept) > level for differ in differences if column in differ):
            kept.remove(column)
    return list(kept)


def prime_patterns(positives: Table, negatives: Table, max_degree: int) -> list[dict[int, int]]:
    def covers_any(term: dict[int, int], rows: Table) -> bool:
        return any(all(row[j] == bit for j, bit in term.items()) for row in rows)

    found: list[dict[int, int]] = []
    for degree in range(1, max_degree + 1):
        for columns in combinations(range(len(positives[0])), degree):
            for values in product((0, 1), repeat=degree):
                term = dict(zip(columns, values, strict=True))
                is_pattern = covers_any(term, positives) and not covers_any(term, negatives)
                if is_pattern and not any(shorter.items() <= term.items() for shorter in found):
                    found.append(term)
    return found


def dichotomy(rows: Table, classes: list[int], signs: list[int]) -> tuple[Table, list[int]]:
    taking_part = [i for i, k in enumerate(classes) if signs[k] != 0]
    return [rows[i] for i in taking_part], [signs[classes[i]] for i in taking_part]


def losses(matrix: Table, outputs: list[float]) -> list[float]:
    return [
        sum(max(0, -sign * output) for sign, output in zip(column, outputs, strict=True))
        for column in zip(*matrix, strict=True)
    ]


def tabu_search(size: int, score: Callable[[set[int]], float], tenure: int, patience: int) -> set[int]:
    term = best = set(range(size))
    moves: list[int] = []
    idle = 0
    while idle < patience:
        tabu = moves[-tenure:]
        allowed = [
            j for j in range(size) if term ^ {j} and (j not in tabu or score(term ^ {j}) > score(best))
        ]
        if not allowed:
            break
        moves.append(max(allowed, key=lambda j: score(term ^ {j})))
        term = term ^ {moves[-1]}
        idle += 1
        if score(term) > score(best):
            best, idle = term, 0
    return best


def five_by_two(rows: Table, labels: list[str], first: Learner, second: Learner) -> list[list[float]]:
    def error(learner: Learner, train: list[int], test: list[int]) -> float:
        predict = learner([rows[i] for i in train], [labels[i] for i in train])
        return sum(predict(rows[i]) != labels[i] for i in test) / len(test)

    def difference(train: list[int], test: list[int]) -> float:
        return error(first, train, test) - error(second, train, test)

    differences, order, half = [], list(range(len(rows))), len(rows) // 2
    for _ in range(5):
        random.shuffle(order)
        differences.append([difference(order[:half], order[half:]), difference(order[half:], order[:half])])
    return differences


def spread(differences: list[list[float]]) -> float:
    return sum((a - b) ** 2 / 2 for a, b in differences)


def t_test(differences: list[list[float]]) -> tuple[float, float]:
    t = differences[0][0] / math.sqrt(spread(differences) / 5)
    return t, float(2 * stats.t.sf(abs(t), 5))


def f_test(differences: list[list[float]]) -> tuple[float, float]:
    f = sum(a**2 + b**2 for a, b in differences) / (2 * spread(differences))
    return f, float(stats.f.sf(f, 10, 5))
