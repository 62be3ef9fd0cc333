"""Remembers the page's address, so that open pages go on working after a restart.

It is kept in the user's own folder. The folder of marks gets copied and shared, and the address is a secret.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_state_path

from grader.files import replace_file
from grader.fingerprints import digest


@dataclass(frozen=True)
class Address:
    port: int = 0
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))


def folder_id(folder: Path) -> str:
    """Tells one folder of marks from another, here and in the browser's storage."""
    return digest(folder.resolve())


def remembered(folder: Path) -> Address:
    """The address at which a folder was last served, or else a new one."""
    try:
        port, token = _path(folder).read_text("ascii").split()
        return Address(int(port), token)
    except (OSError, ValueError):
        return Address()


def remember(folder: Path, address: Address) -> None:
    """A user who has no folder to keep it in gets a new address each time."""
    with suppress(OSError):
        _path(folder).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(_path(folder), f"{address.port} {address.token}\n".encode())


def _path(folder: Path) -> Path:
    return user_state_path("ilp-grader", appauthor=False) / "addresses" / folder_id(folder)
