"""The fork server's side of the Python runner."""

import json
import runpy
import sys
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from grader.languages.python import determinism, processes
from grader.languages.python.cycles import ending_cycles
from grader.languages.python.execution import Execution
from grader.languages.python.own_files import OwnFiles
from grader.languages.python.ready_probes import READY
from grader.languages.python.reply import Reply, allow_cpu, give_up_for_memory
from grader.languages.python.shell import SCREEN, make_shell
from grader.languages.python.shims import Shims
from grader.languages.python.state import fingerprint
from grader.languages.python.values import dump, load_case

CALLS = "function", "methods", "printed", "plots"
"""The kinds of probe whose queries are code that a student can paste."""


class _Server:
    _reply: Reply

    def __init__(self, setup: Mapping[str, Any]) -> None:
        served = {name: Path(path).read_bytes() for name, path in setup["served"].items()}
        self.setup, self.shims = setup, Shims(served, setup["secret_packages"])
        sys.path += filter(None, [setup["lent_from"]])
        sys.dont_write_bytecode = True
        for name in ("numpy.random", *setup["modules"]):
            import_module(name)
        self.probes = runpy.run_path(setup["probes"]) if setup["probes"] else {}
        self.shell = make_shell()
        self._warm_up()
        processes.install(cache(lambda: self._reply.line("#processes")))
        self.shims.seal(setup["libraries"], setup["environment"])

    def _warm_up(self) -> None:
        """Pay here for what the libraries import on first use."""
        self.shell.transform_cell("%time pass")
        if pandas := sys.modules.get("pandas"):
            self.shell.display_formatter.format(table := pandas.DataFrame([{"a": 1.5, "b": "c"}]))
            if "sklearn" in sys.modules:
                import_module("sklearn.dummy").DummyClassifier().fit(table, ["a"]).predict(table)
        if "matplotlib.pyplot" in sys.modules:
            import_module("PIL.Image").preinit()

    def run(self, job: Mapping[str, Any]) -> None:
        reply = SCREEN.reply = Reply(job["reply"])
        code, text_cells = json.loads(Path(job["cells"]).read_bytes())
        for name in job["cells"], job["reply"]:  # The student's code may list its folder.
            with suppress(OSError):
                Path(name).unlink()
        reply.line("#started")
        own_files = OwnFiles(
            reply, kept={"check", "grader", *(name.partition(".")[0] for name in self.setup["lent"])}
        )
        self.shims.enter(own_files.modules)
        self._reply = reply
        own_files.enter(is_notebook=job["module"] == "__main__")
        self.shims.on_read = own_files.note_read
        self._call_seconds = self.setup["call_seconds"] * job["time_factor"]
        self._is_longer = job["time_factor"] > 1
        statement_seconds = self.setup["statement_seconds"] * max(job["time_factor"], 1)
        staff_files = {str(Path(path).absolute()) for path in job["staff_files"]}
        execution = Execution(self.shell, reply, job["module"] == "__main__", statement_seconds, staff_files)
        self.shims.on_missing = execution.note_missing
        execution.namespace["__name__"] = job["module"]
        sys.modules[job["module"]] = self.shell.user_module
        if not execution.is_notebook:
            execution.namespace["__file__"] = str(Path(f"{job['module']}.py").absolute())
        batches = self.setup["batches"] | job["batches"]
        answers = {name for batch in batches.values() for name in batch["names"]}
        cells = {int(number): source for number, source in code.items()}
        execution.run(cells, text_cells, dict(job["skipped"]), answers)
        self.shims.reset(data=True)
        parts = [(number, batches[str(number)], done) for number, done in job["parts"]]
        work, seeded = execution.namespace, determinism.states()
        called = {tuple(batch["names"]) for _, batch, _ in parts if batch["kind"] in CALLS}
        loaded = {names: fingerprint(names, work) for names in called}
        for number, batch, done in parts:
            reply.line(f"#batch\t{number}")
            self._run_batch(batch, done, execution, reply)
            if batch["kind"] in CALLS:
                allow_cpu(statement_seconds)
                seeding = [line for line, state in determinism.states().items() if state != seeded.get(line)]
                if seeding or fingerprint(batch["names"], work) != loaded[tuple(batch["names"])]:
                    reply.line("\t".join(["#state", *seeding]))
        reply.line("#finished")

    def _run_batch(self, batch: Mapping[str, Any], done: int, execution: Execution, reply: Reply) -> None:
        work = execution.namespace
        self.shims.reset()
        for name in batch["names"]:
            if name not in work:
                reply.line(f"undefined {execution.why_undefined(name)}")
                return
        call = self._caller(batch, work)
        for case in batch["cases"][done:]:
            allow_cpu(self._call_seconds)
            execution.case = case
            try:
                with ending_cycles() if self._is_longer else nullcontext():
                    line = f"value {dump(call(*load_case(case, in_sandbox=True)))}"
            except BaseException as error:
                cause = execution.cause_of(error)
                if isinstance(error, MemoryError) and not cause:
                    give_up_for_memory()
                line = f"error {execution.words(error)}"
                SCREEN.suspect(cause and f"{cause}: {execution.words(error)}")
            if suspicion := SCREEN.take_suspicion():
                reply.line(f"#pending\t{suspicion}")
            reply.line(line)

    def _caller(self, batch: Mapping[str, Any], work: dict[str, Any]) -> Callable[..., object]:
        values = [work[name] for name in batch["names"]]
        if batch["kind"] == "function":
            return lambda *case: values[0](*case)
        if batch["kind"] == "variable":
            return lambda: values[0] if len(values) == 1 else tuple(values)
        if batch["kind"] in READY:
            return lambda *case: READY[batch["kind"]](work, batch["settings"], *case)
        probe = self.probes[batch["name"]]
        return lambda *case: probe(work, *case)


_server: _Server


def prepare(setup: Mapping[str, Any]) -> None:
    """In the server: load the libraries, the lent modules, the probes and the cases."""
    global _server
    _server = _Server(setup)
    for batch in setup["batches"].values():
        if batch["kind"] == "custom" and batch["name"] not in _server.probes:
            raise LookupError(f"the assignment's probes.py has no function {batch['name']}")


def run(job: Mapping[str, Any]) -> None:
    """In a child: run one student's cells, and then the batches."""
    _server.run(job)
