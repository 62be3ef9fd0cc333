"""Names everything that the marks for a file depend on, so that a second run marks only what has changed.

A stale mark is a wrong mark, so whatever is not known to be harmless counts as a change.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import grader
from grader.assignment.imports import only_gathers, reach
from grader.assignment.loading import Assignment, is_edited, package_name
from grader.assignment.lockfile import LOCK
from grader.assignment.registry import CONFIG
from grader.checks import Check
from grader.errors import InputError
from grader.marking.plan import Plan, data_for

Inputs = dict[str, Any]
"""By kind: `work`, `checks`, `options`, `data`, `software` and `hints`."""

NOT_CHECKS = {CONFIG, LOCK, "handout.md", "starter", "aids.py"}
CHANGES = {
    "checks": "the checks changed",
    "data": "the data sets changed",
    "software": "the grader or a library changed",
    "hints": "hints were turned on or off",
}


def digest(*parts: object) -> str:
    """A short name for plain data."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A short name for what a file holds."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def role_inputs(
    plan: Plan, versions: Mapping[str, Mapping[str, str]], skip: Iterable[Path]
) -> dict[str, Inputs]:
    """For each of the assignment's files, all but the work. `skip` are folders that hold no checks."""
    assignment, config = plan.assignment, plan.assignment.config
    skipped = {*skip, *filter(None, [assignment.samples]), *(assignment.folder / name for name in NOT_CHECKS)}
    checks = {role: [c for c, slot in plan.slots.items() if slot.role == role] for role in config.files}
    reached = {role: reach(_modules(assignment, checks[role]), assignment.folder) for role in config.files}
    own = {role: files | _solution(assignment, role) for role, (files, _) in reached.items()}
    # A file that no check is known to use may be read by any.
    common = set(_files(assignment.folder, skipped)) - {file for files in own.values() for file in files}
    engine = _contents(_files(Path(grader.__file__).parent, set())), _installed()
    inputs = {}
    for role, its in checks.items():
        packages = _packages([*reached[role][1], *config.python.lend])
        files = own[role] | common | {file for path in packages for file in _files(path, {assignment.folder})}
        settings = (
            [repr(question) for question in config.questions if question.file == role],
            config.files[role].names,
            config.limits_for(role).model_dump(),
            config.python.model_dump(),
            [(check.id, check.marks, check in assignment.public) for check in its],
            [plan.locked[cases.name] for check in its for cases in check.cases if cases.drawn],
        )
        used = {cases.option for check in its for cases in check.cases}
        sees_all = any("options" in check.takes for check in its)
        data = sorted(data_for(assignment, {plan.slots[check] for check in its}) & plan.data.found.keys())
        inputs[role] = {
            "checks": digest(settings, _contents(files)),
            "options": {name: value for name, value in plan.options.items() if sees_all or name in used},
            "data": digest(
                [(name, config.data[name].served, file_digest(plan.data.found[name])) for name in data]
            ),
            "software": digest(engine, versions.get(role)),
        }
    if is_edited(assignment.folder):
        raise InputError(f"The checks in {assignment.folder} were edited as marking began. Run it again.")
    return inputs


def what_changed(file: str, old: Inputs, new: Inputs) -> Iterator[str]:
    """Each difference in words."""
    for kind in (kind for kind in new if old.get(kind) != new[kind]):
        if kind == "options":
            changed = {name: value for name, value in new[kind].items() if old[kind].get(name) != value}
            yield from (f"the option {name} is now {json.dumps(value)}" for name, value in changed.items())
        else:
            yield CHANGES.get(kind, f"{file} changed")


def _modules(assignment: Assignment, checks: list[Check]) -> Iterator[Path]:
    """The modules that make these checks, or hold their judges."""
    package, judges = package_name(assignment.folder), {check.judge.__module__ for check in checks}
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{package}.") and (file := getattr(module, "__file__", None)):
            values = vars(module).values()
            held = (
                item for value in values for item in (value if isinstance(value, list | tuple) else [value])
            )
            if name in judges or (
                any(isinstance(item, Check) and item in checks for item in held)
                and not only_gathers(Path(file))
            ):
                yield Path(file)


def _solution(assignment: Assignment, role: str) -> set[Path]:
    with suppress(InputError):
        return {assignment.solution(role)}
    return set()


def _packages(modules: Iterable[str]) -> set[Path]:
    """Where the course's own code is: what is imported, and is neither Python's nor an installed library's."""
    paths = set()
    for name in {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"grader", ""}:
        if (spec := find_spec(name)) is not None:
            paths |= set(map(Path, spec.submodule_search_locations or filter(None, [spec.origin])))
    return {path for path in paths if not {"site-packages", "dist-packages"} & set(path.parts)}


def _installed() -> list[str]:
    """Every installed distribution with its version. An answer may be pending for want of one."""
    folders = [
        folder for folder in map(Path, sys.path) if folder.name.endswith("-packages") and folder.is_dir()
    ]
    return sorted({found.name for folder in folders for found in folder.glob("*.dist-info")})


def _files(top: Path, skip: set[Path]) -> Iterator[Path]:
    """The files in a folder, less caches, environments and other runs' marks."""
    if top.is_file():
        yield top
    for parent, folders, names in os.walk(top):
        if {"gradebook.sqlite", "pyvenv.cfg"} & set(names):
            folders.clear()
            continue
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        folders[:] = [name for name in folders if Path(parent, name) not in skip]
        paths = (Path(parent, name) for name in names if name[0] != ".")
        yield from (path for path in paths if path not in skip and path.is_file())


def _contents(files: Iterable[Path]) -> list[tuple[str, str]]:
    return sorted((file.name, file_digest(file)) for file in files)
