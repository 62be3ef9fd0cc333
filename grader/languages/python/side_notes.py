"""Takes out of a child's reply what it says beside its answers, and works out why it was stopped.

#pending<TAB>CAUSE    the running batch met something of ours, though it raised no error
#state<TAB>LINES      the running batch's answers may depend on earlier calls, or on seeds, which these lines set
#processes            the work has asked for another process
Stack (most recent call first):    followed by its frames, when a step nears its limit on processor time
"""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from grader.execution.sandbox.client import Finished, Sandbox
from grader.execution.sandbox.policy import without_work_folder
from grader.execution.sandbox.watch import Stop
from grader.languages.python.stacks import library_work
from grader.languages.runner import Stack

LINES = re.compile(
    rb"\n(?:#(step|batch|pending|state|processes)\b\t?(.*)|Stack \(most recent call first\):((?:\n  .*)*))"
)
FRAME = re.compile(r'File "(.*)", line (\S{1,9}) in (.*)')
MARKS = b"\n#pending", b"\n#state", b"\n#processes", b"\nStack ("


@dataclass
class SideNotes:
    """By the number of a step or a batch, as text. A cause is in words that follow "which"."""

    step_causes: dict[str, str] = field(default_factory=dict)
    batch_causes: dict[str, str] = field(default_factory=dict)
    state: dict[str, str] = field(default_factory=dict)
    step_stacks: dict[str, list[Stack]] = field(default_factory=dict)
    batch_stacks: dict[str, list[Stack]] = field(default_factory=dict)
    """Where the step or the call was that had to be stopped."""


class NotingSandbox(Sandbox):
    """A sandbox whose replies are as `Resumer` expects them. The rest is added to `notes`."""

    notes: SideNotes

    def run(self, *arguments: Any, **options: Any) -> Finished:
        finished = super().run(*arguments, **options)
        if finished.stop in (None, Stop.CPU) and not any(mark in finished.reply for mark in MARKS):
            return finished
        causes, number, has_processes = self.notes.step_causes, "", False
        kept, position, work = list[bytes](), 0, ""
        stacks, samples = self.notes.step_stacks, list[Stack]()
        for match in LINES.finditer(finished.reply):
            word, text, stack = (part.decode(errors="replace") for part in match.groups(b""))
            kept.append(finished.reply[position : match.start()])
            position = match.end()
            if word in ("step", "batch") or not re.fullmatch(rb"(\n#read\t.*)*", kept[-1]):
                work, samples = "", []  # The stacks so far were those of a step or a call that ended.
            if word in ("step", "batch"):
                kept.append(match[0])
                causes, number = self.notes.step_causes if word == "step" else self.notes.batch_causes, text
                stacks = self.notes.step_stacks if word == "step" else self.notes.batch_stacks
            elif word == "pending":
                causes.setdefault(number, without_work_folder(text)[:600])
            elif word == "state":
                self.notes.state[number] = text[:400].replace("\t", "\n")
            has_processes = has_processes or word == "processes"
            if frames := FRAME.findall(stack):
                work = work or library_work((file, function) for file, _, function in frames)
                samples.append([(file, int(line)) for file, line, _ in frames if line.isdecimal()])
        rest = finished.reply[position:]
        if rest.strip()[:1].isalpha():
            work, samples = "", []
        stacks[number] = samples if finished.stop is Stop.CPU else []
        if cause := _cause(finished.stop, work, has_processes):
            causes.setdefault(number, cause)
        return replace(finished, reply=b"".join(kept) + rest)


def _cause(stop: Stop | None, work: str, has_processes: bool) -> str:
    if stop is Stop.CPU and work:
        return f"reached the time limit inside {work}"
    if stop in (Stop.WAITING, Stop.THREADS) and has_processes:
        return "had to be stopped, perhaps because marking runs the tasks of other processes one at a time"
    return "writes more to the disk than marking allows" if stop is Stop.WRITING else ""
