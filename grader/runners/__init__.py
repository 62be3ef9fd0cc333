"""One runner a kind of file. Each is imported only if such a file is met.

A runner's module has `start(batches, context)`, which returns a `base.Runner`, and `versions(context)`.
"""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import PurePath

from grader.runners.base import Batch, Context, Runner

RUNNERS = {".pl": "prolog", ".py": "python", ".ipynb": "python", ".pdf": "document"}


def runner_for(file_name: str) -> str:
    """The name of the runner for a file, or nothing if only a person can read it."""
    return RUNNERS.get(PurePath(file_name).suffix.lower(), "")


def open_runner(name: str, batches: Sequence[Batch], context: Context) -> Runner:
    """Start a runner that is ready to put these batches to any number of files."""
    runner: Runner = import_module(f"grader.runners.{name}.runner").start(batches, context)
    return runner


def runner_versions(name: str, context: Context) -> Mapping[str, str]:
    """The programs and libraries that a runner's marks depend on. Any that it can install, it installs now."""
    versions: Mapping[str, str] = import_module(f"grader.runners.{name}.runner").versions(context)
    return versions
