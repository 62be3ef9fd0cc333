"""Does the same work on many items, on many cores."""

import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar

from grader.assignment.data import DataSets
from grader.assignment.loading import load_assignment
from grader.checks import Options
from grader.errors import GraderFault
from grader.marking.plan import Plan
from grader.sandbox.confinement import die_with


class Closable(Protocol):
    def close(self) -> None: ...


Worker = TypeVar("Worker", bound=Closable)
Item = TypeVar("Item")
Result = TypeVar("Result")

_worker: Any
"""A process's own, such as a marker."""


def usable_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_all(
    plan: Plan,
    start: Callable[[Plan], Worker],
    work: Callable[[Worker, Item], Result],
    items: Sequence[Item],
    jobs: int,
) -> Generator[Result, None, None]:
    """The results, in the order of the items. Each process calls `start` once. Both functions must pickle."""
    jobs = min(jobs, (len(items) + 1) // 2)  # Starting a worker costs more than an item.
    if jobs <= 1:
        with closing(start(plan)) as worker:
            yield from (work(worker, item) for item in items)
        return
    settings = plan.assignment.folder, plan.options, plan.locked, plan.data
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as scratch:
        pool = ProcessPoolExecutor(jobs, context, _start_worker, (os.getpid(), scratch, start, *settings))
        try:
            chunk = max(1, min(8, len(items) // (32 * jobs)))
            yield from pool.map(partial(_work, work), items, chunksize=chunk)
        except BrokenProcessPool as error:
            raise GraderFault(
                "a marking process died, perhaps for want of memory. Try fewer --jobs"
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(
    parent: int,
    scratch: str,
    start: Callable[[Plan], object],
    folder: Path,
    options: Options,
    locked: Mapping[str, Sequence[str]],
    data: DataSets,
) -> None:
    global _worker
    # A worker needs no tidying up: its servers die with it, and the parent removes its files.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    die_with(parent)
    tempfile.tempdir = scratch
    _worker = start(Plan(load_assignment(folder), options, locked, data))


def _work(work: Callable[[Any, Item], Result], item: Item) -> Result:
    return work(_worker, item)
