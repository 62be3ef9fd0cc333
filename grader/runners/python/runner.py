"""The grader's side of the Python runner."""

import json
import site
import sys
import sysconfig
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, cast

from grader.results import Cell, FileResult, LoadMessage, Output
from grader.runners.base import Batch, Context, Replies, Run
from grader.runners.python.notebook import read_cells
from grader.runners.python.probe import PythonProbe
from grader.runners.python.statements import place_of
from grader.runners.resuming import Part, Resumer, Session
from grader.runners.text import source_text
from grader.sandbox.client import REPLY, Sandbox, Settings

HUNG_STATEMENTS = 3
"""How many statements may hang or kill the process before the file is left to a person."""

MESSAGES, NOTES = 20, 10
CELLS = ".cells"
ENVIRONMENT = {
    # Threads made before a fork hang the child, and marks must not depend on the number of cores.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"], "1"),
    "JOBLIB_MULTIPROCESSING": "0",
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
    """See `grader.runners.base.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        limits, libraries = context.limits, _libraries()
        packages = {path.name for path in context.hidden if (path / "__init__.py").is_file()}
        # Another copy of a secret package may be installed beside the libraries.
        sites = {*libraries, Path(sysconfig.get_path("purelib", vars={"base": sys.base_prefix}))}
        copies = [copy for folder in sites for name in packages if (copy := folder / name).exists()]
        setup = {
            "batches": {number: _description(batch) for number, batch in enumerate(batches)},
            "modules": [*context.python.preload, *context.python.lend] if context.python else [],
            "secret_packages": sorted(packages),
            "libraries": libraries,
            "probes": context.probes,
            "served": context.served,
            "call_seconds": limits.cpu_seconds,
            "statement_seconds": limits.statement_seconds,
        }
        self._sandbox = Sandbox(
            Settings(
                runtime="grader.runners.python.runtime",
                # The child times itself more exactly. This is in case a student's code stops that clock.
                limits=limits.sandbox(max(limits.cpu_seconds, limits.statement_seconds) + 1),
                setup=setup,
                environment=ENVIRONMENT,
                readable=(*libraries, Path("/usr/share/zoneinfo")),
                hidden=(*context.hidden, *copies, *(sites - set(libraries))),
                isolation=context.isolation,
            )
        )
        self._sandbox.start()
        self._resumer = Resumer(self._sandbox, batches, HUNG_STATEMENTS)

    def close(self) -> None:
        self._sandbox.close()

    def run(self, name: str, data: bytes, batches: Sequence[Batch]) -> Run:
        is_notebook = name.lower().endswith(".ipynb")
        cells = read_cells(name, data) if is_notebook else [Cell("code", source_text(name, data))]
        code = {number: cell.source for number, cell in enumerate(cells, 1) if cell.kind == "code"}
        session = self._resumer.run(
            name, {CELLS: json.dumps(code)}, batches, partial(_job, name, is_notebook)
        )
        file, excuses = _read_remarks(name, cells, is_notebook, session)
        return Run(file, {part.batch: _replies(part, excuses) for part in session.parts})


def _libraries() -> list[Path]:
    """Where Python's own modules and the installed packages are. The rest of `sys.path` may hold anything."""
    standard = [Path(sysconfig.get_path("stdlib", vars={"installed_base": sys.base_prefix}))]
    known = {Path(path) for path in (*site.getsitepackages(), site.getusersitepackages())}
    paths = (Path(entry) for entry in sys.path if entry)
    return [
        p for p in paths if p.is_dir() and (p in known or p.name in ("lib-dynload", "DLLs") or p in standard)
    ]


def _description(batch: Batch) -> dict[str, Any]:
    probe = cast(PythonProbe, batch.probe)
    return {"kind": probe.kind, "name": probe.name, "names": probe.names, "cases": batch.cases}


def _job(name: str, is_notebook: bool, parts: list[Part], hung: list[int]) -> dict[str, Any]:
    return {
        "reply": REPLY,
        "cells": CELLS,
        "module": "__main__" if is_notebook else Path(name).stem,
        "skipped": hung,
        "parts": [(part.number, part.done) for part in parts],
        "batches": {part.number: _description(part.batch) for part in parts if part.number < 0},
    }


def _replies(part: Part, excuses: Mapping[str, str]) -> Replies:
    names = cast(PythonProbe, part.batch.probe).names
    excuse = next((excuses[name] for name in names if name in excuses), "")
    if not excuse and (start := f"\n{part.text}".find("\nexcused ")) >= 0:
        error = part.text[start:].partition("\n")[0].removeprefix("excused ")[:500]
        excuse = f"`{names[0]}` needs something that is not here, so a person must look. It raised {error}"
    return part.replies(excuse=excuse)


def _read_remarks(
    name: str, cells: list[Cell], is_notebook: bool, session: Session
) -> tuple[FileResult, dict[str, str]]:
    """The file's part of a report, and the excuses by name. Student code ran in the writer: nothing is trusted."""
    outputs: dict[int, list[Output]] = {}
    messages, notes, excuses = list[LoadMessage](), list[str](), dict[str, str]()
    for word, argument in session.remarks:
        match word, None if word == "step" else _json(argument):
            case "output", [int(cell), str(kind), str(data)]:
                outputs.setdefault(cell, []).append(Output(kind, data))
            case "message", [int(cell), int(line), str(text), bool(is_error)]:
                messages.append(LoadMessage(max(line, 0), text[:500], is_error, cell))
            case "note", [str(text)]:
                notes.append(text[:500])
            case "excuse", [str(answer), str(reason)]:
                excuses[answer] = reason[:1000]
    for step, cause in session.hung.items():
        cell, line = place_of(step)
        messages.append(LoadMessage(line, f"This had to be stopped, and was left out: {cause}.", True, cell))
    kept = sorted(_errors_first(messages)[:MESSAGES], key=lambda message: (message.cell, message.line))
    file = FileResult(name, language="python", notes=tuple(dict.fromkeys(notes))[:NOTES])
    if not is_notebook:
        return replace(
            file, source=cells[0].source, messages=tuple(replace(m, cell=0) for m in kept)
        ), excuses
    shown = (
        replace(cell, outputs=cell.outputs + tuple(outputs.get(n, ()))) for n, cell in enumerate(cells, 1)
    )
    return replace(file, cells=tuple(shown), messages=tuple(kept)), excuses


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


start = PythonRunner
