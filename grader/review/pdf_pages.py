"""Shows a PDF as pictures of its pages. The browser's own viewer would take the keys, and a phone has none."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderFault
from grader.execution.sandbox.client import REPLY, Sandbox, Settings
from grader.execution.sandbox.policy import Limits
from grader.execution.sandbox.scratch import NoRoom
from grader.execution.workspace import Workspace

LIMITS = Limits(
    step_cpu_seconds=10, step_wait_seconds=5, total_seconds=20, memory_bytes=1 << 30, written_bytes=16 << 20
)


class Page(NamedTuple):
    """The size of a page's picture, and its text."""

    width: int
    height: int
    text: str


class PageRenderer:
    """A student's PDF is only ever parsed in the sandbox. It is started when it is first needed."""

    def __init__(self, hidden: Path) -> None:
        self._sandbox = Sandbox(Settings("grader.languages.pdf.drawing", LIMITS, hidden=(hidden.resolve(),)))
        self._thread = ThreadPoolExecutor(1)
        self._reply = lru_cache(maxsize=128)(self._run)

    def close(self) -> None:
        self._thread.submit(self._sandbox.close)
        self._thread.shutdown()

    def pages(self, path: Path) -> list[Page]:
        """There are none if the file cannot be read."""
        try:
            return [
                Page(int(width), int(height), str(text))
                for width, height, text in json.loads(self._reply(path, 0))
            ]
        except (GraderFault, NoRoom, TypeError, ValueError):
            return []

    def picture(self, path: Path, number: int) -> bytes:
        """A page, counted from 1, as JPEG. It is empty if it cannot be drawn."""
        try:
            return self._reply(path, number)
        except (GraderFault, NoRoom):
            return b""

    def _run(self, path: Path, page: int) -> bytes:
        workspace, job = (
            Workspace("work.pdf", {"work.pdf": path}),
            {"reply": REPLY, "file": "work.pdf", "page": page},
        )
        finished = self._thread.submit(self._sandbox.run, workspace, job).result()
        if finished.stop:
            raise GraderFault("a limit was reached")
        return finished.reply
