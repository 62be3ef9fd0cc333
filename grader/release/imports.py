"""Finds what an assignment's modules import, by reading them."""

import ast
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from importlib.util import resolve_name
from pathlib import Path

from grader.assignment.imports import imports_in
from grader.assignment.loading import Assignment, package_name
from grader.errors import InputError
from grader.release.files import read


@dataclass
class Reach:
    """What some modules lead to."""

    files: dict[str, Path] = field(default_factory=dict)
    """The modules of the assignment and of the course's packages, by name."""
    places: dict[str, str] = field(default_factory=dict)
    """Where each is first imported."""
    libraries: set[str] = field(default_factory=set)
    """The top-level names of the installed libraries."""


class Sources:
    """An assignment's modules, and those of the packages that hold its answers."""

    def __init__(self, assignment: Assignment) -> None:
        self.package = package_name(assignment.folder)
        self.roots = {path.name: path for path in assignment.secrets() - {assignment.folder}}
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
            for name, line, in_function in () if module in but else _imports(module, path):
                top = name.partition(".")[0]
                if top in self.roots and not (at_once and in_function):
                    waiting.append((name, f"{self.relative(module, path)}, line {line}"))
                elif name == "grader.prolog.strategies":
                    found.libraries.add("hypothesis")
                elif top not in {*self.roots, "grader", *sys.stdlib_module_names}:
                    found.libraries.add(top)
        return found

    def _file(self, module: str) -> Path | None:
        top, *parts = module.split(".")
        if top not in self.roots:
            return None
        path = self.roots[top].joinpath(*parts)
        return next(filter(Path.is_file, [path / "__init__.py", path.with_name(f"{path.name}.py")]), None)


def _imports(module: str, path: Path) -> Iterator[tuple[str, int, bool]]:
    """Each name that may be a module, its line, and whether it is imported inside a function."""
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    try:
        for level, name, line, in_function in imports_in(ast.parse(read(path), path)):
            yield resolve_name("." * level + name, package), line, in_function
    except (ImportError, SyntaxError, ValueError) as error:
        raise InputError(f"{path} cannot be imported: {error}. Correct it.") from None
