"""Reads what an assignment's modules import, without running them."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path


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
        for level, name in _imports(file):
            if level:
                target = file.parents[level - 1].joinpath(*name.split("."))
                left += [target.with_name(f"{target.name}.py"), target / "__init__.py"]
            else:
                others.add(name)
    return files, others


def only_gathers(module: Path) -> bool:
    """Whether a module does no more than pass on what it imports."""
    return not any(isinstance(node, ast.Call | ast.FunctionDef | ast.Lambda) for node in _nodes(module))


def _imports(file: Path) -> Iterator[tuple[int, str]]:
    for node in _nodes(file):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.level, node.module or ""
            yield from ((node.level, f"{node.module or ''}.{alias.name}".lstrip(".")) for alias in node.names)


def _nodes(file: Path) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(file.read_bytes()))
    except (SyntaxError, ValueError):
        return iter(())  # Whatever imports it will say so.
