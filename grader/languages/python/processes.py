"""`multiprocessing` without new processes. Tasks run in threads, so the sandbox and its limits hold for them.

A pool has one worker. Tasks get copies of their arguments, as they would in another process.
"""

import concurrent.futures.process
import copy
import ctypes
import multiprocessing.context
import multiprocessing.heap
import multiprocessing.pool
import multiprocessing.synchronize
import os
import pickle
import queue
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.managers import Namespace, Value  # type: ignore[attr-defined]
from typing import Any, Self

from grader.languages.python.clock import others_are_working

HEAD_START_SECONDS = 1
RECURSIVE = 0
"""The kind of `SemLock` that an `RLock` has."""

_shared: dict[int, object] = {}
_on_start: Callable[[], object] = int


def install(on_start: Callable[[], object]) -> None:
    """`on_start` is called whenever a process would have been started."""
    global _on_start
    _on_start = on_start
    contexts = multiprocessing.context
    for kind in "Process", "ForkProcess", "SpawnProcess", "ForkServerProcess":
        if hasattr(contexts, kind):
            getattr(contexts, kind)._Popen = staticmethod(_Running)
    vars(multiprocessing.synchronize)["_multiprocessing"] = Namespace(SemLock=_SemLock)
    # A lock of the other kinds registers its name with a helper process.
    setattr(contexts.BaseContext, "get_start_method", lambda *_, **__: "fork")  # noqa: B010
    setattr(multiprocessing.heap.Arena, "_dir_candidates", [])  # noqa: B010
    pool = multiprocessing.pool.Pool  # `ThreadPool` calls it by this name, so the class itself must stay.
    setattr(pool, "__new__", lambda kind, *_, **__: object.__new__(_Pool if kind is pool else kind))  # noqa: B010
    setattr(contexts.BaseContext, "Manager", lambda _: _Manager())  # noqa: B010
    vars(multiprocessing)["Manager"] = _Manager
    for module in concurrent.futures, concurrent.futures.process:
        vars(module)["ProcessPoolExecutor"] = _Executor


def _copied(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


class _SemLock:
    """The semaphore beneath every lock, event and queue. The real one is a file outside the sandbox."""

    name = None

    def __init__(self, kind: int, value: int, maxvalue: int, *_: object) -> None:
        self.kind, self.maxvalue, self.handle = kind, maxvalue, id(self)
        self._value, self._changed = value, threading.Condition()
        self._owner = self._held = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        with self._changed:
            if self.kind != RECURSIVE or not self._is_mine():
                if not self._changed.wait_for(lambda: self._value, timeout if block else 0):
                    return False
                self._value -= 1
            self._owner, self._held = threading.get_ident(), self._held + 1
            return True

    def release(self) -> None:
        with self._changed:
            if self._value >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self._held -= 1
            if self.kind != RECURSIVE or not self._held:
                self._value += 1
                self._changed.notify()

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self.release()

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == threading.get_ident()

    def _count(self) -> int:
        return self._held

    def _get_value(self) -> int:
        return self._value

    def _is_zero(self) -> bool:
        return not self._value


class _Running:
    """What `Process.start` makes. The task has a head start, until it ends or waits for something."""

    def __init__(self, process: Any) -> None:
        _on_start()
        process = copy.copy(process)
        process._args = tuple(map(_for_child, process._args))
        process._kwargs = {name: _for_child(value) for name, value in process._kwargs.items()}
        self.returncode: int | None = None
        self._thread = threading.Thread(target=self._run, args=[process], daemon=True)
        self._thread.start()
        self.pid, self.sentinel = self._thread.native_id, None
        until = time.process_time() + HEAD_START_SECONDS
        while self.wait(0.005) is None and time.process_time() < until and others_are_working():
            pass

    def _run(self, process: Any) -> None:
        try:
            process.run()
            code = 0
        except SystemExit as stop:
            code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException:
            traceback.print_exc()
            code = 1
        for argument in process._args:
            if isinstance(argument, Connection):
                argument.close()
        if self.returncode is None:
            self.returncode = code

    def poll(self) -> int | None:
        return self.returncode

    def wait(self, timeout: float | None = None) -> int | None:
        if self.returncode is None:
            self._thread.join(timeout)
        return self.returncode

    def terminate(self) -> None:
        if self.returncode is None:
            self.returncode = -15
            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(SystemExit))

    kill = terminate

    def close(self) -> None:
        """A thread holds nothing to let go of."""


def _for_child(argument: Any) -> Any:
    if isinstance(argument, Connection):  # Each side closes its own end.
        return Connection(os.dup(argument.fileno()), argument.readable, argument.writable)
    if not type(argument).__module__.startswith("multiprocessing"):
        with suppress(Exception):  # It holds a lock or a queue, which is meant to be shared.
            return _copied(argument)
    return argument


class _Pool(multiprocessing.pool.ThreadPool):
    def __init__(
        self, processes: Any = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any
    ) -> None:
        _on_start()
        super().__init__(1, initializer, initargs)

    def _setup_queues(self) -> None:
        super()._setup_queues()  # type: ignore[misc]
        put = vars(self)["_quick_put"]
        vars(self)["_quick_put"] = lambda task: put(_copied(task))


class _Executor(concurrent.futures.ThreadPoolExecutor):
    def __init__(
        self,
        max_workers: Any = None,
        mp_context: Any = None,
        initializer: Any = None,
        initargs: Any = (),
        **_: Any,
    ) -> None:
        _on_start()
        super().__init__(1, initializer=initializer, initargs=initargs)

    def submit(self, function: Any, /, *arguments: Any, **options: Any) -> Any:
        def task() -> Any:
            called, its_arguments, its_options = _copied((function, arguments, options))
            return called(*its_arguments, **its_options)

        return super().submit(task)


def _find_shared(key: int) -> object:
    return _shared[key]


def _managed(kind: Any) -> Any:
    """A kind of object of which a task gets the original, and not a copy."""

    class Managed(kind):  # type: ignore[misc]
        def __reduce_ex__(self, _: object) -> Any:
            _shared[id(self)] = self
            return _find_shared, (id(self),)

    return staticmethod(Managed)


class _Manager:
    list, dict, Namespace, Value = map(_managed, (list, dict, Namespace, Value))
    Queue = JoinableQueue = _managed(queue.Queue)
    Lock, Semaphore = _managed(threading.Semaphore), _managed(threading.Semaphore)
    RLock = Condition = _managed(threading.Condition)
    Event, Barrier = _managed(threading.Event), _managed(threading.Barrier)

    def Array(self, _typecode: str, items: Any) -> Any:
        return self.list(items)

    def __enter__(self) -> Self:
        return self

    def shutdown(self, *_: object) -> None:
        """There is no server to stop."""

    __exit__ = shutdown
