"""Finds SWI-Prolog, or installs it in the user's cache."""

import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader.errors import InputError

OLDEST = (9, 0, 0)
PINNED = "9.2.9"
INSTALLER = "py-rattler~=0.30.0"
INSTALL_COMMANDS = {
    "darwin": "brew install swi-prolog",
    "win32": "winget install SWI-Prolog.SWI-Prolog",
}
INSTALLER_FOLDERS = {
    "darwin": ["/Applications/SWI-Prolog.app/Contents/MacOS"],
    "win32": [r"C:\Program Files\swipl\bin"],
}
"""Where SWI-Prolog's own installers put it. They leave `PATH` as it is."""


@dataclass(frozen=True)
class Swipl:
    """An installation of SWI-Prolog."""

    executable: Path
    home: Path
    library: Path
    version: str

    @property
    def environment(self) -> dict[str, str]:
        """The variables that make pyswip use it. pyswip's own search differs by platform."""
        return {"LIBSWIPL_PATH": str(self.library), "SWI_HOME_DIR": str(self.home)}


@cache
def find_swipl() -> Swipl:
    """SWI-Prolog 9.0 or later from `PATH`, or else our own copy, which is installed on first use."""
    for folder in (None, *INSTALLER_FOLDERS.get(sys.platform, ())):
        if (path := shutil.which("swipl", path=folder)) and (found := _inspect(Path(path))):
            return found
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise InputError(f"SWI-Prolog 9.0 or later is needed, and none is on PATH. {_remedy()}")
    from platformdirs import user_cache_path

    prefix = user_cache_path("ilp-grader") / f"swi-prolog-{PINNED}"
    if not (prefix / "installed").exists():
        _install(prefix)
    if found := _inspect(prefix / "bin" / "swipl"):
        return found
    raise InputError(
        f"The SWI-Prolog in {prefix} does not start. Delete that folder to have it installed again."
    )


def _inspect(executable: Path) -> Swipl | None:
    try:
        command = [str(executable), "--dump-runtime-variables"]
        dump = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
        values = dict(re.findall(r'(\w+)="(.*)"', dump))
        number = int(values["PLVERSION"])
        home, library = Path(values["PLBASE"]).resolve(), Path(values["PLLIBSWIPL"]).resolve(strict=True)
    except (OSError, KeyError, ValueError, subprocess.SubprocessError):
        return None
    version = number // 10_000, number // 100 % 100, number % 100
    return Swipl(executable, home, library, ".".join(map(str, version))) if version >= OLDEST else None


def _install(prefix: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from filelock import FileLock

    async def fetch() -> None:
        from rattler import VirtualPackage, install, solve

        records = await solve(
            ["conda-forge"], [f"swi-prolog=={PINNED}"], virtual_packages=VirtualPackage.detect()
        )
        await install(records, target_prefix=prefix, show_progress=False)

    print(
        f"No SWI-Prolog 9.0 or later is on PATH. Installing {PINNED}, about 200 MB, in {prefix} (once)...",
        file=sys.stderr,
    )
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with (
            FileLock(f"{prefix}.lock"),
            ThreadPoolExecutor(1) as thread,
        ):  # The caller may have an event loop.
            if not (prefix / "installed").exists():
                with _installer():
                    print("  Fetching SWI-Prolog...", file=sys.stderr)
                    thread.submit(asyncio.run, fetch()).result()
                (prefix / "installed").touch()
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"SWI-Prolog could not be installed ({cause}). Check the network. Or else: {_remedy()}"
        ) from error


@contextmanager
def _installer() -> Iterator[None]:
    """Make `rattler` importable. It takes 90 MB, so a student's self-check has it only for as long as this."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        if not find_spec("rattler"):
            print("  Fetching its installer...", file=sys.stderr)
            pip = [sys.executable, "-P", "-m", "pip", "install", "--no-user", "--target", folder, INSTALLER]
            if (done := subprocess.run(pip, capture_output=True, text=True, errors="replace")).returncode:
                raise OSError(done.stderr.strip().rpartition("\n")[2])
        sys.path.append(folder)
        try:
            yield
        finally:
            sys.path.remove(folder)


def _remedy() -> str:
    return f"Install it with: {INSTALL_COMMANDS.get(sys.platform, 'sudo apt install swi-prolog-nox')}"
