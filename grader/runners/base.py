"""What marking asks of a runner, whatever its language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from grader.checks import Probe
from grader.results import FileResult

if TYPE_CHECKING:  # The fork server imports this package, and must stay small.
    from grader.assignment.config import LimitSettings, PythonSettings


@dataclass(frozen=True, eq=False)
class Batch:
    """Encoded cases that one probe puts to a student's work in one go."""

    probe: Probe
    cases: tuple[str, ...]


@dataclass(frozen=True)
class Replies:
    """A batch's replies: a line for each case, in order, as far as the run got.

    They end early only after a reply in which the probe sees trouble, or with a reason in `unjudged`.
    """

    text: str
    unjudged: str = ""
    """Why the other cases were not run, where that calls for a person."""
    excuse: str = ""
    """Why a wrong reply might be right on the student's own machine, and so calls for a person."""

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]


@dataclass(frozen=True)
class Run:
    """What came of running one file."""

    file: FileResult
    replies: Mapping[Batch, Replies]


@dataclass(frozen=True)
class Context:
    """The conditions under which work is run."""

    limits: LimitSettings
    hidden: tuple[Path, ...]
    isolation: str
    python: PythonSettings | None = None
    probes: Path | None = None
    """The assignment's `probes.py`."""
    served: Mapping[str, Path] = field(default_factory=dict)
    """The data sets that students are given."""


class Unreadable(Exception):
    """A file is not of the kind that its name says. The message gives the cause and the remedy."""


class Runner(Protocol):
    """Runs files of one language, one at a time."""

    def run(self, name: str, data: bytes, batches: Sequence[Batch]) -> Run:
        """Load a file and run the batches. Raises `Unreadable`, or `GraderFault`."""

    def close(self) -> None:
        """End its processes."""
