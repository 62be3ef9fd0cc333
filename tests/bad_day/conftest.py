import multiprocessing
import os
import sys
import tempfile
import time

import psutil
import pytest

from grader import api
from grader.execution.sandbox.client import Sandbox, find_isolation
from grader.gradebook import Gradebook
from grader.gradebook.deciding import decide
from grader.gradebook.decisions import Item, Kind


class Run:
    """A function at work in a process of its own. It is forked, so it starts with everything imported."""

    def __init__(self, function):
        def main():
            os.setsid()
            function()

        self.process = multiprocessing.get_context("fork").Process(target=main)
        self.process.start()

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def status(self):
        self.process.join(120)
        return self.process.exitcode


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """The folder for temporary files."""
    if sys.platform != "linux":
        pytest.skip("only Linux marks a class")
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def launch():
    runs = []
    yield lambda function: runs.append(Run(function)) or runs[-1]
    for run in runs:
        run.process.kill()
        run.process.join()


@pytest.fixture
def replay():
    """`replay(monkeypatch)` makes the sandbox run each job only once, and then repeat its reply."""
    run, replies, isolation = Sandbox.run, {}, find_isolation("auto")

    def run_once(box, *job):
        if (key := repr(job)) not in replies:
            replies[key] = run(box, *job)
        return replies[key]

    def install(patch):
        patch.setattr(Sandbox, "run", run_once)
        patch.setattr(Sandbox, "start", lambda _: None)
        patch.setattr(Sandbox, "isolation", isolation)

    return install


@pytest.fixture(scope="session")
def until():
    """Wait for something to be true, and return it."""

    def wait(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return found

    return wait


@pytest.fixture(scope="session")
def living():
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return lambda processes: list(filter(is_alive, processes))


@pytest.fixture(scope="session")
def by_hand():
    """Override a student's mark for the doubling."""

    def enter(out, student, mark):
        with Gradebook(out) as book:
            entry = next(entry for entry in book.entries() if entry.student == student)
            decide(
                book,
                entry.key,
                Item(Kind.MARK, entry.automatic.checks[0].id),
                mark,
                who="Ada",
                reason="Seen.",
            )

    return enter


@pytest.fixture(scope="session")
def marks():
    """Mark a class. Gives each student's marks, or `None` where some wait for a person."""

    def mark(*arguments, **settings):
        rows = api.grade(*arguments, **{"jobs": 1} | settings).rows
        return {row.student: None if row.pending else row.raw for row in rows}

    return mark
