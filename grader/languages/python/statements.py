"""Splits a cell into top-level statements, so that a fault in one costs no other."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from grader.languages.python.newer_syntax import needs_newer_python, requoted

LINES_A_CELL = 10_000_000
MOST_SYNTAX_ERRORS = 200

# What a line looks like that starts a top-level statement, rather than goes on with one.
STARTS = re.compile(r"(?!(else|elif|except|finally)\b)[@A-Za-z_]")
DEFINES = re.compile(r"(?:async\s+)?(?:def|class)\s+(\w+)|(\w+)\s*(?::[^=]+)?=")
TIMED_CELL = re.compile(r"%%(time|capture|prun)\b.*")
CAPTURED_CELL = re.compile(r"\s*%%capture\b(?: +--\S+)* +(\w+)")
TIMED_LINE = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)

INVISIBLE = str.maketrans("\u00a0\u202f\u3000", "   ", "\u200b\ufeff")
"""Spaces that come with code copied from a page, and that Python refuses."""


class Broken(NamedTuple):
    """A statement with a syntax error."""

    line: int
    text: str
    name: str
    """What it would have defined, if that shows."""
    is_newer_python: bool = False


def step_of(cell: int, line: int) -> int:
    """The number by which a statement is known. Line 0 stands for drawing the cell's figures."""
    return cell * LINES_A_CELL + line


def place_of(step: int) -> tuple[int, int]:
    """The cell and the line of a step."""
    return divmod(step, LINES_A_CELL)


def split(source: str, transform: Callable[[str], str]) -> tuple[list[ast.stmt], list[Broken]]:
    """A cell's statements, with their own line numbers. `transform` turns magics into Python."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return ast.parse(source).body, []
    lines = TIMED_LINE.sub(r"\1", source).split("\n")
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if TIMED_CELL.fullmatch(lines[first].strip()):
        lines[first] = ""
    broken: list[Broken] = []
    while len(broken) < MOST_SYNTAX_ERRORS:
        try:
            return _parse(lines, transform), broken
        except (SyntaxError, ValueError, RecursionError) as error:
            line = min(max(getattr(error, "lineno", None) or 1, 1), len(lines))
            faulty = lines[line - 1]
            mended = faulty.translate(INVISIBLE) if "non-printable" in str(error) else requoted(faulty)
            if mended != faulty:
                lines[line - 1] = mended
                continue
            start, end = _statement_around(lines, line - 1, str(error))
            defined = next(filter(None, map(DEFINES.match, lines[start:end])), None)
            words = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            name = defined[1] or defined[2] if defined else ""
            broken.append(Broken(line, words, name, needs_newer_python(words, faulty)))
            if not any(map(str.strip, lines[start:end])):
                break
            lines[start:end] = [""] * (end - start)
    return [], broken


def _parse(lines: list[str], transform: Callable[[str], str]) -> list[ast.stmt]:
    blank = next((number for number, line in enumerate(lines) if line.strip()), 0)
    text = "\n".join(lines[blank:])
    try:
        return ast.parse("\n" * blank + text).body
    except SyntaxError:  # It may be IPython's own syntax.
        return ast.parse("\n" * blank + transform(text)).body


def _statement_around(lines: list[str], index: int, error: str) -> tuple[int, int]:
    if "expected an indented block" in error:  # It is reported at the statement after the faulty one.
        index = max((n for n in range(index) if lines[n].strip()), default=index)
    starts = [
        n for n, line in enumerate(lines) if STARTS.match(line) and not (n and lines[n - 1].startswith("@"))
    ]
    return max((n for n in starts if n <= index), default=0), min(
        (n for n in starts if n > index), default=len(lines)
    )
