"""Gathers one student's files, however they are nested."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.items import Item, Refused, on_disk, unreadable

MOST_FILES = 10_000
MOST_MB = 500
"""What one student's archives may unpack to."""
DEEPEST_ARCHIVE = 4
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    """One student's files, by their names within the submission."""

    student: str
    files: Mapping[str, Path]
    refused: tuple[str, ...] = ()
    """A sentence for each thing that was not read."""
    aside: Mapping[str, Path] = field(default_factory=dict)
    """What came with the work and is not part of it: earlier attempts, and receipts."""
    receipt: Receipt = field(default_factory=Receipt)
    chosen: Mapping[str, str] = field(default_factory=dict)
    """The file that a person has picked for one of the assignment's."""

    @property
    def is_handed_in(self) -> bool:
        return bool(self.files or self.refused or self.aside)

    def path(self, name: str) -> Path:
        """Where a file is, even one that was set aside."""
        return self.files.get(name) or self.aside[name]


@dataclass
class PackedSubmission:
    """What a download holds for one student, before anything is unpacked."""

    student: str
    items: list[Item] = field(default_factory=list)
    aside: list[Item] = field(default_factory=list)
    receipt: Receipt = field(default_factory=Receipt)


def gather(packed: PackedSubmission, scratch: Path | None = None) -> Submission:
    """Put a submission's files on disk. What is in archives is unpacked into `scratch`."""
    work, aside = _Gathering(scratch, packed.items), _Gathering(scratch, packed.aside)
    receipt = replace(packed.receipt, origin=packed.student)
    return Submission(packed.student, work.files, (*work.refused,), aside.files, receipt)


def read_submission(folder: Path) -> Submission:
    """The files in one student's folder."""
    item = on_disk(folder)
    return gather(PackedSubmission(item.name, item.children))


def own_work(paths: Iterable[Path]) -> Submission:
    """Files, or folders of them, that one person names."""
    items: dict[str, Item] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist. Check the name, and the folder that you are in.")
        named = on_disk(path)
        for item in named.children if named.is_folder else [named]:
            if item.path and not item.is_folder:  # One's own links are followed.
                item = Item(item.name, path=item.path.resolve())
            if items.setdefault(item.name, item).path != item.path:
                raise InputError(
                    f"Two of the files are called {item.name}. Check one person's work at a time."
                )
    return gather(PackedSubmission("", list(items.values())))


@cache
def own_scratch() -> tempfile.TemporaryDirectory[str]:
    """Where archives are unpacked if no place is named. It goes when the program ends."""
    return tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)


class _Gathering:
    def __init__(self, scratch: Path | None, items: Sequence[Item]) -> None:
        self.files: dict[str, Path] = {}
        self.refused: list[str] = []
        self._scratch, self._room = scratch, MOST_MB << 20
        try:
            self._take(items, "", 0)
        except Refused as error:
            self.refused.append(f"The submission was refused: {error}.")

    def _take(self, items: Sequence[Item], within: str, depth: int) -> None:
        """Raises `Refused`, having taken nothing, if the items are too many or too large."""
        files = []
        for file in walk(items, within):
            files.append(file)
            if len(self.files) + len(files) > MOST_FILES:
                raise Refused(f"it holds over {MOST_FILES:,} files")
        if (size := sum(item.size for _, item in files)) > self._room:
            raise Refused(f"it unpacks to more than the limit of {MOST_MB} MB")
        self._room -= size
        for name, item in files:
            try:
                path = self._on_disk(item)
                if ARCHIVE.search(name):
                    self._unpack(name, path, depth + 1)
                else:
                    self.files[name] = path
            except Refused as error:
                self.refused.append(f"`{name}` was refused: {error}.")

    def _unpack(self, name: str, path: Path, depth: int) -> None:
        from grader.submissions.archives import open_archive

        if depth > DEEPEST_ARCHIVE:
            raise Refused(f"archives may be nested only {DEEPEST_ARCHIVE} deep")
        Item(name, path=path).read(1)
        with open_archive(path, self._folder(), self._room, MOST_FILES) as archive:
            if not archive.children:
                raise Refused("it is empty")
            self._take(archive.children, f"{name}/", depth)

    def _on_disk(self, item: Item) -> Path:
        if item.path and not item.refused:
            return item.path
        from grader.submissions.archives import copy

        try:
            stream = item.stream()
        except Exception as error:
            raise Refused(unreadable(error)) from None
        with stream, tempfile.NamedTemporaryFile(dir=self._folder(), delete=False) as file:
            copy(stream, file, item.size)
        return Path(file.name)

    def _folder(self) -> Path:
        return self._scratch or Path(own_scratch().name)


def walk(items: Sequence[Item], within: str) -> Iterator[tuple[str, Item]]:
    """Every file beneath the items. Those that share a name are told apart, and neither is put first."""
    counts, seen = Counter(item.name for item in items), Counter[str]()
    for item in items:
        seen[item.name] += 1
        name = within + (f"copy {seen[item.name]}/" if counts[item.name] > 1 else "") + item.name
        if item.is_folder:
            yield from walk(item.children, f"{name}/")
        else:
            yield name, item
