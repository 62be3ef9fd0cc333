"""The lines of source around a load message."""

from dataclasses import dataclass

from grader.results import FileResult, LoadMessage

BEFORE, AFTER = 2, 1
LONGEST_LINE = 300


@dataclass(frozen=True)
class Excerpt:
    """A message, with numbered lines. There are none if the message is about a whole file or cell."""

    file: str
    """The main file or the helper file that the message is about."""
    message: LoadMessage
    lines: list[tuple[int, str]]

    @property
    def place(self) -> str:
        """Such as `, cell 3, line 2`, to follow the file's name."""
        parts = {"cell": self.message.cell, "line": self.message.line}
        return "".join(f", {word} {number}" for word, number in parts.items() if number)


def excerpts(file: FileResult) -> list[Excerpt]:
    """One for each of the file's messages."""

    def around(message: LoadMessage) -> list[tuple[int, str]]:
        source = file.cells[message.cell - 1].source if 0 < message.cell <= len(file.cells) else file.source
        if message.file:
            source = next((helper.source for helper in file.helpers if helper.name == message.file), "")
        lines, line = source.removesuffix("\n").split("\n"), message.line
        numbers = (
            range(max(1, line - BEFORE), min(len(lines), line + AFTER) + 1) if line and source else range(0)
        )
        return [(number, lines[number - 1][:LONGEST_LINE]) for number in numbers]

    return [Excerpt(message.file or file.taken, message, around(message)) for message in file.messages]
