"""Duce's six operators, each on two rules.

After Muggleton, "Duce, an Oracle-Based Approach to Constructive Induction", IJCAI 1987, in the
two-rule form of UNSW's COMP3411. An operator returns the rules that replace its two, or `None`
where it does not apply. None of them makes an empty body. The rewriting itself is in `many`.

>>> print(*intra_construction(Rule("x", "bcde"), Rule("x", "abdf"), Names()), sep="; ")
x <- [b, d, z1]; z1 <- [c, e]; z1 <- [a, f]
"""

from reference.duce import many
from reference.duce.rules import Literal, Names, Rule, negation

Body = list[Literal]
Rewrite = many.Rules | None


def inter_construction(first: Rule, second: Rule, names: Names) -> Rewrite:
    """Name what the rules for two different heads have in common."""
    common, _, _ = split(first, second)
    if first.head == second.head or not common:
        return None
    return many.inter_construct([first, second], common, names.invent(first, second))


def intra_construction(first: Rule, second: Rule, names: Names) -> Rewrite:
    """Merge two rules for one head, and name the ways in which they differ."""
    common, own1, own2 = split(first, second)
    if first.head != second.head or not (common and own1 and own2):
        return None
    return many.intra_construct([first, second], common, names.invent(first, second))


def absorption(first: Rule, second: Rule) -> Rewrite:
    """Where one body contains the other rule's whole body, put that rule's head in its place."""
    for longer, shorter in (first, second), (second, first):
        if longer.head != shorter.head and shorter.literals <= longer.literals:
            return many.absorb([longer], shorter)
    return None


def identification(first: Rule, second: Rule) -> Rewrite:
    """Where one rule has a single literal of its own, define it by what the other has instead.

    If both have, the second rule is kept.
    """
    for other, kept in (first, second), (second, first):
        common, rest, own = split(other, kept)
        if other.head == kept.head and common and rest and len(own) == 1:
            return many.identify([other], kept, own[0])
    return None


def dichotomisation(first: Rule, second: Rule, names: Names) -> Rewrite:
    """Name what tells a rule for `h` from a rule for `not(h)`."""
    common, own1, own2 = split(first, second)
    if first.head != negation(second.head) or not (common and own1 and own2):
        return None
    return many.dichotomise([first, second], common, names.invent(first, second))


def truncation(first: Rule, second: Rule) -> Rewrite:
    """Keep only what two rules for one head have in common."""
    common, _, _ = split(first, second)
    if first.head != second.head or not common:
        return None
    return many.truncate([first, second], common)


def split(first: Rule, second: Rule) -> tuple[Body, Body, Body]:
    """The literals in both bodies, those only in the first, and those only in the second."""
    return many.shared(first, second.body), many.rest(first, second.body), many.rest(second, first.body)
