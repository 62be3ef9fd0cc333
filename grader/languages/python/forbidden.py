"""Finds where a Python answer uses a forbidden name, by reading the student's code.

It starts at the names that a question's probes call, and follows the statements, functions, methods and modules that
their values come from. Imports and assignments are seen through. Other code, such as a student's own tests, is not read.
"""

import ast
import builtins
import math
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.authoring.checks import Probe
from grader.languages.language import Ban, Use
from grader.languages.python.bindings import (
    COMPREHENSIONS,
    FUNCTIONS,
    Module,
    Statement,
    binders,
    bound_in,
    read_modules,
)
from grader.languages.python.probe import PythonProbe
from grader.results import FileResult

CALLED_BY_LIBRARIES = {"fit", "predict", "predict_proba", "transform", "fit_predict", "score", "forward"}
BY_TEXT = {
    "eval",
    "exec",
    "getattr",
    "globals",
    "vars",
    "__import__",
    "import_module",
    "__builtins__",
    "methodcaller",
}
LITERALS = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
}
BUILT_IN_METHODS = {name for kind in (list, dict, set, str, tuple) for name in dir(kind)}
MOST_ALIASES = 20

Scopes = tuple[Mapping[str, Sequence[ast.AST]], ...]
"""The enclosing functions' own names, each with what sets it. The innermost is last."""


class Site(NamedTuple):
    """Where an expression stands."""

    statement: Statement
    scopes: Scopes
    time: float
    """The order of the top-level statement that runs it. It is infinite for a call that a probe makes."""


def find_uses(
    bans: Sequence[Ban],
    names_called: Callable[[Probe], Collection[str]],
    file: FileResult,
    probes: Path | None,
) -> list[list[Use]]:
    modules, found = read_modules(file), []
    for ban in bans:
        # Only its text tells which methods an author's own probe calls.
        said = "".join(map(repr, ban.probes)) + (probes.read_text("utf-8") if probes else "")
        search = _Search(ban.names, modules, CALLED_BY_LIBRARIES | set(re.findall(r"(?<=[.'])\w+", said)))
        written = [
            probe.name for probe in ban.probes if isinstance(probe, PythonProbe) and probe.kind == "file"
        ]
        try:
            search.start(modules[0], {name for probe in ban.probes for name in names_called(probe)}, written)
        except RecursionError:
            search.uses.append(Use(ban.names[0], "", 0, 0, is_certain=False))
        found.append(search.uses)
    return found


class _Search:
    def __init__(self, forbidden: Sequence[str], modules: Sequence[Module], attributes: set[str]) -> None:
        self.uses: list[Use] = []
        self._forbidden, self._modules, self._attributes = forbidden, modules, attributes
        self._seen: set[tuple[Statement, float]] = set()
        self._waiting: list[tuple[ast.AST, Site]] = []
        self._uncalled: dict[str, list[tuple[ast.AST, Site]]] = {}
        """The methods of the classes reached so far whose names no reached code has."""
        self._method_uses: list[tuple[str, ast.Attribute, Site]] = []
        self._in_text: list[Use] = []
        self._uses_libraries = self._looks_up_text = False

    def start(self, main: Module, names: Collection[str], written: Collection[str]) -> None:
        """Start at the names that probes call, and at the code that writes their files. With neither, all code counts."""
        for name in sorted(names):
            self._reach(main, name, math.inf, math.inf)
            for statement in main.sources(name, math.inf) or main.stars:
                if isinstance(statement.node, ast.Import | ast.ImportFrom):  # The answer is itself imported.
                    self._name(
                        ast.Name(name, ast.Load(), lineno=statement.node.lineno),
                        Site(statement, ({},), math.inf),
                    )
        for statement in _writers(main, written) if names or written else main.statements:
            self._add(statement, math.inf)
        while self._waiting:
            self._visit(*self._waiting.pop())
        self.uses += filter(None, (self._method_use(*use) for use in self._method_uses))
        self.uses += self._in_text if self._looks_up_text else []
        self.uses.sort(key=lambda use: (use.file, use.cell, use.line))

    def _reach(self, module: Module, name: str, before: float, time: float) -> None:
        sources = module.sources(name, before)
        for statement in sources:
            self._add(statement, time)
        for star in () if sources else module.stars:
            if (own := self._own_module(_imported(star.node, "", module))) and own is not module:
                self._reach(own, name, math.inf, math.inf)

    def _add(self, statement: Statement, time: float) -> None:
        is_definition = isinstance(statement.node, (*FUNCTIONS, ast.ClassDef)) or isinstance(
            getattr(statement.node, "value", None), ast.Lambda
        )
        when = time if is_definition else statement.order
        if (statement, when) not in self._seen:
            self._seen.add((statement, when))
            self._waiting.append((statement.node, Site(statement, (), when)))
        for condition in statement.conditions:
            self._add(condition, time)

    def _visit(self, node: ast.AST, site: Site) -> None:
        if isinstance(
            node, ast.Assert | ast.Import | ast.ImportFrom
        ):  # An assertion adds nothing to the answer.
            return
        if isinstance(node, ast.Name | ast.Attribute):
            self._name(node, site)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            words = set(re.findall(r"\w+", node.value)) if len(node.value) < 200 else set()
            named = (name for name in self._forbidden if name.rpartition(".")[2] in words)
            self._in_text += [_use(name, node, site, is_certain=False) for name in named]
        for child, its_site in _children(node, site):
            is_method = isinstance(node, ast.ClassDef) and isinstance(child, ast.FunctionDef)
            name = getattr(child, "name", "")
            if is_method and not name.startswith("__") and name not in self._attributes:
                self._uncalled.setdefault(name, []).append((child, its_site))
            else:
                self._waiting.append((child, its_site))

    def _name(self, node: ast.Name | ast.Attribute, site: Site) -> None:
        last = node.id if isinstance(node, ast.Name) else node.attr
        self._looks_up_text |= last in BY_TEXT
        if isinstance(node, ast.Attribute):
            self._attributes.add(last)
            self._waiting += self._uncalled.pop(last, [])
        if isinstance(node.ctx, ast.Store):
            return
        if isinstance(node, ast.Name) and not any(last in scope for scope in site.scopes):
            self._reach(site.statement.module, last, _before(last, site), site.time)
        meanings = set(self._meanings(node, site, 0))
        for meaning in meanings:
            self._uses_libraries |= not _is_standard(meaning)
            for name in (
                name for name in self._forbidden if f"{_public(meaning)}.".startswith(f"{_public(name)}.")
            ):
                self.uses.append(_use(name, node, site, is_certain=len(meanings) == 1))
        if isinstance(node, ast.Attribute) and not meanings:
            self._method_uses += [(name, node, site) for name in self._forbidden if _method(name) == last]

    def _meanings(self, node: ast.AST, site: Site, depth: int) -> Iterator[str]:
        """The dotted names outside the student's code that an expression may stand for."""
        for dotted in self._dotted(node, site, depth):
            yield from self._through_modules(dotted, depth)

    def _dotted(self, node: ast.AST, site: Site, depth: int) -> Iterator[str]:
        if isinstance(node, ast.Attribute):
            yield from (f"{owner}.{node.attr}" for owner in self._dotted(node.value, site, depth))
        elif isinstance(node, ast.Name) and depth < MOST_ALIASES:
            module, setters = site.statement.module, list(_setters(node.id, site))
            for setter, its_site in setters:
                if isinstance(setter, ast.Assign):
                    yield from self._dotted(setter.value, its_site, depth + 1)
                elif isinstance(setter, ast.Import | ast.ImportFrom):
                    yield _imported(setter, node.id, module)
            if not setters and not any(node.id in scope for scope in site.scopes):
                yield from self._unbound(node.id, module)

    def _unbound(self, name: str, module: Module) -> list[str]:
        stars = [_imported(star.node, "", module) for star in module.stars]
        if own := [star for star in stars if (its := self._own_module(star)) and name in its.setters]:
            return [f"{own[-1]}.{name}"]
        if hasattr(builtins, name) or name == "__builtins__":
            return [name]
        return [f"{star}.{name}" for star in stars]

    def _through_modules(self, dotted: str, depth: int) -> Iterator[str]:
        """A name in one of the student's modules is reached, and stands for whatever it does there."""
        parts = dotted.split(".")
        for size in range(len(parts), 0, -1):
            if module := self._own_module(".".join(parts[:size])):
                if size < len(parts) and module.statements and depth < MOST_ALIASES:
                    self._reach(module, parts[size], math.inf, math.inf)
                    site = Site(module.statements[-1], ({},), math.inf)
                    for meaning in self._dotted(ast.Name(parts[size]), site, depth + 1):
                        yield from self._through_modules(".".join([meaning, *parts[size + 1 :]]), depth + 1)
                return
        yield dotted

    def _own_module(self, dotted: str) -> Module | None:
        ends = (f".{dotted}", f".{dotted}.__init__")
        return next((module for module in self._modules if f".{module.name}".endswith(ends)), None)

    def _method_use(self, name: str, node: ast.Attribute, site: Site) -> Use | None:
        """A method is forbidden by its class, and the class of an object does not always show."""
        kind, wanted = self._kind(node.value, site), name.split(".")[-2]
        if kind:
            return _use(name, node, site) if kind == wanted else None
        is_own = any(
            isinstance(inner, ast.FunctionDef) and inner.name == node.attr
            for module in self._modules
            for statement in module.statements
            if isinstance(statement.node, ast.ClassDef)
            for inner in statement.node.body
        )
        has_rival = self._uses_libraries if hasattr(builtins, wanted) else node.attr in BUILT_IN_METHODS
        return _use(name, node, site, is_certain=not (is_own or has_rival))

    def _kind(self, node: ast.AST, site: Site) -> str:
        """The name of an expression's class, where a literal or a constructor shows it."""
        if isinstance(node, ast.Name):
            if node.id == "self":
                return "self"
            kinds = {
                self._kind(setter.value, its_site)
                if isinstance(setter, ast.Assign) and not isinstance(setter.value, ast.Name)
                else ""
                for setter, its_site in _setters(node.id, site)
            }
            return kinds.pop() if len(kinds) == 1 else ""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            setters = [setter for setter, _ in _setters(node.func.id, site)]
            is_class = (
                isinstance(setters[0], ast.ClassDef)
                if setters
                else isinstance(getattr(builtins, node.func.id, 0), type)
            )
            return node.func.id if is_class else ""
        return LITERALS.get(type(node), "")


def _writers(main: Module, files: Collection[str]) -> list[Statement]:
    """The statements that name one of these files, or a variable that holds its name, and those within them."""
    found, variables = [], set[str]()
    for statement in main.statements if files else ():
        nodes = list(ast.walk(statement.node))
        texts = [
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ]
        if (
            any(text.endswith(tuple(files)) for text in texts)
            or any(isinstance(node, ast.Name) and node.id in variables for node in nodes)
            or any(condition in found for condition in statement.conditions)
        ):
            found.append(statement)
            if isinstance(statement.node, ast.FunctionDef) or isinstance(
                getattr(statement.node, "value", None), ast.Constant
            ):
                variables |= bound_in(statement.node)
    return found


def _children(node: ast.AST, site: Site) -> Iterator[tuple[ast.AST, Site]]:
    """A node's parts that can run, each in its scope. Annotations and docstrings are left out."""
    inner = site
    if isinstance(node, FUNCTIONS):
        body = node.body if isinstance(node.body, list) else [node.body]
        own: dict[str, list[ast.AST]] = {a.arg: [a] for a in ast.walk(node.args) if isinstance(a, ast.arg)}
        for name, setter in (found for part in body for found in binders(part)):
            own.setdefault(name, []).append(setter)
        shared = {
            name
            for part in ast.walk(node)
            if isinstance(part, ast.Global | ast.Nonlocal)
            for name in part.names
        }
        inner = site._replace(
            scopes=(*site.scopes, {name: its for name, its in own.items() if name not in shared})
        )
        outside = [
            *node.args.defaults,
            *filter(None, node.args.kw_defaults),
            *getattr(node, "decorator_list", ()),
        ]
        yield from ((part, site) for part in outside)
        yield from ((part, inner) for part in body)
        return
    if isinstance(node, COMPREHENSIONS):
        targets = {name: [setter] for each in node.generators for name, setter in binders(each.target)}
        inner = site._replace(
            scopes=(*site.scopes, targets), time=site.time if site.scopes else site.statement.order
        )
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        yield from (
            (child, inner)
            for child in ast.iter_child_nodes(node)
            if child is not getattr(node, "annotation", None)
        )


def _before(name: str, site: Site) -> float:
    """A function reads a global when it is called, which is later if that is not yet set. Other code reads it at once."""
    if not site.scopes:
        return site.statement.order
    return site.time if site.statement.module.sources(name, site.time) else math.inf


def _setters(name: str, site: Site) -> Iterator[tuple[ast.AST, Site]]:
    """What may have set a name, and where."""
    for size in range(len(site.scopes), 0, -1):
        if name in site.scopes[size - 1]:
            yield from (
                (setter, site._replace(scopes=site.scopes[:size])) for setter in site.scopes[size - 1][name]
            )
            return
    for statement in site.statement.module.sources(name, _before(name, site)):
        its_site = Site(statement, (), statement.order)
        yield from ((setter, its_site) for bound, setter in binders(statement.node) if bound == name)


def _imported(node: ast.AST, name: str, module: Module) -> str:
    """The dotted name that an import gives to `name`, or with none the module that it imports from."""
    if isinstance(node, ast.Import):
        alias = next(alias for alias in node.names if (alias.asname or alias.name.partition(".")[0]) == name)
        return alias.name if alias.asname else name
    assert isinstance(node, ast.ImportFrom)
    package = module.name.split(".")[: -node.level] if node.level else []
    original = next((alias.name for alias in node.names if (alias.asname or alias.name) == name), "")
    return ".".join(filter(None, [*package, node.module, original]))


def _public(dotted: str) -> str:
    """`sklearn.cluster._kmeans.KMeans` is `sklearn.cluster.KMeans`, and `builtins.sorted` is `sorted`."""
    *owners, last = dotted.split(".")
    return ".".join([*(owner for owner in owners if owner != "builtins" and not owner.startswith("_")), last])


def _method(name: str) -> str:
    """The method in a name such as `list.sort` or `pandas.DataFrame.merge`, if it is a method's."""
    *_, owner, last = "", *name.split(".")
    is_class = owner[:1].isupper() or owner == "ndarray" or isinstance(getattr(builtins, owner, 0), type)
    return last if is_class else ""


def _is_standard(dotted: str) -> bool:
    top = dotted.partition(".")[0]
    return hasattr(builtins, top) or top in sys.stdlib_module_names


def _use(name: str, node: ast.AST, site: Site, *, is_certain: bool = True) -> Use:
    return Use(name, site.statement.module.file, site.statement.cell, getattr(node, "lineno", 0), is_certain)
