"""What may be noticed about a file. The traits of its code survive renaming, reordering and a new layout."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import combinations, islice
from typing import NamedTuple, cast

from grader.languages import languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.tokens import Code, Step
from grader.results import Cell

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


def lines_of(cells: Iterable[Cell]) -> Lines:
    """The cells of some files, one after another."""
    lines = (
        Line(text[:LONGEST_LINE], cell.kind == "code")
        for cell in cells
        for text in f"{cell.source.rstrip()}\n".split("\n")
    )
    return list(islice(lines, MOST_LINES))


def traits_of(lines: Lines, language: str) -> Traits:
    tokens = cast(ProgrammingLanguage, languages()[language]).tokens
    code = tokens("\n".join(line.text if line.is_code else "" for line in lines))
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
