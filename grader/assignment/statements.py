"""Finds a module's import statements, without running it."""

import ast
from collections.abc import Iterator
from typing import NamedTuple


class Import(NamedTuple):
    """A name that may be a module's."""

    level: int
    """The dots before it."""
    name: str
    line: int
    in_function: bool


def imports_in(node: ast.AST, in_function: bool = False) -> Iterator[Import]:
    """What may be imported when the code runs, which leaves out what is only for a type checker."""
    if isinstance(node, ast.Import):
        yield from (Import(0, alias.name, node.lineno, in_function) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
        yield from (
            Import(node.level, name, node.lineno, in_function) for name in (node.module or "", *names)
        )
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        yield from (found for child in node.orelse for found in imports_in(child, in_function))
    elif not isinstance(node, ast.expr):
        inside = in_function or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        yield from (found for child in ast.iter_child_nodes(node) for found in imports_in(child, inside))
