"""Does the same work on many items, on many cores.

Each process takes the next item when it is free, and has a pipe of its own for results. So a slow item holds up
no other, no result waits in memory, and a process can be killed at any moment. `ProcessPoolExecutor` cannot stop
work that has begun, and hangs if a process dies half way through a result.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from grader.errors import GraderFault
from grader.execution.sandbox.confinement import die_with
from grader.execution.sandbox.scratch import scratch_folder

DIED = "a marking process died, probably out of memory. Try again, with fewer --jobs"


class Closable(Protocol):
    def close(self) -> None: ...


Worker = TypeVar("Worker", bound=Closable)
Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def as_finished(
    start: Callable[[], Worker],
    work: Callable[[Worker, Item], Result],
    items: Sequence[Item],
    jobs: int,
) -> Generator[tuple[int, Result], None, None]:
    """Each item's index and result, as soon as it is ready. Closing this ends the work at once.

    Each process calls `start` once. Both functions must pickle.
    """
    jobs = min(jobs, (len(items) + 1) // 2)  # Starting a worker costs more than an item.
    if jobs <= 1:
        with closing(start()) as worker:
            yield from enumerate(work(worker, item) for item in items)
        return
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ExitStack() as stack:
        scratch, taken = stack.enter_context(scratch_folder()), context.Value("q", 0)
        job, pipes = _Job(os.getpid(), scratch, start, work, items, taken), []
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(stack.enter_context(ours))
            with theirs:
                (process := context.Process(target=job.run, args=[theirs], daemon=True)).start()
            # A worker needs no tidying up: its servers die with it, and its files are in the scratch folder.
            stack.callback(process.join)
            stack.callback(process.kill)
        while pipes:
            for pipe in wait(pipes):
                if message := _receive(cast(Connection, pipe)):
                    yield message
                else:
                    pipes.remove(pipe)


def run_all(
    start: Callable[[], Worker],
    work: Callable[[Worker, Item], Result],
    items: Sequence[Item],
    jobs: int,
) -> Generator[Result, None, None]:
    """The results of `as_finished`, in the order of the items."""
    early: dict[int, Result] = {}
    with closing(as_finished(start, work, items, jobs)) as results:
        for due in range(len(items)):
            while due not in early:
                index, early[index] = next(results)
            yield early.pop(due)


def _receive(pipe: Connection) -> Any:
    try:
        message = pipe.recv()
    except (EOFError, OSError):
        raise GraderFault(DIED) from None
    if isinstance(message, Exception):
        raise message
    return message


@dataclass(frozen=True)
class _Job:
    """What each process is given."""

    parent: int
    scratch: Path
    start: Callable[[], Any]
    work: Callable[[Any, Any], object]
    items: Sequence[object]
    taken: Any
    """How many items have been taken, in shared memory."""

    def run(self, pipe: Connection) -> None:
        """Send results, and then `None` or an error."""
        for fatal in signal.SIGINT, signal.SIGTERM:
            signal.signal(fatal, signal.SIG_DFL)
        die_with(self.parent)
        tempfile.tempdir = str(self.scratch)
        try:
            with closing(self.start()) as worker:
                while (index := self._take()) < len(self.items):
                    pipe.send((index, self.work(worker, self.items[index])))
            pipe.send(None)
        except Exception as error:
            error.add_note(traceback.format_exc())
            pipe.send(error)

    def _take(self) -> int:
        with self.taken.get_lock():
            self.taken.value += 1
            return int(self.taken.value) - 1
