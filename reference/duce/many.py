"""Duce's six operators, each on any number of rules.

After Muggleton, "Duce, an Oracle-Based Approach to Constructive Induction", IJCAI 1987. Each returns
the rules that replace those that it is given. `common` is in every body, and `z` is a new symbol.
Whether an operator applies is for its caller to decide: `operators` does so for two rules, and
`candidates` for a whole theory.

>>> print(*truncate([Rule("x", "abc"), Rule("x", "abd"), Rule("x", "abe")], {"a", "b"}))
x <- [a, b]
"""

from collections.abc import Collection, Sequence

from reference.duce.rules import Literal, Rule, negation, symbol

Rules = tuple[Rule, ...]
Part = Collection[Literal]


def inter_construct(rules: Sequence[Rule], common: Part, z: Literal) -> Rules:
    """Name what rules for different heads have in common."""
    shortened = (Rule(rule.head, [*rest(rule, common), z]) for rule in rules)
    return *shortened, Rule(z, shared(rules[0], common))


def intra_construct(rules: Sequence[Rule], common: Part, z: Literal) -> Rules:
    """Merge rules for one head, and name the ways in which they differ."""
    merged = Rule(rules[0].head, [*shared(rules[0], common), z])
    return merged, *(Rule(z, rest(rule, common)) for rule in rules)


def dichotomise(rules: Sequence[Rule], common: Part, z: Literal) -> Rules:
    """Name what tells the rules for `h` from the rules for `not(h)`."""
    h = symbol(rules[0].head)
    positives = [rule for rule in rules if rule.head == h]
    negatives = [rule for rule in rules if rule.head != h]
    both = shared(positives[0], common)
    return (
        Rule(h, [*both, z]),
        Rule(negation(h), [*both, negation(z)]),
        *(Rule(z, rest(rule, common)) for rule in positives),
        *(Rule(negation(z), rest(rule, common)) for rule in negatives),
    )


def absorb(targets: Sequence[Rule], definition: Rule) -> Rules:
    """In bodies that contain the definition's whole body, put its head in that body's place."""
    shortened = (Rule(rule.head, [definition.head, *rest(rule, definition.literals)]) for rule in targets)
    return *shortened, definition


def identify(targets: Sequence[Rule], kept: Rule, y: Literal) -> Rules:
    """Define `y`, the one literal of the kept rule that the others lack, by what they have instead."""
    return kept, *(Rule(y, rest(rule, kept.literals)) for rule in targets)


def truncate(rules: Sequence[Rule], common: Part) -> Rules:
    """Keep only what rules for one head have in common."""
    return (Rule(rules[0].head, shared(rules[0], common)),)


def shared(rule: Rule, common: Part) -> list[Literal]:
    """The literals of a body that are in the common part, in the body's order."""
    return [literal for literal in rule.body if literal in common]


def rest(rule: Rule, common: Part) -> list[Literal]:
    """The other literals of a body."""
    return [literal for literal in rule.body if literal not in common]
