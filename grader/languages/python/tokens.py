"""Cuts Python into functions and lines. It need not be free of errors."""

import keyword
import re
from collections.abc import Iterator

from grader.languages.tokens import NESTING, Code, Step, scan

TOKEN = re.compile(
    r"""(?P<comment>#.*|\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z))|(?P<word>[^\W\d]\w*)|(?P<newline>\n[ \t]*)"""
    r"""|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\d+(?:\.\d+)?|[-+*/<>=!]=|\S"""
)
BINDS = {"def", "class", "as", "lambda"}


def read_code(text: str) -> Code:
    """What lies outside every function and class is one unit, however it is cut into cells."""
    code, depth, indent, indents = Code([[]], set(), set(), []), 0, 0, [0]
    step, unit = Step(0, []), code.units[0]
    for line, kind, token in scan(TOKEN, text, code):
        if kind == "newline":
            if depth <= 0:
                step, depth, indent = Step(0, []), 0, len(token) - 1
            continue
        if not step.tokens:
            if not indent:
                unit = code.units[0]
                if token in ("def", "class"):
                    code.units.append(unit := [])
            indents = [*(outer for outer in indents if outer < indent), indent]
            unit.append(step := Step(line, [], str(len(indents))))
        step.last_line = line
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
