"""What may be noticed about a file. The traits of its code survive renaming, reordering and a new layout."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple, cast

from grader.languages import languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.tokens import Code, Step
from grader.results import Cell

MOST_LINES = 3000
LONGEST_LINE = 1000
PHRASE = 4
FEW_USES = 6
TURNED_ROUND = {"not", "else"}
"""These come and go when the branches of a condition are swapped."""


class Line(NamedTuple):
    text: str
    is_code: bool
    place: str
    """Its file, with its cell if it has one."""
    number: int


class Trait(NamedTuple):
    kind: str
    """`code`, `name`, `words` or `mistake`."""
    what: tuple[Hashable, ...]


Lines = list[Line]
Traits = dict[Trait, set[int]]
"""Each with the indices of the lines that show it."""


def lines_of(cells: Iterable[Cell], name: str = "", *, is_notebook: bool = False) -> Lines:
    """A file's cells, one after another."""
    return [
        Line(text, cell.kind == "code", f"{name}, cell {index}" if is_notebook else name, number)
        for index, cell in enumerate(cells, 1)
        if cell.source.strip()
        for number, text in enumerate(cell.source.rstrip().split("\n"), 1)
    ]


def code_of(lines: Lines, language: str) -> Code:
    tokens = cast(ProgrammingLanguage, languages()[language]).tokens
    return tokens("\n".join(line.text[:LONGEST_LINE] if line.is_code else "" for line in lines[:MOST_LINES]))


def traits_of(lines: Lines, language: str) -> Traits:
    code = code_of(lines, language)
    traits: Traits = defaultdict(set)
    for unit in code.units:
        _add_unit(unit, code, traits)
    for run in runs_of(lines, code):
        traits[whole_run([shape_of(step, code) for step in run])].update(step.line for step in run)
    for number, words in prose_of(lines, code):
        for at in range(max(len(words) - PHRASE + 1, len(words) > 1)):
            traits[Trait("words", tuple(words[at : at + PHRASE]))].add(number)
    for name in sorted(code.variables | code.helpers):
        traits[Trait("name", (name,))] = set()
    return dict(traits)


def prose_of(lines: Lines, code: Code) -> list[tuple[int, list[str]]]:
    """The words of each line of a comment or of a text cell, with the line's index."""
    written = [(n, line.text[:LONGEST_LINE]) for n, line in enumerate(lines[:MOST_LINES]) if not line.is_code]
    return [(number, re.findall(r"\w+", text.lower())) for number, text in code.comments + written]


def shape_of(step: Step, code: Code) -> str:
    """A step without the names that the student chose."""
    return " ".join("_" if t in code.variables else "@" if t in code.helpers else t for t in step.tokens)


def runs_of(lines: Lines, code: Code) -> Iterator[list[Step]]:
    """The units, each cut where it passes to another cell or file, and where another unit interrupts it."""
    steps = sorted((step.line, n, at) for n, unit in enumerate(code.units) for at, step in enumerate(unit))
    for _, run in groupby(steps, key=lambda its: (its[1], lines[its[0]].place)):
        yield [code.units[number][at] for _, number, at in run]


def whole_run(shapes: Sequence[str]) -> Trait:
    """The trait of having a run of just these steps, in any order."""
    return Trait("code", (tuple(sorted(shapes)),))


def _add_unit(unit: list[Step], code: Code, traits: Traits) -> None:
    """Each step's shape, and its words in any order; and each two places that share a variable."""
    uses: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for step in unit:
        shape = shape_of(step, code)
        traits[Trait("code", (shape,))].add(step.line)
        words = frozenset(token for token in shape.split(" ") if token[-1:].isalnum()) - TURNED_ROUND
        traits.setdefault(Trait("code", (words,)), set())
        for at, token in enumerate(step.tokens):
            if token in code.variables and token != "_":
                uses[token].append((shape, at, step.line))
    for places in uses.values():
        links = (
            combinations(places, 2)
            if len(places) <= FEW_USES
            else ((places[0], place) for place in places[1:])
        )
        for one, other in map(sorted, links):
            traits[Trait("code", (*one[:2], *other[:2]))].update((one[2], other[2]))
