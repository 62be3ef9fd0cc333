"""Spares a single run the libraries that an assignment preloads for the sake of a whole class."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.grading.plan import Plan
from grader.languages import language_of

SIGNS = {
    "matplotlib": rb"plot|hist|pylab",
    "pandas": rb'pandas|frame|"series"',
    "scipy": rb'scipy|"sparse"',
    "sklearn": rb"sklearn",
}
"""What shows that a library may be used: its name, a method that draws, or a case that is one of its objects.

Only these are ever left out, because they are known to load within the limits of a student's own code.
"""


def for_one_run(plan: Plan, files: Iterable[Path]) -> Plan:
    """The plan without the preloads of which there is no sign in these files, the staff's code or the cases."""
    assignment, config = plan.assignment, plan.assignment.config
    sets = [(check, cases) for check in assignment.checks for cases in check.cases]
    if not config.python.preload or any(callable(cases.source) for _, cases in sets):
        return plan
    code = [*files, *assignment.support.values(), *assignment.folder.glob("probes.py")]
    text = b"\n".join(
        [
            *(path.read_bytes().replace(b"\0", b"") for path in code if language_of(path.name)),
            *(
                line.encode()
                for check, cases in sets
                for line in (repr(check.probe), *plan.encoded(check, cases))
            ),
        ]
    )
    unused = {name for name, sign in SIGNS.items() if not re.search(sign, text)}
    preload = tuple(module for module in config.python.preload if module.partition(".")[0] not in unused)
    config = config.model_copy(update={"python": config.python.model_copy(update={"preload": preload})})
    return replace(plan, assignment=replace(assignment, config=config))
