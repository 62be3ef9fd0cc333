"""Marks many submissions on many cores."""

import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from grader.assignment.data import DataSets
from grader.assignment.loading import load_assignment
from grader.checks import Options
from grader.errors import GraderFault
from grader.intake import Submission
from grader.marking.marker import Marker
from grader.marking.plan import Plan
from grader.results import SubmissionResult
from grader.sandbox.confinement import die_with

_marker: Marker
"""A worker's own marker."""


def usable_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def mark_all(
    plan: Plan, submissions: Sequence[Submission], hidden: Sequence[Path], isolation: str, jobs: int
) -> Generator[SubmissionResult, None, None]:
    """The results, in the order of the submissions."""
    jobs = min(jobs, (len(submissions) + 1) // 2)  # Starting a worker costs more than a submission.
    if jobs <= 1:
        with Marker(plan, hidden=hidden, isolation=isolation) as marker:
            yield from map(marker.mark, submissions)
        return
    settings = plan.assignment.folder, plan.options, plan.locked, plan.data, hidden, isolation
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
    parent: int,
    scratch: str,
    folder: Path,
    options: Options,
    locked: Mapping[str, Sequence[str]],
    data: DataSets,
    hidden: Sequence[Path],
    isolation: str,
) -> None:
    global _marker
    # A worker needs no tidying up: its servers die with it, and the parent removes its files.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    die_with(parent)
    tempfile.tempdir = scratch
    _marker = Marker(Plan(load_assignment(folder), options, locked, data), hidden=hidden, isolation=isolation)


def _mark(submission: Submission) -> SubmissionResult:
    return _marker.mark(submission)
