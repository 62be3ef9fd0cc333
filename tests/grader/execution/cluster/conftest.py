"""Real schedulers and workers, each a process of its own, on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "it never came about"
        time.sleep(0.05)
    return found


class Cluster:
    until = staticmethod(until)

    def __init__(self, folder, *arguments):
        self.folder, self.workers, self._file = folder, {}, folder / "scheduler.json"
        self.scheduler = self._start("scheduler", ["--port", "0", *arguments], {})
        until(lambda: self._file.exists() and self._file.read_text().endswith("}"))
        self.address = json.loads(self._file.read_text())["address"]

    def _start(self, name, arguments, environment):
        kind = "scheduler" if name == "scheduler" else "worker"
        command = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{kind}",
            *LOOPBACK,
            "--scheduler-file",
            self._file,
        ]
        with (self.folder / f"{name}.log").open("w") as log:
            return subprocess.Popen(
                [*command, *arguments], cwd=self.folder, env=os.environ | environment, stdout=log, stderr=log
            )

    def add(self, name, *arguments, threads=1, **environment):
        """Start a worker, and wait for it to join. Its files are in `folder / name`."""
        own = ["--no-nanny", "--nthreads", str(threads), "--local-directory", self.folder / name, *arguments]
        self.workers[name] = self._start(name, own, {"WORKER": name, **environment})
        until(lambda: "Registered to" in (self.folder / f"{name}.log").read_text())

    def processes(self, name):
        worker = psutil.Process(self.workers[name].pid)
        return [worker, *worker.children(recursive=True)]

    def stop(self, name):
        """Kill a worker and all its processes, as a batch system does."""
        for process in self.processes(name):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.workers.pop(name).wait()

    def close(self):
        for process in (*self.workers.values(), self.scheduler):
            process.kill()
            process.wait()


@pytest.fixture(scope="session")
def start_cluster(tmp_path_factory):
    return lambda *arguments: closing(Cluster(tmp_path_factory.mktemp("cluster"), *arguments))


@pytest.fixture(scope="session")
def shared_cluster(start_cluster):
    with start_cluster() as cluster:
        cluster.add("steady")
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    """It has the one worker `steady`. Any that a test adds goes when that ends."""
    yield shared_cluster
    for name in shared_cluster.workers.keys() - {"steady"}:
        shared_cluster.stop(name)


@pytest.fixture
def doubling_class(tmp_path, make_class):
    """Every third student is wrong."""

    def make(size):
        work = "% {}\ndouble(X, Y) :- Y is {} * X.\n"
        students = {f"s{n:02}": {"double.pl": work.format(n, 2 if n % 3 else 3)} for n in range(size)}
        return make_class(tmp_path / "class", students)

    return make
