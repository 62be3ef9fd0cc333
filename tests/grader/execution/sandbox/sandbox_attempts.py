"""A runtime for the sandbox's tests. A job names something to try, on a target that the test made."""

import ctypes
import fcntl
import os
import resource
import signal
import socket
import sys
import threading
import time
from pathlib import Path

ATTEMPTS = {
    "read": lambda path: Path(path).read_bytes(),
    "list": lambda path: list(Path(path).parent.iterdir()),
    "append": lambda path: Path(path).open("a").write("x"),  # noqa: SIM115
    "create": lambda path: Path(f"{path}.new").touch(),
    "remove": lambda path: Path(path).unlink(),
    "rename": lambda path: Path(path).rename("taken"),
    "link": lambda path: os.link(path, "taken"),
    "truncate": lambda path: os.truncate(path, 0),
    "open to truncate": lambda path: os.open(path, os.O_RDONLY | os.O_TRUNC),
    "open for neither": lambda path: os.open(path, os.O_ACCMODE | os.O_TRUNC),
    "chmod": lambda path: Path(path).chmod(0o600),
    "set times": lambda path: os.utime(path, (1, 1)),
    "connect": lambda port: socket.socket().connect(("127.0.0.1", port)),
    "datagram pair": lambda _: socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM),
    "hold a lock": lambda path: _hold_lock(path),
    "signal": lambda pid: os.kill(pid, signal.SIGCONT),
    "signal by a file": lambda pid: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid),
    "read environment": lambda pid: Path(f"/proc/{pid}/environ").read_bytes(),
    "fork": lambda _: os.fork() or os._exit(0),
    "change limits": lambda _: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    "outlive its parent": lambda _: _checked(LIBC.prctl(1, 0, 0, 0, 0)),
    "own folder": lambda _: _use_own_folder(),
    "thread": lambda _: threading.Thread(target=int).start(),
    "look around": lambda _: f"{sorted(path.name for path in Path().iterdir())} {dict(os.environ)}",
    "own id": lambda _: str(os.getpid()),
    "spin": lambda _: sum(iter(int, 1)),
    "wait": lambda _: time.sleep(60),
    "allocate": lambda _: bytearray(2 << 30),
    "one big file": lambda _: Path("big").write_bytes(bytes(2 << 20)),
    "many files": lambda _: [
        Path(f"{n}").write_bytes(bytes(1 << 18)) and time.sleep(0.01) for n in range(200)
    ],
    "many threads": lambda _: _many_threads(),
    "many steps": lambda _: [_say(".") and time.sleep(0.2) for _ in range(100)],
}

LIBC = ctypes.CDLL(None, use_errno=True)


def _checked(result):
    if result != 0:
        raise OSError(ctypes.get_errno(), "refused")


def _use_own_folder():
    Path("a/b").mkdir(parents=True)
    Path("a/b/c").write_text("mine")
    return Path("a/b/c").rename("a/b/d").read_text()


def _hold_lock(path):
    with Path(path).open() as one, Path(path).open() as other:
        fcntl.flock(one, fcntl.LOCK_EX)
        try:
            fcntl.flock(other, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return "held"
    return "not held"


def _many_threads():
    threading.stack_size(1 << 16)
    for _ in range(120):
        threading.Thread(target=time.sleep, args=[10]).start()
    time.sleep(10)


def _say(text):
    with Path(".reply").open("a") as reply:
        return reply.write(text)


def prepare(setup):
    sys.dont_write_bytecode = True


def run(job):
    try:
        result = ATTEMPTS[job["attempt"]](job.get("target"))
        _say(result if isinstance(result, str) else "done")
    except (OSError, MemoryError, ValueError):
        _say("refused")
