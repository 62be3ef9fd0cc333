"""Runs a file's batches in the sandbox, and resumes in a new child when one dies or has to be killed.

Every runtime replies in lines, and flushes them before student code runs again:

    #started          the sandbox is up, and the file is about to load
    #step<TAB>N       step N of the load is running, such as a directive or a statement; 0 when it is over
    #WORD<TAB>TEXT    a remark in the runner's own terms
    #read<TAB>PATH    the work has loaded or read this file; it may also come between two cases
    #batch<TAB>N      followed by a line for each case, or by one line `undefined DETAIL` for them all
    #finished

A case's line may hold several answers, each ended by a tab. If the child dies, `stopped CAUSE` completes it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.errors import GraderFault
from grader.execution.sandbox.client import Finished, Sandbox
from grader.execution.sandbox.policy import without_work_folder
from grader.execution.sandbox.watch import Stop
from grader.execution.workspace import Workspace
from grader.languages.runner import Batch, Replies, RunResult
from grader.results import FileResult

READ = re.compile(r"^#read\t(.*)\n", re.MULTILINE)
STOPS = {
    Stop.CPU: "it used too much processor time",
    Stop.WAITING: "it was waiting for something that never came",
    Stop.MEMORY: "it used too much memory",
    Stop.WRITING: "it wrote too much",
    Stop.THREADS: "it started too many threads",
    Stop.TOTAL_TIME: "it used too much time",
    None: "it ended or crashed the process",
}


@dataclass
class Part:
    """How far a batch has got."""

    batch: Batch
    number: int
    """Its place among the batches that the server holds. It is negative if the job must carry the cases."""
    text: str = ""
    pending: str = ""
    first_answers_only: bool = False

    @property
    def done(self) -> int:
        return self.text.count("\n")

    def replies(self, explain: Callable[[str], str] = str, environment_error: str = "") -> Replies:
        """The replies. `explain` puts the detail of `undefined` into words."""
        if not self.text.startswith("undefined "):
            return Replies(self.text, self.pending, environment_error)
        detail = self.text[:100_000].partition("\n")[0].removeprefix("undefined ")
        return Replies(f"undefined {explain(detail)[:1000]}\n" * len(self.batch.cases), "", environment_error)


@dataclass
class RunLog:
    """All that came of one workspace."""

    parts: list[Part]
    remarks: list[tuple[str, str]] = field(default_factory=list)
    """From the last load."""
    hung: dict[int, str] = field(default_factory=dict)
    """The steps of the load that were left out, and why."""
    read: dict[str, None] = field(default_factory=dict)
    """The files that the work loaded or read, in that order, by their paths from the working folder."""
    seconds: float = 0

    def result(self, file: FileResult, replies: Mapping[Batch, Replies]) -> RunResult:
        return RunResult(file, replies, self.seconds, STOPS[Stop.CPU] in self.hung.values())


Job = Callable[[list[Part], list[int]], Mapping[str, Any]]
"""Makes the job that runs these parts, and leaves out these steps."""


class Resumer:
    """Runs files in one sandbox, whose server holds the `prepared` batches."""

    def __init__(self, sandbox: Sandbox, prepared: Sequence[Batch], most_hung: int) -> None:
        self._sandbox, self._most_hung = sandbox, most_hung
        self._numbers = {batch: number for number, batch in enumerate(prepared)}

    def run(self, workspace: Workspace, batches: Sequence[Batch], job: Job, time_factor: float = 1) -> RunLog:
        """Run until every batch has ended. A load that cannot be got through is pending."""
        log = RunLog([Part(batch, self._numbers.get(batch, -n)) for n, batch in enumerate(batches, 1)])
        waiting = log.parts
        while waiting:
            finished = self._run(workspace, job(waiting, list(log.hung)), time_factor)
            log.seconds += finished.seconds
            text = finished.reply.decode(errors="replace")
            if not text.startswith("#started\n"):
                raise GraderFault("the sandbox did not start")
            if "\n#read\t" in text:
                log.read |= dict.fromkeys(READ.findall(text))
                text = READ.sub("", text)
            head, *texts = text.removesuffix("#finished\n").split("\n#batch\t")
            log.remarks = re.findall(r"^#(\w+)\t(.*)", without_work_folder(head), re.MULTILINE)
            last = next((n for word, n in reversed(log.remarks) if word == "step"), "")
            step = int(last) if re.fullmatch("[0-9]{1,15}", last) else 0
            if texts:
                waiting = _advance(waiting, texts, text.endswith("\n#finished\n"), finished.stop)
            elif (
                step
                and step not in log.hung
                and len(log.hung) < self._most_hung
                and finished.stop is not Stop.TOTAL_TIME
            ):
                log.hung[step] = STOPS[finished.stop]
            else:
                for part in waiting:
                    part.pending = f"{workspace.name} could not be run to its end: {STOPS[finished.stop]}."
                break
        return log

    def _run(self, workspace: Workspace, job: Mapping[str, Any], time_factor: float) -> Finished:
        """Retry once before blaming the submission for a crash. The machine may have failed for a moment."""
        finished = self._sandbox.run(workspace, job, time_factor)
        if finished.stop is None and not finished.reply.endswith(b"\n#finished\n"):
            return self._sandbox.run(workspace, job, time_factor)
        return finished


def _advance(waiting: list[Part], texts: list[str], complete: bool, stop: Stop | None) -> list[Part]:
    """Take in one child's replies, and return the parts that are left for the next."""
    *ended, (current, text) = zip(waiting, texts, strict=False)
    for part, whole in ended:
        part.text += f"{whole}\n".partition("\n")[2]
    later = waiting[len(ended) + 1 :]
    lines, newline, unfinished = text.partition("\n")[2].rpartition("\n")
    current.text += lines + newline
    if complete or current.done >= len(current.batch.cases) or current.text.startswith("undefined "):
        return later
    if stop is Stop.TOTAL_TIME:
        if ended:  # Earlier batches used up some of its time.
            return [current, *later]
        current.pending = "No single call was too slow, but together they passed the time limit."
        return later
    answers, tab, _ = unfinished.rpartition("\t")
    current.text += f"{answers}{tab}stopped {STOPS[stop]}\n"
    if answers and not current.first_answers_only and current.done < len(current.batch.cases):
        current.first_answers_only = True  # Only backtracking hung, so first answers can still be had.
        return [current, *later]
    return later
