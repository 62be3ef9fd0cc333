"""Finds definitions in the parts of a student's work that marking does not run."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from textwrap import dedent

from grader.languages.python.names import bound_by

CODE = re.compile(
    r"^([ \t]*)(?:(?:def|class) \w+.*(?:\n(?:\1[ \t]+.*|\1\).*|[ \t]*$))*"
    r"|\w+ *= *(?:.*[(\[{,] *\n)*.*(?:\n\1[)\]}]+)?|(?:import|from) \w.*)",
    re.MULTILINE,
)
MOST_TEXT = 20_000
MAIN_GUARDS = "__name__ == '__main__'", "'__main__' == __name__"


def code_in_text(text: str) -> list[str]:
    """The stretches of a Markdown or raw cell that look like definitions."""
    return [dedent(match[0]) for match in CODE.finditer(text[:MOST_TEXT])]


def unrun_definitions(
    text_cells: Mapping[str, Sequence[str]], statements: Sequence[ast.stmt], namespace: Mapping[str, object]
) -> dict[str, str]:
    """For each name that is missing or is still the starter's, and is defined where it is not run: the reason."""
    last = {node.name: node for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    last_values = {
        node.targets[0].id: node
        for node in statements
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    return {
        name: f"`{name}` is defined {where}, and was not run."
        for where, node in _unrun(text_cells, statements)
        if not _is_placeholder(node)
        for name in sorted(bound_by(node))
        if name not in namespace or _is_placeholder(last.get(name) or last_values.get(name))
    }


def _unrun(
    text_cells: Mapping[str, Sequence[str]], statements: Sequence[ast.stmt]
) -> Iterator[tuple[str, ast.stmt]]:
    for cell, stretches in text_cells.items():
        for stretch in stretches:
            with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
                for node in ast.parse(stretch).body:
                    yield f"in cell {cell}, which is not a code cell", node
    for node in statements:
        if isinstance(node, ast.If) and ast.unparse(node.test) in MAIN_GUARDS:
            for inner in node.body:
                yield f"on line {inner.lineno}, under `if __name__ == '__main__'`", inner


def _is_placeholder(node: ast.stmt | None) -> bool:
    match node:
        case ast.FunctionDef(body=body) | ast.ClassDef(body=body):
            return all(map(_is_placeholder, body))
        case ast.Assign(value=ast.Constant(value=value)) | ast.Return(value=ast.Constant(value=value)):
            return value is None or value is ...
        case ast.Pass() | ast.Raise() | ast.Expr(value=ast.Constant()):
            return True
    return False
