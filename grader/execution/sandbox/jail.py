"""Confines a child's files where there is root but no Landlock, as in most containers.

The child's root becomes a folder that holds only what it may read, and it runs as a user who owns
nothing there but its working folder. No file outside has its permissions changed.
"""

import os
import pwd
import re
import shutil
import stat
import subprocess
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from grader.execution.sandbox.policy import without


def prepare(work: Path, readable: Iterable[Path], hidden: Sequence[Path]) -> Callable[[Sequence[Path]], None]:
    """Furnish the folder around `work`, once. Returns what a child calls to be shut in."""
    root = work.parent
    os.umask(0o022)
    root.chmod(0o755)
    allowed = list(without(readable, hidden))
    secrets = {path.resolve() for path in hidden}
    files = [file for path in allowed for file in _files(path) if not _leads_into(file, secrets)]
    for file in {*files, *_needed_libraries(files)}:
        furnish(file, root / file.relative_to("/"))
    null = root / "dev" / "null"
    null.parent.mkdir(exist_ok=True)
    with suppress(PermissionError):  # Some containers may not make devices.
        os.mknod(null, stat.S_IFCHR, os.makedev(1, 3))
        null.chmod(0o666)
    taken = {user.pw_uid for user in pwd.getpwall()}
    user = next(uid for uid in range(60_000 + os.getpid() % 4_000, 65_000) if uid not in taken)
    os.chown(work, user, user)

    def enter(_linked: Sequence[Path]) -> None:
        os.chroot(root)
        os.chdir(f"/{work.name}")
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)

    return enter


def _files(path: Path) -> list[Path]:
    return [file for file in (path, *path.rglob("*")) if file.is_file()]


def _leads_into(file: Path, secrets: set[Path]) -> bool:
    return file.is_symlink() and not secrets.isdisjoint([file.resolve(), *file.resolve().parents])


def _needed_libraries(files: list[Path]) -> list[Path]:
    """The shared libraries that the extensions among `files` load."""
    extensions = [file for file in files if file.suffix == ".so"]
    listing = subprocess.run(["ldd", *extensions], capture_output=True, text=True, check=False).stdout
    return [Path(os.path.normpath(path)) for path in re.findall(r"=> (/.*) \(0x", listing)]


def furnish(file: Path, inside: Path) -> None:
    """Put a file into the jail, read-only: as a link where that is safe, or else as a copy."""
    inside.parent.mkdir(parents=True, exist_ok=True)
    original = file.resolve()
    if original.stat().st_mode & (stat.S_IROTH | stat.S_IWOTH) == stat.S_IROTH:
        with suppress(OSError):  # A link cannot cross file systems.
            inside.hardlink_to(original)
            return
    shutil.copyfile(original, inside)
    inside.chmod(0o644)
