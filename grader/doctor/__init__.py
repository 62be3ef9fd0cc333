"""Finds out whether this machine can mark, by running a small program in the sandbox."""

import platform
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.api.grading import NO_SANDBOX
from grader.assignment.config import LimitSettings
from grader.assignment.loading import load_assignment
from grader.assignment.lockfile import is_stale
from grader.assignment.registry import installed_names
from grader.errors import GraderFault, InputError
from grader.marking.pool import usable_cores
from grader.runners import open_runner
from grader.runners.base import Batch, Context
from grader.runners.prolog.install import find_swipl
from grader.runners.prolog.probe import predicate
from grader.sandbox.client import find_isolation
from grader.sandbox.policy import confines, describe, wanted_isolation


@dataclass(frozen=True)
class Finding:
    """One thing that was looked at."""

    subject: str
    ok: bool
    text: str


def examine() -> Iterator[Finding]:
    """Look at Python, SWI-Prolog (installing it if need be), the sandbox and each installed assignment."""
    yield Finding(
        "Python", True, f"{platform.python_version()} on {platform.system()}, {usable_cores()} cores"
    )
    subject = "SWI-Prolog"
    try:
        swipl = find_swipl()
        yield Finding(subject, True, f"{swipl.version}, {swipl.executable}")
        subject = "Sandbox"
        yield _try_sandbox()
    except (GraderFault, InputError) as error:
        yield Finding(subject, False, str(error))
    for name in installed_names():
        try:
            assignment = load_assignment(name)
            stale = is_stale(assignment)
            advice = f", but its cases are not locked as they now stand. Run: grader lock {name}"
            yield Finding(name, not stale, f"{len(assignment.checks)} checks load{advice if stale else ''}")
        except InputError as error:
            yield Finding(name, False, str(error))


def _try_sandbox() -> Finding:
    if not confines(isolation := find_isolation(wanted_isolation())):
        return Finding("Sandbox", False, NO_SANDBOX)
    probe = predicate("attempt", outputs=1)
    with tempfile.NamedTemporaryFile() as outside:
        Path(outside.name).chmod(0o644)
        batch = Batch(probe, (probe.encode((outside.name,)),))
        with closing(open_runner("prolog", [batch], Context(LimitSettings(), (), isolation))) as runner:
            run = runner.run("attempt.pl", Path(__file__).with_name("attempt.pl").read_bytes(), [batch])
    if [probe.read(line).found for line in run.replies[batch].lines] != [(("refused",),)]:
        return Finding(
            "Sandbox", False, f"{describe(isolation)} did not pass its trial. Do not mark a class here."
        )
    return Finding(
        "Sandbox", True, f"{describe(isolation)}; a trial program ran, and could not read outside its folder"
    )
