"""Decides whether an error is the student's own, or might not have come on their machine."""

import math
import re
import sys
import traceback
from collections.abc import Collection
from difflib import SequenceMatcher

from grader.languages.python.newer_syntax import needs_newer_python
from grader.languages.python.stacks import is_students, library_work
from grader.languages.python.versions import changed_library, named

NOT_HERE = "needs something that is not here"
NEWER_PYTHON = f"is written for a later version than {named('')}"
MACHINE = re.compile(
    r"not compiled with CUDA|no NVIDIA driver|deserialize object on a CUDA|not linked with support for"
    r"|DefaultCPUAllocator|can't start new thread|latex could not be found|Cell magic `%%\w+` not found"
    r"|unable to open database file"
)
MISSING_NAME = re.compile(r"cannot import name '(\w+)'")
HOME_MEMORY = range(64 << 20, 16 << 30)
"""The sizes of an array that may fit at home. A smaller one was only the last straw."""


class NotLent(ModuleNotFoundError):
    """An import of the staff's code, which is known to be forbidden."""


NotLent.__name__ = "ModuleNotFoundError"  # As the student knows it.


def environment_cause(error: BaseException, staff_files: Collection[str] = ()) -> str:
    """Why the error may be ours, as words that follow "which". It is empty if it is the student's own.

    `staff_files` have the full paths of the staff's modules, which replace any that the student changed.
    """
    try:
        causes = (_cause(each, staff_files) for each in (error, error.__cause__) if each)
        return next(filter(None, causes), "")
    except Exception:  # The student's own class of error may do anything.
        return ""


def _cause(error: BaseException, staff_files: Collection[str]) -> str:
    text = str(error)[:2000]
    if isinstance(error, ImportError):
        return "" if _is_plain_mistake(error, staff_files) else _import_cause(error)
    if isinstance(error, OSError) or MACHINE.search(text):
        return NOT_HERE
    if isinstance(error, KeyError) and _stack(error)[:1] == [("<frozen os>", "__getitem__")]:
        return "needs an environment variable that is not set here"
    if isinstance(error, MemoryError):
        return "needs more memory than marking allows" if _may_fit_at_home(error) else ""
    if isinstance(error, SyntaxError):
        return NEWER_PYTHON if needs_newer_python(error.msg, error.text or "") else ""
    library = changed_library(error, text)
    return f"seems to be written for another version than {library}" if library else ""


def _is_plain_mistake(error: ImportError, staff_files: Collection[str]) -> bool:
    if isinstance(error, NotLent):
        return True
    if not (missing := MISSING_NAME.match(str(error))):
        return False
    if is_students(file := error.path or ""):
        # What a package lacks may be a file that was not handed in.
        return not file.endswith("__init__.py") and file not in staff_files
    return any(_is_misspelt(missing[1], name) for name in dir(sys.modules.get(error.name or "")))


def _import_cause(error: ImportError) -> str:
    library = (error.name or "").partition(".")[0]
    if hasattr(sys.modules.get(library), "__version__"):
        return f"needs something that is not in {named(library)}"
    return NOT_HERE


def _is_misspelt(written: str, name: str) -> bool:
    """Whether a long name differs from another only in case, by one letter, or by the order of its letters."""
    written, name = written.lower(), name.lower()
    if len(name) < 5 or abs(len(name) - len(written)) > 1:
        return False
    alike = sum(block.size for block in SequenceMatcher(None, written, name).get_matching_blocks())
    return alike >= max(len(written), len(name)) - 1


def _may_fit_at_home(error: MemoryError) -> bool:
    if shape := getattr(error, "shape", None):  # NumPy's.
        size = math.prod(shape) * vars(error)["dtype"].itemsize
        if size >= HOME_MEMORY.start:
            return size in HOME_MEMORY
    return bool(library_work(_stack(error)))


def _stack(error: BaseException) -> list[tuple[str, str]]:
    """Files and functions, the innermost first."""
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    return [(code.co_filename, code.co_name) for code in reversed(codes)]
