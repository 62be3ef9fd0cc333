"""Names everything that the marks for a file depend on, so that a second run marks only what has changed.

A stale mark is a wrong mark, so whatever is not known to be harmless counts as a change.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import grader
from grader.assignment.imports import only_gathers, reach
from grader.assignment.loading import Assignment, is_edited, package_name
from grader.assignment.lockfile import LOCK
from grader.assignment.registry import CONFIG
from grader.checks import Check
from grader.errors import InputError
from grader.marking.fingerprints import contents, digest, file_digest, files_in, installed, is_library, places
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
    common = set(files_in(assignment.folder, skipped)) - {file for files in own.values() for file in files}
    engine = contents(files_in(Path(grader.__file__).parent, set())), installed()
    inputs = {}
    for role, its in checks.items():
        packages = _packages([*reached[role][1], *config.python.lend])
        files = (
            own[role] | common | {file for path in packages for file in files_in(path, {assignment.folder})}
        )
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
            "checks": digest(settings, contents(files)),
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
    names = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"grader", ""}
    return {path for name in names for path in places(name) if not is_library(path)}
