"""Says which libraries a release installs, at the versions that the author has."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, requires, version

from grader.authoring.imported import read_suites
from grader.execution.sandbox.policy import AUTO
from grader.grading.plan import Plan, slot_for
from grader.languages import languages

Groups = dict[str, list[str]]
"""Requirements, by the words that must all describe a machine and the files that it checks."""

ENGINE = {
    "": ["charset-normalizer", "platformdirs", "psutil", "pydantic", "rich", "typer"],
    "linux": ["landlockpy", "seccompy"],
    "--watch": ["watchfiles"],
}


def requirement_groups(plan: Plan, for_checks: Iterable[str], for_work: Iterable[str]) -> Groups:
    """What the engine and the assignment's languages need, with the libraries that the checks and the work import."""
    assignment, suites = plan.assignment, read_suites(plan.assignment.folder)
    groups = {words: [*names] for words, names in ENGINE.items()}
    groups[""] += _distributions(for_checks)
    groups[""] += ["pooch"] if any(data.download for data in assignment.config.data.values()) else []
    slots = {
        slot_for(assignment, role, name)
        for role, file in assignment.config.files.items()
        for name in file.names
    }
    for slot in sorted(slot for slot in slots if slot.language):
        language = languages()[slot.language]
        loaded = suites[slot.role].libraries if slot.role in suites else ()
        imported = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
        libraries = language.libraries(plan.context(slot, (), AUTO), [*for_work, *sorted(imported)])
        for words in {*language.requirements, *libraries}:
            names = [*language.requirements.get(words, ()), *_distributions(libraries.get(words, ()))]
            groups[f"{language.name} {words}".strip()] = names
    return {words: sorted(set(map(pinned, names))) for words, names in sorted(groups.items())}


def pinned(name: str) -> str:
    """A requirement for the version that is installed, or else for the one that ilp-grader asks for."""
    try:
        return f"{_normal(name)}=={version(name).partition('+')[0]}"
    except PackageNotFoundError:
        declared = (line.partition(";")[0].strip() for line in requires("ilp-grader") or [])
        return next((line for line in declared if _normal(line) == name), name)


def constraints(groups: Groups) -> str:
    """The versions of those libraries and of all that they require, as pip reads them."""
    found, waiting = set[str](), [_normal(line) for lines in groups.values() for line in lines]
    while waiting:
        if (name := waiting.pop()) not in found and _is_installed(name):
            found.add(name)
            waiting += [_normal(line) for line in requires(name) or [] if not re.search(r"\bextra ?==", line)]
    return "".join(f"{pinned(name)}\n" for name in sorted(found))


def _distributions(modules: Iterable[str]) -> list[str]:
    """A module that is not installed here is optional, or the checks would not have loaded."""
    names = ({"sklearn": "scikit-learn"}.get(module, module) for module in modules)
    return [
        found for name in names for found in ([name] if _is_installed(name) else _providers().get(name, []))
    ]


_providers = cache(packages_distributions)


def _is_installed(name: str) -> bool:
    try:
        return bool(version(name))
    except PackageNotFoundError:
        return False


def _normal(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
