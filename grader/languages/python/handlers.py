"""Lets the grader see an error that the student's own `except` swallows, such as that of a missing library."""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from grader.languages.python.stacks import is_students

HOOK = "__error_caught__"
"""The built-in that a watched handler calls first."""

CATCHES_OURS = {"BaseException", "Exception", "ImportError", "ModuleNotFoundError", "OSError", "IOError"}
CATCHES_OURS |= {"FileNotFoundError", "PermissionError", "URLError", "ConnectionError", "RequestException"}


def on_caught(hook: Callable[[], object]) -> None:
    """Have `hook` called while the error is being handled, by a watched handler or by `contextlib.suppress`."""
    setattr(builtins, HOOK, hook)
    leave = suppress.__exit__

    def leave_and_tell(manager: Any, *error: Any) -> Any:
        is_suppressed = leave(manager, *error)
        if is_suppressed and is_students(sys._getframe(1).f_code.co_filename):
            hook()
        return is_suppressed

    setattr(suppress, "__exit__", leave_and_tell)  # noqa: B010


def watch_handlers(tree: ast.AST, *, in_functions: bool) -> None:
    """Put a call of `HOOK` into each handler that may hide such an error. Numba could not compile that call."""
    for node in _statements(tree, in_functions):
        for handler in node.handlers if isinstance(node, ast.Try) else ():
            if _may_catch_ours(handler) and not _has_stand_ins(node, handler):  # type: ignore[arg-type]
                call = ast.copy_location(ast.Expr(ast.Call(ast.Name(HOOK, ast.Load()), [], [])), handler)
                handler.body.insert(0, ast.fix_missing_locations(call))


def _statements(node: ast.AST, in_functions: bool) -> Iterator[ast.AST]:
    if in_functions or not isinstance(node, ast.FunctionDef):
        yield node
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _statements(child, in_functions)


def _may_catch_ours(handler: ast.ExceptHandler) -> bool:
    parts = ast.walk(handler.type) if handler.type else ()
    names = {getattr(part, "id", None) or getattr(part, "attr", None) for part in parts}
    return not handler.type or not names.isdisjoint(CATCHES_OURS)


def _has_stand_ins(attempt: ast.Try, handler: ast.ExceptHandler) -> bool:
    """Whether the attempt only imports, and the handler imports or defines each of those names in another way."""
    if not all(isinstance(node, ast.Import | ast.ImportFrom) for node in attempt.body):
        return False
    return set(_defined(attempt.body)) <= set(_defined(handler.body))


def _defined(body: list[ast.stmt]) -> Iterator[str]:
    for node in body:
        match node:
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                yield from (alias.asname or alias.name for alias in names)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() | ast.Name()):
                yield name
