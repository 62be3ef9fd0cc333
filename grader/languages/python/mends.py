"""Edits of Python that only mend: they add what beginners leave out, or undo a slip that no model answer has."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches

from grader.languages.program import Change, Span

LIKELY, POSSIBLE = 1, 2
"""Ranks. Neither is that of a fault, so none of these makes a mutant."""
IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "add", "update"}
METHODS = {*IN_PLACE, "copy", "pop", "keys", "values", "items"}
EMPTY = "0", "[]", "False", "None"


class Mender:
    """Lists the mends of one function. `span` says where a node stands in the `source`."""

    def __init__(
        self, source: str, span: Callable[[ast.expr | ast.stmt], Span], variables: Collection[str]
    ) -> None:
        self._source, self._span, self._variables = source, span, sorted(variables)

    def changes(self, function: ast.FunctionDef) -> Iterator[Change]:
        parameters = [argument.arg for argument in function.args.args]
        first, last = function.body[:2][-1 if ast.get_docstring(function) else 0], function.body[-1]
        if indent := self._indent(first):
            start, end = self._span(first).start, self._line_end(last)
            for name in (name for name in parameters if name in _indexed(function)):
                for value in (*EMPTY, name):
                    guard = f"if not {name}:\n{indent}    return {value}\n{indent}"
                    yield Change(Span(start, start), guard, f"test for an empty `{name}`", POSSIBLE)
            for value in () if isinstance(last, ast.Return) else (*self._variables, "0", "True", "False"):
                yield Change(
                    Span(end, end), f"\n{indent}return {value}", f"return `{value}` at the end", POSSIBLE
                )
        for node in ast.walk(function):
            if isinstance(node, ast.If | ast.While):
                for name in sorted(_indexed(node.test) & set(parameters)):
                    yield self._becomes(node.test, f"not {name} or {self._text(node.test)}", POSSIBLE)
                    yield self._becomes(node.test, f"{name} and {self._text(node.test)}", POSSIBLE)
            if isinstance(node, ast.For | ast.While | ast.If) and node.body[1:] and not node.orelse:
                yield from self._moved_out(node, node.body[-1])
            if isinstance(node, ast.expr | ast.stmt):
                yield from (self._becomes(node, text, rank) for text, rank in self._slips(node, function))

    def _slips(self, node: ast.expr | ast.stmt, function: ast.FunctionDef) -> Iterator[tuple[str, int]]:
        match node:
            case ast.Name(name, ast.Load()) if name not in self._variables:
                cutoff = 0.8 if hasattr(builtins, name) else 0.4
                yield from ((near, LIKELY) for near in get_close_matches(name, self._variables, 2, cutoff))
            case ast.Attribute(attr=name) if name in METHODS and not _is_called(node, function):
                yield f"{self._text(node)}()", LIKELY
            case (
                ast.Assign(value=ast.Call(ast.Attribute(attr=name)) as call)
                | ast.AugAssign(value=ast.Call(ast.Attribute(attr=name)) as call)
            ) if name in IN_PLACE:
                yield self._text(call), LIKELY
            case ast.AugAssign(target, ast.Add(), ast.Name() | ast.Subscript() as value):
                yield f"{self._text(target)} += [{self._text(value)}]", POSSIBLE
            case ast.Compare(left, [ast.Eq()], [ast.List([]) | ast.Tuple([])]):
                yield f"not {self._text(left)}", LIKELY
            case ast.List([]) | ast.Tuple([]):
                yield "()" if isinstance(node, ast.List) else "[]", POSSIBLE
            case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)):
                yield self._text(left), LIKELY
            case ast.Return(ast.Name() as value):
                yield from ((f"return {kind}({self._text(value)})", POSSIBLE) for kind in ("list", "tuple"))

    def _moved_out(self, block: ast.stmt, last: ast.stmt) -> Iterator[Change]:
        """The last line of a block may be indented too far."""
        if (inner := self._indent(last)) and last.lineno == last.end_lineno:
            start = self._span(last).start
            yield Change(Span(start - len(inner), start), self._indent(block), "indent this less", LIKELY)

    def _becomes(self, node: ast.expr | ast.stmt, text: str, rank: int) -> Change:
        return Change(self._span(node), text, f"change `{self._text(node)}` to `{text}`", rank)

    def _indent(self, node: ast.stmt) -> str:
        """It is empty if the statement does not start its line."""
        start = self._span(node).start
        before = self._source[self._source.rfind("\n", 0, start) + 1 : start]
        return before if before.isspace() else ""

    def _line_end(self, node: ast.stmt) -> int:
        return f"{self._source}\n".index("\n", self._span(node).end)

    def _text(self, node: ast.expr | ast.stmt) -> str:
        return self._span(node).of(self._source)


def _is_called(node: ast.expr, function: ast.FunctionDef) -> bool:
    return any(isinstance(call, ast.Call) and call.func is node for call in ast.walk(function))


def _indexed(node: ast.AST) -> set[str]:
    indexed = (inner.value for inner in ast.walk(node) if isinstance(inner, ast.Subscript))
    return {value.id for value in indexed if isinstance(value, ast.Name)}
