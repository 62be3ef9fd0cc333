from itertools import combinations, count

numbers = count(1)


def symbol(literal):
    """x, for both x and not(x)."""
    return literal[4:-1] if literal.startswith("not(") else literal


def negation(literal):
    """not(x) for x, and x for not(x)."""
    return symbol(literal) if literal.startswith("not(") else f"not({literal})"


def size(theory):
    return sum(len(body) + 1 for head, body in theory)


def closure(theory, facts):
    facts = set(facts)
    changed = True
    while changed:
        changed = False
        for head, body in theory:
            if head not in facts and body <= facts:
                facts.add(head)
                changed = True
    return facts


def consistent(theory, examples):
    for head, body in examples:
        derived = closure(theory, body)
        if head not in derived or any(h != head and h in derived for h, _ in examples):
            return False
    return True


def common_parts(bodies):
    parts = {a & b for a, b in combinations(bodies, 2) if a & b}
    todo = list(parts)
    while todo:
        part = todo.pop()
        for body in bodies:
            if part & body and part & body not in parts:
                parts.add(part & body)
                todo.append(part & body)
    return parts


def fresh(used):
    return f"new{next(numbers)}"


def inter_construction(rules, common, used):
    if len({h for h, _ in rules}) == 1:
        return None
    z = fresh(used)
    return [(z, common)] + [(h, (b - common) | {z}) for h, b in rules]


def intra_construction(rules, common, used):
    head = rules[0][0]
    if any(h != head or b == common for h, b in rules):
        return None
    z = fresh(used)
    return [(head, common | {z})] + [(z, b - common) for _, b in rules]


def dichotomisation(rules, common, used):
    head = symbol(rules[0][0])
    if {h for h, _ in rules} != {head, negation(head)}:
        return None
    if any(b == common for _, b in rules):
        return None
    z = fresh(used)
    not_z = negation(z)
    out = [(head, common | {z}), (negation(head), common | {not_z})]
    return out + [(z if h == head else not_z, b - common) for h, b in rules]


def truncation(rules, common):
    if len({h for h, _ in rules}) > 1:
        return None
    return [(rules[0][0], common)]


def absorption(definition, targets):
    y, common = definition
    out = [definition]
    for h, b in targets:
        if symbol(h) == symbol(y) or y in b:
            return None
        if not common <= b:
            return None
        out.append((h, (b - common) | {y}))
    return out


def identification(kept, targets):
    head, body = kept
    leftovers = {body - b for _, b in targets}
    if len(leftovers) != 1 or len(min(leftovers)) != 1:
        return None
    y = min(leftovers.pop())
    common = body - {y}
    if not common or any(h != head or b == common for h, b in targets):
        return None
    return [kept] + [(y, b - common) for _, b in targets]


def cyclic(theory):
    needs = {}
    for h, b in theory:
        needs.setdefault(symbol(h), set()).update(map(symbol, b))
    while needs:
        leaves = [h for h in needs if not needs[h] & needs.keys()]
        if not leaves:
            return True
        for h in leaves:
            del needs[h]
    return False


def candidates(theory, used):
    """(operator, what it works from, inputs, outputs)"""
    theory = sorted(theory, key=lambda rule: (rule[0], sorted(rule[1])))
    heads = sorted({h for h, _ in theory})
    groups = [("inter_construction", theory)]
    for head in heads:
        own = [r for r in theory if r[0] == head]
        groups += [("truncation", own), ("intra_construction", own)]
        if head == symbol(head) and negation(head) in heads:
            groups.append(("dichotomisation", [r for r in theory if symbol(r[0]) == head]))
    for name, group in groups:
        for part in sorted(common_parts([b for _, b in group]), key=sorted):
            strict = name in ("intra_construction", "dichotomisation")
            chosen = [r for r in group if part < r[1] or (part == r[1] and not strict)]
            if len(chosen) > 1:
                extra = [] if name == "truncation" else [used]
                yield name, part, chosen, globals()[name](chosen, part, *extra)
    for rule in theory:
        y, body = rule
        lists = [("absorption", [r for r in theory if body <= r[1] and y not in r[1] and symbol(r[0]) != symbol(y)])]
        for x in sorted(body):
            lists.append(("identification", [r for r in theory if r[0] == y and body - {x} < r[1] and x not in r[1]]))
        for name, targets in lists:
            for chosen in [[t] for t in targets] + [targets] * (len(targets) > 1):
                yield name, rule, [rule] + chosen, globals()[name](rule, chosen)


def search(theory, oracle):
    rejected = set()
    while True:
        used = {symbol(x) for h, b in theory for x in b | {h}}
        options = []
        for name, source, inputs, outputs in candidates(theory, used):
            key = (name, source, frozenset(inputs))
            if outputs is None or key in rejected:
                continue
            result = (theory - set(inputs)) | set(outputs)
            saving = size(theory) - size(result)
            if saving > 0 and not cyclic(result):
                options.append((saving, key, inputs, outputs, result))
        options.sort(key=lambda option: -option[0])
        for saving, key, inputs, outputs, result in options:
            if oracle(key[0], inputs, outputs):
                theory = result
                break
            rejected.add(key)
        else:
            return theory
