"""The tree of files among which a student's code runs."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self


@dataclass(frozen=True, eq=False)
class Workspace:
    """Files by their relative paths, with forward slashes. Code runs in the folder of the `main` file."""

    main: str
    files: Mapping[str, Path | bytes]
    """Where a file and a folder have the same path, the one that is listed first is kept."""
    handed_in: Mapping[str, str] = field(default_factory=dict)
    """For the path of each file that the student wrote, its name within the submission."""

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        """A workspace that holds one file."""
        return cls(name, {name: content})

    @property
    def name(self) -> str:
        """The main file's name, without its folder."""
        return posixpath.basename(self.main)

    @property
    def folder(self) -> str:
        """The working folder. It is empty for the top of the tree."""
        return posixpath.dirname(self.main)

    def path(self, relative: str) -> str:
        """The path of a file that code names from the working folder."""
        return posixpath.normpath(posixpath.join(self.folder, relative))

    def size(self, path: str) -> int:
        content = self.files[path]
        return len(content) if isinstance(content, bytes) else content.stat().st_size

    def read(self, path: str) -> bytes:
        content = self.files[path]
        return content if isinstance(content, bytes) else content.read_bytes()

    def with_files(self, files: Mapping[str, bytes]) -> Self:
        """The same workspace, with these files added or replaced."""
        return replace(self, files={**self.files, **files})
