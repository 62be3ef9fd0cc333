"""What the benchmarks share."""

import csv
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from grader.execution.pool import usable_cores

ROOT = Path(__file__).resolve().parents[1]
GRADER = Path(sys.executable).with_name("grader")


def run(*command: object, cwd: Path | None = None, **environment: str) -> int:
    """Run a command in silence, and return its status."""
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    return subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | environment, check=False, **quiet
    ).returncode


def seconds(work: Callable[..., object], *arguments: object) -> float:
    """The wall time of a call."""
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def timed(work: Callable[..., Any], *arguments: Any, **settings: Any) -> tuple[Any, float]:
    """The result of a call, and its processor time."""
    start = time.process_time()
    return work(*arguments, **settings), time.process_time() - start


def in_turns(commands: Sequence[Callable[[], object]], rounds: int) -> list[tuple[float, float]]:
    """For each call that runs a command, its median wall time and the median processor time of its processes."""

    def once(command: Callable[[], object]) -> tuple[float, float]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        wall, after = seconds(command), resource.getrusage(resource.RUSAGE_CHILDREN)
        return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    turns = [[once(command) for command in commands] for _ in range(rounds)]
    return [(median(t[0] for t in times), median(t[1] for t in times)) for times in zip(*turns, strict=True)]


def on_all_cores(mark: Callable[[Path], int], files: Sequence[Path]) -> None:
    """Run a peer on each file, as many at a time as there are cores."""
    with ThreadPoolExecutor(usable_cores()) as pool:
        statuses = list(pool.map(mark, files))
    if statuses.count(0) < len(files) / 2:
        sys.exit("A peer failed most submissions, so its time would mean nothing.")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def require_marks(out: Path, questions: Sequence[str], due: dict[str, list[str]]) -> None:
    """A fast wrong mark is worth nothing."""
    if {
        row["student"]: [row[question] for question in questions] for row in read_rows(out / "marks.csv")
    } != due:
        sys.exit("The marks are not those that are due.")
