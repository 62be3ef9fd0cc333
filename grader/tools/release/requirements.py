"""Says which libraries a release needs, and which versions of them the author has."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, files, packages_distributions, requires, version
from typing import Any

from grader.authoring.imported import read_suites
from grader.execution.sandbox.policy import AUTO
from grader.grading.plan import Plan, slot_for
from grader.grading.preloading import always_lends, lent_packages
from grader.languages import languages, suffixes
from grader.tools.release.self_check import normal

Groups = dict[str, list[str]]
"""Requirements, by the words that must all describe a machine and the files that it checks."""

ENGINE = {
    "": ["charset-normalizer", "packaging", "platformdirs", "psutil", "pydantic", "rich", "typer"],
    "linux": ["landlockpy", "seccompy"],
    "--watch": ["watchfiles"],
}


def requirement_groups(
    plan: Plan, for_checks: Iterable[str], for_work: Iterable[str], for_lent: Iterable[str] = ()
) -> Groups:
    """What the engine and the languages need, with the libraries that the checks, the work and the lent modules import."""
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
        groups.setdefault(language.name, []).extend(language.declared(plan.context(slot, (), AUTO)))
    for words in lending_words(plan):
        groups.setdefault(words, []).extend(_distributions(for_lent))
    return {words: sorted(set(map(_allowed, names))) for words, names in sorted(groups.items())}


def lending_words(plan: Plan) -> list[str]:
    """When a self-check loads the lent modules: if the work imports them, or may come to, or the staff's code may."""
    language, packages = suffixes()[".py"], lent_packages(plan.assignment)
    if not packages:
        return []
    if always_lends(plan.assignment):
        return [language]
    return [f"{language} --watch", *(f"{language} import:{package}" for package in packages)]


def work_requirements(modules: Iterable[str], declared: Iterable[str]) -> list[str]:
    """What students install for their own use. An assignment's own requirement stands in place of ilp-grader's."""
    lines = *map(_allowed, _distributions(modules)), *declared
    return sorted({normal(line): line for line in lines}.values())


def pinned(name: str) -> str:
    """A requirement for the version that is installed, or else for any that ilp-grader allows."""
    return f"{normal(name)}=={version(name).partition('+')[0]}" if _is_installed(name) else _allowed(name)


def constraints(groups: Groups) -> str:
    """The versions of those libraries and of all that they require, as pip reads them."""
    return "".join(f"{pinned(name)}\n" for name in _requirements_of(groups))


def packages(groups: Groups) -> dict[str, dict[str, Any]]:
    """The size of each of those and what it requires, from which a self-check says how much it will install."""
    return {
        name: {"bytes": sum(file.size or 0 for file in files(name) or []), "requires": required}
        for name, required in _requirements_of(groups).items()
    }


def _requirements_of(groups: Groups) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    waiting = [normal(line) for lines in groups.values() for line in lines]
    while waiting:
        if (name := waiting.pop()) not in found and _is_installed(name):
            found[name] = [
                normal(line) for line in requires(name) or [] if not re.search(r"\bextra ?==", line)
            ]
            waiting += found[name]
    return dict(sorted(found.items()))


def _allowed(requirement: str) -> str:
    """A bare name gains the versions that ilp-grader asks for, if it asks for any."""
    declared = (line.partition(";")[0].strip() for line in requires("ilp-grader") or [])
    return next(
        (line for line in declared if normal(line) == requirement.lower().replace("_", "-")), requirement
    )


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
