"""The grader's side of a fork server: it hands over a job's files, and gets back bounded bytes."""

import errno
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from grader.errors import GraderFault
from grader.execution.sandbox.placing import place
from grader.execution.sandbox.policy import AUTO, FRESH, OUT_OF_MEMORY, WORK_FOLDER, Limits
from grader.execution.sandbox.scratch import NoRoom, has_room, scratch_folder, takes_a_file
from grader.execution.sandbox.watch import Stop, processor_seconds, watch
from grader.execution.workspace import Workspace

T = TypeVar("T")

REPLY = ".reply"
"""The file, in its working folder, to which a child writes."""

INHERITED = (
    "LD_LIBRARY_PATH",
    "SYSTEMROOT",
    "PATH",
    "HOME",
    "USERPROFILE",
    "XDG_CACHE_HOME",
    "NUMBA_CACHE_DIR",
)
"""What the server may need in order to start, and to find its caches. A child's environment is cleared again."""

PYTHON = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
"""A virtual environment's `python.exe` only starts another, and the watcher would time the wrong process."""

OWN_STOPS = {OUT_OF_MEMORY: Stop.MEMORY}
"""The statuses of a child that met a limit before the watcher saw it."""
if sys.platform != "win32":
    OWN_STOPS |= {-signal.SIGXFSZ: Stop.WRITING, -signal.SIGPROF: Stop.CPU}

KILLED = -1, -2, -9, -15
"""SIGHUP, SIGINT, SIGKILL and SIGTERM. A confined child cannot send them, so they are not its doing."""


@dataclass(frozen=True)
class Settings:
    """What a fork server runs, and what its children may do."""

    runtime: str
    """A module with `prepare(setup)`, which the server calls, and `run(job)`, which a child calls."""
    limits: Limits
    setup: Mapping[str, Any] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)
    readable: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()
    """Unreadable even where they lie within something readable."""
    isolation: str = AUTO


@dataclass(frozen=True)
class Finished:
    """What a child left behind."""

    reply: bytes
    stop: Stop | None
    seconds: float = 0
    """The processor time that it used, where that can be told."""


class Sandbox:
    """Runs jobs one after another, each in a child of its own and a folder that holds only its own files."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._server: _Server | None = None

    @property
    def isolation(self) -> str:
        """The isolation that the server found to work."""
        return _twice(self._started).isolation

    def run(self, workspace: Workspace, job: Mapping[str, Any], time_factor: float = 1) -> Finished:
        """Run a job in a workspace. A child that is stopped at a limit is no error."""
        return _twice(lambda: self._run_once(workspace, job, time_factor))

    def start(self) -> None:
        """Start the server now, so that a fault in it is not taken for one job's."""
        _twice(self._started)

    def close(self) -> None:
        """End the server and remove its folder. The next job would start another."""
        if self._server:
            self._server.close()
            self._server = None

    def _started(self) -> "_Server":
        self._server = self._server or _Server(self._settings)
        return self._server

    def _run_once(self, workspace: Workspace, job: Mapping[str, Any], time_factor: float) -> Finished:
        reusable = False
        try:
            server = self._started()
            finished = server.run(workspace, job, time_factor)
            reusable = server.isolation != FRESH and server.tidy()
            return finished
        finally:
            if not reusable:
                self.close()


def _twice(attempt: Callable[[], T]) -> T:
    """An attempt that fails leaves no server, so the second has a new one."""
    with suppress(GraderFault, OSError):
        return attempt()
    try:
        return attempt()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise NoRoom(tempfile.gettempdir()) from error
        raise GraderFault(f"the sandbox could not run: {error}") from error


def find_isolation(wanted: str) -> str:
    """The isolation that works here, found by a server that has nothing to load."""
    limits = Limits(10, 10, 10, 1 << 30, 1 << 20)
    with closing(Sandbox(Settings("grader.execution.sandbox.idle", limits, isolation=wanted))) as sandbox:
        return sandbox.isolation


class _Server:
    def __init__(self, settings: Settings) -> None:
        self._limits = settings.limits
        self._child = self._status = 0
        with ExitStack() as stack:
            self._home = home = stack.enter_context(scratch_folder())
            # In the jail its parent is the root, so it must not share a name with any real folder there.
            self._work = home / "root" / WORK_FOLDER
            self._work.mkdir(parents=True)
            self._log = stack.enter_context((home / "log").open("w+", errors="replace"))
            self._process = stack.enter_context(self._start(settings))
            stack.callback(self._kill)
            if not takes_a_file(home):
                raise NoRoom(tempfile.gettempdir())
            self._send(
                {
                    **asdict(settings),
                    "work": self._work,
                    "parent": os.getpid(),
                }
            )
            self.isolation = self._receive()
            self._stack = stack.pop_all()

    def _start(self, settings: Settings) -> "subprocess.Popen[bytes]":
        environment = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            "PYTHONPATH": os.pathsep.join(str(Path(path).absolute()) for path in sys.path),
            "PYTHONHASHSEED": "0",
            "LANG": "C.UTF-8",
            "PYTHONUTF8": "1",
            "TZ": "UTC",
            **settings.environment,
        }
        return subprocess.Popen(
            [PYTHON, "-S", "-P", "-m", "grader.execution.sandbox.server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            bufsize=0,
            cwd=self._work,
            env=environment,
            start_new_session=True,
        )

    def run(self, workspace: Workspace, job: Mapping[str, Any], time_factor: float) -> Finished:
        if not has_room(self._home, self._limits.written_bytes):
            raise NoRoom(tempfile.gettempdir())
        reply_path = workspace.path(REPLY)
        placed = place(workspace.with_files({reply_path: b""}), self._work, self._limits, self.isolation)
        limits = replace(
            self._limits.longer(time_factor), written_bytes=self._limits.written_bytes + placed.size
        )
        with (self._work / reply_path).open("rb") as reply:
            self._send({"job": job, "folder": workspace.folder, "linked": placed.linked})
            fresh = self.isolation == FRESH
            self._child = self._process.pid if fresh else int(self._receive())
            wait, cramped = self._process_ended if fresh else self._child_ended, False

            def ended(timeout: float | None) -> bool:
                nonlocal cramped
                has_ended = wait(timeout)
                cramped = cramped or not (has_room(self._home, 0) and takes_a_file(self._home))
                return has_ended

            if stop := watch(self._child, ended, self._work, reply.fileno(), limits):
                self._kill_child()
                ended(None)
            elif self._status in KILLED:
                raise GraderFault(
                    "something else on this machine killed the sandbox; it may be short of memory"
                )
            else:
                stop = OWN_STOPS.get(self._status)
            self._kill_child()  # Unconfined, it may have left others in its group.
            seconds, self._child = processor_seconds(self._child), 0
            if cramped and stop is not Stop.WRITING:  # A write may have failed, and changed an answer.
                raise GraderFault("the disk for temporary files filled up while it ran")
            return Finished(reply.read(self._limits.written_bytes), stop, seconds)

    def tidy(self) -> bool:
        """Empty the working folder. If that fails, no other job may see it."""
        try:
            for entry in self._work.iterdir():
                if entry.is_dir() and not entry.is_symlink():
                    shutil.rmtree(entry)
                else:
                    entry.unlink()
        except (OSError, RecursionError):
            return False
        return True

    def close(self) -> None:
        with suppress(RecursionError):  # Folders nested too deeply to remove.
            self._stack.close()

    def _child_ended(self, timeout: float | None) -> bool:
        if not select.select([cast(IO[bytes], self._process.stdout)], [], [], timeout)[0]:
            return False
        self._status = int(self._receive())
        return True

    def _process_ended(self, timeout: float | None) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._status = self._process.wait(timeout)
        return self._process.returncode is not None

    def _kill_child(self) -> None:
        if not hasattr(os, "killpg"):
            self._process.kill()
        elif self._child:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child, signal.SIGKILL)

    def _kill(self) -> None:
        self._kill_child()
        self._process.kill()

    def _send(self, message: Mapping[str, Any]) -> None:
        cast(IO[bytes], self._process.stdin).write(json.dumps(message, default=str).encode() + b"\n")

    def _receive(self) -> str:
        if line := cast(IO[bytes], self._process.stdout).readline():
            return line.decode().strip()
        self._log.seek(0)
        last_words = self._log.read().strip().rpartition("\n")[2]
        raise GraderFault(f"the sandbox's server stopped: {last_words or 'it gave no reason'}")
