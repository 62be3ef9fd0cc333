"""The probe that runs one of the handout's `>>>` examples. It takes the place of an assignment's `probes.py`."""

import io
import sys
import traceback
from contextlib import redirect_stdout
from typing import Any


def run_example(work: dict[str, Any], source: str) -> tuple[str, str]:
    """What Python's prompt prints, and the exception if there is one."""
    printed, raised = io.StringIO(), ""
    sys.displayhook = sys.__displayhook__
    with redirect_stdout(printed):
        try:
            exec(compile(source, "<handout>", "single"), work)
        except Exception as error:
            raised = traceback.format_exception_only(error)[-1]
    return printed.getvalue(), raised
