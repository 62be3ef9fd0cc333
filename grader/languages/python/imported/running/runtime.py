"""The fork server's side of imported tests. It starts from the plain Python runtime's server."""

import builtins
import io
import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.execution.sandbox.policy import WORK_FOLDER
from grader.languages.python.imported.running import stand_ins
from grader.languages.python.imported.running.cells import CellRun
from grader.languages.python.imported.running.guard import GUARD
from grader.languages.python.imported.running.programs import PythonProcess
from grader.languages.python.imported.running.steps import Steps
from grader.languages.python.own_files import OwnFiles
from grader.languages.python.reply import Reply
from grader.languages.python.runtime import _Server
from grader.languages.python.shell import SCREEN

REAL_INPUT = builtins.input

_server: _Server


def prepare(setup: Mapping[str, Any]) -> None:
    """In the server: load all that the model solution loaded. What cannot be is left for a child to fail on."""
    global _server
    stand_ins.install()
    for name in setup["suite_libraries"]:
        with suppress(Exception, SystemExit):
            import_module(name)
    if setup["uses_pytest"]:
        import_module(f"{__package__}.pytest_session").prepare()
    _server = _Server(setup)
    GUARD.remember()


def run(job: Mapping[str, Any]) -> None:
    """In a child: run the suite that the job's file describes. The file is gone before student code runs."""
    reply = SCREEN.reply = _server._reply = Reply(job["reply"])
    files = Path(job["file"]), Path(job["reply"])
    job = json.loads(files[0].read_bytes())
    for file in files:
        with suppress(OSError):
            file.unlink()
    reply.line("#started")
    loaded = set(sys.modules)
    # Only a module that the staff's own version has may replace one that is loaded, such as the test framework.
    kept = {name.partition(".")[0] for name in loaded} - set(job["modules"])
    own_files = OwnFiles(reply, kept=kept)
    _server.shims.enter(own_files.modules)
    own_files.enter(is_notebook=job["is_notebook"])
    _server.shims.on_read = own_files.note_read
    builtins.input, sys.stdin = REAL_INPUT, io.StringIO()  # A test may supply the input.
    vars(subprocess)["Popen"] = PythonProcess
    steps = Steps(reply, job)
    if "script" in job:
        found = _run_cells(steps, job)
    else:
        SCREEN.reply = None
        found = {"tests": import_module(f"{__package__}.pytest_session").run(steps, job)}
    if job["trial"]:
        libraries = [name for name in sys.modules if name not in loaded and _is_library(name)]
        reply.remark("found", found | {"libraries": libraries, "slowest": steps.slowest})
    reply.line("#finished")


def _run_cells(steps: Steps, job: Mapping[str, Any]) -> dict[str, Any]:
    cells = CellRun(_server.shell, steps, job)
    cells.namespace["__name__"] = job["module"]
    sys.modules[job["module"]] = _server.shell.user_module
    if not job["is_notebook"]:
        cells.namespace["__file__"] = str(Path(job["main"]).absolute())
    stand_ins.Notebook.run_tests = cells.check
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        vars(pyplot)["show"] = cells.show_figures
    cells.run()
    return cells.found


def _is_library(name: str) -> bool:
    file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
    is_ours = name.partition(".")[0] == "grader"
    return isinstance(file, str) and not is_ours and WORK_FOLDER not in file and not name.endswith("__main__")
