"""Reads what an assignment's modules import, without running them."""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from grader.authoring.loading import Assignment, package_name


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


@dataclass
class Reach:
    """What some modules lead to."""

    files: dict[str, Path] = field(default_factory=dict)
    """The modules that were followed, by name."""
    places: dict[str, str] = field(default_factory=dict)
    """Where each is first imported."""
    others: set[str] = field(default_factory=set)
    """The top-level names of the other modules, but for the standard library's and the grader's."""
    faults: list[str] = field(default_factory=list)
    """A sentence for each module that cannot be read."""


class Sources:
    """An assignment's modules and, `with_packages`, those of the packages that hold its answers."""

    def __init__(self, assignment: Assignment, *, with_packages: bool = True) -> None:
        self.package, self._folder = package_name(assignment.folder), assignment.folder
        secrets = assignment.secrets() - {assignment.folder} if with_packages else set()
        self.roots = {
            path.name.removesuffix(".py"): path.parent / path.name.removesuffix(".py") for path in secrets
        }
        self.roots[self.package] = assignment.folder

    def own(self, *modules: str) -> list[str]:
        """The full names of the assignment's own modules."""
        return [f"{self.package}.{module}" for module in modules]

    def relative(self, module: str, path: Path) -> str:
        """A module's file, within the assignment's folder or else starting with its package's."""
        top = module.partition(".")[0]
        return path.relative_to(self.roots[top] if top == self.package else self.roots[top].parent).as_posix()

    def reach(self, modules: Iterable[str], *, at_once: bool = False, but: Collection[str] = ()) -> Reach:
        """Follow imports from these modules, `but` not onward from those. With `at_once`, not inside functions."""
        found, waiting = Reach(), [(module, "") for module in modules]
        while waiting:
            module, place = waiting.pop(0)
            if module in found.files or module == self.package:
                continue
            waiting += [(module.rpartition(".")[0], place)] if "." in module else []
            if not (path := self._file(module)):
                continue
            found.files[module], found.places[module] = path, place
            for name, line, in_function in () if module in but else _imports(module, path, found.faults):
                top = name.partition(".")[0]
                self._note_sibling(module, top)
                if top in self.roots and not (at_once and in_function):
                    waiting.append((name, f"{self.relative(module, path)}, line {line}"))
                elif top == "grader" and name.endswith(".strategies"):
                    found.others.add("hypothesis")
                elif top not in {*self.roots, "grader", *sys.stdlib_module_names}:
                    found.others.add(top)
        return found

    def _note_sibling(self, importer: str, top: str) -> None:
        """A lent module in the assignment's folder may import another there by its plain name."""
        is_lent_from_here = self.roots[importer.partition(".")[0]].parent == self._folder
        if is_lent_from_here and top not in self.roots and _module_file(self._folder / top):
            self.roots[top] = self._folder / top

    def _file(self, module: str) -> Path | None:
        top, *parts = module.split(".")
        return _module_file(self.roots[top].joinpath(*parts)) if top in self.roots else None


def _module_file(path: Path) -> Path | None:
    return next(filter(Path.is_file, [path / "__init__.py", path.with_name(f"{path.name}.py")]), None)


def _imports(module: str, path: Path, faults: list[str]) -> Iterator[tuple[str, int, bool]]:
    """Each name that may be a module, its line, and whether it is imported inside a function."""
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    try:
        for level, name, line, in_function in imports_in(ast.parse(path.read_bytes(), path)):
            yield resolve_name("." * level + name, package), line, in_function
    except (ImportError, OSError, SyntaxError, ValueError) as error:
        faults.append(f"{path} cannot be imported: {error}. Correct it.")


def only_gathers(module: Path) -> bool:
    """Whether a module does no more than pass on what it imports."""
    nodes = ast.walk(ast.parse(module.read_bytes()))
    return not any(isinstance(node, ast.Call | ast.FunctionDef | ast.Lambda) for node in nodes)
