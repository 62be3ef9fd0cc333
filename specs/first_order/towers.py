"""The world of the last two questions, and the rules that label it. Only hidden checks import this."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, permutations
from pathlib import Path
from typing import NamedTuple

from reference.ilp import Clause, Compound, parse_clauses, subsumes

MATERIALS = ("wood", "stone", "glass", "paper")


class Block(NamedTuple):
    material: str
    weight: int


Tower = tuple[Block, ...]
"""From the top down."""

WOBBLY = parse_clauses("""
    wobbly(T) :- part(T,A), above(A,B), material(A,stone), material(B,glass).
    wobbly(T) :- part(T,A), on(A,B), heavier(A,B), material(B,paper).""")
PRIZED = parse_clauses("""
    prized(T) :- part(T,A), on(A,B), material(A,glass), material(B,wood).
    prized(T) :- part(T,A), above(A,B), heavier(A,B), material(A,paper).""")
OTHER_RULES = parse_clauses("""
    wobbly(T) :- part(T,A), on(A,B), material(A,wood), material(B,stone).
    wobbly(T) :- part(T,A), above(A,B), heavier(A,B), material(B,wood).""")


def holds(theory: Iterable[Clause], tower: Tower) -> bool:
    """Whether a theory without recursion proves its head of a tower that it has not met."""
    return any(subsumes(c, Clause(Compound(c.head.name, (Compound("new"),)), _facts(tower))) for c in theory)


@cache
def _facts(tower: Tower) -> tuple[Compound, ...]:
    def facts() -> Iterator[tuple[str, str, str]]:
        blocks = {f"new_{number}": block for number, block in enumerate(tower)}
        yield from (("part", "new", name) for name in blocks)
        yield from (("material", name, block.material) for name, block in blocks.items())
        yield from (("on", *pair) for pair in pairwise(blocks))
        yield from (("above", *pair) for pair in combinations(blocks, 2))
        yield from (
            ("heavier", a, b) for a, b in permutations(blocks, 2) if blocks[a].weight > blocks[b].weight
        )

    return tuple(Compound(name, (Compound(one), Compound(other))) for name, one, other in facts())


@cache
def known_towers() -> dict[str, Tower]:
    """Those of `support/world.pl`."""
    towers: dict[str, Tower] = {}
    text = (Path(__file__).with_name("support") / "world.pl").read_text(encoding="utf-8")
    for name, material, weight in re.findall(r"(?m)^part\((\w+),.*?material\(\w+, (\w+)\).*?, (\d+)\)", text):
        towers[name] = (*towers.get(name, ()), Block(material, int(weight)))
    return towers


@cache
def unseen_towers() -> Sequence[Tower]:
    """Shortest first. Only `random()` is used, because it alone is the same in every version of Python."""
    draw = random.Random(1995).random
    drawn = (
        tuple(Block(MATERIALS[int(draw() * 4)], 1 + int(draw() * 6)) for _ in range(1 + number // 50))
        for number in range(350)
    )
    return [tower for tower in dict.fromkeys(drawn) if tower not in known_towers().values()]


def described(tower: Tower) -> str:
    return f"[{', '.join(f'{block.material}-{block.weight}' for block in tower)}]"
