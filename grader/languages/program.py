"""A program as text that can be edited, whichever language it is in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, unified_diff
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, Protocol, Self, TypeVar

from grader.execution.workspace import Workspace
from grader.languages.language import ProgrammingLanguage
from grader.results import HelperFile

FAULT = 0
"""The rank of the edits that make mutants. Those of higher ranks are tried only as repairs, in that order."""

DROPPED = "(dropped)"


class Span(NamedTuple):
    """A stretch of a cell, in characters."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Place(NamedTuple):
    """A line, as a person finds it. Outside a notebook the cell is 0."""

    file: str
    cell: int
    line: int

    def __str__(self) -> str:
        return f"cell {self.cell}, line {self.line}" if self.cell else f"line {self.line}"


class Change(NamedTuple):
    """New text for a span, and what that does, in words."""

    span: Span
    text: str
    words: str
    rank: int = FAULT


class Edit(NamedTuple):
    """A change, and where in the program it is."""

    cell: int
    change: Change
    focus: Span
    """The goal or the statement that it changes."""


@dataclass(frozen=True, eq=False)
class Part:
    """A clause or a top-level statement."""

    name: str
    cell: int
    span: Span
    defines: frozenset[str]
    uses: frozenset[str]
    edits: tuple[Edit, ...]
    is_definition: bool = True
    """Whether loading it takes no time to speak of."""


class Source(NamedTuple):
    """One of a program's files."""

    name: str
    """As a person knows it."""
    path: str
    """Within the workspace."""
    cells: tuple[str, ...]
    """Its code, before any edit."""


@dataclass(frozen=True)
class Program:
    """The code of a main file and its helper files. Each has one cell, but for a notebook."""

    cells: tuple[str, ...]
    """Those of all the files, one after another."""
    sources: tuple[Source, ...] = field(compare=False)
    language: ProgrammingLanguage = field(compare=False)
    original: Workspace = field(compare=False)

    @classmethod
    def read(
        cls, language: ProgrammingLanguage, workspace: Workspace, helpers: Iterable[HelperFile] = ()
    ) -> Self:
        """The program in a workspace, with those helper files that hold code."""
        main = language.read_cells(workspace.name, workspace.read(workspace.main))
        sources = (
            Source(workspace.name, workspace.main, tuple(c.source if c.kind == "code" else "" for c in main)),
            *(Source(helper.name, helper.path, (helper.source,)) for helper in helpers if helper.source),
        )
        return cls(tuple(cell for source in sources for cell in source.cells), sources, language, workspace)

    @property
    def name(self) -> str:
        """That of the main file."""
        return self.sources[0].name

    @property
    def workspace(self) -> Workspace:
        """The workspace with the edits made."""
        files, cells = {}, iter(self.cells)
        for _, path, before in self.sources:
            if (after := tuple(islice(cells, len(before)))) != before:
                files[path] = self.language.write_cells(path, self.original.read(path), after)
        return self.original.with_files(files)

    def edited(self, *edits: Edit) -> Self:
        """The program after these edits, made in turn."""
        cells = list(self.cells)
        for cell, ((start, end), text, *_), _ in edits:
            cells[cell] = cells[cell][:start] + text + cells[cell][end:]
        return replace(self, cells=tuple(cells))

    def without(self, parts: Iterable[Part]) -> Self:
        """The program with these parts blanked out. The edits of the others still fit."""
        blank = {part: re.sub(".", " ", part.span.of(self.cells[part.cell])) for part in parts}
        return self.edited(*(Edit(p.cell, Change(p.span, text, ""), p.span) for p, text in blank.items()))

    def places(self, *edits: Edit) -> Iterator[Place]:
        """Where each of these edits, made in turn, stands in this program."""
        for count, edit in enumerate(edits):
            offset = max(edit.change.span.start, edit.focus.start)
            for cell, ((start, end), text, *_), _ in reversed(edits[:count]):
                if cell == edit.cell and offset >= start + len(text):
                    offset += end - start - len(text)
            yield Place(*self._file_and_cell(edit.cell), self.cells[edit.cell].count("\n", 0, offset) + 1)

    def before_and_after(self, edit: Edit) -> tuple[str, str]:
        """The goal or the statement without the edit and with it, each on one line."""
        source, (start, end) = self.cells[edit.cell], edit.change.span
        after = source[edit.focus.start : start] + edit.change.text + source[end : edit.focus.end]
        return flat(edit.focus.of(source)), flat(after) or DROPPED

    def diff(self, edit: Edit) -> str:
        old, new = (program.cells[edit.cell].split("\n") for program in (self, self.edited(edit)))
        return "\n".join(list(unified_diff(old, new, n=1, lineterm=""))[2:])

    def _file_and_cell(self, index: int) -> tuple[str, int]:
        main, *helpers = self.sources
        if index >= len(main.cells):
            return helpers[index - len(main.cells)].name, 0
        return main.name, index + 1 if self.language.has_cells(main.name) else 0


def flat(text: str) -> str:
    """Code on one line, with single spaces."""
    return " ".join(text.split())


def quoted(code: str) -> str:
    """Code as a sentence names it."""
    return f"`{code[:57]}...`" if len(code := flat(code)) > 60 else f"`{code}`"


class Definition(Protocol):
    """A part, or a top-level step of an outline."""

    @property
    def defines(self) -> frozenset[str]: ...

    @property
    def uses(self) -> frozenset[str]: ...


Defining = TypeVar("Defining", bound=Definition)


def reached(parts: Sequence[Defining], names: Iterable[str]) -> list[Defining]:
    """The parts on which these names depend, in the program's order."""
    wanted, found = set(names), set[Defining]()
    while new := [part for part in parts if part not in found and part.defines & wanted]:
        found.update(new)
        wanted.update(name for part in new for name in part.uses)
    return [part for part in parts if part in found]


def renamings(span: Span, name: str, others: Iterable[str], rank: int = FAULT) -> Iterator[Change]:
    """Other names in place of one. The most alike is the likeliest slip, and has the given rank."""
    ranked = sorted(set(others) - {name}, key=lambda other: (-_likeness(name, other), other))
    for place, other in enumerate(ranked[:12]):
        yield Change(span, other, f"change `{name}` to `{other}`", rank + min(place, 3))


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def swap(source: str, first: Span, second: Span, words: str, rank: int = FAULT) -> Change:
    """Two stretches of a cell, each in the other's place."""
    text = second.of(source) + source[first.end : second.start] + first.of(source)
    return Change(Span(first.start, second.end), text, words, rank)


def argument_swaps(source: str, spans: Sequence[Span], whose: str) -> Iterator[Change]:
    """Any two arguments in each other's place. Neighbours make the faults."""
    for one, first in enumerate(spans[:8]):
        for other, second in enumerate(spans[one + 1 : 8], one + 1):
            which = "the arguments" if len(spans) == 2 else f"arguments {one + 1} and {other + 1}"
            yield swap(source, first, second, f"swap {which} of {whose}", min(other - one - 1, 2))
