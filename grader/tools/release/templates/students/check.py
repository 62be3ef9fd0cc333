"""Runs the assignment's public checks on your work. Passing them does not mean full marks."""

# This file starts on whatever Python a student has, so it needs only the standard library of 3.8.
from __future__ import annotations

import argparse
import hashlib
import json
import os
import platform
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKS = HERE / "checks"


class Problem(Exception):
    """What keeps the checks from running, and what to do about it."""


def check_my_work(*files: str) -> None:
    """The same, from a cell of a notebook. It reads the files as they were last saved."""
    print("Checking your files as they were last saved.", flush=True)
    try:
        _run(_command([Path(file) for file in files], []), echo=True)
    except Problem as problem:
        print(problem)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="by default, your files in this folder"
    )
    parser.add_argument("--watch", action="store_true", help="check again each time that you save")
    arguments = parser.parse_args()
    try:
        return _run(_command(arguments.files, ["--watch"] if arguments.watch else []))
    except Problem as problem:
        print(f"Error: {problem}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _command(files: list[Path], flags: list[str]) -> list[str]:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise Problem(
            f"This needs Python 3.11 or later, not {platform.python_version()}. Get it from python.org."
        )
    if not (CHECKS / "release.json").is_file():
        raise Problem("The folder `checks` must lie beside check.py. Unpack the whole assignment again.")
    release = json.loads((CHECKS / "release.json").read_bytes())
    files = files or _own_files(release["files"])
    words = {sys.platform, platform.machine(), *flags}
    for file in files:
        words |= _describe(file, release["kinds"])
    words |= _describe_helpers(words, {file.parent for file in files}, release["kinds"])
    needed = sorted(
        {pin for its, pins in release["requirements"].items() if words >= set(its.split()) for pin in pins}
    )
    lent = release["lent"] if "python" in words else []
    python = sys.executable if all(map(_is_installed, needed)) else _set_up(needed, lent, release["python"])
    arguments = ["check", *flags, "--", str(CHECKS / "assignment"), *map(str, files)]
    return [python, "-P", "-c", "from grader.cli import main; main()", *arguments]


def _own_files(wanted: list[list[str]]) -> list[Path]:
    files = [HERE / name for names in wanted for name in names if (HERE / name).is_file()]
    if not files:
        asked = " and ".join(" or ".join(names) for names in wanted)
        raise Problem(f"There is nothing to check. Put {asked} beside check.py, or name your file.")
    return files


def _describe(file: Path, kinds: dict[str, str]) -> set[str]:
    """A file's kind, and what it may import, so that only what it needs is installed."""
    if not file.exists():
        raise Problem(f"{file} does not exist. Check the name, and the folder that you are in.")
    if file.is_dir():
        files = (path for path in file.rglob("*") if path.is_file() and CHECKS not in path.resolve().parents)
        return {word for path in files for word in _describe(path, kinds)}
    words = {kinds.get(suffix.lower(), "") for suffix in file.suffixes}
    text = file.read_bytes().replace(b"\0", b"").decode("latin-1") if "python" in words else ""
    statements = re.findall(r"(?:import|from) ([\w., ]+)", text)
    return words | {f"import:{name}" for statement in statements for name in re.findall(r"\w+", statement)}


def _describe_helpers(words: set[str], folders: set[Path], kinds: dict[str, str]) -> set[str]:
    """The same for your own modules that those files import, and for the ones that they do."""
    found, seen = set(words), {"import:check", "import:checks", "import:reference"}
    while unseen := {word for word in found - seen if word.startswith("import:")}:
        seen |= unseen
        names = [word.partition(":")[2] + ending for word in unseen for ending in (".py", "")]
        for helper in (folder / name for folder in folders for name in names if (folder / name).exists()):
            found |= _describe(helper, kinds)
    return found


def _is_installed(pin: str) -> bool:
    name, _, version = pin.partition("==")
    try:
        return metadata.version(name) == version
    except metadata.PackageNotFoundError:
        return False


def _set_up(needed: list[str], lent: list[str], made_with: str) -> str:
    """The Python of a virtual environment in the user's cache, which has what is needed."""
    constraints = CHECKS / "constraints.txt"
    digest = hashlib.sha256(f"{sys.version}{sys.base_prefix}".encode() + constraints.read_bytes()).hexdigest()
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    folder = Path(cache, "ilp-grader", f"python-{digest[:12]}").absolute()
    python, record = (
        str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")),
        folder / "has.txt",
    )
    has = record.read_text().split() if record.is_file() else []
    if set(needed) <= set(has):
        return python
    print(f"Installing the libraries that the checks need, in {folder} (once)...", flush=True)
    if not has and _run([sys.executable, "-P", "-m", "venv", "--clear", str(folder)], echo=True):
        raise Problem("Python could not make that folder. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [python, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    if _run([*pip, "--constraint", str(constraints), *needed], echo=True):
        raise Problem(
            "The libraries could not be installed. Check the network, and try again. "
            f"They are known to work with Python {made_with}, and this is {platform.python_version()}."
        )
    for module in lent:  # One that compiles itself says so here, where the student sees it.
        _run([python, "-P", "-c", f"import {module}"], echo=True)
    record.write_text("\n".join(has + needed))
    return python


def _run(command: list[str], *, echo: bool = False) -> int:
    """With `echo`, the output goes through `print`, as a notebook shows no other."""
    environment = {**os.environ, "PYTHONPATH": str(CHECKS), "PYTHONUTF8": "1"}
    if not echo:
        return subprocess.call(command, env=environment)
    with subprocess.Popen(
        command,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main())
