"""A job's part on one Dask worker."""

import io
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, cast

from distributed import get_worker

from grader.errors import GraderFault


class WorkerJob:
    """Holds a job's files and marking processes.

    It is the result of a task, so Dask drops it when the client has gone, however that happens. That ends the
    processes and removes the files. A worker that is killed leaves them in its own folder, which Dask clears.
    """

    def __init__(self, packed: bytes) -> None:
        self._packed, self._idle, self._lock = packed, list[_Process](), threading.Lock()
        self._folder: Path | None = None
        self._stack = ExitStack()
        weakref.finalize(self, self._stack.close)

    def __reduce__(self) -> tuple[type["WorkerJob"], tuple[bytes]]:
        """Dask may put it on disk for a while. It then starts afresh."""
        return WorkerJob, (self._packed,)

    def __call__(self, task: bytes | None = None) -> bytes | str | None:
        """Mark a packed task, or without one only get ready. Text is the reason why this worker must not mark."""
        with self._lock:
            process, first = (self._idle.pop(), None) if self._idle else self._start()
        if first and (refusal := process.ask(first)):
            return str(refusal)
        reply: bytes | None = task and process.ask(task)
        self._idle.append(process)
        return reply

    def _start(self) -> tuple["_Process", tuple[object, ...]]:
        """A new process, and what it must be told first."""
        *terms, files = pickle.loads(self._packed)
        workspace = Path(get_worker().local_directory).resolve()
        if self._folder is None:
            folder = Path(tempfile.mkdtemp(prefix="grader-", dir=workspace))
            self._stack.callback(shutil.rmtree, folder, ignore_errors=True)
            zipfile.ZipFile(io.BytesIO(files)).extractall(folder / "sent")
            self._folder = folder
        process = _Process(self._folder)
        self._stack.callback(process.kill)
        return process, (os.getpid(), self._folder / "sent", workspace.parent, *terms)


class _Process:
    def __init__(self, scratch: Path) -> None:
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "grader.execution.cluster.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "TMPDIR": str(scratch)},
        )

    def ask(self, request: object) -> Any:
        requests, replies = cast(IO[bytes], self._popen.stdin), cast(IO[bytes], self._popen.stdout)
        try:
            pickle.dump(request, requests)
            requests.flush()
            return pickle.load(replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            raise GraderFault(
                f"a marking process ended with status {self._popen.returncode}. The worker's log may say why"
            ) from None

    def kill(self) -> None:
        """Its fork servers die with it."""
        with suppress(BrokenPipeError), self._popen:
            self._popen.kill()
