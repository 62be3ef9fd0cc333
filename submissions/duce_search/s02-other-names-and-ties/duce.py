"""Named tuples, generators and sets; names from a counter; the last of equals wins."""

import itertools
from collections import namedtuple
from functools import reduce

Rule = namedtuple("Rule", "head body")
counter = itertools.count(100)


def symbol(literal):
    """x, for both x and not(x)."""
    return literal[4:-1] if literal.startswith("not(") else literal


def negation(literal):
    """not(x) for x, and x for not(x)."""
    return symbol(literal) if literal.startswith("not(") else f"not({literal})"


def size(theory):
    return len(theory) + sum(map(len, (body for _, body in theory)))


def consistent(theory, examples):
    def follows(goal, facts):
        return goal in facts or any(h == goal and all(follows(x, facts) for x in b) for h, b in theory)

    return all(follows(other, body) == (other == head) for head, body in examples for other, _ in examples)


def common_parts(bodies):
    def extend(state, body):
        earlier, parts = state
        return earlier | {body}, parts | {body & other for other in earlier | parts}

    return [part for part in reduce(extend, bodies, (set(), set()))[1] if part]


def concept(used):
    return next(name for n in counter if (name := f"concept_{n}") not in used)


def inter_construction(rules, common, used):
    if any(head != rules[0][0] for head, _ in rules):
        z = concept(used)
        return {Rule(z, common), *(Rule(head, body.difference(common).union([z])) for head, body in rules)}


def intra_construction(rules, common, used):
    if all(head == rules[0][0] and body > common for head, body in rules):
        z = concept(used)
        return {Rule(rules[0][0], common | {z}), *(Rule(z, body - common) for _, body in rules)}


def dichotomisation(rules, common, used):
    first = rules[0][0]  # The new symbol goes with the first rule, whatever its sign.
    if {head for head, _ in rules} == {first, negation(first)} and all(body > common for _, body in rules):
        z = concept(used)
        side = {first: z, negation(first): negation(z)}
        return {r for h, b in rules for r in (Rule(h, common | {side[h]}), Rule(side[h], b - common))}


def truncation(rules, common):
    merged = {Rule(head, common) for head, _ in rules}
    return merged if len(merged) == 1 else None


def absorption(definition, targets):
    y, i = definition
    if all(b >= i and y not in b and h not in (y, negation(y)) for h, b in targets):
        return (*(Rule(h, b - i | {y}) for h, b in targets), definition)


def identification(kept, targets):
    h, b = kept
    missing = b.difference(targets[0][1])
    if len(missing) == 1 < len(b) and all(g == h and b - c == missing and c - b for g, c in targets):
        return (*(Rule(*missing, c - b) for _, c in targets), kept)


def acyclic(theory):
    edges = {(symbol(h), symbol(x)) for h, b in theory for x in b}
    while more := {(a, d) for a, b in edges for c, d in edges if b == c} - edges:
        edges |= more
    return all(a != b for a, b in edges)


def moves(theory, used):
    def parts(group):
        return sorted(common_parts([b for _, b in group]), key=sorted)

    for i in parts(theory):
        chosen = [r for r in theory if r[1] >= i]
        yield inter_construction, chosen, (chosen, i, used)
    for h in sorted({h for h, _ in theory}):
        for i in parts([r for r in theory if r[0] == h]):
            chosen = [r for r in theory if r[0] == h and r[1] >= i]
            yield truncation, chosen, (chosen, i)
            if chosen := [r for r in chosen if r[1] > i]:
                yield intra_construction, chosen, (chosen, i, used)
        for i in parts([r for r in theory if symbol(r[0]) == h]):
            if chosen := [r for r in theory if symbol(r[0]) == h and r[1] > i]:
                yield dichotomisation, chosen, (chosen, i, used)
    for rule, operator in itertools.product(theory, [identification, absorption]):
        possible = [r for r in theory if operator(rule, [r])]
        for target in possible:
            yield operator, [target, rule], (rule, [target])
            alike = [r for r in possible if rule[1] - r[1] == rule[1] - target[1]]
            yield operator, [*alike, rule], (rule, alike)


def search(theory, oracle, refused=frozenset()):
    used = {symbol(x) for h, b in theory for x in (h, *b)}
    best, least = None, size(theory) - 1
    for operator, inputs, arguments in moves(sorted(theory, key=lambda r: (r[0], sorted(r[1]))), used):
        key = operator, frozenset(inputs), arguments[0] if isinstance(arguments[1], list) else arguments[1]
        if key not in refused and (outputs := operator(*arguments)):
            result = set(theory).difference(inputs).union(outputs)
            if size(result) <= least and acyclic(result):
                best, least = (key, outputs, result), size(result)
    if best is None:
        return frozenset(theory)
    key, outputs, result = best
    if oracle(key[0].__name__, key[1], outputs):
        return search(result, oracle, refused)
    return search(theory, oracle, refused | {key})
