"""Loads an assignment's settings and checks, and makes sure that they fit together."""

import re
import sys
import traceback
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path

from grader.assignment.config import Config, Question, read_config
from grader.assignment.registry import CONFIG, course_folders, find_assignment, package_folder
from grader.checks import Check
from grader.errors import InputError, did_you_mean
from grader.results import add_up, format_marks

ALGORITHMS = "reference"
"""The package of reference algorithms. It is secret whichever assignment is marked."""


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
    config = read_config(folder / CONFIG)
    public = _checks(folder, "public")
    hidden = () if public_only else tuple(check for check in _checks(folder, "hidden") if check not in public)
    assignment = Assignment(folder, config, public, hidden, public_only)
    if fault := _fault(assignment):
        raise InputError(f"The assignment in {folder} cannot be used: {fault}")
    return assignment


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
    except Exception as error:
        raise InputError(f"A check cannot be loaded. Correct {blame(error, folder)}") from error
    items = (item for value in values for item in (value if isinstance(value, list | tuple) else [value]))
    return tuple(dict.fromkeys(item for item in items if isinstance(item, Check)))


def blame(error: Exception, folder: Path) -> str:
    """An exception, with the last place in the assignment's own files that it passed through."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if folder in Path(frame.filename).parents
    ]
    place = f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else folder.name
    return f"{place}: {type(error).__name__}: {error}"


def _fault(assignment: Assignment) -> str:
    config, checks = assignment.config, assignment.checks
    questions = [question.id for question in config.questions]
    for id_, count in Counter(check.id for check in checks).items():
        if count > 1:
            return f"{count} checks are called {id_}. Rename all but one."
    sources: dict[str, object] = {}
    for index, check in enumerate(checks):
        if check.question not in questions:
            return (
                f"{check.id} is for a question that {CONFIG} lacks.{did_you_mean(check.question, questions)}"
            )
        if check.requires and check.requires not in checks[:index]:
            return f"{check.id} requires {check.requires.id}, which must be a check defined before it."
        for name in set(check.needs) - config.data.keys():
            return f"{check.id} needs '{name}', which is not under [data].{did_you_mean(name, config.data)}"
        for cases in check.cases:
            if sources.setdefault(cases.name, cases.source) is not cases.source:
                return f"two different sets of cases are called '{cases.name}'. Rename one."
            if cases.option and cases.option not in config.options:
                return f"{check.id} uses the option '{cases.option}', which is not under [options]."
            if not (cases.count > 0 if cases.drawn else cases.source):
                return f"{check.id} has an empty set of cases, which could never fail. Give it some."
    for question in () if assignment.public_only else config.questions:
        parts = [check.marks for check in assignment.checks_of(question)] + [
            item.marks for item in question.rubric
        ]
        if add_up(parts) != question.marks:
            return (
                f"{question.id} is worth {format_marks(question.marks)}, but its checks and rubric items add up "
                f"to {format_marks(add_up(parts))}. Change one or the other."
            )
    return ""
