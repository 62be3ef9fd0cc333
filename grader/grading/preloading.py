"""Spares a single run the libraries that an assignment preloads for the sake of a whole class."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from grader.authoring.imported import read_suites
from grader.authoring.loading import Assignment
from grader.grading.plan import Plan
from grader.languages import language_of

SIGNS = {
    "matplotlib": r"plot|hist|pylab",
    "pandas": r'pandas|frame|"series"',
    "scipy": r'scipy|"sparse"',
    "sklearn": r"sklearn",
}
"""What shows that a library may be used: its name, a method that draws, or a case that is one of its objects.

Only these are ever left out, because they are known to load within the limits of a student's own code.
"""


def for_one_run(plan: Plan, files: Iterable[Path]) -> Plan:
    """The plan without the preloads and lent modules of which these files, the staff's code and the cases show no sign."""
    assignment, python = plan.assignment, plan.assignment.config.python
    if not (python.preload or python.lend):
        return plan
    work, staff = _code(files), _code([*assignment.support.values(), *assignment.folder.glob("probes.py")])
    text = "\n".join([work, staff, *_questions(plan)])
    unused = {name for name, sign in SIGNS.items() if not re.search(sign, text)}
    preload = tuple(module for module in python.preload if module.partition(".")[0] not in unused)
    is_lending = always_lends(assignment) or _imports_lent(assignment, work)
    lend = python.lend if is_lending else tuple(lent_packages(assignment))
    config = assignment.config.model_copy(
        update={"python": python.model_copy(update={"preload": preload, "lend": lend})}
    )
    return replace(plan, assignment=replace(assignment, config=config))


def lent_packages(assignment: Assignment) -> list[str]:
    """The top-level packages of the lent modules."""
    return sorted({module.partition(".")[0] for module in assignment.config.python.lend})


def always_lends(assignment: Assignment) -> bool:
    """Whether the staff's code may import a lent module once the sandbox has closed, whatever the work does."""
    probes = _code(assignment.folder.glob("probes.py"))
    late = "\n".join(line for line in probes.splitlines() if line[:1].isspace())
    return bool(assignment.support or read_suites(assignment.folder)) or _imports_lent(assignment, late)


def _imports_lent(assignment: Assignment, code: str) -> bool:
    """`check.py` goes by the same words when it installs what the lent modules need."""
    imported = " ".join(re.findall(r"(?:import|from) ([\w., ]+)", code))
    return not set(re.findall(r"\w+", imported)).isdisjoint(lent_packages(assignment))


def _code(files: Iterable[Path]) -> str:
    """Enough of their text to find names in, in any encoding."""
    contents = (path.read_bytes() for path in files if language_of(path.name))
    return b"\n".join(contents).replace(b"\0", b"").decode("latin-1")


def _questions(plan: Plan) -> Iterator[str]:
    """The probes and their cases, as text. Cases that are made from a data set may be anything."""
    for check in plan.assignment.checks:
        yield repr(check.probe)
        for cases in check.cases:
            yield from ["pandas scipy"] if callable(cases.source) else plan.encoded(check, cases)
