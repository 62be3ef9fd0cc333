"""Decorators for Numba code: compiled when first imported, and loaded from a cache after that."""

import hashlib
import inspect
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
        _numba.config.CACHE_DIR = str(root / _fingerprint(Path(inspect.getfile(function)).parent))
        try:
            with event.install_listener("numba:compile", _Announcer()):
                jit = numba.njit(argument_types, cache=True, nogil=True, error_model="numpy")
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

    def on_start(self, _: object) -> None:
        if not _Announcer.announced:
            _Announcer.announced = True
            print("Compiling the learners. This happens once, and takes up to a minute.", file=sys.stderr)

    def on_end(self, _: object) -> None:
        pass
