"""Reads and writes `cases.lock.jsonl`.

The first line is `{"format": 1, "fingerprint": ...}`. Each of the others is one case,
`{"set": NAME, "case": TEXT}`. A set's cases stand together, smallest first.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from grader.authoring.checks import Cases, Probe
from grader.authoring.loading import Assignment
from grader.decoding import decode
from grader.errors import InputError
from grader.files import replace_file

LOCK = "cases.lock.jsonl"
FORMAT = 1


@dataclass(frozen=True)
class Lock:
    """The drawn cases of an assignment, by the name of their set."""

    fingerprint: str
    cases: Mapping[str, Sequence[str]]


def drawn_sets(assignment: Assignment) -> dict[str, tuple[Cases, Probe]]:
    """The sets that must be locked, each with a probe that can encode its cases."""
    return {
        cases.name: (cases, check.probe)
        for check in assignment.checks
        for cases in check.cases
        if cases.drawn
    }


def fingerprint(assignment: Assignment) -> str:
    """A digest of what decides which cases are drawn: `cases.py`, and each set's name and size."""
    strategies = assignment.folder / "cases.py"
    source = decode(strategies.read_bytes()).text.replace("\r\n", "\n") if strategies.is_file() else ""
    sizes = sorted((name, cases.count) for name, (cases, _) in drawn_sets(assignment).items())
    return sha256(json.dumps([source, sizes]).encode()).hexdigest()


def is_stale(assignment: Assignment) -> bool:
    """Whether the lock is missing, or was made from other strategies."""
    return bool(drawn_sets(assignment)) and read_lock(assignment.folder).fingerprint != fingerprint(
        assignment
    )


def read_lock(folder: Path) -> Lock:
    """The lock in an assignment's folder. It is empty if there is none."""
    path = folder / LOCK
    if not path.exists():
        return Lock("", {})
    try:
        lines = enumerate(decode(path.read_bytes()).text.split("\n"), 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
    (number, line), *records = [(number, line) for number, line in lines if line.strip()] or [(1, "")]
    cases: dict[str, list[str]] = {}
    try:
        if (header := json.loads(line))["format"] > FORMAT:
            raise InputError(f"{path} was written by a newer ilp-grader. Upgrade this one.")
        made_from = _one_line(header["fingerprint"])
        for number, line in records:  # noqa: B007 - the error names it
            record = json.loads(line)
            cases.setdefault(_one_line(record["set"]), []).append(_one_line(record["case"]))
    except (KeyError, RecursionError, TypeError, ValueError):
        raise InputError(
            f"{path} is damaged at line {number}. Restore it, or run `grader lock` to make it again."
        ) from None
    return Lock(made_from, cases)


def _one_line(value: object) -> str:
    if not isinstance(value, str) or b"\n" in value.encode():
        raise ValueError(value)
    return value


def lock_text(lock: Lock) -> str:
    """The file's content."""
    records: list[dict[str, object]] = [{"format": FORMAT, "fingerprint": lock.fingerprint}]
    records += [{"set": name, "case": case} for name, cases in lock.cases.items() for case in cases]
    return "".join(json.dumps(record) + "\n" for record in records)


def write_lock(folder: Path, lock: Lock) -> Path:
    """Replace the lock in one step, so that no reader sees half of it."""
    path = folder / LOCK
    try:
        replace_file(path, lock_text(lock).encode())
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Copy the assignment to a folder that you can write to."
        ) from None
    return path
