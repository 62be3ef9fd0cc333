"""The small edits of a Python file or notebook."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate

from grader.languages.program import (
    FAULT,
    Change,
    Edit,
    Part,
    Program,
    Span,
    argument_swaps,
    quoted,
    renamings,
    swap,
)
from grader.languages.python.mends import Mender
from grader.languages.python.names import bound_by, changed_by, used_by
from grader.languages.python.statements import TIMED_LINE, split

MAGIC = re.compile(r"^([ \t]*)[%!]", re.MULTILINE)
OPERATOR = re.compile(r"not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^@]+")
OPERATORS = {
    "+": ["-", "*"],
    "-": ["+", "/"],
    "*": ["/", "+", "**"],
    "/": ["*", "//"],
    "//": ["/", "%"],
    "%": ["//"],
    "**": ["*"],
    "^": ["**"],
    "&": ["|", "-"],
    "|": ["&"],
    "+=": ["-=", "="],
    "-=": ["+=", "="],
    "*=": ["/=", "+="],
    "/=": ["*=", "//="],
    "|=": ["&="],
    "&=": ["|="],
    "<": ["<=", ">", ">="],
    "<=": ["<", ">=", ">"],
    ">": [">=", "<", "<="],
    ">=": [">", "<=", "<"],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
    "in": ["not in"],
    "not in": ["in"],
    "is": ["is not", "=="],
    "is not": ["is", "!="],
    "and": ["or"],
    "or": ["and"],
}
"""What is written by mistake for each operator. The first makes a fault."""
ORDER_MATTERS = {"-", "/", "//", "%", "**", "<", "<=", ">", ">="}
TWINS = [
    ("min", "max"),
    ("any", "all"),
    ("log", "log2"),
    ("log10", "log2"),
    ("argmin", "argmax"),
    ("idxmin", "idxmax"),
    ("floor", "ceil"),
    ("append", "extend"),
    ("keys", "values"),
    ("lstrip", "rstrip"),
    ("sum", "mean"),
    ("issubset", "issuperset"),
    ("union", "intersection"),
]
CONFUSED = {other: one for one, other in reversed(TWINS)} | dict(TWINS)
WRAPPERS = {"abs", "round", "sorted", "reversed", "set", "frozenset", "list", "tuple", "int", "float", "str"}
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
UNRUN = {"annotation", "returns", "decorator_list"}


def python_parts(program: Program) -> list[Part]:
    """Each top-level statement, with its edits."""
    parts = []
    for cell, source in enumerate(program.cells):
        # Magics become comments of the same length, so that every other column stays where it is.
        untimed = TIMED_LINE.sub(lambda timed: timed[0].replace("%", "#"), source)
        with warnings.catch_warnings(action="ignore"):
            statements, _ = split(untimed, lambda text: MAGIC.sub(r"\1#", text))
            editor = _Editor(source, cell, has_helpers=len(program.sources) > 1)
            parts += [editor.part(statement) for statement in statements]
    return parts


class _Editor:
    def __init__(self, source: str, cell: int, *, has_helpers: bool) -> None:
        self._has_helpers = has_helpers
        self._source, self._cell, self._lines = source, cell, source.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._variables: set[str] = set()

    def part(self, statement: ast.stmt) -> Part:
        nodes = list(ast.walk(statement))
        self._variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        self._variables -= {"_"} | (bound_by(statement) if isinstance(statement, ast.Assign) else set())
        edits = tuple(
            Edit(self._cell, change, focus)
            for node in nodes
            if isinstance(node, ast.stmt)
            for focus, change in self._statement(node)
        )
        mender = Mender(self._source, self._span, self._variables)
        edits += tuple(
            Edit(self._cell, change, change.span)
            for node in nodes
            if isinstance(node, ast.FunctionDef)
            for change in mender.changes(node)
        )
        defines = bound_by(statement) | changed_by(statement)
        uses = frozenset().union(*used_by(statement))
        if (
            self._has_helpers
        ):  # A helper's name may be reached as `helper.name`, or be imported under another.
            uses |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            uses |= {node.name for node in nodes if isinstance(node, ast.alias)}
        name = ", ".join(sorted(defines))
        is_definition = isinstance(statement, DEFINITIONS)
        return Part(name, self._cell, self._span(statement), frozenset(defines), uses, edits, is_definition)

    def _statement(self, node: ast.stmt) -> Iterator[tuple[Span, Change]]:
        if isinstance(node, ast.Assert | ast.Raise | ast.Import | ast.ImportFrom) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ):
            return
        whole, text = self._span(node), self._text(node)
        for expression in _expressions(node):
            focus = self._span(expression) if hasattr(node, "body") else whole
            yield from ((focus, change) for change in self._within(expression))
        if isinstance(node, ast.If | ast.While):
            yield self._span(node.test), self._negated(node.test)
        changes: list[Change] = []
        if isinstance(node, ast.AugAssign):
            changes += self._operator(node.target, node.value)
        if isinstance(node, ast.Break | ast.Continue):
            changes.append(self._becomes(node, "continue" if text == "break" else "break"))
        if isinstance(node, ast.Expr):
            match node.value:
                case ast.Call(ast.Name("print"), [printed]):
                    changes.append(self._becomes(node, f"return {self._text(printed)}", 1))
                case _:
                    changes.append(Change(whole, f"return {text}", f"return {quoted(text)}", 1))
        if isinstance(node, ast.Expr | ast.AugAssign | ast.Assign | ast.Return | ast.Break | ast.Continue):
            changes.append(Change(whole, "pass", f"drop {quoted(text)}"))
        yield from ((whole, change) for change in changes)

    def _within(self, node: ast.expr) -> Iterator[Change]:
        yield from self._expression(node)
        if not isinstance(
            node, ast.JoinedStr
        ):  # Python 3.11 does not say where the parts of an f-string are.
            for inner in _expressions(node):
                yield from self._within(inner)

    def _expression(self, node: ast.expr) -> Iterator[Change]:
        match node:
            case ast.Constant(bool(value)):
                yield self._becomes(node, str(not value))
            case ast.Constant(int(value) | float(value)):
                yield from (self._becomes(node, repr(value + step)) for step in (1, -1))
            case ast.Name(name, ast.Load()) if name in self._variables:
                yield from renamings(self._span(node), name, self._variables)
                yield self._becomes(node, f"{name}.copy()", 2)
            case ast.Name(name, ast.Load()) | ast.Attribute(attr=name) if name in CONFUSED:
                end = self._span(node).end
                yield from renamings(Span(end - len(name), end), name, [CONFUSED[name]])
            case ast.UnaryOp(_, operand):
                start = self._span(node).start
                sign = "not" if isinstance(node.op, ast.Not) else self._source[start]
                text = self._text(node).removeprefix(sign).lstrip()
                yield Change(
                    self._span(node), text, f"drop the `{sign}` before {quoted(self._text(operand))}"
                )
            case ast.BinOp(left, _, right) | ast.Compare(left, _, [right, *_]):
                yield from self._operator(left, right)
            case ast.BoolOp(_, [first, second, *_] as operands):
                yield from self._operator(first, second)
                yield from (self._becomes(node, f"({self._text(operand)})") for operand in operands)
            case ast.IfExp(test):
                yield self._negated(test)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                yield from (self._becomes(test, "True") for loop in node.generators for test in loop.ifs)
            case ast.Call():
                yield from self._call(node)

    def _call(self, call: ast.Call) -> Iterator[Change]:
        name, spans = self._text(call.func), [self._span(argument) for argument in call.args]
        if name not in ("min", "max", "isinstance"):
            yield from argument_swaps(self._source, spans, quoted(name))
        if name in WRAPPERS and call.args:
            yield Change(self._span(call), f"({self._text(call.args[0])})", f"drop the call of `{name}`")
        for keyword in call.keywords:
            start, end = self._span(keyword)
            comma = re.compile(r"\s*,\s*|").match(self._source, end)
            span = Span(start, comma.end() if comma else end)
            yield Change(span, "", f"drop {quoted(self._text(keyword))}")

    def _operator(self, left: ast.expr, right: ast.expr) -> Iterator[Change]:
        first, second = self._span(left), self._span(right)
        if found := OPERATOR.search(self._source, first.end, second.start):
            for rank, other in enumerate(OPERATORS.get(found[0], ())):
                yield Change(Span(*found.span()), other, f"change `{found[0]}` to `{other}`", min(rank, 1))
            if self._source[first.end : second.start].strip() in ORDER_MATTERS:
                yield swap(self._source, first, second, f"swap the two sides of `{found[0]}`")

    def _negated(self, test: ast.expr) -> Change:
        return Change(self._span(test), f"not ({self._text(test)})", f"negate {quoted(self._text(test))}")

    def _becomes(self, node: ast.expr | ast.stmt, new: str, rank: int = FAULT) -> Change:
        return Change(self._span(node), new, f"change {quoted(self._text(node))} to {quoted(new)}", rank)

    def _span(self, node: ast.expr | ast.stmt | ast.keyword) -> Span:
        return Span(
            self._offset(node.lineno, node.col_offset),
            self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0),
        )

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes of UTF-8."""
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode(errors="ignore"))

    def _text(self, node: ast.expr | ast.stmt | ast.keyword) -> str:
        return self._span(node).of(self._source)


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """The outermost expressions of a node that are run, without those of the statements in it."""
    for field, value in ast.iter_fields(node):
        for child in () if field in UNRUN else value if isinstance(value, list) else [value]:
            if isinstance(child, ast.expr):
                yield child
            elif isinstance(child, ast.keyword | ast.comprehension | ast.withitem | ast.arguments):
                yield from _expressions(child)
