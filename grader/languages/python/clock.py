"""Sleeping takes no time, but moves the clocks on as if it had."""

import selectors
import threading
import time
from collections.abc import Callable
from typing import Any

_sleep = time.sleep
_slept = 0.0


def install() -> None:
    """In a child, before the student's code."""
    for name in "time", "monotonic", "perf_counter":
        setattr(time, name, _Clock(getattr(time, name)))
    setattr(time, "sleep", _skip)  # noqa: B010
    vars(selectors)["DefaultSelector"] = _Selector


class _Clock:
    """Unlike a function, and like the built-in that it replaces, it does not become a method in a class."""

    def __init__(self, read: Callable[[], float]) -> None:
        self._read, self.__name__ = read, read.__name__

    def __call__(self) -> float:
        return self._read() + _slept


def _skip(seconds: float) -> None:
    global _slept
    _slept += max(float(seconds), 0)
    _sleep(0)  # Other threads get their turn.


class _Selector(selectors.SelectSelector):
    """What an event loop waits in."""

    def select(self, timeout: float | None = None) -> Any:
        if timeout and threading.active_count() > 1:  # One of them may be about to finish a task.
            return super().select(min(timeout, 0.05)) or self._skip_if_idle(timeout)
        if timeout:
            _skip(timeout)
        return super().select(timeout and 0)

    def _skip_if_idle(self, timeout: float) -> Any:
        if not others_are_working():
            _skip(timeout - 0.05)
        return []


def others_are_working() -> bool:
    """Whether another thread uses the processor while this one waits for a moment."""
    before = time.process_time()
    _sleep(0.02)
    return time.process_time() - before > 0.001
