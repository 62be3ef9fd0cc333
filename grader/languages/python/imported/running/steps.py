"""The child's side of a suite's reply. A step is a cell or a test, and one that loops costs only itself.

    #started
    #begin<TAB>["STEP"]    what is running now, so that it can be left out if the child has to be killed
    #test<TAB>[KEY, ID, OUTCOME, DETAIL, SCORE, FAULT]
    #finished

The key is made for each run, so that a line which student code writes to the reply counts for nothing.
"""

import linecache
import re
import signal
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from grader.authoring.imported import FAILED, PASSED, PENDING, STOPPED, TestResult
from grader.execution.sandbox.policy import WORK_FOLDER, without_work_folder
from grader.languages.python.causes import environment_cause
from grader.languages.python.handlers import on_caught
from grader.languages.python.imported.running.guard import GUARD
from grader.languages.python.reply import Reply, allow_cpu
from grader.languages.python.values import without_addresses

FULL_STOPS = 2
"""After this many steps have run out of time, the others get a tenth of it. That is twice the model solution's."""
CELL_FILE = re.compile(r"<ipython-input-(\d+)>")
TEST_FILE = "<test "


class OutOfTime(BaseException):
    """Raised in a step that has used up its processor time."""


@dataclass
class Step:
    name: str
    seconds: float
    is_stopped: bool = False


class Steps:
    """Times the steps of one run, and reports its tests."""

    def __init__(self, reply: Reply, job: Mapping[str, Any]) -> None:
        self.reply, self._job = reply, job
        self.skipped: Mapping[str, str] = job["skipped"]
        self.slowest, self._stops = 0.0, len(self.skipped)
        self._running: list[Step] = []
        self._swallowed = ""
        on_caught(self._caught)
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, self._interrupt)

    @contextmanager
    def step(self, name: str) -> Iterator[Step]:
        """Run a step. It is interrupted at its limit, and the process ends if it goes on regardless."""
        is_test = name.startswith("test ")
        seconds = self._job["test_seconds" if is_test else "cell_seconds"]
        step = Step(name, seconds if self._stops < FULL_STOPS else seconds / 10)
        began = time.process_time()
        self._running.append(step)
        self._start_clock()
        try:
            yield step
        except OutOfTime:
            step.is_stopped = True
        finally:
            self._running.pop()
            self._start_clock()
            self._stops += step.is_stopped
            self.slowest = max(self.slowest, time.process_time() - began)

    def _caught(self) -> None:
        """The student's own handler may hide the lack of a library, which would explain any later failure."""
        if isinstance(error := sys.exception(), ImportError) and (cause := self.cause_of(error)):
            self._swallowed = f"The work {cause}: {self.words(error)}."

    def _start_clock(self) -> None:
        step = self._running[-1] if self._running else Step("", 0)
        allow_cpu(step.seconds and step.seconds * 1.25 + 0.5)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, step.seconds)
        self.reply.remark("begin", step.name)

    def _interrupt(self, *_: object) -> None:
        if self._running:
            self._running[-1].is_stopped = True
            raise OutOfTime

    def report(self, test: str, result: TestResult, step: Step | None = None) -> None:
        if step and step.is_stopped:
            result = TestResult(STOPPED, self._job["out_of_time"])
        elif step and (result.outcome == PASSED or result.score):
            result = result._replace(fault=result.fault or GUARD.end())
        if result.outcome == FAILED and self._swallowed:
            result = TestResult(PENDING, f"{self._swallowed} {result.detail}")
        detail = without_work_folder(without_addresses(result.detail))[:1500]
        self.reply.remark("test", self._job["key"], test, *result._replace(detail=detail))

    def failure(self, error: BaseException) -> TestResult:
        """The result of a test that raised an error."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [_statement(frame) for frame in frames if self._is_test(frame.filename) and frame.line]
        words = self.words(error) + ("." if not str(error).endswith(".") else "")
        words += GUARD.explanation() if isinstance(error, AssertionError) else ""
        words = f"`{lines[-1][:300]}` failed with {words}" if lines else f"It raised {words}"
        if cause := self.cause_of(error):
            return TestResult(PENDING, f"The work {cause}. {words}")
        return TestResult(FAILED, words)

    def words(self, error: BaseException) -> str:
        """An error, with the last line of the student's that it passed."""
        try:
            text = " ".join(str(error)[:5000].split())[:600]
        except Exception:
            text = ""
        places = [
            place
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (place := self._place(frame.f_code.co_filename, line))
        ]
        words = f"{type(error).__name__}{': ' if text else ''}{text}{f' (in {places[-1]})' if places else ''}"
        return without_work_folder(without_addresses(words))

    def is_students(self, file: str) -> bool:
        return bool(self._place(file, 0))

    def _is_test(self, file: str) -> bool:
        return file.startswith(TEST_FILE) or (WORK_FOLDER in file and not self.is_students(file))

    def cause_of(self, error: BaseException) -> str:
        """See `environment_cause`. A failed assertion is the test's verdict, whatever led to it."""
        return "" if isinstance(error, AssertionError) else environment_cause(error)

    def _place(self, file: str, line: int) -> str:
        if cell := CELL_FILE.fullmatch(file):
            return f"cell {cell[1]}, line {line}" if self._job["is_notebook"] else f"line {line}"
        path = file.replace("\\", "/").partition(f"{WORK_FOLDER}/")[2]
        return f"{self._job['own'][path]}, line {line}" if path in self._job["own"] else ""


def _statement(frame: traceback.FrameSummary) -> str:
    """The code that was running, on one line."""
    first = frame.lineno or 0
    lines = (linecache.getline(frame.filename, n) for n in range(first, (frame.end_lineno or first) + 1))
    return " ".join(map(str.strip, lines))
