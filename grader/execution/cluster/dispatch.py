"""Hands submissions to the workers, a few at a time, and takes back those of any that is lost."""

import pickle
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import sleep
from typing import Any

from grader.errors import GraderFault, InputError
from grader.execution.cluster.admission import POLL_SECONDS, Worker, Workers
from grader.execution.cluster.packing import pack_task
from grader.grading.engine import Task
from grader.results import SubmissionResult

AHEAD = 2
"""Submissions under way for each thread: one being marked, and one that has arrived already."""
ATTEMPTS = 5


@dataclass
class _Turn:
    index: int
    task: Task
    tried: list[Worker] = field(default_factory=list)


class Dispatcher:
    """Marks on a cluster, with at most `jobs` submissions under way. It is made once a worker has been admitted."""

    def __init__(self, client: Any, job: bytes, jobs: int | None) -> None:
        self._jobs = jobs
        self._waiting: deque[_Turn] = deque()
        self._under_way: dict[Future[Any], _Turn] = {}
        with _scheduler_loss():
            self._workers = Workers(client, job)
            while not self._workers.admitted:
                sleep(POLL_SECONDS / 10)
                self._workers.refresh()

    @property
    def warnings(self) -> list[str]:
        """Which workers have been refused, and why."""
        return self._workers.refusals

    def as_finished(self, tasks: Sequence[Task]) -> Generator[tuple[int, SubmissionResult], None, None]:
        """Each task's index and result, once."""
        self._waiting += (_Turn(index, task) for index, task in enumerate(tasks))
        while self._waiting or self._under_way:
            with _scheduler_loss():
                self._workers.refresh()
                self._take_back()
                self._hand_out()
            if not self._under_way:
                sleep(POLL_SECONDS)
            for reply in wait(self._under_way, POLL_SECONDS, FIRST_COMPLETED).done:
                turn = self._under_way.pop(reply)
                if isinstance(outcome := self._outcome(turn, reply), str):
                    self._again(turn, outcome)
                else:
                    yield turn.index, outcome

    def _hand_out(self) -> None:
        load = Counter(turn.tried[-1] for turn in self._under_way.values())
        while self._waiting and self._workers.admitted and len(self._under_way) != self._jobs:
            turn = self._waiting[0]
            worker = min(self._workers.admitted, key=lambda w: (turn.tried.count(w), load[w] / w.threads))
            if load[worker] >= AHEAD * worker.threads:
                return
            self._waiting.popleft().tried.append(worker)
            self._under_way[worker.send(pack_task(turn.task))] = turn
            load[worker] += 1

    def _take_back(self) -> None:
        present = set(self._workers.admitted)
        for reply in [reply for reply, turn in self._under_way.items() if turn.tried[-1] not in present]:
            self._again(self._under_way.pop(reply), "the worker was lost")

    def _outcome(self, turn: _Turn, reply: Future[Any]) -> SubmissionResult | str:
        """The result, or else why the submission must be marked again."""
        worker = turn.tried[-1]
        if reply.cancelled() or reply.exception():
            return "it was cancelled" if reply.cancelled() else str(reply.exception())
        if isinstance(reply.result(), str):  # Its software has changed since it was admitted.
            self._workers.refuse(worker, reply.result())
            return "the worker was refused"
        result: SubmissionResult | Exception = pickle.loads(reply.result())
        if isinstance(result, InputError):
            raise result
        if isinstance(result, Exception):
            return str(result)
        is_unsettled = any(file.unsettled for file in result.files)
        if is_unsettled and len(turn.tried) == 1 and self._workers.admitted != [worker]:
            return "the fault may be that machine's"
        return result

    def _again(self, turn: _Turn, cause: str) -> None:
        if len(turn.tried) == ATTEMPTS:
            raise GraderFault(
                f"the work of {turn.task[0].submission.student} was sent out {ATTEMPTS} times, last to "
                f"{turn.tried[-1].address}, and never marked: {cause}. The workers may be short of memory or disk. "
                "What was recorded is kept"
            )
        self._waiting.appendleft(turn)


@contextmanager
def _scheduler_loss() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError, RuntimeError) as error:
        raise InputError(
            f"The scheduler was lost ({error}). Start it again, and run this again: what was recorded is kept."
        ) from None
