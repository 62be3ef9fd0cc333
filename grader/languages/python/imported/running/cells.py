"""Runs a notebook or a program with its tests among its cells. As in Jupyter, an error ends its cell."""

import ast
import asyncio
import doctest
import inspect
import io
import linecache
import math
import random
import re
import sys
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, suppress
from hashlib import sha256
from types import CodeType
from typing import Any

from IPython.core.display_functions import display

from grader.authoring.imported import FAILED, PASSED, PENDING, STOPPED, TestResult
from grader.languages.python.environment_errors import Ran, find_environment_errors
from grader.languages.python.imported.running.guard import BUILT_INS, GUARD
from grader.languages.python.imported.running.steps import TEST_FILE, OutOfTime, Steps
from grader.languages.python.shell import SCREEN, Shell
from grader.languages.python.stacks import cell_file

NUMPY_SCALAR = re.compile(r"\bnp\.(?:(True|False)_|(?:u?int|float|str_)\d*\(([^()]*)\))")
NOT_A_VERDICT = re.compile(r"[/\\](_?(py_)?warnings\.py|logging[/\\]|tqdm[/\\])")
TIMED_CELL = re.compile(r"\A\s*%%time\b.*")


class CellRun:
    """One run. The job's `script` says what to run, in order: see `placing.py`."""

    def __init__(self, shell: Shell, steps: Steps, job: Mapping[str, Any]) -> None:
        self._shell, self._steps, self._job = shell, steps, job
        self._tests = {test["id"]: test for test in job["tests"]}
        self._passed: dict[str, bool] = {}
        self._ran: list[Ran] = []
        self._draws = False
        shell.compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.namespace = shell.user_ns
        self.found: dict[str, Any] = {"settings": {"model_errors": []}}

    def run(self) -> None:
        for item in self._job["script"]:
            if item["do"] != "finish":
                self._seed()
            if item["do"] == "run":
                self._run_cell(item["cell"], item["source"], item["draws"])
            elif item["do"] == "test":
                SCREEN.begin(0)
                self._draws = False
                self._run_test(self._tests[item["test"]])
                self.show_figures()
            elif item["do"] == "check" and not self._has_run(item["name"]):
                self.check(item["name"])
            elif item["do"] == "finish" and (
                not self._has_run(item["name"]) or (item["retry"] and not self._has_passed(item["name"]))
            ):
                self.check(item["name"], keep_passed=True)

    def check(self, name: str, *, keep_passed: bool = False) -> None:
        """Run the tests that are known together by a name. The last run counts."""
        for test in self._group(name):
            if not (keep_passed and self._passed.get(test)):
                self._run_test(self._tests[test])

    def show_figures(self, *_: object, **__: object) -> None:
        """Drawing takes longer than most notebooks do, so it is done only where a marker may need to look."""
        if self._draws:
            SCREEN.show_figures()
        elif pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def _group(self, name: str) -> list[str]:
        return [test for test in self._job["groups"].get(name, ()) if test in self._tests]

    def _has_run(self, name: str) -> bool:
        return all(test in self._passed for test in self._group(name))

    def _has_passed(self, name: str) -> bool:
        return all(self._passed[test] for test in self._group(name))

    def _seed(self) -> None:
        seed, variable = self._job["seed"], self._job["seed_variable"]
        if seed is not None and variable:
            self.namespace[variable] = seed
        elif seed is not None:
            random.seed(seed)
            sys.modules["numpy.random"].seed(seed)

    def _run_cell(self, cell: int, source: str, draws: bool) -> None:
        SCREEN.begin(cell)
        self._draws = draws
        if cause := self._steps.skipped.get(f"cell {cell}"):
            self._steps.reply.remark(
                "message", cell, 1, f"This had to be stopped, and was left out: {cause}.", True
            )
            return
        with self._steps.step(f"cell {cell}") as step:
            self._run_statements(cell, source)
            with suppress(Exception):
                self.show_figures()
        if step.is_stopped:
            self._steps.reply.remark(
                "message", cell, 1, f"This had to be stopped: {self._job['out_of_time']}.", True
            )
            self._steps.reply.remark("slow")
        SCREEN.show()

    def _run_statements(self, cell: int, source: str) -> None:
        file, waiting = cell_file(cell), list[Ran]()
        try:
            waiting = [Ran(cell, node) for node in self._parse(source, file).body]
            self._ran += waiting
            while waiting:
                value = self._evaluate(waiting[0].node, file, self._shell.compile)
                waiting.pop(0)
                if not waiting and value is not None and self._job["is_notebook"]:
                    self.namespace["_"] = value
                    if not (_is_quiet(source) or SCREEN.is_full):
                        display(value)
        except OutOfTime:
            raise
        except BaseException as error:
            words, cause = self._steps.words(error), self._steps.cause_of(error)
            # An error that the model solution has too is no reason why this work should differ from it.
            known = sha256(words.partition(" (in ")[0].encode(errors="replace")).hexdigest()[:16]
            self.found["settings"]["model_errors"].append(known)
            cause = "" if known in self._job["model_errors"] else cause
            for ran in waiting:  # The rest of the cell is lost for the same reason.
                ran.error, ran.words, ran.cause = type(error), words, cause and f"{cause}: {words}"
            line = waiting[0].node.lineno if waiting else getattr(error, "lineno", None) or 1
            self._steps.reply.remark("message", cell, line, words, True)
            SCREEN.show("error", words)

    def _parse(self, source: str, file: str) -> ast.Module:
        source = TIMED_CELL.sub("", source)
        linecache.cache[file] = len(source), None, f"{source}\n".splitlines(keepends=True), file
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(source, file)
            except SyntaxError:  # It may be IPython's own syntax.
                blank = source[: len(source) - len(source.lstrip())].count("\n")
                transformed: str = self._shell.transform_cell(source)
                return ast.parse("\n" * blank + transformed, file)

    def _evaluate(self, node: ast.stmt, file: str, compiler: Callable[[Any, str, str], CodeType]) -> Any:
        if isinstance(node, ast.Expr):
            code = compiler(ast.Expression(node.value), file, "eval")
        else:
            code = compiler(ast.Module([node], []), file, "exec")
        value = eval(code, self.namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            value = asyncio.run(value)
        if swallowed := self._shell.take_swallowed():
            raise swallowed
        return value

    def _run_test(self, test: Mapping[str, Any]) -> None:
        name, result = test["id"], TestResult(FAILED)
        if cause := self._steps.skipped.get(f"test {name}"):
            self._passed[name] = True  # It is not tried again.
            self._steps.report(name, TestResult(STOPPED, cause))
            return
        run = {"cell": self._test_cell, "function": self._test_function}.get(test["kind"], self._test_doctest)
        with self._steps.step(f"test {name}") as step:
            try:
                GUARD.begin()
                result = run(test, f"{TEST_FILE}{name}>", self._compiler(test))
            except OutOfTime:
                raise
            except BaseException as error:
                result = self._steps.failure(error)
        if result.outcome == FAILED or (result.score is not None and result.score < test["marks"]):
            names = re.findall(r"\w+", test["code"])
            reasons, _ = find_environment_errors(
                self._ran, names, self.namespace, lambda n, _: f"cell {n}", {}, False
            )
            result = TestResult(PENDING, next(iter(reasons.values()))) if reasons else result
        self._passed[name] = result.outcome == PASSED or step.is_stopped
        self._steps.report(name, result, step)

    def _compiler(self, test: Mapping[str, Any]) -> Callable[..., CodeType]:
        """Compiles the test's code, having made the staff's own copy of each helper that it uses."""
        helpers = set(test["built_ins"])
        GUARD.helpers |= BUILT_INS
        for name, definition in test["helpers"].items():
            file, made = f"{TEST_FILE}helper {name}>", dict[str, Any]()
            with suppress(Exception):
                exec(
                    GUARD.compile(self._parse(definition, file), file, "exec", helpers), self.namespace, made
                )
                GUARD.helpers[name] = made[name]
                helpers.add(name)

        def compiler(code: Any, file: str, mode: str, flags: int = 0, *_: object) -> CodeType:
            tree = ast.parse(code, file, mode) if isinstance(code, str) else code
            return GUARD.compile(
                tree, file, mode, helpers, flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * (test["kind"] == "cell")
            )

        return compiler

    def _test_cell(self, test: Mapping[str, Any], file: str, compiler: Callable[..., CodeType]) -> TestResult:
        """nbgrader's rule: an error or a complaint earns nothing, and a number at the end is the score."""
        value, complaints = None, _Complaints(self._steps)
        if self._job["trial"]:  # For AutoTest.
            self.namespace["__record__"] = self.found.setdefault("records", {}).__setitem__
        with redirect_stderr(complaints):
            for node in self._parse(test["code"], file).body:
                value = self._evaluate(node, file, compiler)
        if complaints.getvalue().strip():
            return TestResult(
                FAILED, f"The test wrote to standard error: {complaints.getvalue()[-600:].strip()}"
            )
        with suppress(ValueError):
            if (
                value is not None
                and not _is_quiet(test["code"])
                and 0 <= (score := float(repr(value))) < math.inf
            ):
                return TestResult(PASSED, score=score)
        return TestResult(PASSED)

    def _test_function(
        self, test: Mapping[str, Any], file: str, compiler: Callable[..., CodeType]
    ) -> TestResult:
        """Otter's rule: each parameter is the student's variable of that name."""
        scope: dict[str, Any] = {}
        tree = self._parse(test["code"], file)
        exec(GUARD.compile(tree, file, "exec"), scope)
        function = scope[[node.name for node in tree.body if isinstance(node, ast.FunctionDef)][-1]]
        names = inspect.signature(function).parameters
        function(**{name: self.namespace if name == "env" else self.namespace.get(name) for name in names})
        return TestResult(PASSED)

    def _test_doctest(
        self, test: Mapping[str, Any], file: str, compiler: Callable[..., CodeType]
    ) -> TestResult:
        """An OK case shares the student's variables. A docstring has a copy of them."""
        scope = dict(self.namespace) if test["kind"] == "docstring" else self.namespace
        examples = doctest.DocTestParser().get_doctest(test["code"], {}, test["id"], None, 0)
        examples.globs = scope
        runner = _FirstFailure(
            self._steps, sum(doctest.OPTIONFLAGS_BY_NAME[name] for name in self._job["doctest_flags"])
        )
        vars(doctest)["compile"] = compiler
        try:
            runner.run(examples, out=lambda _: 0, clear_globs=False)
        finally:
            del vars(doctest)["compile"]
        return runner.result


class _Checker(doctest.OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        """NumPy 2 shows `np.float64(0.5)` and `np.True_` where its earlier versions showed plain values."""
        plain = [NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text) for text in (want, got)]
        return super().check_output(want, got, optionflags) or super().check_output(
            plain[0], plain[1], optionflags
        )


class _FirstFailure(doctest.DocTestRunner):
    def __init__(self, steps: Steps, flags: int) -> None:
        super().__init__(_Checker(), verbose=False, optionflags=flags)
        self._steps, self.result = steps, TestResult(PASSED)

    def report_failure(self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str) -> None:
        shown, wanted = (
            f"`{text.strip()[:500]}`" if text.strip() else "nothing" for text in (got, example.want)
        )
        self._keep(
            TestResult(FAILED, f"`{example.source.strip()[:300]}` shows {shown}, and should show {wanted}.")
        )

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        if isinstance(exc_info[1], OutOfTime):
            raise exc_info[1]
        result = self._steps.failure(exc_info[1])
        self._keep(result._replace(detail=f"`{example.source.strip()[:300]}`: {result.detail}"))

    def _keep(self, result: TestResult) -> None:
        self.result = result if self.result.outcome == PASSED else self.result


class _Complaints(io.StringIO):
    """What the test itself writes to standard error. A warning, or anything from the student's code, is not kept."""

    def __init__(self, steps: Steps) -> None:
        super().__init__()
        self._steps = steps

    def write(self, text: str) -> int:
        frame = inspect.currentframe()
        while frame := frame and frame.f_back:
            if self._steps.is_students(file := frame.f_code.co_filename) or NOT_A_VERDICT.search(file):
                return len(text)
        return super().write(text)


def _is_quiet(source: str) -> bool:
    return source.rstrip().endswith(";")
