"""Validates an assignment."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

from grader.api.importing import load_current
from grader.api.planning import Progress, plan_for, unseen
from grader.authoring.loading import Assignment
from grader.authoring.registry import CONFIG, find_assignment
from grader.errors import InputError, did_you_mean
from grader.execution.sandbox.policy import wanted_isolation
from grader.grading.plan import slot_of
from grader.submissions import read_class

if TYPE_CHECKING:
    from grader.tools.verify.findings import Finding, Verification


class _WrongUse(InputError):
    """A fault in the call, where any other `InputError` is one in the assignment."""


def verify(
    assignment: str | Path,
    samples: str | Path | None = None,
    *,
    mutants: bool = False,
    only: str | None = None,
    jobs: int | None = None,
    progress: Progress = unseen,
    found: "Callable[[Finding], None]" = lambda _: None,
) -> "Verification":
    """Try each claim about an assignment, and tell `found` as each ends. It writes nothing, not even a lock.

    `samples` defaults to the assignment's own. With `only`, the name of one of its files, the others are
    left out. A fault in the assignment is in the result, and is not raised.
    """
    from grader.tools.verify.findings import Fault, Finding, Verification

    folder, findings, began = find_assignment(assignment), list[Finding](), perf_counter()

    def keep(finding: Finding) -> None:
        nonlocal began
        findings.append(replace(finding, seconds=perf_counter() - began))
        found(findings[-1])
        began = perf_counter()

    if samples:
        read_class(Path(samples))  # A folder that holds no class is the caller's mistake.
    try:
        for finding in _findings(folder, samples, mutants, only, jobs, progress):
            keep(finding)
    except _WrongUse:
        raise
    except InputError as error:
        claim = "The assignment can be marked" if findings else LOADS
        keep(Finding(claim, (Fault(str(error), folder / CONFIG),)))
    return Verification(folder.name, findings)


LOADS = "It loads, and its marks add up"


def _findings(
    folder: Path,
    samples: str | Path | None,
    mutants: bool,
    only: str | None,
    jobs: int | None,
    progress: Progress,
) -> "Iterator[Finding]":
    from grader.execution.pool import usable_cores
    from grader.results import format_marks
    from grader.tools.verify.answers import Scope
    from grader.tools.verify.claims import try_claims
    from grader.tools.verify.findings import Finding
    from grader.tools.verify.lock import cases_vary, is_locked, lock_is_fresh

    loaded = load_current(folder)
    roles = _roles(loaded, only)
    yield Finding(LOADS, extent=f"to {format_marks(loaded.config.marks)}")
    yield lock_is_fresh(loaded)
    if not is_locked(loaded):
        return
    yield cases_vary(loaded)
    slots = {slot for check in loaded.checks if (slot := slot_of(loaded, check)).role in roles}
    scope = Scope(plan_for(loaded, None, slots), roles, wanted_isolation(), jobs or usable_cores())
    source = Path(samples).resolve() if samples else loaded.samples
    yield from try_claims(scope, source, read_class(source)[0] if source else [], mutants, progress)


def _roles(assignment: Assignment, only: str | None) -> list[str]:
    files = assignment.config.files
    if roles := [role for role, file in files.items() if only in (None, role, *file.names)]:
        return roles
    names = [name for file in files.values() for name in file.names]
    raise _WrongUse(
        f"{assignment.name} has no file '{only}'.{did_you_mean(only or '', names)} It has: {', '.join(names)}."
    )
