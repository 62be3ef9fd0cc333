"""Finds out whether SWI-Prolog has the libraries that an assignment declares."""

import re

from grader.languages.prolog.install import find_swipl
from grader.languages.runner import Context

LIBRARY = re.compile(r"library\(\s*([a-z]\w*(?:/[a-z]\w*)*)\s*\)")


def missing(context: Context) -> str:
    """Those that are absent, with the remedy. The sandbox reads only SWI-Prolog's own, and no user's packs."""
    found = filter(None, map(LIBRARY.fullmatch, context.libraries))
    absent = [library[0] for library in found if not any(find_swipl().home.rglob(f"{library[1]}.pl"))]
    if not absent:
        return ""
    return (
        f"Students' Prolog needs {', '.join(absent)}, which {find_swipl().executable} lacks. For one of SWI-Prolog's "
        "own, run: sudo apt install swi-prolog-nox. Put the files of a pack in the assignment's support/."
    )
