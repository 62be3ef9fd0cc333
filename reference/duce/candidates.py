"""Every application of an operator that the search considers, without yet building its rules.

In the savings, `i` is the length of the common part and `k` the number of rules.
"""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from operator import and_, attrgetter
from typing import NamedTuple

from reference.duce import many
from reference.duce.dependencies import Dependencies
from reference.duce.many import Rules
from reference.duce.parts import CommonParts, Group, Members, common_parts, each
from reference.duce.rules import Literal, Rule, negation, symbol


class Operator(StrEnum):
    """In the order that breaks a tie."""

    TRUNCATION = "truncation"
    ABSORPTION = "absorption"
    IDENTIFICATION = "identification"
    INTER_CONSTRUCTION = "inter-construction"
    INTRA_CONSTRUCTION = "intra-construction"
    DICHOTOMISATION = "dichotomisation"

    @property
    def generalises(self) -> bool:
        """The other three invent a symbol, and keep the theory's meaning."""
        return self in (Operator.TRUNCATION, Operator.ABSORPTION, Operator.IDENTIFICATION)


@dataclass(eq=False)
class Candidate:
    operator: Operator
    common: frozenset[Literal]
    group: Group
    members: Members
    at_most: int
    """A bound on the saving. It is the saving itself, but for the two operators whose new rules may
    already be in the theory, and then cost nothing."""
    kept: Rule | None = None
    """The rule that absorption or identification works from."""

    @cached_property
    def targets(self) -> Rules:
        return self.group.listed(self.members)

    @property
    def inputs(self) -> Rules:
        return (*self.targets, self.kept) if self.kept else self.targets

    @cached_property
    def identity(self) -> Hashable:
        """What a rejection is remembered by. It settles the output, all but the new name."""
        return (
            self.operator,
            self.common,
            self.kept,
            frozenset(map(attrgetter("head", "literals"), self.targets)),
        )

    def makes_a_cycle(self, dependencies: Dependencies) -> bool:
        """Would it define a symbol by something that depends on that symbol?"""
        if self.kept is None:
            return False
        if self.operator is Operator.ABSORPTION:
            heads = {rule.head for rule in self.targets}
            return any(self.kept.head in dependencies.depending_on(symbol(head)) for head in heads)
        [y] = self.kept.literals - self.common
        dependants = dependencies.depending_on(symbol(y)) & self.group.with_literal.keys()
        return any(self.group.with_literal[x] & self.members for x in dependants - self.kept.literals)

    def outputs(self, z: Literal) -> Rules:
        match self.operator, self.kept:
            case Operator.ABSORPTION, Rule() as kept:
                return many.absorb(self.targets, kept)
            case Operator.IDENTIFICATION, Rule() as kept:
                return many.identify(self.targets, kept, *(kept.literals - self.common))
            case Operator.INTER_CONSTRUCTION, _:
                return many.inter_construct(self.targets, self.common, z)
            case Operator.INTRA_CONSTRUCTION, _:
                return many.intra_construct(self.targets, self.common, z)
            case Operator.DICHOTOMISATION, _:
                return many.dichotomise(self.targets, self.common, z)
        return many.truncate(self.targets, self.common)


class _Found(NamedTuple):
    candidates: list[Candidate]
    capped: bool


class Finder:
    """Lists a theory's candidates. A step changes the rules of few heads, so those of the others are kept."""

    def __init__(self, most_parts: int, observed: Container[Literal] = ()) -> None:
        self.most_parts = most_parts
        self.observed = observed
        """Literals that no rule may define."""
        self.capped = False
        """Whether any group has had more common parts than that."""
        self._hurry = False
        self._known: dict[Rules, _Found] = {}

    def __call__(self, theory: Rules, *, hurry: bool = False) -> list[Candidate]:
        """In a ``hurry``, absorption and identification take their targets only all together."""
        if hurry != self._hurry:
            self._hurry, self._known = hurry, {}
        by_head: dict[Literal, list[Rule]] = defaultdict(list)
        for rule in theory:
            by_head[rule.head].append(rule)
        opposed = [
            by_head[h] + by_head[negation(h)] for h in by_head if h == symbol(h) and negation(h) in by_head
        ]
        groups = [tuple(rules) for rules in (*by_head.values(), *opposed) if len(rules) > 1]
        self._known = {rules: self._known.get(rules) or self._within(Group(rules)) for rules in groups}
        found = list(self._known.values())
        if len(by_head) > 1:
            whole = Group(theory)
            parts = common_parts(whole, self.most_parts)
            found.append(
                _Found([*inter_constructions(whole, parts), *absorptions(whole, hurry)], parts.capped)
            )
        self.capped |= any(each.capped for each in found)
        return [candidate for each in found for candidate in each.candidates if candidate.at_most > 0]

    def _within(self, group: Group) -> _Found:
        parts = common_parts(group, self.most_parts)
        if len(group.with_head) > 1:
            return _Found(list(dichotomisations(group, parts)), parts.capped)
        found = [
            *truncations(group, parts),
            *intra_constructions(group, parts),
            *identifications(group, self.observed, self._hurry),
        ]
        return _Found(found, parts.capped)


def inter_constructions(theory: Group, parts: CommonParts) -> Iterator[Candidate]:
    """All the rules that contain a part, if they have two heads or more."""
    for common, members in parts.found.items():
        if members & ~theory.with_head[theory.first(members).head]:
            i, k = len(common), members.bit_count()
            yield Candidate(Operator.INTER_CONSTRUCTION, common, theory, members, (i - 1) * (k - 1) - 2)


def truncations(one_head: Group, parts: CommonParts) -> Iterator[Candidate]:
    """All of a head's rules that contain a part."""
    for common, members in parts.found.items():
        yield Candidate(
            Operator.TRUNCATION, common, one_head, members, one_head.size(members) - len(common) - 1
        )


def intra_constructions(one_head: Group, parts: CommonParts) -> Iterator[Candidate]:
    """All of a head's rules that contain a part and something more."""
    for common, containing in parts.found.items():
        members = one_head.longer_than(common, containing)
        i, k = len(common), members.bit_count()
        yield Candidate(Operator.INTRA_CONSTRUCTION, common, one_head, members, i * (k - 1) - 2)


def dichotomisations(opposed: Group, parts: CommonParts) -> Iterator[Candidate]:
    """All the rules for `h` and `not(h)` that contain a part and something more, if both heads are there."""
    for common, containing in parts.found.items():
        members = opposed.longer_than(common, containing)
        if all(members & side for side in opposed.with_head.values()):
            i, k = len(common), members.bit_count()
            yield Candidate(Operator.DICHOTOMISATION, common, opposed, members, i * (k - 2) - 4)


def absorptions(theory: Group, hurry: bool) -> Iterator[Candidate]:
    """For each rule `y <- I`, the rules that contain `I` but not `y`, and are not about `y`."""
    users: dict[Literal, Members] = defaultdict(int)
    for literal, head in {(literal, rule.head) for rule in theory.rules for literal in rule.body}:
        if literal in theory.with_head:
            users[literal] |= theory.with_head[head]
    others = {
        y: theory.all & ~(own | theory.with_head.get(negation(y), 0) | theory.containing([y]))
        for y, own in theory.with_head.items()
    }
    for rule in theory.rules:
        targets = theory.containing(rule.body) & others[rule.head]
        # One literal for another saves only where the new rule is there already, so where its head uses `y`.
        if len(rule.body) == 1 and not targets & users[rule.head]:
            continue
        for found in _together_and_singly(Operator.ABSORPTION, rule.literals, theory, targets, rule, hurry):
            if not found.members & users[rule.head]:
                found.at_most = (len(rule.body) - 1) * found.members.bit_count()
            yield found


def identifications(one_head: Group, observed: Container[Literal], hurry: bool) -> Iterator[Candidate]:
    """For each rule `h <- I + [y]`, the rules for `h` that contain `I` and something more, but not `y`."""
    for rule in one_head.rules:
        if all(literal in observed for literal in rule.body):
            continue
        columns = [one_head.with_literal[literal] for literal in rule.body]
        for y, with_y, with_the_others in zip(
            rule.body, columns, _all_but_one(columns, one_head.all), strict=True
        ):
            if (
                y not in observed
                and (targets := with_the_others & ~with_y)
                and (common := rule.literals - {y})
            ):
                targets = one_head.longer_than(common, targets)
                yield from _together_and_singly(
                    Operator.IDENTIFICATION, common, one_head, targets, rule, hurry
                )


def narrowed(candidate: Candidate, members: Members) -> Iterator[Candidate]:
    """The same application to fewer of its rules, if it is still one."""
    group, parts = candidate.group, CommonParts({candidate.common: members}, capped=False)
    if members.bit_count() < 2:
        return
    match candidate.operator:
        case Operator.TRUNCATION:
            yield from truncations(group, parts)
        case Operator.INTER_CONSTRUCTION:
            yield from inter_constructions(group, parts)
        case Operator.INTRA_CONSTRUCTION:
            yield from intra_constructions(group, parts)
        case Operator.DICHOTOMISATION:
            yield from dichotomisations(group, parts)
        case _:
            at_most = candidate.at_most * members.bit_count() // candidate.members.bit_count()
            yield replace(candidate, members=members, at_most=at_most)


def _together_and_singly(
    operator: Operator, common: frozenset[Literal], group: Group, targets: Members, kept: Rule, hurry: bool
) -> Iterator[Candidate]:
    if hurry:  # The saving, if none of the new rules is there already.
        each_saves = len(common) - (operator is Operator.ABSORPTION)
        yield Candidate(operator, common, group, targets, each_saves * targets.bit_count(), kept)
        return
    if targets.bit_count() > 1:
        yield Candidate(operator, common, group, targets, group.size(targets), kept)
    for target in each(targets):
        yield Candidate(operator, common, group, target, 1 + len(group.first(target).body), kept)


def _all_but_one(columns: list[Members], everything: Members) -> Iterable[Members]:
    """For each column, the intersection of the others."""
    before = accumulate(columns[:-1], and_, initial=everything)
    after = list(accumulate(reversed(columns[1:]), and_, initial=everything))
    return map(and_, before, reversed(after))
