"""Recognises code that was written for another version of a library, as `library_changes.toml` lists them."""

import re
import sys
import tomllib
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from grader.languages.python.import_hooks import when_imported
from grader.languages.python.stacks import is_students

CHANGES = tomllib.loads(Path(__file__).with_name("library_changes.toml").read_text(encoding="utf-8"))
KEYWORD = re.compile(r"unexpected keyword argument '(\w+)'")
CALLED = re.compile(r"([\w.]+)\(\) ")
SAYS_SO = re.compile(r"(was|been|is) (removed|deprecated)|deprecated alias|no longer (supported|allowed)")


def changed_library(error: BaseException, text: str) -> str:
    """The library and its version, if the error would not have come with another. `text` is the error's."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        is_module = isinstance(error.obj, ModuleType)
        kind = error.obj if isinstance(error.obj, type) else type(error.obj)
        library = _library(error.obj.__name__ if is_module else kind.__module__)  # type: ignore[attr-defined]
        is_changed = error.name in _listed(library, "attributes" if is_module else "methods")
    else:
        called = CALLED.match(text) if isinstance(error, TypeError) else None
        library = _defining(called[1], frames) if called else _raising(frames)
        keyword = KEYWORD.search(text)
        functions = called[1].split(".") if called else []
        spellings = {keyword[1], *(f"{name}:{keyword[1]}" for name in functions)} if keyword else set()
        is_changed = not spellings.isdisjoint(_listed(library, "keywords"))
        if library is None and not called:  # Compiled code leaves no frame of its own.
            library = next((name for name in ("numpy", "") if _is_listed_message(name, text)), None)
    if library == "pandas" and _needs_older_pandas(error, text, frames):
        return named("pandas")
    if library is not None and (is_changed or SAYS_SO.search(text) or _is_listed_message(library, text)):
        return named(library)
    return ""


def named(library: str) -> str:
    """A library with its version."""
    if not library:
        return "Python {}.{}".format(*sys.version_info)
    version = getattr(sys.modules.get(library), "__version__", "")
    return f"{'scikit-learn' if library == 'sklearn' else library} {version}".strip()


def watch_silent_changes(report: Callable[[str], object]) -> None:
    """Report the idioms to which pandas 3 gives another result, without an error."""

    def adapt(pandas: Any) -> None:
        if int(pandas.__version__.partition(".")[0]) < 3:
            return
        equals = pandas.StringDtype.__eq__

        def on_warning(_: object, *__: object) -> None:
            report(f"uses chained assignment, which changes nothing in {named('pandas')}")

        def on_comparison(dtype: object, other: object) -> Any:
            is_object = other is object or (isinstance(other, str) and other in ("object", "O"))
            if is_object and is_students(sys._getframe(1).f_code.co_filename):
                report(f"expects text to have the dtype `object`, which it has not in {named('pandas')}")
            return equals(dtype, other)

        # A warning is made before the filters are consulted, so this is called even if warnings are off.
        pandas.errors.ChainedAssignmentError.__init__ = on_warning
        pandas.StringDtype.__eq__ = on_comparison
        pandas.StringDtype.__ne__ = lambda dtype, other: not equals(dtype, other)

    when_imported("pandas", adapt)


def _needs_older_pandas(error: BaseException, text: str, frames: list[FrameType]) -> bool:
    """`row[0]` took the first item of a labelled Series, and `corr` passed over columns of text."""
    entry = next(_inside_library(frames), None)
    name, owner = (entry.f_code.co_name, entry.f_locals.get("self")) if entry else ("", None)
    if isinstance(error, KeyError) and name == "__getitem__" and type(owner).__name__ == "Series":
        return text.lstrip("-").isdigit() and owner.index.dtype.kind not in "iuf"  # type: ignore[union-attr]
    return name in ("corr", "cov") and "could not convert string" in text


def _listed(library: str | None, kind: str) -> list[str]:
    return [] if library is None else CHANGES.get(library, {}).get(kind, "").split()


def _is_listed_message(library: str, text: str) -> bool:
    return any(re.search(pattern, text) for pattern in CHANGES.get(library, {}).get("messages", ()))


def _library(module: str) -> str | None:
    """The top-level name of an installed module. It is empty for Python's own, and `None` for any other."""
    top = str(module).partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None) or ""
    if is_students(file):
        return None
    return "" if top in sys.stdlib_module_names else top if "-packages" in file else None


def _inside_library(frames: list[FrameType]) -> Iterator[FrameType]:
    """The frames below the last of the student's."""
    own = [index for index, frame in enumerate(frames) if is_students(frame.f_code.co_filename)]
    return iter(frames[own[-1] + 1 :] if own else [])


def _raising(frames: list[FrameType]) -> str | None:
    """The library that the student's code had called."""
    libraries = (_library(frame.f_globals.get("__name__", "")) for frame in _inside_library(frames))
    return next((library for library in libraries if library is not None), None)


def _defining(function: str, frames: list[FrameType]) -> str | None:
    """The library of a function that refused its arguments, and so has no frame."""
    name = function.partition(".")[0]
    spaces = [frames[-1].f_globals] if frames else []
    modules = [vars(module) for module in list(sys.modules.values()) if type(module) is ModuleType]
    spaces += [space for space in modules if is_students(space.get("__file__") or "")]
    spaces += [space for space in modules if space.get("__name__", "").partition(".")[0] in CHANGES]
    found = next((space[name] for space in spaces if callable(space.get(name))), None)
    return _library(getattr(found, "__module__", ""))
