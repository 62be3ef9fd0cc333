"""Runs pytest and unittest suites, through pytest. This module is the plugin that reports on them."""

import ast
import inspect
import io
import os
import sys
from collections.abc import Generator, Mapping
from contextlib import redirect_stderr
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

import pytest

from grader.authoring.imported import FAILED, PASSED, PENDING, STOPPED, TAMPERED, TestResult
from grader.languages.python.imported.running.guard import GUARD
from grader.languages.python.imported.running.stand_ins import GIVEN
from grader.languages.python.imported.running.steps import OutOfTime, Steps

UNUSED = "cacheprovider faulthandler junitxml pastebin stepwise warnings unraisableexception threadexception doctest"
UNUSED += " setuponly setupplan"
PLUGINS = [name for name in ("pytest_mock", "pytest_check", "pytest_subtests") if find_spec(name)]
"""Others are not loaded: they may start processes, or change the order of the tests."""
ARGUMENTS = [
    *(f"-pno:{name}" for name in UNUSED.split()),
    *(f"-p{name}" for name in PLUGINS),
    *["--assert=plain", "--capture=sys", "--tb=native", "--no-header", "--no-summary", "-q", "--rootdir=."],
    *["--continue-on-collection-errors", "--override-ini=addopts=", "--override-ini=required_plugins="],
]
MUST_FAIL = "test_of_the_grader"
LABELS = "weight", "number", "visibility", "hide_errors", "column"


def prepare() -> None:
    """In the server: pay once for what pytest loads and compiles."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    (file := Path("test_warming_up.py")).write_text("def test(): assert 0")
    pytest.main([*ARGUMENTS, "-c", os.devnull, "--noconftest", "--import-mode=importlib", file.name])
    file.unlink()


def run(steps: Steps, job: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Run the tests in the working folder. Returns a description of each that pytest found."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    _guard_modules({str(Path(name).absolute()) for name in job["guarded"]})
    sys.path[:0] = [str(Path(root).absolute()) for root in job["roots"]]
    plugin = _Reporter(steps, job)
    places = ["-c", job["ini"], f"--confcutdir={Path.cwd()}", f"--basetemp={Path('.scratch').absolute()}"]
    with redirect_stderr(complaints := io.StringIO()):
        status = pytest.main([*ARGUMENTS, *places, *job["test_files"]], plugins=[plugin])
    if status == pytest.ExitCode.USAGE_ERROR:
        plugin.found.append({"file": "pytest's configuration", "error": complaints.getvalue()[-600:]})
    plugin.finish()
    return plugin.found


def _guard_modules(paths: set[str]) -> None:
    usual = SourceFileLoader.source_to_code

    def source_to_code(loader: SourceFileLoader, data: Any, path: Any, **options: Any) -> CodeType:
        if path in paths:
            return GUARD.compile(ast.parse(data, path), path, "exec")
        return usual(loader, data, path, **options)

    setattr(SourceFileLoader, "source_to_code", source_to_code)  # noqa: B010


def _must_fail() -> None:
    raise AssertionError


class _Reporter:
    def __init__(self, steps: Steps, job: Mapping[str, Any]) -> None:
        self._steps, self._job = steps, job
        self._waiting = {test["id"] for test in job["tests"]}
        self._result = TestResult(PASSED)
        self._is_disarmed = False
        self._uncollected: dict[str, TestResult] = {}
        self._results: dict[str, TestResult] = {}
        self.found: list[dict[str, Any]] = []

    def finish(self) -> None:
        """A test whose file did not load ends as that did."""
        for test in sorted(self._waiting):
            for place, result in self._uncollected.items():
                if test.startswith(f"{place}::"):
                    self._steps.report(test, result)
        self.found += [{"file": place, "error": result.detail} for place, result in self._uncollected.items()]
        for test, result in self._results.items() if self._is_disarmed else ():
            self._steps.report(test, result._replace(fault=TAMPERED))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        if isinstance(collector, pytest.Module):
            collect = collector.collect
            vars(collector)["collect"] = lambda: self._collect(collector.nodeid, collect)
        return (yield)

    def _collect(self, place: str, collect: Any) -> list[Any]:
        """Loading a test file runs the student's modules."""
        if cause := self._steps.skipped.get(f"load {place}"):
            self._uncollected[place] = TestResult(STOPPED, cause)
            return []
        with self._steps.step(f"load {place}"):
            try:
                return list(collect())
            except OutOfTime:
                self._uncollected[place] = TestResult(STOPPED, self._job["out_of_time"])
            except BaseException as error:
                is_wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__
                self._uncollected[place] = self._steps.failure(error.__cause__ if is_wrapped else error)  # type: ignore[arg-type]
        return []

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self._job["trial"]:
            self.found += map(_description, items)
        if not self._job["discovers"]:
            items[:] = [item for item in items if item.nodeid in self._waiting]
        if items and (module := items[-1].getparent(pytest.Module)):
            items.append(pytest.Function.from_parent(module, name=MUST_FAIL, callobj=_must_fail))
            items[-1].own_markers += items[-2].iter_markers()  # A course's hooks may count on its own marks.

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        self._result = TestResult(PASSED)
        vars(item)["_repr_failure_py"] = lambda *_, **__: ""  # A traceback takes longer than most tests.
        GIVEN.clear()
        GUARD.begin()
        with self._steps.step(f"test {item.nodeid}") as step:
            try:
                yield
            except (KeyboardInterrupt, pytest.exit.Exception):
                os._exit(1)  # Telling pytest to stop costs the running test, as any crash does.
        if item.name == MUST_FAIL:
            self._is_disarmed = self._result.outcome == PASSED
            return True
        self._waiting.discard(item.nodeid)
        result = self._result
        if cause := self._steps.skipped.get(step.name):
            result = TestResult(STOPPED, cause)
        elif isinstance(score := GIVEN.get("score"), int | float):
            result = result._replace(score=float(score))
        self._results[item.nodeid] = result
        self._steps.report(item.nodeid, result, step)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if f"test {item.nodeid}" in self._steps.skipped:
            pytest.skip()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if self._result.outcome == PASSED and not report.passed:
            error = call.excinfo.value if call.excinfo else AssertionError("it was expected to fail")
            if report.skipped:
                self._result = TestResult(FAILED, "The test was skipped.")
            elif isinstance(error, pytest.FixtureLookupError):
                self._result = TestResult(PENDING, f"There is no fixture `{error.argname}`.")
            else:
                self._result = self._steps.failure(error)
        return report

    def pytest_internalerror(self, excinfo: Any) -> None:
        self.found.append({"file": "pytest", "error": self._steps.words(excinfo.value)})


def _description(item: pytest.Item) -> dict[str, Any]:
    function: Any = getattr(item, "obj", None)
    labels = {name: value for name in LABELS if (value := getattr(function, f"__{name}__", None)) is not None}
    marks = {mark.name: mark for mark in item.iter_markers()}
    for name in ("weight", "points", "score"):
        if name in marks and marks[name].args and isinstance(marks[name].args[0], int | float):
            labels.setdefault("weight", marks[name].args[0])
    if "hidden" in marks:
        labels["visibility"] = "hidden"
    title = (getattr(function, "__doc__", None) or "").strip().partition("\n")[0]
    name = getattr(inspect.unwrap(function), "__name__", "") if function else ""
    module = sys.modules.get(getattr(function, "__module__", ""))
    file = os.path.relpath(getattr(module, "__file__", None) or item.path)
    return {
        "id": item.nodeid,
        "title": title,
        "function": name,
        "defined_in": Path(file).as_posix(),
        **labels,
    }
