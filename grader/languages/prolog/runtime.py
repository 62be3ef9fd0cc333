"""The fork server's side of the Prolog runner: it hands over to `harness.pl`."""

import os
from collections.abc import Mapping
from typing import Any

from pyswip import Prolog, core

_RUN_IN = core.PL_predicate("run_in", 2, "grader_harness")
_ARGUMENTS = core.PL_new_term_refs(2)


def prepare(setup: Mapping[str, Any]) -> None:
    """In the server: load the harness and the cases."""
    for goal in setup["load"], setup["prepare"]:
        if not list(Prolog.query(goal, maxresult=1)):
            raise RuntimeError(f"Prolog could not run {goal[:80]}")


def run(job: Mapping[str, Any]) -> None:
    """In a child: load one file, and run its batches.

    A child copies each page of the server's Python objects that it touches, and `Prolog.query` touches many.
    """
    for number, text in enumerate([os.getcwd().replace(os.sep, "/"), job["goal"]]):  # noqa: PTH109
        core.PL_put_chars(_ARGUMENTS + number, core.PL_ATOM | core.REP_UTF8, -1, text.encode())
    core.PL_call_predicate(None, core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION, _RUN_IN, _ARGUMENTS)
