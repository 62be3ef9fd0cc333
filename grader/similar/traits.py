"""What may be noticed about a file. The traits of its code survive renaming, reordering and a new layout."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.results import Cell
from grader.similar.steps import Code, Step, read_prolog, read_python

MOST_LINES = 3000
LONGEST_LINE = 1000
PHRASE = 4
FEW_USES = 6


class Line(NamedTuple):
    text: str
    is_code: bool


class Trait(NamedTuple):
    kind: str
    """`code`, `name`, `words` or `mistake`."""
    what: tuple[Hashable, ...]


Lines = list[Line]
Traits = dict[Trait, set[int]]
"""Each with the indices of the lines that show it."""


def lines_of(source: str, cells: Sequence[Cell] = ()) -> Lines:
    """A file, or else a notebook's cells one after another."""
    parts = [(cell.source, cell.kind == "code") for cell in cells] or [(source, True)]
    lines = (
        Line(text[:LONGEST_LINE], is_code)
        for part, is_code in parts
        for text in f"{part.rstrip()}\n".split("\n")
    )
    return list(lines)[:MOST_LINES]


def traits_of(lines: Lines, language: str) -> Traits:
    read = read_prolog if language == "prolog" else read_python
    code = read("\n".join(line.text if line.is_code else "" for line in lines))
    traits: Traits = defaultdict(set)
    for unit in code.units:
        _add_unit(unit, code, traits)
    written = [(number, line.text) for number, line in enumerate(lines) if not line.is_code]
    for number, text in code.comments + written:
        words = re.findall(r"\w+", text.lower())
        for at in range(max(len(words) - PHRASE + 1, len(words) > 1)):
            traits[Trait("words", tuple(words[at : at + PHRASE]))].add(number)
    for name in sorted(code.variables | code.helpers):
        traits[Trait("name", (name,))] = set()
    return dict(traits)


def _add_unit(unit: list[Step], code: Code, traits: Traits) -> None:
    """Each step's shape without its names, each two places that share a variable, and the unit as a whole."""
    uses: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    shapes = []
    for line, tokens in unit:
        shape = " ".join("_" if t in code.variables else "@" if t in code.helpers else t for t in tokens)
        shapes.append(shape)
        traits[Trait("code", (shape,))].add(line)
        for at, token in enumerate(tokens):
            if token in code.variables and token != "_":
                uses[token].append((shape, at, line))
    for places in uses.values():
        links = (
            combinations(places, 2)
            if len(places) <= FEW_USES
            else ((places[0], place) for place in places[1:])
        )
        for one, other in map(sorted, links):
            traits[Trait("code", (*one[:2], *other[:2]))].update((one[2], other[2]))
    traits[Trait("code", tuple(sorted(shapes)))].update(step.line for step in unit)
