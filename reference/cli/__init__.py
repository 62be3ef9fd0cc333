"""The ``reference`` command. It only parses arguments and prints.

Each subcommand is a module of the same name with ``add_to``, and imports what it computes with only when it runs.
"""

import atexit
import gc
import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from enum import IntEnum

from reference.cli.common import offered
from reference.errors import InputError


class Status(IntEnum):
    DONE = 0
    WRONG_INPUT = 2
    OUR_FAULT = 3
    INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        # The process is ours and short. Searching Numba's objects for garbage took 40% of a small run.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        # Our matrices are small, and OpenBLAS's idle threads spin while the libraries load.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = ArgumentParser(prog="reference", description="The algorithms of an ML and ILP course.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for add_to in offered("add_to", among=arguments[:1]) or offered("add_to"):
        add_to(commands)
    try:
        options = parser.parse_args(arguments or ["--help"])
    except SystemExit as stop:
        return int(stop.code or 0)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"reference: {error}", file=sys.stderr)
        return Status.WRONG_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would fail again as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except Exception as error:
        if os.environ.get("REFERENCE_DEBUG"):
            raise
        print(
            f"reference: this is our fault, not yours: {type(error).__name__}: {error}\n"
            "Please report it, with the traceback that REFERENCE_DEBUG=1 shows.",
            file=sys.stderr,
        )
        return Status.OUR_FAULT
    return Status.DONE
