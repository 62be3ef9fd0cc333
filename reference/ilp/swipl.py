"""Where SWI-Prolog is. Installing it is left to the ``grader`` command, which this package runs but does not import."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from reference.errors import InputError


@cache
def swipl() -> Path:
    """The grader's own copy, which exists only if PATH had none that was recent; or else the one on PATH."""
    if installed := sorted(user_cache_path("ilp-grader").glob("swi-prolog-*/installed")):
        return installed[-1].with_name("bin") / "swipl"
    return Path(shutil.which("swipl") or _ask_the_grader())


def _ask_the_grader() -> str:
    """``grader doctor`` looks in more places, and installs a copy if it finds none."""
    grader = shutil.which("grader", path=Path(sys.executable).parent) or shutil.which("grader")
    said = subprocess.run([grader, "doctor"], stdout=subprocess.PIPE, text=True).stdout if grader else ""
    if found := re.search(r"SWI-Prolog: [\d.]+, (.+)", said):
        return found[1]
    raise InputError(
        "SWI-Prolog 9.0 or later is needed, and none was found. `grader doctor` says how to get it."
    )
