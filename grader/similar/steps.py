"""Cuts code into units (clauses, functions) of steps (goals, lines). It need not be free of errors."""

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

PROLOG = re.compile(
    r"""(?P<comment>%.*|/\*(?s:.*?)(?:\*/|\Z))|(?P<word>[^\W\d]\w*)|(?P<newline>\n)|(?P<end>\.(?=\s|%|\Z))"""
    r"""|0'\\?.|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\d+(?:\.\d+)?|[-+*/\\^<>=~:?@#&$]+|\S"""
)
PYTHON = re.compile(
    r"""(?P<comment>#.*|\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z))|(?P<word>[^\W\d]\w*)|(?P<newline>\n[ \t]*)"""
    r"""|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\d+(?:\.\d+)?|[-+*/<>=!]=|\S"""
)
NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
CONTROL = {",", ":-", "-->", ";", "->", "*->"}
BINDS = {"def", "class", "as", "lambda"}


class Step(NamedTuple):
    line: int
    tokens: list[str]


class Code(NamedTuple):
    units: list[list[Step]]
    variables: set[str]
    helpers: set[str]
    """The predicates that the file defines, which a copier may rename too."""
    comments: list[tuple[int, str]]


def read_prolog(text: str) -> Code:
    code, depth = Code([[]], set(), set(), []), 0
    step = Step(0, [])
    for line, kind, token in _tokens(PROLOG, text, code):
        if kind == "end" or (token in CONTROL and depth <= 0):
            step, depth = Step(0, []), 0
            if kind == "end":
                code.units.append([])
        elif kind != "newline":
            if not step.tokens:
                if not code.units[-1] and kind == "word":
                    code.helpers.add(token)
                code.units[-1].append(step := Step(line, []))
            step.tokens.append(token)
            depth += NESTING.get(token, 0)
            if kind == "word" and (token[0].isupper() or token[0] == "_"):
                code.variables.add(token)
    return code


def read_python(text: str) -> Code:
    """What lies outside every function and class is one unit, however it is cut into cells."""
    code, depth, is_indented = Code([[]], set(), set(), []), 0, False
    step, unit = Step(0, []), code.units[0]
    for line, kind, token in _tokens(PYTHON, text, code):
        if kind == "newline":
            if depth <= 0:
                step, depth, is_indented = Step(0, []), 0, len(token) > 1
            continue
        if not step.tokens:
            if not is_indented:
                unit = code.units[0]
                if token in ("def", "class"):
                    code.units.append(unit := [])
            unit.append(step := Step(line, []))
        is_attribute = step.tokens[-1:] == ["."]
        step.tokens.append(f".{token}" if is_attribute else token.replace("'", '"'))
        depth += NESTING.get(token, 0)
    code.variables.update(name for unit in code.units for step in unit for name in _bound(step.tokens))
    return code


def _bound(tokens: list[str]) -> Iterator[str]:
    """The names that a line of Python gives a value, near enough."""
    depth, is_target = 0, tokens[0] == "def"
    for at, token in enumerate(tokens):
        depth += NESTING.get(token, 0)
        if token == "=" and depth == 0 and tokens[0] != "def":
            yield from (name for name in tokens[:at] if name.isidentifier() and not keyword.iskeyword(name))
        elif token in ("for", "lambda", "in", ":") and tokens[0] != "def":
            is_target = token in ("for", "lambda")
        elif token.isidentifier() and not keyword.iskeyword(token) and (is_target or tokens[at - 1] in BINDS):
            yield token


def _tokens(pattern: re.Pattern[str], text: str, code: Code) -> Iterator[tuple[int, str | None, str]]:
    line = 0
    for found in pattern.finditer(text):
        kind, token = found.lastgroup, found[0]
        if kind == "comment":
            code.comments.extend(enumerate(token.split("\n"), line))
            line += token.count("\n")
        else:
            yield line, kind, token
            line += kind == "newline"
