"""Finds the strongest isolation that works on this machine, by trying it, and applies it to a child."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.execution.sandbox.policy import AUTO, FRESH, JAIL, LANDLOCK, LONGEST_FACTOR, UNCONFINED, Limits

PR_SET_PDEATHSIG = 1
OPEN_FILES = 64

Step = Callable[[], object]
Confine = Callable[[Sequence[Path]], object]
"""It is given the files outside its folder that one child may read."""

if sys.platform == "linux":
    _prctl = ctypes.CDLL(None).prctl


def die_with(parent: int) -> None:
    """Have the kernel kill this process when its parent ends, however that happens."""
    if sys.platform == "linux":
        _prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        if os.getppid() != parent:
            os._exit(1)


def choose(
    wanted: str, work: Path, readable: Sequence[Path], hidden: Sequence[Path], limits: Limits
) -> tuple[str, Confine]:
    """The isolation in use, and what a child calls to come under it."""
    if wanted == FRESH or not hasattr(os, "fork"):
        return FRESH, lambda _: os.chdir(work)
    for isolation, files, syscalls in _candidates(wanted, work, readable, hidden):
        confine = _confiner(work, limits, files, syscalls)
        if _works(confine):
            return isolation, confine
    if wanted not in (AUTO, UNCONFINED):
        raise OSError(f"the sandbox '{wanted}' does not work on this machine")
    return UNCONFINED, _confiner(work, limits, lambda _: None, lambda: None)


def _candidates(
    wanted: str, work: Path, readable: Sequence[Path], hidden: Sequence[Path]
) -> Iterator[tuple[str, Confine, Step]]:
    if sys.platform != "linux" or wanted == UNCONFINED:
        return
    import landlockpy
    import seccompy

    from grader.execution.sandbox.syscalls import syscall_filter

    if not seccompy.supported():  # This also finds the C library, which a confined child could not.
        return
    kind, _, cap = wanted.partition(":")
    if kind in (AUTO, LANDLOCK):
        from grader.execution.sandbox import landlock

        with suppress(landlockpy.LandlockError):  # A container may forbid the question itself.
            if abi := min(landlockpy.abi_version(), int(cap or landlockpy.flags.LATEST_ABI)):
                yield (
                    f"{LANDLOCK}:{abi}",
                    landlock.prepare(work, readable, hidden, abi),
                    syscall_filter().load,
                )
    if kind in (AUTO, JAIL) and os.geteuid() == 0:
        from grader.execution.sandbox import jail

        with suppress(OSError):  # Root in a container may lack the privileges.
            yield JAIL, jail.prepare(work, readable, hidden), syscall_filter().load


def _confiner(work: Path, limits: Limits, files: Confine, syscalls: Step) -> Confine:
    import resource

    server = os.getpid()
    bounds = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: OPEN_FILES,
        resource.RLIMIT_FSIZE: limits.written_bytes,
        resource.RLIMIT_CPU: int(2 * LONGEST_FACTOR * limits.total_seconds) + 1,
    }
    if sys.platform == "linux":
        inherited = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        bounds[resource.RLIMIT_AS] = inherited + limits.memory_bytes
    for kind, bound in bounds.items():
        if (ceiling := resource.getrlimit(kind)[1]) != resource.RLIM_INFINITY:
            bounds[kind] = min(bound, ceiling)

    def confine(linked: Sequence[Path]) -> None:
        os.setsid()
        os.chdir(work)
        os.dup2(1, 2)  # Standard output is the null device.
        for kind, bound in bounds.items():
            resource.setrlimit(kind, (bound, bound))
        files(linked)
        os.closerange(3, 1 << 16)
        die_with(server)  # After the change of user, which would undo it.
        syscalls()

    return confine


def _works(confine: Confine) -> bool:
    if (pid := os.fork()) == 0:
        try:
            confine([])
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0
