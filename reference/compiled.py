"""Decorators for Numba code: compiled when first imported, and loaded from a cache after that."""

import contextlib
import hashlib
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

F = TypeVar("F", bound=Callable[..., Any])
_numba: Any = numba  # Its annotations leave out its settings and some of its options.


def kernel(*argument_types: object) -> Callable[[F], F]:
    """Compile a function that Python calls, now and for these types only. It releases the GIL."""

    def compile_now(function: F) -> F:
        chosen = _numba.config.CACHE_DIR
        root = Path(chosen) if chosen else platformdirs.user_cache_path("ilp-grader") / "numba"
        folder = root / _fingerprint(Path(inspect.getfile(function)).parent)
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        keep = os.access(folder, os.W_OK)
        _numba.config.CACHE_DIR = str(folder)
        try:
            with event.install_listener("numba:compile", _Announcer(keep)):
                jit = numba.njit(argument_types, cache=keep, nogil=True, error_model="numpy")
                return cast(F, jit(function))
        finally:
            _numba.config.CACHE_DIR = chosen

    return compile_now


def helper(function: F) -> F:
    """Mark a function that only kernels in the same folder call. It is compiled into them."""
    jit = _numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)
    return cast(F, jit(function))


@cache
def _fingerprint(folder: Path) -> str:
    # Numba watches only the kernel's own file, and would go on running a helper that has since changed.
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


class _Announcer(event.Listener):
    announced = False

    def __init__(self, kept: bool) -> None:
        self.how_often = "once" if kept else "at every start, unless NUMBA_CACHE_DIR is a writable folder"

    def on_start(self, _: object) -> None:
        if not _Announcer.announced:
            _Announcer.announced = True
            print(
                f"Compiling the learners, for up to a minute. This happens {self.how_often}.", file=sys.stderr
            )

    def on_end(self, _: object) -> None:
        pass
