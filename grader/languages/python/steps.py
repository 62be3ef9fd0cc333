"""Reads Python as an outline: each logical line, with the block beneath it. `elif` and `else` are steps beside `if`."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace

from grader.languages.outline import Proof, Step, Token, write
from grader.languages.python.names import bound_by, changed_by
from grader.languages.python.statements import DEFINES
from grader.languages.tokens import NESTING

STRING = (
    r"""[A-Za-z]{0,2}(?:(?P<quotes>\"{3}|'{3})(?s:\\.|[^\\])*?(?:(?P=quotes)|\\?\Z)"""
    r"""|'(?s:\\.|[^'\\\n])*+'?|"(?s:\\.|[^"\\\n])*+"?)"""
)
"""One that is never closed ends with its line, or its file. So reading takes linear time."""
TOKEN = re.compile(
    rf"(?P<space>(?:\s|\\\n|#.*)*+)(?P<text>{STRING}|\d+\.\d*|\.?\w+|(?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=|\*\*|//|<<|>>|->|\S)"
)
BRANCHES = {"if", "elif", "else", "for", "while"}
DEEPEST = 40
TRAP = Step((Token("raise"), Token("SystemExit", " ")))


def read_outline(source: str) -> Step:
    """The outline of a cell."""
    text = f"\n{source}"
    lines = list(_lines(text))
    ending = text[sum(len(token.space + token.text) for line in lines for token in line) :]
    gaps = [_split_gap(line[0].space) for line in lines] + [_split_gap(ending + "\n")]
    flat = [
        _step(line, above, space, remark)
        for line, (_, above, space), (remark, _, _) in zip(lines, gaps, gaps[1:], strict=False)
    ]
    units = tuple(map(_with_names, _block(flat[::-1], -1, 0)))
    return Step((), units, below=gaps[-1][1], joints=("", ""))


def parse(source: str) -> ast.Module | None:
    """The syntax tree, if the code is valid as it stands."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _lines(text: str) -> Iterator[list[Token]]:
    line, depth, at = list[Token](), 0, 0
    while found := TOKEN.match(text, at):
        space, word, at = found["space"], found["text"], found.end()
        # A bracket that is never closed must not swallow the next function.
        if line and re.search(r"(?<!\\)\n|#", space) and (depth <= 0 or word == "def"):
            yield line
            line, depth = [], 0
        line.append(Token(word, space))
        depth += NESTING.get(word, 0)
    if line:
        yield line


def _split_gap(gap: str) -> tuple[str, str, str]:
    """The rest of the line before, the lines between, and the line break with the indent."""
    first, last = gap.find("\n"), gap.rfind("\n")
    return gap[:first], gap[first:last], gap[last:]


def _step(line: list[Token], above: str, space: str, remark: str) -> Step:
    first, has_block = line[0].text, line[-1].text == ":"
    proof = Proof.NONE if has_block else Proof.ITSELF
    return Step(
        (Token(first), *line[1:]),
        above=above,
        space=space,
        remark=remark,
        joints=("", "") if has_block else None,
        proof=(Proof.FIRST_CHILD if has_block else Proof.NONE) if first in BRANCHES else proof,
        is_comment=len(line) == 1 and first[-1] in "'\"",
    )


def _block(stack: list[Step], outer: int, depth: int) -> tuple[Step, ...]:
    """Take the steps that are indented further than `outer` off the stack."""
    steps = []
    while stack and len(stack[-1].space) > outer:
        step = stack.pop()
        if step.joints and depth < DEEPEST:
            step = replace(step, children=_block(stack, len(step.space), depth + 1))
        steps.append(step)
    return tuple(steps)


def _with_names(unit: Step) -> Step:
    """A top-level statement, with the names that it defines and its functions' variables."""
    if not (tree := parse(text := write(unit))) or not tree.body:
        found = DEFINES.match(text)
        return replace(unit, defines=frozenset([found[1] or found[2]] if found else []))
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    nodes = [node for function in functions for node in ast.walk(function)]
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    defines = frozenset(name for node in tree.body for name in (*bound_by(node), *changed_by(node)))
    return replace(_with_variables(unit, variables - defines), defines=defines)


def _with_variables(step: Step, variables: set[str]) -> Step:
    tokens, depth = list(step.tokens), 0
    for at, token in enumerate(tokens):
        depth += NESTING.get(token.text, 0)
        if token.text in variables:
            is_keyword = (
                depth > 0 and tokens[0].text != "def" and [t.text for t in tokens[at + 1 : at + 2]] == ["="]
            )
            tokens[at] = token._replace(is_variable=not is_keyword)
    children = tuple(_with_variables(child, variables) for child in step.children)
    return replace(step, tokens=tuple(tokens), children=children)
