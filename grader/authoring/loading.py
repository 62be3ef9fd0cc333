"""Loads an assignment's settings and checks, and makes sure that they fit together."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path

from grader.authoring.checks import Check
from grader.authoring.config import Config, Question, read_config
from grader.authoring.faults import blame, check_faults, held_out_faults, mark_faults
from grader.authoring.imported import imported_checks
from grader.authoring.recording import RECORDING
from grader.authoring.registry import CONFIG, course_folders, find_assignment, package_folder
from grader.errors import InputError
from grader.fingerprints import files_in, places

ALGORITHMS = "reference"
"""The package of reference algorithms. It is secret whichever assignment is marked."""

SOLUTION, SUPPORT, MARKING_ONLY = "solution", "support", "marking_only"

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
        paths = [self.locate(file.solution or f"{SOLUTION}/{name}") for name in file.names]
        for path in filter(Path.is_file, paths):
            return path
        raise InputError(
            f"The model answer {paths[0]} is missing. Add it, or set files.{role}.solution in {CONFIG}."
        )

    def model_answers(self) -> dict[str, tuple[str, Path]]:
        """For each role that has checks, its model answer and the name that a student would give that."""
        roles = {question.file for question in self.config.questions if self.checks_of(question)}
        answers = {}
        for role in sorted(roles):
            path, names = self.solution(role).resolve(), self.config.files[role].names
            answers[role] = path.name if path.name in names else Path(names[0]).stem + path.suffix, path
        return answers

    def solution_files(self) -> dict[str, Path]:
        """The model solution as a student would hand it in: the model answers, and their helper files."""
        answers = self.model_answers()
        other_forms = {name for role in answers for name in self.config.files[role].names}
        helpers = {
            name: path for name, path in _tree(self.folder / SOLUTION).items() if name not in other_forms
        }
        return helpers | dict(answers.values())

    @cached_property
    def support(self) -> Mapping[str, Path]:
        """The staff's files that students get, by their paths in the working folder."""
        lent = {
            f"{name}/{path}": file
            for name, pointer in self.config.support.items()
            for path, file in _tree(self.locate(pointer)).items()
        }
        return lent | _tree(self.folder / SUPPORT)

    @cached_property
    def marking_only(self) -> Mapping[str, Path]:
        """The staff's files that are there only when the hidden checks are."""
        return {} if self.public_only else _tree(self.folder / MARKING_ONLY)

    @cached_property
    def staff_names(self) -> frozenset[str]:
        """The paths of all the files that staff put into a workspace. A student's copy of one is not their work."""
        served = (self.config.served_name(name) for name, data in self.config.data.items() if data.served)
        return frozenset({*self.support, *self.marking_only, *served})

    def module_place(self, name: str) -> Path:
        """The folder or the file of a top-level module: one of the assignment's own, or else an installed one."""
        for own in self.folder / f"{name}.py", self.folder / name / "__init__.py":
            if own.is_file():
                return own if own.parent == self.folder else own.parent
        return next(iter(places(name)), None) or package_folder(name)

    def secrets(self) -> set[Path]:
        """What student code must never read: every assignment, and the modules that hold answers."""
        pointers = [file.solution for file in self.config.files.values() if ":" in file.solution]
        packages = {re.split("[.:]", name)[0] for name in pointers}
        packages |= {ALGORITHMS} if find_spec(ALGORITHMS) else set()
        lent = (self.module_place(name.partition(".")[0]) for name in self.config.python.lend)
        return {self.folder, *course_folders(), *map(package_folder, packages), *lent}


def _tree(folder: Path) -> dict[str, Path]:
    return {file.relative_to(folder).as_posix(): file for file in sorted(files_in(folder, set()))}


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
    imported = imported_checks(folder, public_only)
    public, hidden = imported[0] + public, imported[1] + hidden
    faults = [*check_faults(folder, config, public + hidden)]
    faults += held_out_faults(folder, config, public, hidden)
    faults += () if faults or public_only else mark_faults(folder, config, public + hidden)
    assignment = Assignment(folder, config, public, hidden, public_only)
    faults += [
        f"{name} is a file that students hand in, so the staff's copy would replace their work. Move it to starter/."
        for file in config.files.values()
        for name in file.names
        if name in assignment.staff_names
    ]
    faults += _missing_staff_files(assignment)
    if faults:
        raise InputError("\n  ".join([f"The assignment in {folder} cannot be used:", *faults]))
    return assignment


def _missing_staff_files(assignment: Assignment) -> list[str]:
    config = assignment.config
    faults = [
        f"support.{name} is {pointer}, which is not a folder."
        for name, pointer in config.support.items()
        if not assignment.locate(pointer).is_dir()
    ]
    for role in sorted({question.file for question in config.questions if assignment.checks_of(question)}):
        driver = config.files[role].driver
        is_public = any(
            check.question == q.id for check in assignment.public for q in config.questions if q.file == role
        )
        if driver and is_public and driver not in assignment.support:
            faults.append(
                f"files.{role}.driver is {driver}, which must be in {SUPPORT}/ because public checks run it."
            )
        elif driver and driver not in assignment.staff_names:
            faults.append(
                f"files.{role}.driver is {driver}, which is in neither {SUPPORT}/ nor {MARKING_ONLY}/."
            )
    return faults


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
