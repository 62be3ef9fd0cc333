"""Reads which top-level statement gives each global name its value, in a student's main file and modules."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grader.languages.python.names import changed_by
from grader.languages.python.statements import split
from grader.results import FileResult

RUN = re.compile(r"^([ \t]*)%run +(?:-\w+ +)*[\"']?(?:\./)?([\w/]+)(?:\.py)?[\"']?(?: .*)?$", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!].*", re.MULTILINE)
FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


@dataclass(frozen=True, eq=False)
class Statement:
    """A top-level statement. One inside an `if`, a loop, a `with` or a `try` is a statement of its own."""

    module: "Module"
    cell: int
    order: int
    node: ast.AST
    conditions: tuple["Statement", ...]
    """The heads of the compound statements around it."""
    is_certain: bool
    """Whether it always runs, so that an earlier value of what it sets is gone."""


@dataclass(eq=False)
class Module:
    """A file's statements, by the names that they set or change."""

    file: str
    """Its name within the submission. It is empty for the main file."""
    name: str
    setters: dict[str, list[Statement]] = field(default_factory=dict)
    stars: list[Statement] = field(default_factory=list)
    """Those that import every name of a module."""
    statements: list[Statement] = field(default_factory=list)
    trees: list[tuple[int, ast.stmt]] = field(default_factory=list)
    """The whole top-level statements, each with its cell."""

    def read(self, cells: Sequence[tuple[int, str]], *, is_main: bool) -> "Module":
        for cell, source in cells:
            source = RUN.sub(lambda run: f"{run[1]}from {run[2].replace('/', '.')} import *", source)
            with warnings.catch_warnings(action="ignore"):
                nodes, _ = split(source, lambda text: MAGIC.sub(r"\1pass", text))
            self.trees += [(cell, node) for node in nodes]
            for node in nodes:
                if is_main or not (isinstance(node, ast.If) and "__name__ ==" in ast.unparse(node.test)):
                    self._add(node, cell, (), is_certain=True)
        return self

    def sources(self, name: str, before: float) -> list[Statement]:
        """The statements that a name's value comes from, just before the one of that order runs."""
        found = []
        for statement in reversed(self.setters.get(name, ())):
            if statement.order < before:
                found.append(statement)
                if statement.is_certain and name in bound_in(statement.node):
                    break
        return found

    def _add(self, node: ast.AST, cell: int, conditions: tuple[Statement, ...], *, is_certain: bool) -> None:
        blocks = [] if isinstance(node, (*FUNCTIONS, ast.ClassDef)) else list(_blocks(node))
        head = _head(node) if blocks else node
        statement = Statement(self, cell, len(self.statements), head, conditions, is_certain and not blocks)
        self.statements.append(statement)
        changed = changed_by(head) if isinstance(head, ast.stmt) else set()
        for name in bound_in(head) | changed:
            self.setters.setdefault(name, []).append(statement)
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            self.stars.append(statement)
        for inner in blocks:
            self._add(
                inner, cell, (*conditions, statement), is_certain=is_certain and isinstance(node, ast.With)
            )


def read_modules(file: FileResult) -> list[Module]:
    """The main file, and then the student's modules that it loaded."""
    cells = [(number, cell.source) for number, cell in enumerate(file.cells, 1) if cell.kind == "code"]
    modules = [
        Module("", file.name.rpartition(".")[0]).read(cells or [(0, file.source)], is_main=bool(cells))
    ]
    for helper in (helper for helper in file.helpers if helper.source):
        name = helper.path.removesuffix(".py").replace("/", ".")
        modules.append(Module(helper.name, name).read([(0, helper.source)], is_main=False))
    return modules


def bound_in(node: ast.AST) -> set[str]:
    """The names that a statement sets in its own scope."""
    return {name for name, _ in binders(node)}


def binders(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Each name that is set in a node's own scope, with the import, definition or assignment that sets it."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield from ((alias.asname or alias.name.partition(".")[0], node) for alias in node.names)
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name, node
    elif isinstance(node, ast.Assign) and all(isinstance(target, ast.Name) for target in node.targets):
        yield from ((name, node) for target in node.targets for name in bound_in(target))
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id, node
    elif not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
        yield from (found for child in ast.iter_child_nodes(node) for found in binders(child))


def _blocks(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case):
            yield child


def _head(node: ast.AST) -> ast.AST:
    """A compound statement without its blocks."""
    blocks = set(_blocks(node))
    return ast.Tuple([child for child in ast.iter_child_nodes(node) if child not in blocks])  # type: ignore[misc]
