"""The grader's side of the Python runner."""

import json
import posixpath
import re
import site
import sys
import sysconfig
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, cast

from grader.execution.sandbox.client import REPLY, Settings
from grader.execution.workspace import Workspace
from grader.languages.helpers import helper_files, in_utf_8
from grader.languages.python.blame import LEFT_OUT, with_loops_named
from grader.languages.python.environment_errors import WHOLE_RUN
from grader.languages.python.language import LANGUAGE
from grader.languages.python.probe import PythonProbe
from grader.languages.python.side_notes import NotingSandbox, SideNotes
from grader.languages.python.statements import place_of
from grader.languages.python.unrun import code_in_text
from grader.languages.resuming import Part, Resumer, RunLog
from grader.languages.runner import Batch, Context, Replies, RunResult
from grader.results import Cell, FileResult, LoadMessage, Output

HUNG_STATEMENTS = 3
"""How many statements may hang or kill the process before the file is pending."""

MESSAGES, NOTES = 20, 10
CELLS = ".cells"
DECLARED_ENCODING = re.compile(rb"(.*\n)?[ \t]*#.*coding[:=]")
ENVIRONMENT = {
    # Threads made before a fork hang the child, and marks must not depend on the number of cores.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"], "1"),
    "JOBLIB_MULTIPROCESSING": "0",
    "LOKY_MAX_CPU_COUNT": "1",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "agg",
}


def versions(context: Context) -> Mapping[str, str]:
    """The libraries that a mark may depend on."""
    preloaded = context.python.preload if context.python else ()
    found = {}
    for module in dict.fromkeys(["IPython", "numpy", *(name.partition(".")[0] for name in preloaded)]):
        name = {"sklearn": "scikit-learn"}.get(module, module)
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            continue
    return found


class PythonRunner:
    """See `grader.languages.runner.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        self._sandbox = open_sandbox(batches, context, "grader.languages.python.runtime")
        self._resumer = Resumer(self._sandbox, batches, HUNG_STATEMENTS)

    def close(self) -> None:
        self._sandbox.close()

    def run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        name, is_notebook = workspace.name, LANGUAGE.has_cells(workspace.name)
        cells = LANGUAGE.read_cells(name, workspace.read(workspace.main))
        code = {number: cell.source for number, cell in enumerate(cells, 1) if cell.kind == "code"}
        text = {
            number: found
            for number, cell in enumerate(cells, 1)
            if cell.kind != "code" and (found := code_in_text(cell.source))
        }
        workspace = in_utf_8(workspace, ".py", DECLARED_ENCODING.match)
        notes = self._sandbox.notes = SideNotes()
        log = self._resumer.run(
            workspace.with_files({workspace.path(CELLS): json.dumps([code, text]).encode()}),
            # Variables are read first, before a call can change them.
            sorted(batches, key=lambda batch: cast(PythonProbe, batch.probe).kind != "variable"),
            partial(_job, workspace, notes, time_factor),
            time_factor,
        )
        file, environment_errors = read_remarks(name, cells, is_notebook, log)
        file = replace(file, helpers=helper_files(workspace, log.read, ".py"))
        if log.hung:
            file = with_loops_named(
                file, workspace, {step: notes.step_stacks.get(str(step), ()) for step in log.hung}
            )
        replies = {part.batch: _replies(part, environment_errors, notes) for part in log.parts}
        stacks = {
            (part.batch.probe, part.batch.cases[part.done - 1]): samples
            for part in log.parts
            if (samples := notes.batch_stacks.get(str(part.number)))
            and 0 < part.done <= len(part.batch.cases)
        }
        return replace(log.result(file, replies), stacks=stacks)


def open_sandbox(batches: Sequence[Batch], context: Context, runtime: str, **more: Any) -> NotingSandbox:
    """A started server. Imported tests have a runtime of their own, with `more` in its setup."""
    limits, libraries = context.limits, _libraries()
    packages = {path.name for path in context.hidden if (path / "__init__.py").is_file()}
    # Another copy of a secret package may be installed beside the libraries.
    sites = {*libraries, Path(sysconfig.get_path("purelib", vars={"base": sys.base_prefix}))}
    copies = [copy for folder in sites for name in packages if (copy := folder / name).exists()]
    setup = {
        "batches": {number: _description(batch) for number, batch in enumerate(batches)},
        "modules": [*context.python.preload, *context.python.lend] if context.python else [],
        "lent": context.python.lend if context.python else [],
        "lent_from": context.folder,
        "secret_packages": sorted(packages),
        "libraries": libraries,
        "environment": list(ENVIRONMENT),
        "probes": context.probes,
        "served": context.served,
        "call_seconds": limits.cpu_seconds,
        "statement_seconds": limits.statement_seconds,
    }
    sandbox = NotingSandbox(
        Settings(
            runtime=runtime,
            # The child times itself more exactly. This is in case a student's code stops that clock.
            limits=limits.sandbox(max(limits.cpu_seconds, limits.statement_seconds) + 1),
            setup=setup | more,
            environment=ENVIRONMENT,
            readable=(*libraries, Path("/usr/share/zoneinfo")),
            hidden=(*context.hidden, *copies, *(sites - set(libraries))),
            isolation=context.isolation,
        )
    )
    sandbox.start()
    return sandbox


def _libraries() -> list[Path]:
    """Where Python's own modules and the installed packages are. The rest of `sys.path` may hold anything."""
    standard = [Path(sysconfig.get_path("stdlib", vars={"installed_base": sys.base_prefix}))]
    known = {Path(path) for path in (*site.getsitepackages(), site.getusersitepackages())}
    paths = (Path(entry) for entry in sys.path if entry)
    names = "lib-dynload", "DLLs", "site-packages", "dist-packages"  # A self-check borrows another Python's.
    return [p for p in paths if p.is_dir() and (p in known or p.name in names or p in standard)]


def _description(batch: Batch) -> dict[str, Any]:
    probe = cast(PythonProbe, batch.probe)
    return {
        "kind": probe.kind,
        "name": probe.name,
        "names": probe.names,
        "settings": probe.settings,
        "cases": batch.cases,
    }


def _job(
    workspace: Workspace, notes: SideNotes, time_factor: float, parts: list[Part], hung: list[int]
) -> dict[str, Any]:
    staff_files = [
        path for path in workspace.files if path.endswith(".py") and path not in workspace.handed_in
    ]
    return {
        "reply": REPLY,
        "cells": CELLS,
        "module": "__main__" if LANGUAGE.has_cells(workspace.name) else Path(workspace.name).stem,
        "staff_files": [posixpath.relpath(path, workspace.folder or ".") for path in staff_files],
        "time_factor": time_factor,
        "skipped": [(step, notes.step_causes.get(str(step), "")) for step in hung],
        "parts": [(part.number, part.done) for part in parts],
        "batches": {part.number: _description(part.batch) for part in parts if part.number < 0},
    }


def _replies(part: Part, environment_errors: Mapping[str, str], notes: SideNotes) -> Replies:
    probe = cast(PythonProbe, part.batch.probe)
    names = probe.names or (WHOLE_RUN,)
    environment_error = next((environment_errors[name] for name in names if name in environment_errors), "")
    if not environment_error and (cause := notes.batch_causes.get(str(part.number))):
        call = f"a call of `{probe.name}`" if probe.kind == "function" else "one of this check's calls"
        environment_error = f"It depends on {call}, which {cause.rstrip('.')}."
    return replace(
        part.replies(environment_error=environment_error), set_up=notes.state.get(str(part.number))
    )


def read_remarks(
    name: str, cells: list[Cell], is_notebook: bool, log: RunLog
) -> tuple[FileResult, dict[str, str]]:
    """The file's part of a report, and the environment errors by name. Student code wrote them, so none is trusted."""
    outputs: dict[int, list[Output]] = {}
    messages, notes, environment_errors = list[LoadMessage](), list[str](), dict[str, str]()
    for word, argument in log.remarks:
        match word, None if word == "step" else _json(argument):
            case "output", [int(cell), str(kind), str(data)]:
                outputs.setdefault(cell, []).append(Output(kind, data))
            case "message", [int(cell), int(line), str(text), bool(is_error)]:
                messages.append(LoadMessage(max(line, 0), text[:500], is_error, cell))
            case "note", [str(text)]:
                notes.append(text[:500])
            case "environment_error", [str(answer), str(reason)]:
                environment_errors[answer] = reason[:1000]
    for step, cause in log.hung.items():
        cell, line = place_of(step)
        messages.append(LoadMessage(line, f"{LEFT_OUT}: {cause}.", True, cell))
    kept = sorted(_errors_first(messages)[:MESSAGES], key=lambda message: (message.cell, message.line))
    file = FileResult(name, language="python", notes=tuple(dict.fromkeys(notes))[:NOTES])
    if not is_notebook:
        return replace(
            file, source=cells[0].source, messages=tuple(replace(m, cell=0) for m in kept)
        ), environment_errors
    shown = (
        replace(cell, outputs=cell.outputs + tuple(outputs.get(n, ()))) for n, cell in enumerate(cells, 1)
    )
    return replace(file, cells=tuple(shown), messages=tuple(kept)), environment_errors


def _errors_first(messages: Iterable[LoadMessage]) -> list[LoadMessage]:
    return sorted(dict.fromkeys(messages), key=lambda message: not message.is_error)


def _json(text: str) -> list[Any] | None:
    try:
        return [
            part.encode(errors="replace").decode() if isinstance(part, str) else part
            for part in json.loads(text)
        ]
    except (RecursionError, TypeError, ValueError):
        return None
