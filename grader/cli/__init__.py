"""The `grader` command. It parses arguments and prints; `grader.api` does the work."""

import atexit
import gc
import os
import sys
from enum import IntEnum


class Exit(IntEnum):
    """The command's exit status."""

    DONE = 0
    FOUND_FAILURE = 1
    WRONG_INPUT = 2
    OWN_FAULT = 3


def main() -> None:
    """Run the command, and turn any error into a message and a status."""
    # Nearly all that start-up makes is kept, so searching it for garbage, then or at exit, is time lost.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from grader.cli import commands, course, verify  # noqa: F401 - each adds its commands to the app
    from grader.cli.app import app
    from grader.errors import GraderFault, InputError
    from grader.reports.text import visible

    try:
        app(prog_name="grader")
    except InputError as error:
        print(f"Error: {visible(str(error))}", file=sys.stderr)
        sys.exit(Exit.WRONG_INPUT)
    except Exception as error:
        if os.environ.get("GRADER_DEBUG"):
            raise
        cause = str(error) if isinstance(error, GraderFault) else repr(error)
        print(
            f"The grader failed, through no fault of yours: {visible(cause)}.\n"
            "Run `grader doctor`. For a bug report, set GRADER_DEBUG=1 to see the traceback.",
            file=sys.stderr,
        )
        sys.exit(Exit.OWN_FAULT)
