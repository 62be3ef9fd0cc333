"""The student's own numbered lines, for a load message or a failure."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.results import Blame, Failure, FileResult, LoadMessage

BEFORE, AFTER = 2, 1
LONGEST_LINE = 300
MOST_LINES = 15


@dataclass(frozen=True)
class Excerpt:
    """A place in the student's work, and what happened there. There are no lines if the source is not at hand."""

    file: str
    """The main file or a helper file."""
    language: str
    at: Blame
    lines: tuple[tuple[int, str], ...]

    @property
    def marked(self) -> range:
        """The numbers of the lines that it is about."""
        return range(self.at.line, max(self.at.line, self.at.last_line) + 1) if self.at.line else range(0)

    @property
    def place(self) -> str:
        """Such as `trees.ipynb, cell 3, lines 2 to 5`."""
        parts, marked = [self.file] if self.file else [], self.marked
        if self.at.cell:
            parts.append(f"cell {self.at.cell}")
        if marked:
            parts.append(f"lines {marked[0]} to {marked[-1]}" if len(marked) > 1 else f"line {marked[0]}")
        return ", ".join(parts)

    @property
    def left_out(self) -> int:
        """How many of the marked lines are past those that are shown."""
        is_cut = len(self.lines) == MOST_LINES
        return max(0, self.marked.stop - 1 - self.lines[-1][0]) if is_cut else 0


@dataclass(frozen=True)
class Message:
    """A message from loading, with the places at which it came again."""

    text: str
    is_error: bool
    excerpt: Excerpt
    again: tuple[str, ...]


def messages(file: FileResult) -> list[Message]:
    """Each of the file's messages, once."""
    found: dict[tuple[str, bool], list[LoadMessage]] = {}
    for message in file.messages:
        found.setdefault((message.text, message.is_error), []).append(message)
    told = []
    for (text, is_error), its in found.items():
        first, *again = (Blame(message.file, message.cell, message.line) for message in its)
        places = dict.fromkeys(Excerpt(at.file, "", at, ()).place for at in again if at != first)
        told.append(Message(text, is_error, _excerpt(file, first), tuple(filter(None, places))))
    return told


def blamed(failure: Failure, files: Iterable[FileResult] = ()) -> Excerpt | None:
    """The lines to which a failure was traced. `files` are those of its question's role."""
    if not failure.blame:
        return None
    file = next((file for file in files if file.language), FileResult(""))
    return _excerpt(file, failure.blame, whole_cell=True)


def _excerpt(file: FileResult, at: Blame, *, whole_cell: bool = False) -> Excerpt:
    if at.file:  # A helper that is a notebook is kept as one text, in which a cell's lines cannot be found.
        source = next((h.source for h in file.helpers if h.name == at.file and not at.cell), "")
    else:
        source = file.cells[at.cell - 1].source if 0 < at.cell <= len(file.cells) else file.source
    lines = source.removesuffix("\n").split("\n") if source else []
    if at.last_line > at.line > 0:
        first, last = at.line, at.last_line
    elif at.line:
        first, last = max(1, at.line - BEFORE), at.line + AFTER
    else:
        first, last = 1, len(lines) if whole_cell and at.cell else 0
    numbers = range(first, min(last, len(lines)) + 1)[:MOST_LINES]
    shown = tuple((number, _cut(lines[number - 1])) for number in numbers)
    return Excerpt(at.file or file.taken, file.language, at, shown)


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]} ..."
