"""The grader's side of imported Python tests. `running/steps.py` describes the reply."""

import ast
import json
import math
import posixpath
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from grader.authoring.imported import FAILED, PASSED, PENDING, STOPPED, Suite, TestResult
from grader.errors import GraderFault
from grader.execution.sandbox.client import REPLY
from grader.execution.sandbox.policy import without_work_folder
from grader.execution.sandbox.watch import Stop
from grader.execution.workspace import Workspace
from grader.languages.helpers import helper_files, in_utf_8
from grader.languages.python.imported.placing import script
from grader.languages.python.language import LANGUAGE
from grader.languages.python.runner import DECLARED_ENCODING, open_sandbox, read_remarks
from grader.languages.python.side_notes import SideNotes
from grader.languages.resuming import STOPS, RunLog
from grader.languages.runner import Context
from grader.languages.suites import SuiteRun, every
from grader.results import Cell, HelperFile

JOB, EMPTY_INI = ".job", ".pytest.ini"
PYTEST_FILES = {
    "conftest.py",
    "pytest.ini",
    ".pytest.ini",
    "tox.ini",
    "setup.cfg",
    "pyproject.toml",
    "pytest.toml",
}
MOST_KILLED_CELLS = 3


class PythonSuiteRunner:
    """See `grader.languages.suites.SuiteRunner`."""

    def __init__(self, suite: Suite, context: Context) -> None:
        self._suite, self._limits = suite, context.limits
        self._uses_pytest = "top" in suite.settings
        longest = 1.25 * max(context.limits.cpu_seconds, context.limits.statement_seconds)
        self._sandbox = open_sandbox(
            [],
            replace(context, limits=context.limits.model_copy(update={"statement_seconds": longest})),
            f"{__package__}.running.runtime",
            suite_libraries=suite.libraries,
            uses_pytest=self._uses_pytest,
        )

    def close(self) -> None:
        self._sandbox.close()

    def run_suite(self, workspace: Workspace, time_factor: float = 1, *, trial: bool = False) -> SuiteRun:
        name, suite = workspace.name, self._suite
        is_notebook = LANGUAGE.has_cells(name)
        cells = LANGUAGE.read_cells(name, workspace.read(workspace.main))
        placed = in_utf_8(workspace, ".py", DECLARED_ENCODING.match)
        if self._uses_pytest:
            placed = _as_the_tests_expect(placed, suite)
        job = self._job(placed, cells, time_factor) | {"trial": trial}
        log, results, seconds = self._run(placed, job, time_factor)
        file, _ = read_remarks(name, cells, is_notebook, log)
        helpers = _helpers(workspace, placed, log)
        if objection := _uses_model_answer(suite, workspace, file.source, helpers):
            results = dict(every(suite, objection))
        remarks = dict(log.remarks)
        found = json.loads(remarks["found"])[0] if trial and "found" in remarks else {}
        is_slow = "slow" in remarks and any(result.outcome != PASSED for result in results.values())
        return SuiteRun(
            replace(file, helpers=helpers), results, seconds, is_slow, found.get("slowest", 0), found
        )

    def _job(self, workspace: Workspace, cells: list[Cell], time_factor: float) -> dict[str, Any]:
        suite, is_notebook = self._suite, LANGUAGE.has_cells(workspace.name)
        needs = suite.setting("needs", {})
        job = {
            "key": secrets.token_hex(8),
            "main": workspace.name,
            "is_notebook": is_notebook,
            "own": {path: name for path, name in workspace.handed_in.items() if path.endswith(".py")},
            "modules": suite.setting("modules", []),
            "test_seconds": self._limits.cpu_seconds * time_factor,
            "cell_seconds": self._limits.statement_seconds * max(time_factor, 1),
            "out_of_time": STOPS[Stop.CPU],
            "tests": [
                {"id": test.id, "kind": test.kind, "code": test.code, "marks": float(test.marks)}
                | needs.get(test.id, {"helpers": {}, "built_ins": []})
                for test in suite.tests
            ],
        }
        if self._uses_pytest:
            return job | {
                "test_files": suite.setting("test_files"),
                "guarded": suite.setting("guarded"),
                "ini": suite.setting("ini") or EMPTY_INI,
                "roots": suite.setting("roots"),
                "discovers": not suite.tests,
            }
        if is_notebook:
            from grader.languages.python.notebook import read_notebook

            stored = read_notebook(workspace.name, workspace.read(workspace.main)).cells
        else:
            stored = [{"cell_type": "code", "source": cells[0].source}]
        is_main = is_notebook or suite.setting("runs_as_main")
        return job | {
            "script": script(suite, stored),
            "module": "__main__" if is_main else PurePosixPath(workspace.name).stem,
            "groups": suite.setting("groups", {}),
            "doctest_flags": suite.setting("doctest_flags", []),
            "model_errors": suite.setting("model_errors", []),
            "seed": suite.setting("seed"),
            "seed_variable": suite.setting("seed_variable"),
        }

    def _run(
        self, workspace: Workspace, job: dict[str, Any], time_factor: float
    ) -> tuple[RunLog, dict[str, TestResult], float]:
        """Run again without each step that kills the child, until the end is reached."""
        skipped: dict[str, str] = {}
        self._sandbox.notes = SideNotes()
        log, seconds, crashed = RunLog([]), 0.0, set[str]()
        while True:
            files = {workspace.path(JOB): json.dumps(job | {"skipped": skipped}).encode()}
            finished = self._sandbox.run(
                workspace.with_files(files), {"reply": REPLY, "file": JOB}, time_factor
            )
            text, seconds = finished.reply.decode(errors="replace"), seconds + finished.seconds
            if not text.startswith("#started\n"):
                raise GraderFault("the sandbox did not start")
            log.remarks = re.findall(r"^#(\w+)\t(.*)", without_work_folder(text), re.MULTILINE)
            log.read |= dict.fromkeys(path for word, path in log.remarks if word == "read")
            results = _results(log.remarks, job["key"])
            if text.endswith("\n#finished\n"):
                return log, results, seconds
            step, cause = _last_step(log.remarks), STOPS[finished.stop]
            if finished.stop is None and step not in crashed:
                crashed.add(step)  # Retry once before blaming the submission for a crash.
                continue
            is_known = step.removeprefix("test ") in {test.id for test in self._suite.tests}
            too_many = (
                not is_known and sum(not name.startswith("test ") for name in skipped) >= MOST_KILLED_CELLS
            )
            if not step or step in skipped or too_many or finished.stop is Stop.TOTAL_TIME:
                unfinished = TestResult(PENDING, f"The tests could not be run to their end: {cause}.")
                return log, {**every(self._suite, unfinished), **results}, seconds
            skipped[step] = cause


def _results(remarks: list[tuple[str, str]], key: str) -> dict[str, TestResult]:
    results = {}
    for text in (text for word, text in remarks if word == "test"):
        with suppress(RecursionError, ValueError):
            match json.loads(text):
                case [
                    str(its),
                    str(test),
                    str(outcome),
                    str(detail),
                    float() | None as score,
                    str(fault),
                ] if its == key and outcome in (PASSED, FAILED, STOPPED, PENDING):
                    score = score if score is None or math.isfinite(score) else 0
                    detail = " ".join(detail.split()) if outcome == STOPPED else detail
                    results[test] = TestResult(outcome, detail, score, fault)
    return results


def _last_step(remarks: list[tuple[str, str]]) -> str:
    with suppress(LookupError, RecursionError, TypeError, ValueError):
        return str(json.loads(dict(remarks)["begin"])[0])
    return ""


def _as_the_tests_expect(workspace: Workspace, suite: Suite) -> Workspace:
    """The staff's files in folders with the names of their own, and the student's where the tests import them."""
    top, place = suite.setting("top"), suite.setting("place")
    home = posixpath.join(top, posixpath.dirname(place))
    files: dict[str, Any] = {f"{top}/{EMPTY_INI}": b"[pytest]\n"}
    handed_in = {}
    for path in sorted(workspace.files, key=lambda path: path in workspace.handed_in):
        is_own = path in workspace.handed_in
        relative = posixpath.relpath(f"/{path}", f"/{workspace.folder}")
        moved = posixpath.normpath(posixpath.join(home if is_own else top, relative))
        # A package would be imported in the place of the staff's module of the same name.
        is_staffs = moved in files or (
            path.endswith("/__init__.py") and f"{posixpath.dirname(moved)}.py" in files
        )
        if is_own and (is_staffs or moved.startswith("../") or posixpath.basename(path) in PYTEST_FILES):
            continue
        files[moved] = workspace.files[path]
        if is_own:
            handed_in[moved] = workspace.handed_in[path]
    for elsewhere in suite.setting("places", []):  # Files of several folders may be handed in side by side.
        if (
            f"{top}/{elsewhere}" not in files
            and (flat := f"{home}/{posixpath.basename(elsewhere)}") in handed_in
        ):
            files[f"{top}/{elsewhere}"], handed_in[f"{top}/{elsewhere}"] = files[flat], handed_in[flat]
    return Workspace(f"{top}/{EMPTY_INI}", files, handed_in)


def _helpers(workspace: Workspace, placed: Workspace, log: RunLog) -> tuple[HelperFile, ...]:
    """The files that were read, by their paths before they were moved for the tests."""
    paths = {name: path for path, name in reversed(list(workspace.handed_in.items()))}
    return tuple(
        replace(helper, path=paths[helper.name])
        for helper in helper_files(placed, log.read, ".py")
        if helper.name != workspace.handed_in.get(workspace.main)
    )


def _uses_model_answer(
    suite: Suite, workspace: Workspace, source: str, helpers: tuple[HelperFile, ...]
) -> TestResult | None:
    """Tests may import the model answer to compare with. Work that imports it is wrong."""
    theirs = {part for path in workspace.handed_in for part in PurePosixPath(path).with_suffix("").parts}
    oracles: Mapping[str, bool] = suite.setting("model_modules", {})
    names = {name for name, is_there in oracles.items() if is_there or name not in theirs}
    for text in (source, *(helper.source for helper in helpers)) if names else ():
        nodes: list[ast.AST] = []
        with suppress(RecursionError, SyntaxError, ValueError):
            nodes = [*ast.walk(ast.parse(text))] if any(name in text for name in names) else []
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                dotted = ".".join(
                    [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
                )
                if used := {
                    name
                    for name in names
                    if name in dotted.split(".") and (oracles[name] or name in _tops(node))
                }:
                    return TestResult(FAILED, f"The work imports `{min(used)}`, which is the model answer.")
        for word in (
            node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
        ):
            if " " not in word and any(oracles[name] for name in names & set(re.split(r"[./\\]", word))):
                return TestResult(PENDING, f"The work names `{word[:100]}`, which may be the model answer.")
    return None


def _tops(node: ast.Import | ast.ImportFrom) -> set[str]:
    modules = (
        [node.module or ""] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
    )
    return {module.partition(".")[0] for module in modules}
