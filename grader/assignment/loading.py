"""Loads an assignment's settings and checks, and makes sure that they fit together."""

import re
import sys
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path

from grader.assignment.config import Config, Question, read_config
from grader.assignment.faults import blame, check_faults, mark_faults
from grader.assignment.recording import RECORDING
from grader.assignment.registry import CONFIG, course_folders, find_assignment, package_folder
from grader.checks import Check
from grader.errors import InputError

ALGORITHMS = "reference"
"""The package of reference algorithms. It is secret whichever assignment is marked."""

_loaded: dict[Path, dict[Path, int]] = {}


@dataclass(frozen=True)
class Assignment:
    """An assignment, with its public checks and, if they were asked for, its hidden ones."""

    folder: Path
    config: Config
    public: tuple[Check, ...]
    hidden: tuple[Check, ...]
    public_only: bool

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.public + self.hidden

    @property
    def samples(self) -> Path | None:
        """The author's own sample class, if it is here."""
        folder = (self.folder / self.config.samples).resolve()
        return folder if self.config.samples and folder.is_dir() else None

    def checks_of(self, question: Question) -> list[Check]:
        return [check for check in self.checks if check.question == question.id]

    def locate(self, pointer: str) -> Path:
        """The file that `package:path`, or a path in the assignment's folder, stands for."""
        package, _, path = pointer.rpartition(":")
        return (package_folder(package) if package else self.folder) / path

    def solution(self, role: str) -> Path:
        """The model answer for one of the files."""
        file = self.config.files[role]
        paths = [self.locate(file.solution or f"solution/{name}") for name in file.names]
        for path in filter(Path.is_file, paths):
            return path
        raise InputError(
            f"The model answer {paths[0]} is missing. Add it, or set files.{role}.solution in {CONFIG}."
        )

    def solution_files(self) -> dict[str, Path]:
        """The model answers that there are checks for, under the names that a student would give them."""
        roles = {question.file for question in self.config.questions if self.checks_of(question)}
        paths = {role: self.solution(role).resolve() for role in sorted(roles)}
        return {
            Path(self.config.files[role].names[0]).stem + path.suffix: path for role, path in paths.items()
        }

    def secrets(self) -> set[Path]:
        """What student code must never read: every assignment, and the packages that hold answers."""
        pointers = [file.solution for file in self.config.files.values() if ":" in file.solution]
        names = {re.split("[.:]", name)[0] for name in (*pointers, *self.config.python.lend)}
        names |= {ALGORITHMS} if find_spec(ALGORITHMS) else set()
        return {self.folder, *course_folders(), *map(package_folder, names)}


def load_assignment(name: str | Path, *, public_only: bool = False) -> Assignment:
    """Load an assignment by name or folder. With `public_only`, `hidden.py` is not even imported."""
    if sys.flags.optimize:
        raise InputError("Python is skipping `assert`, so judges would pass anything. Unset PYTHONOPTIMIZE.")
    folder = find_assignment(name)
    if not public_only and (folder / RECORDING).exists():
        raise InputError(f"{folder} is part of a release. Give the assignment that it was made from.")
    if is_edited(folder):  # A program that marks twice must not use the first time's checks.
        for module in [module for module in sys.modules if module.startswith(package_name(folder))]:
            del sys.modules[module]
        invalidate_caches()
        _loaded[folder] = _stamps(folder)
    config = read_config(folder / CONFIG)
    public = _checks(folder, "public")
    hidden = () if public_only else tuple(check for check in _checks(folder, "hidden") if check not in public)
    faults = [*check_faults(folder, config, public + hidden)]
    faults += () if faults or public_only else mark_faults(folder, config, public + hidden)
    if faults:
        raise InputError("\n  ".join([f"The assignment in {folder} cannot be used:", *faults]))
    return Assignment(folder, config, public, hidden, public_only)


def is_edited(folder: Path) -> bool:
    """Whether an assignment's code has changed since it was last loaded."""
    return _loaded.get(folder) != _stamps(folder)


def _stamps(folder: Path) -> dict[Path, int]:
    files = (
        *folder.glob("*.py"),
        *(file for init in folder.glob("*/__init__.py") for file in init.parent.rglob("*.py")),
    )
    return {file: file.stat().st_mtime_ns for file in files if file.is_file()}


def package_name(folder: Path) -> str:
    """The name under which a folder is imported, so that its modules can import each other relatively."""
    return f"_assignment_{sha256(bytes(folder)).hexdigest()[:12]}"


def _checks(folder: Path, module: str) -> tuple[Check, ...]:
    """The checks that a module holds, by name or in lists."""
    if not (folder / f"{module}.py").is_file():
        return ()
    package = package_name(folder)
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[package] = module_from_spec(spec)
    try:
        values = vars(import_module(f"{package}.{module}")).values()
    except (Exception, SystemExit) as error:
        fault = blame(error, folder, f"{module}.py")
        raise InputError(f"A check in {folder} cannot be loaded. Correct {fault}") from error
    items = (item for value in values for item in (value if isinstance(value, list | tuple) else [value]))
    return tuple(dict.fromkeys(item for item in items if isinstance(item, Check)))
