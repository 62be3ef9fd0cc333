"""Finds out whether the Python libraries that an assignment declares are installed."""

import shlex
import sys
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from typing import TYPE_CHECKING

from grader.errors import InputError
from grader.languages.runner import Context

if TYPE_CHECKING:
    from packaging.requirements import Requirement

DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "cv2": "opencv-python",
    "PIL": "pillow",
    "skimage": "scikit-image",
    "yaml": "pyyaml",
}
"""What pip calls the common libraries that are imported under another name."""


def declared(context: Context) -> list[str]:
    """Those that pip installs, by the names that it knows. Each keeps any marker, for the student's machine."""
    return [str(requirement) for requirement in _requirements(context)]


def missing(context: Context) -> str:
    """Those that are absent, or of another version, with the command that installs them. Preloaded ones count too."""
    absent = [str(requirement) for requirement in _requirements(context) if not _is_met(requirement)]
    preloaded = {name.partition(".")[0] for name in context.python.preload} if context.python else set()
    named = {requirement.name for requirement in _requirements(context)}
    absent += [
        wanted
        for name in sorted(preloaded)
        if not find_spec(name) and (wanted := DISTRIBUTIONS.get(name, name)) not in named
    ]
    if not absent:
        return ""
    pip = (
        [sys.executable, "-m", "pip", "install"]
        if find_spec("pip")
        else ["uv", "pip", "install", "--python", sys.executable]
    )
    return f"Students' Python needs {', '.join(absent)}, which this machine lacks. Run: {shlex.join([*pip, *absent])}"


def _requirements(context: Context) -> "list[Requirement]":
    if not (lines := [line for line in context.libraries if not line.startswith("library(")]):
        return []
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        requirements = [Requirement(line) for line in lines]
    except InvalidRequirement as error:
        raise InputError(
            f'`libraries` in assignment.toml cannot be read. Write each as "torch>=2". {error}'
        ) from None
    for requirement in requirements:
        requirement.name = DISTRIBUTIONS.get(requirement.name, requirement.name)
    return requirements


def _is_met(requirement: "Requirement") -> bool:
    if requirement.marker and not requirement.marker.evaluate():
        return True
    try:
        return requirement.specifier.contains(version(requirement.name), prereleases=True)
    except PackageNotFoundError:
        return False
