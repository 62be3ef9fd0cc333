"""Runs the assignment's public checks on your work. Passing them does not mean full marks."""

# This file starts on whatever Python a student has, so it needs only the standard library of 3.8.
from __future__ import annotations

import argparse
import json
import os
import platform
import re
import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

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
        words |= _describe(file, release)
    words |= _describe_helpers(words, {file.parent for file in files}, release)
    python = _python(release, words)
    arguments = ["check", *flags, "--", str(CHECKS / "assignment"), *map(str, files)]
    return [python, "-P", "-c", "from grader.cli import main; main()", *arguments]


def _own_files(wanted: list[list[str]]) -> list[Path]:
    files = [HERE / name for names in wanted for name in names if (HERE / name).is_file()]
    if not files:
        asked = "".join(f"\n  {' or '.join(names)}" for names in wanted)
        raise Problem(f"There is nothing to check. Name your file, or put your work beside check.py:{asked}")
    return files


def _describe(file: Path, release: dict[str, Any]) -> set[str]:
    """A file's kind, and what it may import, so that only what it needs is installed."""
    if not file.exists():
        raise Problem(f"{file} does not exist. Check the name, and the folder that you are in.")
    if file.is_dir():
        files = (path for path in file.rglob("*") if path.is_file() and CHECKS not in path.resolve().parents)
        return {word for path in files for word in _describe(path, release)}
    words = {release["kinds"].get(suffix.lower(), "") for suffix in file.suffixes}
    imports_matter = any(words & set(its.split()) for its in release["requirements"] if "import:" in its)
    text = file.read_bytes().replace(b"\0", b"").decode("latin-1") if imports_matter else ""
    statements = re.findall(r"(?:import|from) ([\w., ]+)", text)
    return words | {f"import:{name}" for statement in statements for name in re.findall(r"\w+", statement)}


def _describe_helpers(words: set[str], folders: set[Path], release: dict[str, Any]) -> set[str]:
    """The same for your own modules that those files import, and for the ones that they do."""
    found, seen = set(words), {"import:check", "import:checks", "import:reference"}
    while unseen := {word for word in found - seen if word.startswith("import:")}:
        seen |= unseen
        names = [word.partition(":")[2] + ending for word in unseen for ending in (".py", "")]
        for helper in (folder / name for folder in folders for name in names if (folder / name).exists()):
            found |= _describe(helper, release)
    return found


def _python(release: dict[str, Any], words: set[str]) -> str:
    """A Python that has what this machine and these files call for."""

    def chosen(groups: dict[str, list[str]]) -> list[str]:
        return sorted({line for its, lines in groups.items() if words >= set(its.split()) for line in lines})

    setup = runpy.run_path(str(CHECKS / "grader" / "tools" / "release" / "self_check.py"))
    pins = (CHECKS / "constraints.txt").read_text().split()
    try:
        python = str(setup["python_for"](chosen(release["requirements"]), release, pins))
    except setup["Problem"] as problem:
        raise Problem(problem) from None
    for module in chosen(release["lent"]):  # One that compiles itself says so here, where it is seen.
        loaded = CHECKS / "__pycache__" / f"{module}.loaded"
        if not loaded.exists() and not _run([python, "-P", "-c", f"import {module}"], echo=True):
            with suppress(OSError):
                loaded.parent.mkdir(exist_ok=True)
                loaded.touch()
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
