"""A driver: a staff program that runs in place of a student's file, and loads that file itself.

It is for work that is not a program on its own, such as a task for a learner.
"""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.execution.workspace import Workspace
from grader.languages.helpers import in_utf_8
from grader.languages.runner import Batch, Runner, RunResult
from grader.languages.text import source_text


def with_driver(runner: Runner, driver: str | None) -> Runner:
    """The runner itself, if no driver is named."""
    return DrivenRunner(runner, driver) if driver else runner


@dataclass(frozen=True)
class DrivenRunner:
    """Probes call the driver, but the result is still about the student's file."""

    runner: Runner
    driver: str

    def close(self) -> None:
        self.runner.close()

    def run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        own = workspace.handed_in.get(workspace.main)
        if own is None:  # It is a program of the grader's, such as the one that parses code.
            return self.runner.run(workspace, batches, time_factor)
        driver = workspace.path(self.driver)
        source = source_text(workspace.name, workspace.read(workspace.main))
        ending = posixpath.splitext(workspace.main)[1].lower()
        run = self.runner.run(in_utf_8(replace(workspace, main=driver), ending), batches, time_factor)
        theirs = set(workspace.handed_in.values())
        messages = (
            replace(message, file="" if message.file == own else message.file or self.driver)
            for message in run.file.messages
            if message.is_error or message.file in theirs
        )
        file = replace(
            run.file,
            name=workspace.name,
            source=source,
            messages=tuple(messages),
            helpers=tuple(helper for helper in run.file.helpers if helper.name != own),
        )
        return replace(run, file=file)
