"""The lines of source around a load message."""

from dataclasses import dataclass

from grader.results import FileResult, LoadMessage

BEFORE, AFTER = 2, 1
LONGEST_LINE = 300


@dataclass(frozen=True)
class Excerpt:
    """A message, with numbered lines. There are none if the message is about the whole file."""

    message: LoadMessage
    lines: list[tuple[int, str]]


def excerpts(file: FileResult) -> list[Excerpt]:
    """One for each of the file's messages."""
    lines = file.source.removesuffix("\n").split("\n") if file.messages else []

    def around(line: int) -> list[tuple[int, str]]:
        numbers = range(max(1, line - BEFORE), min(len(lines), line + AFTER) + 1) if line else range(0)
        return [(number, lines[number - 1][:LONGEST_LINE]) for number in numbers]

    return [Excerpt(message, around(message.line)) for message in file.messages]
