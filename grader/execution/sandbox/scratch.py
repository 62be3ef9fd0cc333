"""Temporary folders: that they have room, and that they go even if the grader was killed."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from grader.errors import GraderFault

PREFIX = "ilp-grader-scratch-"
HELD = ".held"
"""A folder with this in it was locked by its maker. If it is not locked now, the maker is gone."""

SPARE_BYTES = 1 << 20


class NoRoom(GraderFault):
    """The temporary disk is full, so no one's work can be run."""

    def __str__(self) -> str:
        folder = Path(str(self.args[0]).partition(PREFIX)[0])
        return f"the disk that holds {folder} is full. Make room, or set TMPDIR to a folder on another"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder that only this user can enter. Those of killed runs are removed first."""
    with ExitStack() as locks:
        for held in Path(tempfile.gettempdir()).glob(f"{PREFIX}*/{HELD}"):
            with suppress(OSError, RecursionError), _locked(held.parent):
                shutil.rmtree(held.parent)
        with tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as name:
            with suppress(OSError):  # Where there are no locks, it is never taken for abandoned.
                locks.enter_context(_locked(Path(name)))
                Path(name, HELD).touch()
            yield Path(name).resolve()


def has_room(folder: Path, size: int) -> bool:
    """Whether the disk has so many bytes free."""
    return shutil.disk_usage(folder).free >= size + SPARE_BYTES


def takes_a_file(folder: Path) -> bool:
    """Whether one more can be written. Only an attempt shows a quota, or a lack of inodes."""
    try:
        (trial := folder / "trial").write_bytes(b".")
        trial.unlink()
    except OSError:
        return False
    return True


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Raises `OSError` if the folder is locked already, or is not this user's."""
    if sys.platform == "win32":
        raise OSError("a folder cannot be locked")
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(descriptor).st_uid != os.geteuid():
            raise PermissionError(folder)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
