"""The rule for what is marked again: a role, when anything that its marks depend on has changed.

A stale mark is a wrong mark, so whatever is not known to be harmless counts as a change.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import grader
from grader.authoring.checks import Check
from grader.authoring.config import Config
from grader.authoring.imports import Sources, only_gathers
from grader.authoring.loading import Assignment, is_edited, package_name
from grader.authoring.lockfile import LOCK
from grader.authoring.registry import CONFIG
from grader.errors import InputError
from grader.fingerprints import contents, digest, file_digest, files_in, installed, is_library, places
from grader.grading.plan import Plan, data_for
from grader.submissions import Attempt

Inputs = dict[str, Any]
"""By kind: `files`, `choice`, `checks`, `options`, `data`, `software` and `hints`."""

NOT_CHECKS = {CONFIG, LOCK, "handout.md", "starter", "aids.py"}
NAMED_FILES = 3
CHANGES = {
    "choice": "another file was picked",
    "checks": "the checks changed",
    "data": "the data sets changed",
    "software": "the grader or a library changed",
    "hints": "hints were turned on or off",
}


class Marked(NamedTuple):
    """How a role was last marked."""

    inputs: Inputs
    is_settled: bool
    """It is false if another run might end otherwise, as after a fault of the grader's."""


class Due(NamedTuple):
    """A role that must be marked."""

    inputs: Inputs
    why: str


class Remarking:
    """One run's inputs. `versions` are by role, and `skip` are folders that hold no checks."""

    def __init__(
        self,
        plan: Plan,
        versions: Mapping[str, Mapping[str, str]],
        skip: Iterable[Path],
        *,
        hints: bool,
        afresh: bool,
    ) -> None:
        self._shared = {
            role: {**its, "hints": hints} for role, its in role_inputs(plan, versions, skip).items()
        }
        self._afresh = afresh
        # A check that requires one of another role cannot be judged without it.
        self._together = any(
            c.requires and plan.slots[c.requires].role != slot.role for c, slot in plan.slots.items()
        )

    def due(self, attempt: Attempt, last: Mapping[str, Marked]) -> dict[str, Due]:
        """The roles to mark. The attempt's files must be the gradebook's copies, which are named by their digests.

        Code may read any file of its workspace, so a change to one marks every role again.
        """
        submission, every, why = attempt.submission, dict[str, Inputs](), dict[str, str]()
        files = {name: path.name for name, path in submission.files.items()}
        for role, choice in attempt.choices.items() if submission.is_handed_in else ():
            taken = [(name, file, submission.path(file).name) for name, file in choice.taken.items()]
            every[role] = {"files": files, "choice": digest(taken, choice.problem), **self._shared[role]}
            if role not in last:
                why[role] = "handed in"
            elif self._afresh or last[role] != Marked(every[role], is_settled=True):
                why[role] = ", ".join(_changes(last[role].inputs, every[role])) or "marked again"
        if self._together and why:
            why = dict.fromkeys(every, ", ".join(dict.fromkeys(why.values())))
        return {role: Due(every[role], reason) for role, reason in why.items()}


def role_inputs(
    plan: Plan, versions: Mapping[str, Mapping[str, str]], skip: Iterable[Path]
) -> dict[str, Inputs]:
    """For each role, all but the student's work."""
    assignment, config = plan.assignment, plan.assignment.config
    skipped = {*skip, *filter(None, [assignment.samples]), *(assignment.folder / name for name in NOT_CHECKS)}
    checks = {role: [c for c, slot in plan.slots.items() if slot.role == role] for role in config.files}
    sources = Sources(assignment, with_packages=False)
    reached = {role: sources.reach(_modules(assignment, checks[role])) for role in config.files}
    own = {role: {*reach.files.values(), *_solutions(plan, role)} for role, reach in reached.items()}
    # A file that no check is known to use may be read by any.
    common = set(files_in(assignment.folder, skipped)) - {file for files in own.values() for file in files}
    staff = {**assignment.support, **assignment.marking_only}
    in_workspaces = [(name, file_digest(path)) for name, path in staff.items()]
    engine = contents(files_in(Path(grader.__file__).parent, set())), installed()
    inputs = {}
    for role, its in checks.items():
        packages = _packages([*reached[role].others, *config.python.lend])
        files = (
            own[role] | common | {file for path in packages for file in files_in(path, {assignment.folder})}
        )
        settings = (
            [repr(question) for question in config.questions if question.file == role],
            config.files[role].names,
            config.files[role].language,
            config.files[role].driver,
            in_workspaces,
            contents(files_in(assignment.folder / "starter", set())) if _names_answers(config, role) else [],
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
                [
                    (
                        name,
                        config.data[name].served and config.served_name(name),
                        file_digest(plan.data.found[name]),
                    )
                    for name in data
                ]
            ),
            "software": digest(engine, versions.get(role)),
        }
    if is_edited(assignment.folder):
        raise InputError(f"The checks in {assignment.folder} were edited as marking began. Run it again.")
    return inputs


def _names_answers(config: Config, role: str) -> bool:
    """Whether written answers are compared with the starter's prompts."""
    return any(item.cell or item.heading for q in config.questions if q.file == role for item in q.rubric)


def _changes(old: Inputs, new: Inputs) -> Iterator[str]:
    """Each difference in words."""
    changed = [kind for kind in new if kind in old and old[kind] != new[kind]]
    for kind in changed:
        if kind == "options":
            options = {name: value for name, value in new[kind].items() if old[kind].get(name) != value}
            yield from (f"the option {name} is now {json.dumps(value)}" for name, value in options.items())
        elif kind == "files":
            names = [
                name for name in {**new[kind], **old[kind]} if old[kind].get(name) != new[kind].get(name)
            ]
            yield f"{' and '.join(names) if len(names) <= NAMED_FILES else f'{len(names):,} files'} changed"
        elif kind != "choice" or "files" not in changed:
            yield CHANGES[kind]


def _modules(assignment: Assignment, checks: list[Check]) -> Iterator[str]:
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
                yield name


def _solutions(plan: Plan, role: str) -> set[Path]:
    """A role's model answer, and those in the same language, which it may load."""
    found = {}
    for other in plan.assignment.config.files:
        with suppress(InputError):
            found[other] = plan.solution_slot(other).language, plan.assignment.solution(other)
    return {path for language, path in found.values() if role in found and language == found[role][0]}


def _packages(modules: Iterable[str]) -> set[Path]:
    """Where the course's own code is: what is imported, and is neither Python's nor an installed library's."""
    names = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"grader", ""}
    return {path for name in names for path in places(name) if not is_library(path)}
