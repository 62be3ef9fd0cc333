"""Finds a Python that has what a student's self-check needs, and installs what is lacking.

`check.py` runs this file before any library is there, so it needs only the standard library, and `packaging`
or the copy of that in pip. Nothing is ever installed in the student's own Python.
"""

import hashlib
import os
import platform
import re
import site
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

BUILT_UPON = "numpy"
"""Other libraries are compiled against it, and would break if a newer one were laid over them."""
DOWNLOAD = re.compile(
    r"\s*(?:Downloading|Using cached|Processing) (?:.*[/\\])?(\w+)-([^-\s]+)\S*\.whl( \(\d.*\))?(?!\.)"
)
NO_NETWORK = re.compile(r"Retrying \(|ConnectionError|timed out|Could not fetch URL")


class Problem(Exception):
    """What keeps the checks from running, and what to do about it."""


def normal(requirement: str) -> str:
    """The name in a requirement, spelt as package indexes compare it."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


class Environment:
    """A virtual environment in the user's cache, which all assignments share.

    It may borrow the libraries of the running Python, and then holds only those that are missing there.
    """

    def __init__(self, *, borrows: bool) -> None:
        self.borrowed = _own_libraries() if borrows else []
        identity = repr([sys.version_info[:2], sys.base_prefix, self.borrowed])
        cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
        name = f"python-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
        self.folder = Path(cache, "ilp-grader", name).absolute()
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self.site = Path(sysconfig.get_path("purelib", "venv", vars={"base": self.folder}))
        self.libraries = [str(self.site), *self.borrowed]
        self._links = self.site / "borrowed.pth"

    def exists(self) -> bool:
        return self.python.is_file() and self._links.is_file()

    def create(self) -> None:
        if self.exists():
            return
        flags = ["--without-pip"] if self.borrowed and find_spec("pip") else []
        command = [sys.executable, "-P", "-m", "venv", "--clear", *flags, str(self.folder)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise Problem(f"Python could not make {self.folder}.\n{done.stdout}{done.stderr}".strip())
        self._links.write_text("".join(f"{folder}\n" for folder in self.borrowed), "locale")

    def install(self, needed: Sequence[str], preferred: Iterable[str]) -> str:
        """Try no later versions than the preferred ones, and then any. Returns pip's output if both fail."""
        ceilings = self.folder / "preferred.txt"
        ceilings.write_text("".join(f"{pin.replace('==', '<=')}\n" for pin in preferred))
        failure = self._pip("--only-binary", ":all:", "--constraint", str(ceilings), *needed)
        if failure and not NO_NETWORK.search(failure):
            print("Some of the versions used in marking do not fit this Python. Trying others.", flush=True)
            failure = self._pip("--prefer-binary", *needed)
        return failure

    def _pip(self, *arguments: str) -> str:
        options = (
            "--disable-pip-version-check --no-input --no-compile --no-warn-conflicts --no-user --retries 2"
        )
        command = [str(self.python), "-P", "-u", "-m", "pip", "install", *options.split(), *arguments]
        lines = []
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as process:
            for line in process.stdout or ():
                lines.append(line)
                if download := DOWNLOAD.match(line):
                    print("  Fetching {} {}{}".format(*download.groups("")), flush=True)
                elif line.startswith("Installing collected"):
                    print("  Unpacking...", flush=True)
        return "".join(lines) or "pip was stopped." if process.returncode else ""


def python_for(needed: Sequence[str], release: Mapping[str, Any], pins: Sequence[str]) -> str:
    """A Python that meets these requirements: the running one if it can. `pins` are the versions to prefer."""
    environment = Environment(borrows=True)
    if not (find_spec("packaging") or find_spec("pip")):
        environment.create()  # It comes with pip.
        sys.path.append(str(environment.site))
    if not (lacking := _lacking(needed, environment.borrowed)):
        return sys.executable
    if BUILT_UPON in map(normal, lacking) and _version(BUILT_UPON, environment.borrowed):
        environment = Environment(borrows=False)
    libraries = environment.libraries if environment.exists() else environment.borrowed
    if lacking := _lacking(needed, libraries):
        names = sorted(set(map(normal, lacking)))
        new = _to_install(names, release["packages"], libraries)
        megabytes = max(1, round(sum(release["packages"][name]["bytes"] for name in new) / 1e6))
        print(
            f"The checks need {', '.join(names)}.\nInstalling about {megabytes} MB in {environment.folder}\n"
            "This happens once, and does not change your own Python.",
            flush=True,
        )
        environment.create()
        if failure := environment.install(needed, (pin for pin in pins if normal(pin) in new)):
            raise Problem(_explain(failure, release["python"]))
    return str(environment.python)


def _own_libraries() -> list[str]:
    known = {*site.getsitepackages(), site.getusersitepackages()}
    return [folder for folder in sys.path if folder in known]


def _version(name: str, libraries: list[str]) -> str:
    return next((found.version for found in metadata.distributions(name=name, path=libraries)), "")


def _lacking(needed: Iterable[str], libraries: list[str]) -> list[str]:
    packaging = "packaging" if find_spec("packaging") else "pip._vendor.packaging"
    parse = import_module(f"{packaging}.requirements").Requirement

    def is_met(requirement: Any) -> bool:
        if requirement.marker and not requirement.marker.evaluate():
            return True
        version = _version(requirement.name, libraries)
        return bool(version and requirement.specifier.contains(version, prereleases=True))

    return [line for line in needed if not is_met(parse(line))]


def _to_install(names: Collection[str], packages: Mapping[str, Any], libraries: list[str]) -> set[str]:
    """These, and those of their own requirements that are absent, as far as the release knows them."""
    found, waiting = set[str](), [*names]
    while waiting:
        if (name := waiting.pop()) in packages and name not in found:
            found.add(name)
            waiting += [other for other in packages[name]["requires"] if not _version(other, libraries)]
    return found


def _explain(failure: str, made_with: str) -> str:
    remedy = (
        "Check the network, and try again."
        if NO_NETWORK.search(failure)
        else f"This is Python {platform.python_version()} on {sysconfig.get_platform()}. "
        f"If a library is not available for it, use Python {made_with}, as marking does."
    )
    ending = "\n".join(f"  {line}" for line in failure.strip().splitlines()[-6:])
    return f"The libraries could not be installed. {remedy} The installer said:\n{ending}"
