"""Duce's six operators, each on two rules.

After Muggleton, "Duce, an Oracle-Based Approach to Constructive Induction", IJCAI 1987, in the
two-rule form of UNSW's COMP3411. An operator returns the rules that replace its two, or `None`
where it does not apply. None of them makes an empty body.

>>> print(*intra_construction(Rule("x", "bcde"), Rule("x", "abdf"), Names()), sep="; ")
x <- [b, d, z1]; z1 <- [c, e]; z1 <- [a, f]
"""

from reference.duce.rules import Literal, Names, Rule, negation, symbol

Body = list[Literal]
Rewrite = tuple[Rule, ...] | None


def inter_construction(first: Rule, second: Rule, names: Names) -> Rewrite:
    """Name what the rules for two different heads have in common."""
    common, own1, own2 = split(first, second)
    if first.head == second.head or not common:
        return None
    z = names.invent(first, second)
    return Rule(first.head, [*own1, z]), Rule(second.head, [*own2, z]), Rule(z, common)


def intra_construction(first: Rule, second: Rule, names: Names) -> Rewrite:
    """Merge two rules for one head, and name the ways in which they differ."""
    common, own1, own2 = split(first, second)
    if first.head != second.head or not (common and own1 and own2):
        return None
    z = names.invent(first, second)
    return Rule(first.head, [*common, z]), Rule(z, own1), Rule(z, own2)


def absorption(first: Rule, second: Rule) -> Rewrite:
    """Where one body contains the other rule's whole body, put that rule's head in its place."""
    for longer, shorter in (first, second), (second, first):
        _, rest, missing = split(longer, shorter)
        if longer.head != shorter.head and not missing:
            return Rule(longer.head, [shorter.head, *rest]), shorter
    return None


def identification(first: Rule, second: Rule) -> Rewrite:
    """Where one rule has a single literal of its own, define it by what the other has instead.

    If both have, the second rule is kept.
    """
    for other, kept in (first, second), (second, first):
        common, rest, own = split(other, kept)
        if other.head == kept.head and common and rest and len(own) == 1:
            return kept, Rule(own[0], rest)
    return None


def dichotomisation(first: Rule, second: Rule, names: Names) -> Rewrite:
    """Name what tells a rule for `h` from a rule for `not(h)`."""
    positive, negative = (first, second) if first.head == symbol(first.head) else (second, first)
    common, own_positive, own_negative = split(positive, negative)
    if negative.head != negation(positive.head) or not (common and own_positive and own_negative):
        return None
    z = names.invent(first, second)
    return (
        Rule(positive.head, [*common, z]),
        Rule(negative.head, [*common, negation(z)]),
        Rule(z, own_positive),
        Rule(negation(z), own_negative),
    )


def truncation(first: Rule, second: Rule) -> Rewrite:
    """Keep only what two rules for one head have in common."""
    common, _, _ = split(first, second)
    if first.head != second.head or not common:
        return None
    return (Rule(first.head, common),)


def split(first: Rule, second: Rule) -> tuple[Body, Body, Body]:
    """The literals in both bodies, those only in the first, and those only in the second."""
    return (
        [literal for literal in first.body if literal in second.body],
        [literal for literal in first.body if literal not in second.body],
        [literal for literal in second.body if literal not in first.body],
    )
