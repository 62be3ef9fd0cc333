"""Watches a running child, and says when it must be stopped.

Only the child's own CPU time, and time in which it chose to wait, count against it. Time spent
waiting for a busy machine does not, so load cannot change a mark.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from grader.execution.sandbox.policy import Limits

TICK_SECONDS = 0.05
THREADS = 100
BLOCK_BYTES = 4096


class Stop(Enum):
    """Why a child was stopped."""

    CPU = auto()
    WAITING = auto()
    MEMORY = auto()
    WRITING = auto()
    THREADS = auto()
    TOTAL_TIME = auto()
    """No step was too long, but all of them together were."""


def watch(pid: int, ended: Callable[[float], bool], work: Path, reply: int, limits: Limits) -> Stop | None:
    """Wait until the child ends, or passes a limit.

    `ended` waits for the former, up to a timeout. `reply` is a descriptor of the child's reply.
    """
    if ended(2 * TICK_SECONDS):
        return None
    import psutil  # Most children are done before it is needed.

    seen, step_began, step_waited, waited, last_cpu = -1, 0.0, 0.0, 0.0, 0.0
    while not ended(TICK_SECONDS):
        try:
            child = psutil.Process(pid)
            with child.oneshot():
                cpu = sum(child.cpu_times()[:2])
                # This is for where the kernel cannot limit memory. It counts the server's libraries too.
                if child.memory_info().rss > 2 * limits.memory_bytes:
                    return Stop.MEMORY
                if child.num_threads() > THREADS:
                    return Stop.THREADS
        except psutil.Error:
            continue
        if _holds_more(work, limits.written_bytes):
            return Stop.WRITING
        if (size := os.fstat(reply).st_size) != seen and not _ends_indented(reply, size):
            seen, step_began, step_waited = size, cpu, 0.0
        if cpu == last_cpu and _is_asleep(pid):
            step_waited += TICK_SECONDS
            waited += TICK_SECONDS
        last_cpu = cpu
        if cpu - step_began > limits.step_cpu_seconds:
            return Stop.CPU
        if step_waited > limits.step_wait_seconds:
            return Stop.WAITING
        if cpu + waited > limits.total_seconds:
            return Stop.TOTAL_TIME
    return None


def processor_seconds(pid: int) -> float:
    """What a child that has ended, and has not been reaped, used. It is 0 where that cannot be told."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except OSError:
        return 0
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def _ends_indented(reply: int, size: int) -> bool:
    """An indented line, such as a frame of a stack, is about the running step and does not end it."""
    if sys.platform == "win32":
        return False
    return os.pread(reply, 1024, max(size - 1024, 0))[:-1].rpartition(b"\n")[2].startswith(b"  ")


def _is_asleep(pid: int) -> bool:
    """Whether every thread waits of its own accord: not for a core, for the disk, or to be continued."""
    if sys.platform != "linux":
        return True
    try:
        threads = [(task / "stat").read_bytes() for task in Path(f"/proc/{pid}/task").iterdir()]
    except OSError:
        return False
    # A first thread that has ended alone is a zombie for as long as the others live.
    return {stat.rpartition(b")")[2].split()[0] for stat in threads} - {b"Z"} == {b"S"}


def _holds_more(folder: Path, allowed: int) -> bool:
    folders = [folder]
    while folders and allowed >= 0:
        with suppress(OSError):  # The child is still changing it.
            for entry in folders.pop().iterdir():
                allowed -= max(entry.lstat().st_size, BLOCK_BYTES)
                if entry.is_dir():
                    folders.append(entry)
    return allowed < 0
