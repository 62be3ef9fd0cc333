"""The child's side of its reply (see `grader.languages.resuming`), and its own clock."""

import faulthandler
import os
import signal
import sys
from json import dumps
from os import write
from typing import NoReturn

from grader.execution.sandbox.policy import OUT_OF_MEMORY


class Reply:
    """Writes lines straight to the file, so that none is lost if the process is killed."""

    def __init__(self, name: str) -> None:
        self._file = os.open(name, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
        if sys.platform != "win32":
            # This shows the stack even within a long call of compiled code, where no Python handler would run.
            faulthandler.register(signal.SIGVTALRM, self._file, all_threads=False)

    def line(self, text: str) -> None:
        write(self._file, f"{text}\n".encode(errors="replace"))

    def remark(self, word: str, *parts: object) -> None:
        self.line(f"#{word}\t{dumps(parts)}")


def allow_cpu(seconds: float) -> None:
    """End the process after this much more processor time. It is no exception, so no `except` can swallow it.

    In the second half of that time the stack is written to the reply, to show where it went.
    """
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds / 2, seconds / 10)


def give_up_for_memory() -> NoReturn:
    """End the process. Whatever filled its memory may still be held, and would starve the other answers."""
    os._exit(OUT_OF_MEMORY)
