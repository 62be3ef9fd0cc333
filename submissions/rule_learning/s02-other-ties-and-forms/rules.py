"""Rules are dictionaries, sums are exact, ties go to the last, and the search is best first."""

import heapq
from fractions import Fraction
from itertools import count
from math import log


def covered(rule, rows):
    return [row for row in rows if dict(rule).items() <= row.items()]


def counts(rule, pos, neg):
    return [len(covered(rule, pos)), len(covered(rule, neg))]


def precision(p, n, P, N):
    return Fraction(p) / Fraction(p + n) if p else 0


def m_estimate(p, n, P, N, m):
    return precision(p + m * P / (P + N), n + m * N / (P + N), P, N)


def laplace(p, n, P, N):
    return m_estimate(p, n, 1, 1, 2)


def wra(p, n, P, N):
    return (p - (p + n) * P / (P + N)) / (P + N)


def foil_gain(rule, condition, pos, neg):
    pos, neg = covered(rule, pos), covered(rule, neg)
    p, n = counts([condition], pos, neg)
    return p and p * log(precision(p, n, 0, 0) / precision(len(pos), len(neg), 0, 0), 2)


def last_best(things, key):
    return max(reversed(things), key=key, default={})


def path(pos, neg, worth):
    rule = {}
    while neg:
        tests = sorted({c for row in pos for c in row.items() if len(covered([c], pos + neg)) < len(pos + neg)})
        if not tests:
            return
        test = last_best(tests, lambda c: worth([c], pos, neg))
        rule, pos, neg = rule | dict([test]), covered([test], pos), covered([test], neg)
        yield rule


def climb(pos, neg, worth):
    return last_best(list(path(pos, neg, worth)), lambda rule: worth(rule, pos, neg))


def find_rule(pos, neg, h):
    return climb(pos, neg, lambda *here: h(*counts(*here), len(pos), len(neg)))


def drop(rule, *tables):
    for rows in tables:
        rows[:] = [row for row in rows if not covered(rule, [row])]


def cover(pos, neg, h):
    if not pos:
        return []
    rule = find_rule(pos, neg, h)
    p, n = counts(rule, pos, neg)
    drop(rule, pos, neg)
    return cover(pos, neg, h) + [rule] if p > n else []


def weighted_cover(pos, neg, rounds):
    rules = []

    def weight(rows):
        return sum(Fraction(1, 1 + sum(len(covered(rule, [row])) for rule in rules)) for row in rows)

    def worth(rule, some_pos, some_neg):
        return wra(weight(covered(rule, some_pos)), len(covered(rule, some_neg)), weight(pos), len(neg))

    while len(rules) < rounds and 1 in [weight([row]) for row in pos]:
        rule = climb(pos, neg, worth)
        if worth(rule, pos, neg) <= 0:
            break
        rules.append(rule)
    return tuple(rules)


def prune(rule, pos, neg):
    prefixes = [dict(rule[: k + 1]) for k in range(len(rule))]
    return last_best(prefixes, lambda prefix: len(covered(prefix, pos)) - len(covered(prefix, neg)))


def irep(grow_pos, grow_neg, prune_pos, prune_neg):
    rules = []
    while grow_pos:
        *_, grown = {}, *path(grow_pos, grow_neg, lambda new, pos, neg: foil_gain([], new[0], pos, neg))
        rule = prune(list(grown.items()), prune_pos, prune_neg)
        judges = (prune_pos, prune_neg) if covered(rule, prune_pos + prune_neg) else (grow_pos, grow_neg)
        p, n = counts(rule, *judges)
        if n >= p:
            break
        rules.insert(0, rule)
        drop(rule, grow_pos, grow_neg, prune_pos, prune_neg)
    return rules


def best_rule(pos, neg, h):
    P, N, ticket = len(pos), len(neg), count()
    best, top, queue = {}, h(P, N, P, N), [(-h(P, 0, P, N), next(ticket), {})]
    while queue and -queue[0][0] > top:
        rule = heapq.heappop(queue)[2]
        for name, value in sorted({c for row in covered(rule, pos) for c in row.items()}):
            if all(name < used for used in rule):
                longer = rule | {name: value}
                p, n = counts(longer, pos, neg)
                if h(p, n, P, N) >= top:
                    best, top = longer, h(p, n, P, N)
                heapq.heappush(queue, (-h(p, 0, P, N), next(ticket), longer))
    return best


def frequent_itemsets(transactions, min_count, prefix=()):
    found = {}
    for item in sorted(set().union(*transactions)):
        holding = [t for t in transactions if item in t]
        if prefix[-1:] < (item,) and len(holding) >= min_count:
            found |= {(*prefix, item): len(holding)} | frequent_itemsets(holding, min_count, (*prefix, item))
    return found


def closed_itemsets(frequent):
    absorbed = {y - {item} for y in frequent for item in y if frequent.get(y - {item}) == frequent[y]}
    return {x: c for x, c in frequent.items() if x not in absorbed}


def maximal_itemsets(frequent):
    return [sorted(x) for x in set(frequent) - {y - {item} for y in frequent for item in y}]


def association_rules(frequent, min_confidence):
    pairs = ((x, y) for x in frequent for y in frequent if not x & y and x | y in frequent)
    return {(x, y) for x, y in pairs if Fraction(frequent[x | y], frequent[x]) >= min_confidence}
