"""Finds an assignment's folder. Packages offer assignments through the entry point `grader.assignments`."""

from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from grader.errors import InputError, did_you_mean

CONFIG = "assignment.toml"


@cache
def _packages() -> dict[str, str]:
    return {entry.name: entry.module for entry in entry_points(group="grader.assignments")}


def package_folder(package: str) -> Path:
    """Where a package is installed."""
    try:
        spec = find_spec(package)
    except ImportError:
        spec = None
    if spec is None or not spec.submodule_search_locations:
        raise InputError(f"The Python package '{package}' cannot be found. Install it, or correct its name.")
    return Path(next(iter(spec.submodule_search_locations))).resolve()


def installed_names() -> list[str]:
    """The assignments that can be asked for by name."""
    return sorted(_packages())


def course_folders() -> set[Path]:
    """The top-level packages that hold installed assignments."""
    return {package_folder(package.partition(".")[0]) for package in _packages().values()}


def find_assignment(name: str | Path) -> Path:
    """The folder of an assignment, given that folder or an installed assignment's name."""
    path = Path(name)
    if path.name == CONFIG:
        path = path.parent
    if (path / CONFIG).is_file():
        return path.resolve()
    if str(name) in _packages():
        return package_folder(_packages()[str(name)])
    cause = f"The folder {name} has no {CONFIG}." if path.is_dir() else f"There is no assignment '{name}'."
    raise InputError(
        f"{cause}{did_you_mean(str(name), _packages())} "
        f"Give a name that `grader list` shows, or a folder that holds an {CONFIG}."
    )
