"""Makes the sandbox look enough like a student's own machine: their data, Colab, and no waiting."""

import builtins
import glob
import io
import os
import re
import sys
import tempfile
import types
import urllib.request
import urllib.response
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from email.message import Message
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

from grader.execution.sandbox.policy import WORK_FOLDER
from grader.languages.python import clock, determinism
from grader.languages.python.causes import NotLent
from grader.languages.python.import_hooks import when_imported
from grader.languages.python.shell import SCREEN
from grader.languages.python.stacks import is_students
from grader.languages.python.versions import watch_silent_changes

MAPS = "/proc/self/maps"
RECURSION_LIMIT = 3100
"""Jupyter's is up to 3,000, and the grader's own frames count too."""


class Shims:
    """Installed in the server, before the libraries load and take their own references to `open`."""

    def __init__(self, served: Mapping[str, bytes], secret_packages: Collection[str]) -> None:
        self._served, self._secret_packages = served, secret_packages
        self._open, self._urlopen, self._isfile = builtins.open, urllib.request.urlopen, os.path.isfile
        self._work = self._maps = ""
        self.on_read: Callable[[object], None] = lambda _: None
        """Is told each file that is opened for reading."""
        self.on_missing: Callable[[str], None] = lambda _: None
        """Is told each file, or pattern of files, that the student's own code looks for in vain."""
        replacements: list[tuple[object, str, object]] = [
            (builtins, "open", self.open),
            (io, "open", self.open),
            (os.path, "exists", self._or_served(os.path.exists)),
            (os.path, "isfile", self._or_served(os.path.isfile)),
            (Path, "exists", self._or_served(Path.exists)),
            (Path, "is_file", self._or_served(Path.is_file)),
            (glob, "glob", self._noting_missing(glob.glob)),
            (urllib.request, "urlopen", self.urlopen),
        ]
        for module, name, replacement in replacements:
            setattr(module, name, replacement)

    def seal(self, libraries: list[str], environment: Collection[str]) -> None:
        """In the server, once the libraries are loaded. A child keeps these variables of the `environment`."""
        with suppress(OSError):  # scikit-learn looks there for the libraries that run threads.
            self._maps = Path(MAPS).read_text()
        sys.path[:] = libraries
        sys.meta_path.insert(0, self)
        self._environment = {name: value for name, value in os.environ.items() if name in environment}
        self._add_colab()
        when_imported("matplotlib.pyplot", _adapt_pyplot)
        when_imported("torch.utils.data.dataloader", _adapt_data_loader)
        watch_silent_changes(SCREEN.suspect)
        # A release's line for Jupyter, `from check import check_my_work; check_my_work()`, does nothing here.
        sys.modules["check"] = types.ModuleType("check")
        vars(sys.modules["check"])["check_my_work"] = lambda *_, **__: None

    def enter(self, own_modules: Collection[str]) -> None:
        """In a child, before the student's code."""
        self._work = tempfile.tempdir = os.getcwd()  # noqa: PTH109
        self._secret_packages = set(self._secret_packages) - set(own_modules)
        os.environ.update(self._environment, HOME=self._work, TMPDIR=self._work, USER="student")
        sys.setrecursionlimit(RECURSION_LIMIT)
        for name in "chmod", "utime":  # `shutil.copy` calls them, and the sandbox refuses.
            setattr(os, name, _skip_on_files)
        sys.stdout = sys.stderr = SCREEN
        sys.argv = [""]
        clock.install()
        determinism.install()
        for name, replacement in {"input": _no_keyboard, "exit": sys.exit, "quit": sys.exit}.items():
            setattr(builtins, name, replacement)
        sys.breakpointhook = lambda *_, **__: None
        self.reset()

    def reset(self, *, data: bool = False) -> None:
        """Go back to the working folder and seed the random numbers. With `data`, serve fresh copies too."""
        os.chdir(self._work)
        determinism.reseed()
        for name, content in self._served.items() if data else ():
            with suppress(OSError):
                Path(name).write_bytes(content)

    def find_spec(self, name: str, *_: object) -> None:
        """As an import hook: what was lent is loaded already, and the rest is not there."""
        if name.partition(".")[0] in self._secret_packages:
            raise NotLent(f"No module named '{name}': the assignment does not lend it")

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        """`open`, which finds a served data set under whatever path it had on the student's machine."""
        if file == MAPS and self._work:
            return io.BytesIO(self._maps.encode()) if "b" in mode else io.StringIO(self._maps)
        if "r" in mode and "+" not in mode and (name := self._misplaced(file)):
            SCREEN.note(
                f"`{os.fspath(file)[:150]}` is not here, so the assignment's copy of {name} was read."
            )
            file = Path(self._work, name)
        opened = self._open(file, mode, *arguments, **options)
        if "r" in mode:
            self.on_read(file)
        return opened

    def urlopen(self, request: Any, *arguments: Any, **options: Any) -> Any:
        """`urlopen`, which finds a served data set at any address."""
        address = getattr(request, "full_url", request)
        if not (name := self._named_by(address.partition("?")[0])):
            return self._urlopen(request, *arguments, **options)
        SCREEN.note(
            f"There is no network in marking, so `{address[:150]}` was read from the assignment's copy."
        )
        return urllib.response.addinfourl(io.BytesIO(self._served[name]), Message(), address, 200)

    def _or_served(self, test: Callable[..., bool]) -> Callable[..., Any]:
        return self._noting_missing(
            lambda path, **options: test(path, **options) or bool(self._misplaced(path))
        )

    def _noting_missing(self, find: Callable[..., Any]) -> Callable[..., Any]:
        def noting(*arguments: Any, **options: Any) -> Any:
            found = find(*arguments, **options)
            is_asked = not found and arguments and is_students(sys._getframe(1).f_code.co_filename)
            # With no ending, it is most likely a folder that is about to be made.
            if is_asked and re.search(r"\.\w+$|\*", path := str(arguments[0])):
                self.on_missing(path)
            return found

        return noting

    def _named_by(self, path: object) -> str:
        if not (self._work and self._served and isinstance(path, str | os.PathLike)):
            return ""
        # A browser adds .txt or .csv to a name whose ending it does not know.
        last = re.split(r"[/\\]", os.fsdecode(path))[-1].lower()
        return next(
            (name for name in self._served if last in (low := name.lower(), f"{low}.txt", f"{low}.csv")), ""
        )

    def _misplaced(self, path: Any) -> str:
        """The served data set that a path means, unless the student's code has a file of its own there."""
        name = self._named_by(path)
        return "" if not name or (WORK_FOLDER in Path(path).absolute().parts and self._isfile(path)) else name

    def _add_colab(self) -> None:
        def module(name: str, **members: object) -> types.ModuleType:
            made = sys.modules[name] = types.ModuleType(name)
            vars(made).update(members, __path__=[])
            return made

        def skipped(*_: object, **__: object) -> None:
            SCREEN.note("Colab's Drive and downloads are not there in marking. Those calls were skipped.")

        google = __import__("google") if find_spec("google") else module("google")
        drive = module("google.colab.drive", mount=skipped, flush_and_unmount=skipped)
        files = module("google.colab.files", upload=lambda *_: dict(self._served), download=skipped)
        vars(google)["colab"] = module("google.colab", drive=drive, files=files)


def _skip_on_files(path: Any, *_: object, **options: Any) -> None:
    os.stat(path, dir_fd=options.get("dir_fd"))


def _adapt_pyplot(pyplot: Any) -> None:
    pyplot.switch_backend("agg")
    pyplot.show = SCREEN.show_figures


def _adapt_data_loader(module: Any) -> None:
    """PyTorch's `DataLoader` gives the same batches without its worker processes."""
    initialise = module.DataLoader.__init__

    @wraps(initialise)
    def without_workers(loader: Any, *arguments: Any, **options: Any) -> None:
        initialise(loader, *arguments, **options)
        vars(loader).update(num_workers=0, timeout=0, persistent_workers=False)

    module.DataLoader.__init__ = without_workers


def _no_keyboard(*_: object) -> NoReturn:
    raise EOFError("there is no one to answer input() in marking")
