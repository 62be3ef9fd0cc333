"""What `grader verify` finds. The terminal, the JUnit file and the annotations all read these records."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Verdict(StrEnum):
    """How a claim ends."""

    HOLDS = "pass"
    FAILS = "FAIL"
    SKIPPED = "skip"


@dataclass(frozen=True)
class Fault:
    """Something that the author must correct. Line 0 stands for the whole file."""

    text: str
    file: Path
    line: int = 0
    detail: str = ""
    """Lines to show as they are, such as a diff."""


@dataclass(frozen=True)
class Finding:
    """One claim about an assignment, and whatever speaks against it."""

    claim: str
    faults: tuple[Fault, ...] = ()
    extent: str = ""
    """What was tried, or why it could not be."""
    skipped: bool = False
    seconds: float = 0

    @property
    def verdict(self) -> Verdict:
        return Verdict.FAILS if self.faults else Verdict.SKIPPED if self.skipped else Verdict.HOLDS


@dataclass(frozen=True)
class Verification:
    """All that was found about one assignment."""

    assignment: str
    findings: Sequence[Finding]

    @property
    def sound(self) -> bool:
        return not any(finding.faults for finding in self.findings)
