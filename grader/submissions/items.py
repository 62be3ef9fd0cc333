"""A file or a folder, on disk or in an archive."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO

CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "node_modules"}
NOT_FOLLOWED = "it is a link or a device, which is not followed"


class Refused(Exception):
    """Something is not read. The message says why, as a clause."""


@dataclass(eq=False)
class Item:
    """An item on disk has a `path`. One in an archive has `open` or `members`."""

    name: str
    is_folder: bool = False
    refused: str = ""
    path: Path | None = None
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    members: list[Item] = field(default_factory=list)

    @cached_property
    def children(self) -> list[Item]:
        """What a folder holds, in order, less what editors and operating systems leave behind."""
        if self.path is None or not self.is_folder:
            found = self.members
        else:
            try:
                with os.scandir(self.path) as entries:
                    found = [_listed(entry) for entry in entries]
            except OSError as error:
                found = [Item("*", refused=f"the folder cannot be read ({error.strerror})")]
        return sorted((item for item in found if not _is_clutter(item.name)), key=lambda item: item.name)

    def child(self, name: str) -> Item | None:
        return next((item for item in self.children if item.name == name), None)

    def read(self, most: int) -> bytes:
        """The start of a file."""
        try:
            with self.stream() as stream:
                return stream.read(most)
        except Exception as error:  # Each kind of archive has errors of its own.
            raise Refused(unreadable(error)) from None

    def stream(self) -> IO[bytes]:
        if self.refused or self.is_folder:
            raise Refused(self.refused or "it is a folder")
        return self.open() if self.open else Path(self.path or "").open("rb")


def on_disk(path: Path) -> Item:
    """What the user has named. A link is followed, since it is the user's own."""
    refused = "" if path.is_dir() or path.is_file() else NOT_FOLLOWED
    return Item(as_text(path.name), path.is_dir(), refused, path)


def as_text(name: str) -> str:
    """A file's name as text that can be stored, even if its bytes are not UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def unreadable(error: Exception) -> str:
    """Why something could not be read, as a clause."""
    if isinstance(error, Refused):
        return str(error)
    return f"it cannot be read ({getattr(error, 'strerror', None) or error})"


def _listed(entry: os.DirEntry[str]) -> Item:
    is_folder = entry.is_dir(follow_symlinks=False)
    refused = "" if is_folder or entry.is_file(follow_symlinks=False) else NOT_FOLLOWED
    return Item(as_text(entry.name), is_folder, refused, Path(entry.path))


def _is_clutter(name: str) -> bool:
    return (name.startswith(".") and not name.startswith("../")) or name.endswith("~") or name in CLUTTER
