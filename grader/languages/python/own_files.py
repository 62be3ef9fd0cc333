"""Lets a student's code import the modules beside it, and notes which of the workspace's files it reads."""

import ast
import os
import sys
from collections.abc import Collection, Iterator
from importlib.machinery import BuiltinImporter, FrozenImporter, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from grader.execution.sandbox.policy import WORK_FOLDER
from grader.languages.python.handlers import watch_handlers
from grader.languages.python.newer_syntax import requoted
from grader.languages.python.reply import Reply

MOST_NOTED = 1000


class OwnFiles:
    """Made in a child, whose working folder is that of the main file."""

    def __init__(self, reply: Reply, kept: Collection[str]) -> None:
        """The modules that are `kept` are the grader's or the course's, and no file of the student's replaces them."""
        self._reply, self._kept, self._folder = reply, kept, str(Path.cwd())
        self._top = "".join(self._folder.partition(os.sep + WORK_FOLDER)[:2]) + os.sep
        self._noted: set[str] = set()
        self.modules = set(self._own_modules())
        """The names that can be imported from the working folder."""

    def enter(self, *, is_notebook: bool) -> None:
        """Find modules as `python main.py` does, or as Jupyter does, which looks in the standard library first."""
        shadowing = {name for name in self.modules if not (is_notebook and name in sys.stdlib_module_names)}
        # The server has loaded modules that a fresh interpreter would have taken from this folder.
        if loaded := shadowing & sys.modules.keys():
            for name in [name for name in sys.modules if name.partition(".")[0] in loaded]:
                del sys.modules[name]
        first_library = next(
            (n for n, path in enumerate(sys.path) if path.endswith("-packages")), len(sys.path)
        )
        place = first_library if is_notebook else 0
        sys.path[place:place] = [self._folder, ""]
        sys.path_importer_cache.pop(self._folder, None)
        get_data = SourceFileLoader.get_data

        def noting(loader: SourceFileLoader, path: str) -> bytes:
            data = get_data(loader, path)
            self.note_read(path)
            return data

        setattr(SourceFileLoader, "get_data", noting)  # noqa: B010
        source_to_code = SourceFileLoader.source_to_code

        def compiling(loader: SourceFileLoader, data: Any, path: Any, *rest: Any, **options: Any) -> Any:
            if isinstance(data, bytes) and WORK_FOLDER in str(path):
                data = _parse_module(decode_source(data), str(path))
            return source_to_code(loader, data, path, *rest, **options)

        setattr(SourceFileLoader, "source_to_code", compiling)  # noqa: B010

    def note_read(self, file: object) -> None:
        """Tell the grader that a file was read, if it is in the workspace."""
        if not isinstance(file, str | os.PathLike) or len(self._noted) >= MOST_NOTED:
            return
        path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100 - a large file is a link, which must not be followed
        if path.startswith(self._top) and path not in self._noted and "\n" not in path:
            self._noted.add(path)
            self._reply.line(f"#read\t{Path(os.path.relpath(path, self._folder)).as_posix()}")

    def _own_modules(self) -> Iterator[str]:
        for entry in Path(self._folder).iterdir():
            name = entry.name.removesuffix(".py")
            is_module = entry.suffix == ".py" or (entry / "__init__.py").is_file()
            is_built_in = BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name)
            if is_module and not is_built_in and name not in self._kept:
                yield name


def _parse_module(source: str, path: str) -> ast.Module:
    """A helper file, read as a cell is."""
    try:
        tree = ast.parse(source, path)
    except SyntaxError:
        tree = ast.parse("\n".join(map(requoted, source.split("\n"))), path)
    if "except" in source:
        watch_handlers(tree, in_functions="numba" not in source)
    return tree
