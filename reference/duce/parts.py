"""What the bodies of a group of rules have in common."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import compress
from typing import NamedTuple

from reference.duce.rules import Literal, Rule

Members = int
"""Some of a group's rules: bit n stands for its nth."""


class Group:
    """Rules, indexed by the literals of their bodies and by their heads."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.all: Members = (1 << len(self.rules)) - 1
        self.with_literal: dict[Literal, Members] = defaultdict(int)
        self.with_head: dict[Literal, Members] = defaultdict(int)
        self.with_length: dict[int, Members] = defaultdict(int)
        for place, rule in enumerate(self.rules):
            bit = 1 << place
            self.with_head[rule.head] |= bit
            self.with_length[len(rule.body)] |= bit
            for literal in rule.body:
                self.with_literal[literal] |= bit

    def containing(self, literals: Iterable[Literal]) -> Members:
        members = self.all
        for literal in literals:
            members &= self.with_literal.get(literal, 0)
        return members

    def longer_than(self, common: frozenset[Literal], members: Members) -> Members:
        """Of rules that contain a part, those that have more besides."""
        return members & ~self.with_length.get(len(common), 0)

    def size(self, members: Members) -> int:
        return sum((1 + length) * (members & these).bit_count() for length, these in self.with_length.items())

    def first(self, members: Members) -> Rule:
        return self.rules[(members & -members).bit_length() - 1]

    def listed(self, members: Members) -> tuple[Rule, ...]:
        if members.bit_count() * 100 > len(self.rules):
            return tuple(compress(self.rules, map("1".__eq__, reversed(f"{members:b}"))))
        return tuple(self.rules[bit.bit_length() - 1] for bit in each(members))


def each(members: Members) -> Iterator[Members]:
    """The members one at a time."""
    while members:
        yield (bit := members & -members)
        members ^= bit


class CommonParts(NamedTuple):
    found: dict[frozenset[Literal], Members]  # each part, and the rules that contain it
    capped: bool


def common_parts(group: Group, most: int) -> CommonParts:
    """The non-empty intersections of two or more bodies.

    They are found from the top down: of the rules that share a part, those with one more literal share
    a larger part. The part that covers most symbols is always the next to grow, so that if there are
    more than `most`, those that are left out tend to be the ones that would save least.

    >>> group = Group([Rule("x", "abc"), Rule("x", "abd"), Rule("y", "ade")])
    >>> sorted("".join(sorted(part)) for part in common_parts(group, 100).found)
    ['a', 'ab', 'ad']
    """
    found: dict[frozenset[Literal], Members] = {}
    seen: set[Members] = set()
    waiting: list[tuple[int, Members, list[Literal]]] = []
    columns = group.with_literal

    def note(members: Members, literals: list[Literal]) -> None:
        seen.add(members)
        part = frozenset(x for x in group.first(members).body if columns[x] & members == members)
        if part:
            found[part] = members
        heappush(waiting, (-len(part) * (members.bit_count() - 1), members, literals))

    if len(group.rules) > 1:
        note(group.all, sorted(columns))
    while waiting:
        _, members, literals = heappop(waiting)
        narrower = {
            x: fewer for x in literals if (fewer := members & columns[x]) != members and fewer & (fewer - 1)
        }
        still_useful = list(narrower)
        for fewer in sorted(narrower.values(), key=int.bit_count, reverse=True):
            if fewer not in seen:
                if len(found) >= most:
                    return CommonParts(found, capped=True)
                note(fewer, still_useful)
    return CommonParts(found, capped=False)
