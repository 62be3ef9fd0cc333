"""Puts a workspace's files into a sandbox's folder. A job gets copies, so it can change no original."""

import errno
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from grader.execution.sandbox.policy import JAIL, Limits, confines
from grader.execution.sandbox.watch import BLOCK_BYTES
from grader.execution.workspace import Workspace

COPIED_FACTOR = 4
"""The smallest files are copied, up to this many times the limit on writing. The rest are linked, read-only."""

NAME_CLASHES = errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG


class Placed(NamedTuple):
    """What was put into the folder."""

    size: int
    """In bytes, as the limit on writing counts them."""
    linked: list[Path]
    """The files outside that links lead to, which the job must be allowed to read."""


def place(workspace: Workspace, root: Path, limits: Limits, isolation: str) -> Placed:
    """Fill an empty folder. A file whose name is taken, or is too long for the disk, is left out."""
    sizes = {path: workspace.size(path) for path in workspace.files}
    # Without confinement, a link would let the job overwrite the original.
    large = _too_large_to_copy(sizes, limits.written_bytes) if confines(isolation) else set()
    folders, linked, size = {root}, [], 0
    for path, content in workspace.files.items():
        target = root / path
        try:
            _make_folders(target.parent, folders)
            if isinstance(content, Path) and path in large:
                linked += _link(content.resolve(), target, isolation)
            else:
                _copy(content, target)
            size += max(target.lstat().st_size, BLOCK_BYTES)
        except OSError as error:
            if error.errno not in NAME_CLASHES or path == workspace.main:
                raise
    return Placed(size + sum(max(folder.stat().st_size, BLOCK_BYTES) for folder in folders - {root}), linked)


def _too_large_to_copy(sizes: dict[str, int], writable: int) -> set[str]:
    """A file that is larger than the limit on writing could not be written again in any case."""
    large, room = set(), COPIED_FACTOR * writable
    for path in sorted(sizes, key=sizes.__getitem__):
        room -= sizes[path]
        if room < 0 or sizes[path] > writable:
            large.add(path)
    return large


def _make_folders(folder: Path, made: set[Path]) -> None:
    if folder not in made:
        _make_folders(folder.parent, made)
        folder.mkdir()
        folder.chmod(0o777)
        made.add(folder)


def _copy(content: Path | bytes, target: Path) -> None:
    """The job may use the copy whichever user it runs as. No one else can reach its folder."""
    with target.open("xb") as file:
        if isinstance(content, bytes):
            file.write(content)
    if isinstance(content, Path):
        shutil.copyfile(content, target)
    target.chmod(0o666)


def _link(original: Path, target: Path, isolation: str) -> list[Path]:
    if isolation != JAIL:
        target.symlink_to(original)
        return [original]
    from grader.execution.sandbox.jail import furnish

    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, target)
    furnish(original, target)
    return []
