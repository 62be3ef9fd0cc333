"""Repeated incremental pruning to produce error reduction.

W. Cohen, "Fast Effective Rule Induction", 1995.
"""

from reference.rules.description import description_length
from reference.rules.examples import Examples, Split
from reference.rules.heuristics import Heuristic, accuracy, ripper_value
from reference.rules.irep import grow, prune, pruned_rules
from reference.rules.table import Body

SURPLUS_BITS = 64


def ripper(
    examples: Examples, split: Split, optimisations: int = 2, prune_by: Heuristic = ripper_value
) -> list[Body]:
    rules = add_rules([], examples, split, prune_by)
    for _ in range(optimisations):
        rules = optimise(rules, examples, split)
        rules = add_rules(rules, examples, split, prune_by)
        rules = delete_rules(rules, examples)
    return rules if optimisations else delete_rules(rules, examples)


def add_rules(rules: list[Body], examples: Examples, split: Split, prune_by: Heuristic) -> list[Body]:
    """Cover the positives that are left as I-REP does, while the description stays near its shortest."""
    shortest = description_length(rules, examples)
    for body in pruned_rules(examples.without(*rules), split, prune_by):
        length = description_length([*rules, body], examples)
        if length > shortest + SURPLUS_BITS:
            break
        rules, shortest = [*rules, body], min(shortest, length)
    return rules


def optimise(rules: list[Body], examples: Examples, split: Split) -> list[Body]:
    """Let each rule in turn compete with a revision of itself, and with a replacement grown from nothing."""
    for i in range(len(rules)):
        before, original, after = rules[:i], rules[i], rules[i + 1 :]
        growing, pruning = split(examples.without(*before))
        # The accuracy of the whole set depends on this rule only where no other rule fires.
        pruning = pruning.without(*after)
        revision, replacement = (prune(grow(growing, start), pruning, accuracy) for start in (original, ()))
        rivals = [
            [*before, body, *after] for body in dict.fromkeys([original, revision, replacement]) if body
        ]
        rules = min(rivals, key=lambda rival: description_length(rival, examples), default=rules)
    return rules


def delete_rules(rules: list[Body], examples: Examples) -> list[Body]:
    """From last to first, drop each rule that makes the description longer."""
    length = description_length(rules, examples)
    for i in reversed(range(len(rules))):
        others = rules[:i] + rules[i + 1 :]
        if (shorter := description_length(others, examples)) < length:
            rules, length = others, shorter
    return rules
