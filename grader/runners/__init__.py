"""One runner a language. `base.Runner` is what marking asks of each, and `open_runner` finds it by name."""

from collections.abc import Sequence
from importlib import import_module

from grader.runners.base import Batch, Context, Runner

RUNNERS = {"prolog": "grader.runners.prolog.runner"}
"""The module that has each runner's `start`. It is imported only if an assignment uses it."""


def open_runner(name: str, batches: Sequence[Batch], context: Context) -> Runner:
    """Start a runner that is ready to put these batches to any number of files."""
    runner: Runner = import_module(RUNNERS[name]).start(batches, context)
    return runner
