"""Chooses who marks a class: this machine's cores, or a cluster."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from grader.grading.engine import PreparedAssignment, Task
from grader.grading.plan import Plan, Slot
from grader.results import SubmissionResult


@dataclass(frozen=True)
class ClassRun:
    """What one run marks with."""

    plan: Plan
    source: Path
    out: Path
    isolation: str
    hints: bool
    versions: Mapping[Slot, Mapping[str, str]]
    """Those of each runner that the class calls for."""


class Workers(Protocol):
    """This machine's cores, or a cluster's."""

    def as_finished(self, tasks: Sequence[Task]) -> Generator[tuple[int, SubmissionResult], None, None]: ...

    @property
    def warnings(self) -> Sequence[str]: ...


@contextmanager
def workers_for(run: ClassRun, scheduler: str | None, jobs: int | None) -> Iterator[Workers]:
    """The workers of the scheduler, if there is one, once any of them is ready."""
    if scheduler is None:
        yield _Cores(run, jobs)
        return
    from grader.execution.cluster.connection import connect
    from grader.execution.cluster.packing import pack_job

    with connect(scheduler) as client:
        from grader.execution.cluster.dispatch import Dispatcher

        skip = run.source, run.out, *_linked_folders(run.source)
        job = pack_job(run.plan, run.isolation, run.versions, skip)
        yield Dispatcher(client, job, jobs)


@dataclass(frozen=True)
class _Cores:
    run: ClassRun
    jobs: int | None
    warnings: Sequence[str] = ()

    def as_finished(self, tasks: Sequence[Task]) -> Generator[tuple[int, SubmissionResult], None, None]:
        from grader.execution.pool import as_finished, usable_cores

        run = self.run
        hidden = run.source, run.out, *_linked_folders(run.source), *_unserved(run.plan)
        start = partial(PreparedAssignment, run.plan, hidden=hidden, isolation=run.isolation)
        return as_finished(start, PreparedAssignment.perform, tasks, self.jobs or usable_cores())


def _linked_folders(source: Path) -> list[Path]:
    if not source.is_dir():
        return []
    with os.scandir(source) as entries:
        return [Path(entry).resolve() for entry in entries if entry.is_symlink()]


def _unserved(plan: Plan) -> list[Path]:
    return [path for name, path in plan.data.found.items() if not plan.assignment.config.data[name].served]
