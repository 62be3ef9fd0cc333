"""Follows the workers as they come and go, and admits those that would mark as the client does.

Dask would send a task to any worker, so each is pinned to one. Tasks hold only bytes and functions of the standard
library, so that a machine with another ilp-grader, or none, can still read them, and be refused in words.
"""

import sys
import warnings
from concurrent.futures import Future
from dataclasses import dataclass
from operator import call
from pkgutil import resolve_name
from time import monotonic
from typing import Any

import dask.config
from dask.utils import format_time, parse_timedelta

from grader.errors import InputError
from grader.submissions.choosing import listed

POLL_SECONDS = 0.25
WAIT = "60s"
"""How long to do without any worker, unless Dask's setting `grader.wait` says otherwise."""


@dataclass(eq=False)
class Worker:
    """A worker, as the client sees it."""

    address: str
    threads: int
    client: Any
    job: Any
    """Dask's future of the job's `worker.WorkerJob` there."""

    def send(self, task: bytes | None = None) -> Future[Any]:
        """The reply of its part of the job."""
        executor = self.client.get_executor(workers=[self.address], pure=False)
        reply: Future[Any] = executor.submit(call, self.job, task)
        return reply


class Workers:
    """Those that may mark are in `admitted`. The others are told of on standard error, as they are found."""

    def __init__(self, client: Any, job: bytes) -> None:
        self.admitted: list[Worker] = []
        self._refused: dict[str, str] = {}
        self._untold: dict[str, str] = {}
        self._client, self._patience = client, _patience()
        self._examined: dict[Worker, Future[Any]] = {}
        self._polled, self._idle_since, self._has_had_any = 0.0, monotonic(), False
        with warnings.catch_warnings():
            # In the graph, it outlives every worker. Scattered, as Dask would advise, it would not.
            warnings.filterwarnings("ignore", "Sending large graph")
            self._job = client.submit(bytes, job, pure=False)

    def refresh(self) -> None:
        """Take note of who has come and gone. Raises `InputError` if there is no one left to wait for."""
        if monotonic() - self._polled > POLL_SECONDS:
            self._poll()
        for worker, reply in [pair for pair in self._examined.items() if pair[1].done()]:
            del self._examined[worker]
            if reply.cancelled():
                continue
            if refusal := _failure(error) if (error := reply.exception()) else reply.result():
                self.refuse(worker, refusal)
            else:
                self.admitted.append(worker)
                self._has_had_any = True
        if self.admitted or self._examined:
            self._idle_since = monotonic()
        elif self._refused and not self._has_had_any:
            raise InputError(
                "\n  ".join(
                    ["No worker can mark as this machine does, so nothing was marked.", *self.refusals]
                )
            )
        elif monotonic() - self._idle_since > self._patience:
            raise InputError(
                f"The cluster has had no worker that can mark for {format_time(self._patience)}. Start some, and run "
                "this again: what was recorded is kept. To wait longer, set DASK_GRADER__WAIT, as to 2h."
            )
        for sentence in _sentences(self._untold):
            print(sentence, file=sys.stderr)
        self._untold.clear()

    @property
    def refusals(self) -> list[str]:
        """A sentence for each reason why workers were refused."""
        return _sentences(self._refused)

    def refuse(self, worker: Worker, reason: str) -> None:
        """Send a worker nothing more, and say why."""
        self._drop(worker)
        self._refused[worker.address] = self._untold[worker.address] = reason.rstrip(".")

    def _poll(self) -> None:
        present: dict[str, int] = self._client.nthreads()
        known = [*self.admitted, *self._examined]
        for worker in (worker for worker in known if worker.address not in present):
            self._drop(worker)
        for address in present.keys() - {worker.address for worker in known} - self._refused.keys():
            pinned = {"workers": [address], "pure": False}
            kind = self._client.submit(resolve_name, "grader.execution.cluster.worker:WorkerJob", **pinned)
            job = self._client.submit(call, kind, self._job, **pinned)
            worker = Worker(address, present[address], self._client, job)
            self._examined[worker] = worker.send()
        if not present and not self._polled:
            print("The cluster has no worker yet. Waiting for one...", file=sys.stderr)
        self._polled = monotonic()

    def _drop(self, worker: Worker) -> None:
        self.admitted = [other for other in self.admitted if other is not worker]
        self._examined.pop(worker, None)
        worker.job.cancel()  # And every task that waits for it.


def _sentences(refused: dict[str, str]) -> list[str]:
    return [
        f"Refused the worker at {listed([address for address in refused if refused[address] == reason])}: {reason}."
        for reason in dict.fromkeys(refused.values())
    ]


def _failure(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return f"it cannot import ilp-grader ({error}). Give it the software that the client has"
    return f"it could not start to mark: {error}"


def _patience() -> float:
    try:
        return float(parse_timedelta(setting := dask.config.get("grader.wait", WAIT)))
    except (KeyError, TypeError, ValueError, IndexError):
        raise InputError(
            f"DASK_GRADER__WAIT cannot be '{setting}'. Give a time, such as 90s or 2h."
        ) from None
