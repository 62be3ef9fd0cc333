"""Reads what an assignment's modules import, without running them."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path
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


def reach(modules: Iterable[Path], folder: Path) -> tuple[set[Path], set[str]]:
    """The folder's files that these modules may load, even inside a function, and the other modules named."""
    files: set[Path] = set()
    others: set[str] = set()
    left = list(modules)
    while left:
        if (file := left.pop()) in files or not file.is_file() or not file.is_relative_to(folder):
            continue
        files.add(file)
        left += [parent / "__init__.py" for parent in file.parents]
        for level, name, *_ in imports_in(_parsed(file)):
            if level:
                target = file.parents[level - 1].joinpath(*name.split("."))
                left += [target.with_name(f"{target.name}.py"), target / "__init__.py"]
            else:
                others.add(name)
    return files, others


def only_gathers(module: Path) -> bool:
    """Whether a module does no more than pass on what it imports."""
    return not any(
        isinstance(node, ast.Call | ast.FunctionDef | ast.Lambda) for node in ast.walk(_parsed(module))
    )


def _parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return ast.Module([], [])  # Whatever imports it will say so.
