"""What marking asks of a runner, whatever its language."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from grader.authoring.checks import Probe
from grader.execution.workspace import Workspace
from grader.results import FileResult

if TYPE_CHECKING:  # The fork server imports this package, and must stay small.
    from grader.authoring.config import LimitSettings, PythonSettings

STOPPED = re.compile(r"(?:^|\t)(?:stopped|runaway) ", re.MULTILINE)
"""In the reply to a case that ended at a limit, or that crashed."""
OUT_OF_TIME = re.compile(
    r"(?:^|\t)(?:stopped it used too much processor time|runaway it was still running)", re.MULTILINE
)
"""In the reply to one that might have finished with more time."""
NUMBERED = re.compile(r"(?<![\w/])\w*\d\b")
"""A number, or a name that ends in one, unless it is an arity."""

Stack = Sequence[tuple[str, int]]
"""Each frame's file and line, the innermost first."""


@dataclass(frozen=True, eq=False)
class Batch:
    """Encoded cases that one probe puts to a student's work in one go."""

    probe: Probe
    cases: tuple[str, ...]


@dataclass(frozen=True)
class Replies:
    """A batch's replies: a line for each case, in order, as far as the run got.

    They end early only after a reply in which the probe sees trouble, or with a reason in `pending`.
    """

    text: str
    pending: str = ""
    """Why the other cases were not run, where that makes the check pending."""
    environment_error: str = ""
    """Why a wrong reply might be right on the student's own machine, and so is pending."""
    set_up: str | None = None
    """Not `None` if a reply may depend on earlier calls. It is then the code, if any, that seeds them as they were."""
    only_invents: bool = False
    """Whether all that earlier calls can change is the number in an invented name, such as `z7`."""

    def may_depend_on_earlier_calls(self, case: str, reply: str) -> bool:
        if self.only_invents:
            return not set(NUMBERED.findall(reply)) <= set(NUMBERED.findall(case))
        return self.set_up is not None

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]

    def with_lines(self, lines: Iterable[str]) -> Replies:
        return replace(self, text="".join(f"{line}\n" for line in lines))

    def padded(self, cases: int) -> list[str]:
        """A line for every case, even one that was not run."""
        return self.lines + ["stopped it was not reached"] * (cases - len(self.lines))


@dataclass(frozen=True)
class RunResult:
    """What came of running one workspace."""

    file: FileResult
    replies: Mapping[Batch, Replies]
    seconds: float = 0
    """The processor time of the whole run."""
    is_slow_to_load: bool = False
    """Whether a part of the file was left out because it ran out of time."""
    stacks: Mapping[tuple[Probe, str], Sequence[Stack]] = field(default_factory=dict)
    """For a probe's case that was stopped, samples of where the student's code was, if the language takes any."""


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
    """The data sets that students are given, by their names in the working folder."""
    folder: Path | None = None
    """The assignment's folder, in which a lent module may lie."""
    libraries: tuple[str, ...] = ()
    """What the assignment says that students' code needs, in any of its languages."""


class Unreadable(Exception):
    """A file is not of the kind that its name says. The message gives the cause and the remedy."""


class Runner(Protocol):
    """Runs workspaces in one language, one at a time."""

    def run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        """Load the main file and run the batches. Raises `Unreadable`, or `GraderFault`.

        A `time_factor` above 1 lengthens every limit on time. One below 1 shortens only that of a case.
        """

    def close(self) -> None:
        """End its processes."""
