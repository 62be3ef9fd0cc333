"""Code as `grader similar` compares it: units, such as clauses and functions, of steps, such as goals and lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


@dataclass(slots=True)
class Step:
    line: int
    tokens: list[str]
    joint: str = ""
    """How it is joined to the step before: by an operator, or by its depth of indentation."""
    last_line: int = 0


class Code(NamedTuple):
    units: list[list[Step]]
    variables: set[str]
    helpers: set[str]
    """The predicates that the file defines, which a copier may rename too."""
    comments: list[tuple[int, str]]


def scan(pattern: re.Pattern[str], text: str, code: Code) -> Iterator[tuple[int, str | None, str]]:
    """Each token with its line and its kind. Comments are added to the code instead."""
    line = 0
    for found in pattern.finditer(text):
        kind, token = found.lastgroup, found[0]
        if kind == "comment":
            code.comments.extend(enumerate(token.split("\n"), line))
            line += token.count("\n")
        else:
            yield line, kind, token
            line += kind == "newline"
