"""What a child may read and use, and the means by which that is enforced."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import InputError

AUTO = "auto"
LANDLOCK = "landlock"
"""Landlock and seccomp. `landlock:2` uses no more of Landlock than its ABI 2 has."""
JAIL = "jail"
"""As root without Landlock: chroot, an unused user id and seccomp."""
UNCONFINED = "none"
"""Limits only, for one's own work."""
FRESH = "fresh"
"""Unconfined, in a fresh process a job, as where there is no `fork`."""

WORK_FOLDER = "student-folder"
"""The name of the folder that holds a child's workspace."""

LONGEST_FACTOR = 5
"""How many times its limits slow work is given, to see whether it is right."""

OUT_OF_MEMORY = 77
"""The status with which a child gives up when its memory has run out."""


@dataclass(frozen=True)
class Limits:
    """What one child may use. A step ends whenever the child adds to its reply."""

    step_cpu_seconds: float
    step_wait_seconds: float
    total_seconds: float
    memory_bytes: int
    written_bytes: int

    def longer(self, factor: float) -> "Limits":
        """With each time multiplied by a factor of up to `LONGEST_FACTOR`. One below 1 changes nothing."""
        factor = max(factor, 1)
        return replace(
            self,
            step_cpu_seconds=self.step_cpu_seconds * factor,
            step_wait_seconds=self.step_wait_seconds * factor,
            total_seconds=self.total_seconds * factor,
        )


def wanted_isolation() -> str:
    """The strongest there is, unless `GRADER_SANDBOX` names one, to try what other machines would use."""
    wanted = os.environ.get("GRADER_SANDBOX") or AUTO
    if not re.fullmatch(rf"{AUTO}|{LANDLOCK}(:[1-9]\d*)?|{JAIL}|{UNCONFINED}|{FRESH}", wanted):
        raise InputError(
            f"GRADER_SANDBOX cannot be '{wanted}'. Unset it, or see docs/sandbox.md for its values."
        )
    return wanted


def without_work_folder(text: str) -> str:
    """A message with its paths counted from the top of the workspace, whose own place differs from run to run."""
    return re.sub(rf"""[^\s'"`(]*[/\\]{WORK_FOLDER}[/\\]""", "", text) if WORK_FOLDER in text else text


def confines(isolation: str) -> bool:
    """Whether other people's code may run under this isolation."""
    return isolation not in (UNCONFINED, FRESH)


def describe(isolation: str) -> str:
    """An isolation in words."""
    kind, _, abi = isolation.partition(":")
    return {
        LANDLOCK: f"Landlock (ABI {abi}) and seccomp",
        JAIL: "chroot, an unused user id and seccomp",
    }.get(kind, "none: limits on time and memory only")


def without(roots: Iterable[Path], hidden: Iterable[Path]) -> Iterator[Path]:
    """Files and folders that cover `roots` except for what is hidden, wherever that lies.

    Access can only be granted, never taken back, so a folder that holds something hidden gives
    way to its other entries. Links among those are passed over, as they may lead anywhere.
    """
    secrets = {path.resolve() for path in hidden}
    holders = {parent for secret in secrets for parent in secret.parents}

    def cover(path: Path) -> Iterator[Path]:
        if path in holders:
            for entry in sorted(path.iterdir()):
                if entry not in secrets and not entry.is_symlink():
                    yield from cover(entry)
        else:
            yield path

    for root in sorted({root.resolve() for root in roots}):
        if root.exists() and root not in secrets:
            yield from cover(root)
