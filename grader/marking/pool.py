"""Marks many submissions on many cores."""

import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from grader.assignment.loading import load_assignment
from grader.assignment.lockfile import read_lock
from grader.checks import Options
from grader.errors import GraderFault
from grader.intake import Submission
from grader.marking.marker import Marker
from grader.marking.plan import make_plan
from grader.results import SubmissionResult
from grader.sandbox.confinement import die_with

_marker: Marker
"""A worker's own marker."""


def usable_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def mark_all(
    marker: Marker, submissions: Sequence[Submission], hidden: Sequence[Path], jobs: int
) -> Generator[SubmissionResult, None, None]:
    """The results, in the order of the submissions. Workers mark as `marker` does, and under its isolation."""
    jobs = min(jobs, len(submissions) // 4)  # Starting a worker costs more than a few submissions.
    if jobs <= 1:
        yield from map(marker.mark, submissions)
        return
    settings = marker.plan.assignment.folder, marker.plan.options, hidden, marker.isolation
    marker.close()
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as scratch:
        pool = ProcessPoolExecutor(jobs, context, _start_worker, (os.getpid(), scratch, *settings))
        try:
            yield from pool.map(_mark, submissions, chunksize=max(1, min(8, len(submissions) // (32 * jobs))))
        except BrokenProcessPool as error:
            raise GraderFault(
                "a marking process died, perhaps for want of memory. Try fewer --jobs"
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(
    parent: int, scratch: str, folder: Path, options: Options, hidden: Sequence[Path], isolation: str
) -> None:
    global _marker
    # A worker needs no tidying up: its servers die with it, and the parent removes its files.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    die_with(parent)
    tempfile.tempdir = scratch
    plan = make_plan(load_assignment(folder), options, read_lock(folder).cases)
    _marker = Marker(plan, hidden=hidden, isolation=isolation).__enter__()


def _mark(submission: Submission) -> SubmissionResult:
    return _marker.mark(submission)
