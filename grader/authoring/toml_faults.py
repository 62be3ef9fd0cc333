"""Puts a fault in `assignment.toml` into words: its line, what is wrong there, and what to do."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from grader.errors import did_you_mean

Key = Sequence[str | int]

SEARCHED_LINES = 1000
SYNTAX_REMEDIES = {
    "[\u201c\u201d\u2018\u2019]": "Use straight quotes. A word processor has made these curly.",
    "[\u00a0\u200b\u202f\u3000\ufeff]": "It has an invisible or non-breaking space. Type the line again.",
    "^```": "This line came from a web page with the settings. Delete it.",
    r"= *\d+,\d": "Write a decimal with a point, as in 1.5.",
    r"= *(True|False|TRUE|FALSE)\b": "Write true and false in lower case.",
    r"= *\d+[/.]\d+[/.]\d|= *\d{4}-\d\d-\d\d[T ]\d?\d:\d\d(?!:)": "Write a time as 2027-04-23T22:00:00.",
    r'".*\\': "Write a path with forward slashes.",
    r"^\s*[\w.]+\s*:": "Write a setting with `=`, not `:`.",
    r"^\s*\[\w+\]": "A table may be opened only once. Each question starts with [[questions]].",
    r"= *\[? *(?!true|false)[A-Za-z]": 'Put text in quotes, as in title = "Lists".',
}
WANTED = {
    "string_type": "Put it in quotes.",
    "tuple_type": 'Write a list, as in ["one"]; or open each of several tables with double brackets.',
    "model_type": "Write a table, under a [heading] or in { braces }.",
    "dict_type": "Write a table, under a [heading] or in { braces }.",
}


def fault_at(key: Key, words: str) -> PydanticCustomError:
    """What a validator of the whole file raises, to be reported at one of its settings."""
    return PydanticCustomError("at", "{words}", {"words": words, "key": tuple(key)})


def syntax_fault(text: str, error: tomllib.TOMLDecodeError) -> str:
    """What follows the file's name in a message."""
    lines = text.rstrip().split("\n")
    cause, _, place = str(error).partition(" (at ")
    number = min(int(found[1]) if (found := re.search(r"line (\d+)", place)) else len(lines), len(lines))
    line = lines[number - 1]
    remedies = (remedy for pattern, remedy in SYNTAX_REMEDIES.items() if re.search(pattern, line))
    remedy = next(
        remedies, "Look for a missing value, quote or bracket here or just above, or a setting given twice."
    )
    return f"line {number}, is not valid TOML: {cause}.\n    {line.strip()[:200]}\n{remedy}"


def setting_faults(text: str, model: type[BaseModel], error: ValidationError) -> Iterator[str]:
    """A line for each fault."""
    faults = error.errors()
    for fault in faults:
        key = fault.get("ctx", {}).get("key") or fault["loc"]
        # A list whose items are wrong is also reported as too short.
        if fault["type"] == "too_short" and any(
            other["loc"][: len(key)] == key != other["loc"] for other in faults
        ):
            continue
        name = ".".join(part for part in key if isinstance(part, str) and part != "[key]")
        line = line_of(text, key)
        yield f"  {f'line {line}, ' if line else ''}{name or 'settings'}: {_words(fault, model)}"


def _words(fault: ErrorDetails, model: type[BaseModel]) -> str:
    last = str(fault["loc"][-1]) if fault["loc"] else ""
    if fault["type"] == "missing":
        return f"this is missing. Add `{last}`."
    if fault["type"] == "extra_forbidden":
        known = _fields(model, fault["loc"][:-1])
        if last in model.model_fields:
            return "this belongs at the top level. Move it above the first [heading]."
        remedy = did_you_mean(last.lower(), known) or f" Here there may be: {', '.join(known)}."
        return f"there is no such setting.{remedy}"
    if fault["type"] in WANTED:
        return f"{fault['input']!r:.60} is of the wrong kind. {WANTED[fault['type']]}"
    words = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    return f"{words}." if isinstance(fault["input"], dict) else f"{words}. It is {fault['input']!r:.60}."


def _fields(model: Any, key: Key) -> list[str]:
    """The settings that the table at a key may have."""
    for part in key:
        if part in getattr(model, "model_fields", ()):
            annotation = model.model_fields[part].annotation
            model = next(
                kind for kind in (annotation, *get_args(annotation)) if hasattr(kind, "model_fields")
            )
    return list(model.model_fields)


def line_of(text: str, key: Key) -> int:
    """The line that sets a key, or else the nearest table above it. It is 0 if none does.

    tomllib keeps no places, so this reads ever more of the file until the key is there.
    """
    lines = text.split("\n")[:SEARCHED_LINES]
    start, best, found = 0, 0, 0
    for end in range(1, len(lines) + 1):
        with suppress(tomllib.TOMLDecodeError):
            if (depth := _depth(tomllib.loads("\n".join(lines[:end])), key)) > best:
                best, found = depth, start + 1
            start = end
    return found


def _depth(value: Any, key: Key) -> int:
    for depth, part in enumerate(key):
        try:
            value = value[part]
        except (LookupError, TypeError):
            return depth
    return len(key)
