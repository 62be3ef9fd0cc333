"""The model answer."""

from collections.abc import Callable
from itertools import combinations
from math import log2

Row = dict[str, str]
Condition = tuple[str, str]
Rule = list[Condition]
Heuristic = Callable[[float, float, float, float], float]
Itemset = frozenset[str]


def covers(rule: Rule, row: Row) -> bool:
    return all(row[attribute] == value for attribute, value in rule)


def counts(rule: Rule, pos: list[Row], neg: list[Row]) -> tuple[int, int]:
    return sum(covers(rule, row) for row in pos), sum(covers(rule, row) for row in neg)


def precision(p: float, n: float, P: float, N: float) -> float:
    return p / (p + n) if p + n else 0


def laplace(p: float, n: float, P: float, N: float) -> float:
    return (p + 1) / (p + n + 2)


def m_estimate(p: float, n: float, P: float, N: float, m: float) -> float:
    return (p + m * P / (P + N)) / (p + n + m)


def wra(p: float, n: float, P: float, N: float) -> float:
    return (p * N - n * P) / (P + N) ** 2


def foil_gain(rule: Rule, condition: Condition, pos: list[Row], neg: list[Row]) -> float:
    parent_p, parent_n = counts(rule, pos, neg)
    p, n = counts([*rule, condition], pos, neg)
    return p * (log2(p / (p + n)) - log2(parent_p / (parent_p + parent_n))) if p else 0


def conditions(rows: list[Row]) -> list[Condition]:
    return sorted({condition for row in rows for condition in row.items()})


def climb(pos: list[Row], neg: list[Row], score: Callable[[Rule], float]) -> list[Rule]:
    """The hill climber's path, without the empty rule that it starts from."""
    rule: Rule = []
    path = []
    while any(covers(rule, row) for row in neg):
        longer = [[*rule, condition] for condition in conditions([row for row in pos if covers(rule, row)])]
        refinements = [other for other in longer if counts(other, pos, neg) != counts(rule, pos, neg)]
        if not refinements:
            break
        rule = max(refinements, key=score)
        path.append(rule)
    return path


def find_rule(pos: list[Row], neg: list[Row], h: Heuristic) -> Rule:
    def score(rule: Rule) -> float:
        return h(*counts(rule, pos, neg), len(pos), len(neg))

    return max(climb(pos, neg, score), key=score, default=[])


def uncovered(rule: Rule, rows: list[Row]) -> list[Row]:
    return [row for row in rows if not covers(rule, row)]


def cover(pos: list[Row], neg: list[Row], h: Heuristic) -> list[Rule]:
    rules = []
    while pos:
        rule = find_rule(pos, neg, h)
        p, n = counts(rule, pos, neg)
        if p <= n:
            break
        rules.append(rule)
        pos, neg = uncovered(rule, pos), uncovered(rule, neg)
    return rules


def weighted_cover(pos: list[Row], neg: list[Row], rounds: int) -> list[Rule]:
    rules: list[Rule] = []

    def weight(row: Row) -> float:
        return 1 / (sum(covers(rule, row) for rule in rules) + 1)

    def score(rule: Rule) -> float:
        p = sum(weight(row) for row in pos if covers(rule, row))
        return wra(p, sum(covers(rule, row) for row in neg), sum(map(weight, pos)), len(neg))

    while len(rules) < rounds and any(weight(row) == 1 for row in pos):
        rule = max(climb(pos, neg, score), key=score, default=[])
        if score(rule) < 0.000001:
            break
        rules.append(rule)
    return rules


def prune(rule: Rule, pos: list[Row], neg: list[Row]) -> Rule:
    def correct(prefix: Rule) -> int:
        p, n = counts(prefix, pos, neg)
        return p + len(neg) - n

    return max((rule[: last + 1] for last in range(len(rule))), key=correct, default=[])


def grow(pos: list[Row], neg: list[Row]) -> Rule:
    path = climb(pos, neg, lambda rule: foil_gain(rule[:-1], rule[-1], pos, neg))
    return path[-1] if path else []


def irep(grow_pos: list[Row], grow_neg: list[Row], prune_pos: list[Row], prune_neg: list[Row]) -> list[Rule]:
    rules = []
    while grow_pos:
        rule = prune(grow(grow_pos, grow_neg), prune_pos, prune_neg)
        p, n = counts(rule, prune_pos, prune_neg)
        if p + n == 0:
            p, n = counts(rule, grow_pos, grow_neg)
        if p <= n:
            break
        rules.append(rule)
        grow_pos, grow_neg = uncovered(rule, grow_pos), uncovered(rule, grow_neg)
        prune_pos, prune_neg = uncovered(rule, prune_pos), uncovered(rule, prune_neg)
    return rules


def best_rule(pos: list[Row], neg: list[Row], h: Heuristic) -> Rule:
    P, N = len(pos), len(neg)
    best: Rule = []
    best_value = h(P, N, P, N)

    def expand(rule: Rule, later: list[Condition]) -> None:
        nonlocal best, best_value
        for place, condition in enumerate(later):
            longer = [*rule, condition]
            p, n = counts(longer, pos, neg)
            if p == 0:
                continue
            if h(p, n, P, N) > best_value:
                best, best_value = longer, h(p, n, P, N)
            if h(p, 0, P, N) > best_value:
                expand(longer, later[place + 1 :])

    expand([], conditions(pos))
    return best


def frequent_itemsets(transactions: list[Itemset], min_count: int) -> dict[Itemset, int]:
    frequent = {}
    candidates = {frozenset([item]) for basket in transactions for item in basket}
    while candidates:
        counted = {items: sum(items <= basket for basket in transactions) for items in candidates}
        level = {items: count for items, count in counted.items() if count >= min_count}
        frequent.update(level)
        candidates = {a | b for a, b in combinations(level, 2) if len(a | b) == len(a) + 1}
    return frequent


def closed_itemsets(frequent: dict[Itemset, int]) -> set[Itemset]:
    return {a for a in frequent if all(frequent[b] < frequent[a] for b in frequent if a < b)}


def maximal_itemsets(frequent: dict[Itemset, int]) -> set[Itemset]:
    return {a for a in frequent if not any(a < b for b in frequent)}


def association_rules(frequent: dict[Itemset, int], min_confidence: float) -> list[tuple[Itemset, Itemset]]:
    return [
        (body, whole - body)
        for whole in frequent
        for body in frequent
        if body < whole and frequent[whole] / frequent[body] >= min_confidence
    ]
