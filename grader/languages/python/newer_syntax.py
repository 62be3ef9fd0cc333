"""Syntax of Python 3.12, which students may have when the grader has 3.11."""

import re
import sys

F_STRING = re.compile(r"""\b(?:[fF][rR]?|[rR][fF])(["'])(?!\1\1)""")
TYPE_PARAMETERS = re.compile(r"\s*(type\s+\w+\s*(\[.*\])?\s*=|(async\s+)?def\s+\w+\[|class\s+\w+\[)")


def needs_newer_python(message: str, line: str) -> bool:
    """Whether a syntax error is none in later versions."""
    is_f_string = "f-string" in message and "cannot include" in message
    return sys.version_info < (3, 12) and bool(
        is_f_string or TYPE_PARAMETERS.match(line) or requoted(line) != line
    )


def requoted(line: str) -> str:
    """A line in which each f-string that uses its own quote within braces has triple quotes."""
    done, rest = "", line
    while sys.version_info < (3, 12) and (start := F_STRING.search(rest)):
        quote, depth, is_nested, index = start[1], 0, False, start.end()
        while index < len(rest) and (depth or rest[index] != quote):
            if not depth and (rest[index] == "\\" or rest.startswith("{{", index)):
                index += 1
            elif rest[index] in "{}":
                depth = max(depth + (1 if rest[index] == "{" else -1), 0)
            is_nested = is_nested or bool(depth and rest[index] == quote)
            index += 1
        if index >= len(rest):
            break
        extra = 2 * quote if is_nested else ""
        done += rest[: start.end()] + extra + rest[start.end() : index + 1] + extra
        rest = rest[index + 1 :]
    return done + rest
