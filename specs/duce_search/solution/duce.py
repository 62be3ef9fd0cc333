"""The model answer. It follows the handout word for word, and so is slow on a large theory."""

from collections.abc import Callable, Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, count

Body = frozenset[str]
Rule = tuple[str, Body]
Outputs = list[Rule] | None
Candidate = tuple[str, list[Rule], Outputs]


def symbol(literal: str) -> str:
    return literal.removeprefix("not(").removesuffix(")")


def negation(literal: str) -> str:
    return f"not({literal})" if literal == symbol(literal) else symbol(literal)


def heads(rules: Iterable[Rule]) -> set[str]:
    return {head for head, _ in rules}


def size(theory: set[Rule]) -> int:
    return sum(1 + len(body) for _, body in theory)


def consistent(theory: set[Rule], examples: list[Rule]) -> bool:
    for own, known in examples:
        while new := {head for head, body in theory if body <= known} - known:
            known |= new
        if known & heads(examples) != {own}:
            return False
    return True


def common_parts(bodies: list[Body]) -> set[Body]:
    parts = {one & other for one, other in combinations(bodies, 2)}
    while new := {part & body for part in parts for body in bodies} - parts:
        parts |= new
    return parts - {frozenset()}


def invent(used: set[str]) -> str:
    return next(f"z{number}" for number in count(1) if f"z{number}" not in used)


def inter_construction(rules: list[Rule], common: Body, used: set[str]) -> Outputs:
    if len(heads(rules)) < 2:
        return None
    z = invent(used)
    return [(head, body - common | {z}) for head, body in rules] + [(z, common)]


def intra_construction(rules: list[Rule], common: Body, used: set[str]) -> Outputs:
    if len(heads(rules)) != 1 or any(body == common for _, body in rules):
        return None
    z = invent(used)
    return [(heads(rules).pop(), common | {z})] + [(z, body - common) for _, body in rules]


def dichotomisation(rules: list[Rule], common: Body, used: set[str]) -> Outputs:
    h, z = symbol(min(heads(rules))), invent(used)
    sides = {h: z, negation(h): negation(z)}
    if heads(rules) != set(sides) or any(body == common for _, body in rules):
        return None
    merged = [(head, common | {side}) for head, side in sides.items()]
    return merged + [(sides[head], body - common) for head, body in rules]


def truncation(rules: list[Rule], common: Body) -> Outputs:
    return [(heads(rules).pop(), common)] if len(heads(rules)) == 1 else None


def absorption(definition: Rule, targets: list[Rule]) -> Outputs:
    y, common = definition
    if any(not common <= body or y in body or symbol(head) == symbol(y) for head, body in targets):
        return None
    return [definition] + [(head, body - common | {y}) for head, body in targets]


def identification(kept: Rule, targets: list[Rule]) -> Outputs:
    h, whole = kept
    for y in whole:
        common = whole - {y}
        if common and all(head == h and common < body and y not in body for head, body in targets):
            return [kept] + [(y, body - common) for _, body in targets]
    return None


def containing(rules: Collection[Rule]) -> Iterator[tuple[list[Rule], list[Rule], Body]]:
    """For each common part: the rules that contain it, those of them that have more, and the part."""
    for common in common_parts([body for _, body in rules]):
        some = [(head, body) for head, body in rules if common <= body]
        yield some, [(head, body) for head, body in some if body != common], common


def candidates(theory: set[Rule], used: set[str]) -> Iterator[Candidate]:
    for some, _, common in containing(theory):
        yield "inter_construction", some, inter_construction(some, common, used)
    for h in heads(theory):
        for some, longer, common in containing([(head, body) for head, body in theory if head == h]):
            yield "truncation", some, truncation(some, common)
            yield "intra_construction", longer, intra_construction(longer, common, used)
    for h in {symbol(head) for head, _ in theory}:
        for _, longer, common in containing([(head, body) for head, body in theory if symbol(head) == h]):
            if longer:
                yield "dichotomisation", longer, dichotomisation(longer, common, used)
    for rule in theory:
        for operator in absorption, identification:
            groups: dict[Body, list[Rule]] = {}
            for target in theory:
                if operator(rule, [target]):
                    groups.setdefault(rule[1] - target[1], []).append(target)
                    yield operator.__name__, [rule, target], operator(rule, [target])
            for targets in groups.values():
                yield operator.__name__, [rule, *targets], operator(rule, targets)


def has_cycle(theory: set[Rule]) -> bool:
    graph = TopologicalSorter[str]()
    for head, body in theory:
        graph.add(symbol(head), *map(symbol, body))
    try:
        graph.prepare()
    except CycleError:
        return True
    return False


def search(theory: set[Rule], oracle: Callable[[str, list[Rule], list[Rule]], bool]) -> set[Rule]:
    used: set[str] = set()
    rejected = set()
    while True:
        used |= {symbol(literal) for head, body in theory for literal in (head, *body)}
        results = [
            (theory - set(inputs) | set(outputs), operator, inputs, outputs)
            for operator, inputs, outputs in candidates(theory, used)
            if outputs
        ]
        z = invent(used)
        blanks = {z: "?", negation(z): "not(?)"}
        for after, operator, inputs, outputs in sorted(results, key=lambda result: size(result[0])):
            nameless = frozenset((blanks.get(head, head), body.difference(blanks)) for head, body in outputs)
            proposal = operator, frozenset(inputs), nameless
            if size(after) < size(theory) and proposal not in rejected and not has_cycle(after):
                if oracle(operator, inputs, outputs):
                    theory = after
                    break
                rejected.add(proposal)
        else:
            return theory
