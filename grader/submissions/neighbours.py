"""Finds the files that a self-check needs besides those that it was given.

They may lie in a home folder, or among other people's work, so only those that the code mentions are taken.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.authoring.loading import Assignment
from grader.languages import language_of
from grader.submissions.items import Item, on_disk
from grader.submissions.submission import ARCHIVE, walk

MOST_FILES = 2000
LARGEST_SEARCHED = 20 << 20
NEVER = {"check.py", "checks"}
"""A release's own files."""


def neighbours(files: Sequence[Path], assignment: Assignment) -> dict[str, Path]:
    """The files and folders beside these whose names they mention, and those that the mentioned programs do."""
    found: dict[str, Path] = {}
    for folder in dict.fromkeys(file.absolute().parent for file in files):
        beside = [item for item in on_disk(folder).children if _may_be_work(item, assignment)]
        unread = [file for file in files if file.absolute().parent == folder]
        while unread and len(found) < MOST_FILES:
            text = _text(unread.pop())
            for item in [item for item in beside if _is_mentioned(item, text)]:
                beside.remove(item)
                for name, file in walk([item], ""):
                    if file.path and file.path.is_file() and len(found) < MOST_FILES:
                        found.setdefault(name, file.path.resolve())
                        unread += [file.path] if language_of(name) else []
    return found


def _may_be_work(item: Item, assignment: Assignment) -> bool:
    if item.path is None or item.name in NEVER or ARCHIVE.search(item.name):
        return False
    return not assignment.folder.is_relative_to(item.path.resolve()) and item.path.parent != assignment.folder


def _text(file: Path) -> str:
    """Enough of a program to find names in, whatever its encoding."""
    try:
        with file.open("rb") as opened:
            return opened.read(LARGEST_SEARCHED).replace(b"\0", b"").decode(errors="ignore")
    except OSError:
        return ""


def _is_mentioned(item: Item, text: str) -> bool:
    """A program is loaded by its name without the ending."""
    name = Path(item.name).stem if language_of(item.name) else item.name
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
