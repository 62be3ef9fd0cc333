"""Reads and writes `answers.lock.json`, which stands in for the model solution in a students' release."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from grader.authoring.checks import Probe
from grader.errors import InputError

RECORDING = "answers.lock.json"


def recording_key(probe: Probe, cases: Sequence[str]) -> str:
    """What replies are filed under. If the question changes, so does this, and no stale reply is used."""
    return sha256(json.dumps([repr(probe), *cases]).encode()).hexdigest()


def recording_text(replies: Mapping[str, str]) -> str:
    """The file's content."""
    return json.dumps(replies, indent=1, sort_keys=True) + "\n"


def read_recording(folder: Path) -> Mapping[str, str] | None:
    """The model solution's replies by key, if the folder is a release's."""
    path = folder / RECORDING
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else None
    except (TypeError, ValueError):
        raise InputError(f"{path} is damaged. Download the assignment again.") from None
