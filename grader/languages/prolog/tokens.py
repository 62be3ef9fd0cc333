"""Cuts Prolog into clauses and goals. It need not be free of errors."""

import re

from grader.languages.tokens import NESTING, Code, Step, scan

TOKEN = re.compile(
    r"""(?P<comment>%.*|/\*(?s:.*?)(?:\*/|\Z))|(?P<word>[^\W\d]\w*)|(?P<newline>\n)|(?P<end>\.(?=\s|%|\Z))"""
    r"""|0'\\?.|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\d+(?:\.\d+)?|[-+*/\\^<>=~:?@#&$]+|\S"""
)
CONTROL = {",", ":-", "-->", ";", "->", "*->"}


def read_code(text: str) -> Code:
    code, depth = Code([[]], set(), set(), []), 0
    step = Step(0, [])
    for line, kind, token in scan(TOKEN, text, code):
        if kind == "end" or (token in CONTROL and depth <= 0):
            step.last_line, depth = line if kind == "end" else step.last_line, 0
            step = Step(0, [], "" if kind == "end" else token)
            if kind == "end":
                code.units.append([])
        elif kind != "newline":
            if not step.tokens:
                if not code.units[-1] and kind == "word":
                    code.helpers.add(token)
                code.units[-1].append(step := Step(line, [], step.joint))
            step.tokens.append(token)
            step.last_line = line
            depth += NESTING.get(token, 0)
            if kind == "word" and (token[0].isupper() or token[0] == "_"):
                code.variables.add(token)
    return code


def last_line_of_clause(text: str, first: int) -> int:
    """The line with the full stop of the clause that starts on this one."""
    tokens = scan(TOKEN, "\n".join(text.split("\n")[first - 1 :]), Code([], set(), set(), []))
    return first + next((line for line, kind, _ in tokens if kind == "end"), 0)
