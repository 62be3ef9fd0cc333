"""Runs imported plunit suites. The plain runner loads the student's file, and each test is one call of a driver."""

import re
import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.authoring.imported import FAILED, PASSED, PENDING, STOPPED, TAMPERED, Suite, TestResult
from grader.execution.sandbox.policy import without_work_folder
from grader.execution.sandbox.watch import Stop
from grader.execution.workspace import Workspace
from grader.languages.prolog.probe import predicate
from grader.languages.prolog.runner import PrologRunner
from grader.languages.prolog.terms import String, parse, write
from grader.languages.resuming import STOPS
from grader.languages.runner import Batch, Context, Replies
from grader.languages.suites import SuiteRun
from grader.languages.text import source_text

UNIT = re.compile(
    r"^[ \t]*:-\s*begin_tests\(.*?^[ \t]*:-\s*end_tests\([^)]*\)\s*\.", re.DOTALL | re.MULTILINE
)
RUNS_TESTS = re.compile(
    r"^[ \t]*:-\s*(initialization\s*\(?\s*)?\(?\s*run_tests\b[^\n]*\.[ \t]*$", re.MULTILINE
)
DRIVER, START = ".plunit.pl", ".start.pl"
MUST_FAIL = """
:- begin_tests(grader).
test(must_fail) :- fail.
test(must_fail) :- one == other.
test(must_fail, X == other) :- X = one.
test(must_fail, all(X == [other])) :- X = one.
test(must_fail, fail) :- one == one.
:- end_tests(grader).
"""


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """A text without what matches, and with its other lines where they were."""
    return pattern.sub(lambda found: "\n" * found[0].count("\n"), text)


class PlunitRunner:
    """See `grader.languages.suites.SuiteRunner`."""

    def __init__(self, suite: Suite, context: Context) -> None:
        self._suite, self._runner = suite, PrologRunner([], context)

    def close(self) -> None:
        self._runner.close()

    def run_suite(self, workspace: Workspace, time_factor: float = 1, *, trial: bool = False) -> SuiteRun:
        source = source_text(workspace.name, workspace.read(workspace.main))
        entry = f"grader_{secrets.token_hex(8)}"  # No student's file can have a predicate of this name.
        prepared = self._with_tests(workspace, source, entry)
        probe = predicate(entry, outputs=1, max_answers=1)
        ids = [test.id for test in self._suite.tests] or (["list::all"] if trial else [])
        batches = {
            test: Batch(probe, (probe.encode([*map(String, test.split("::", 1))]),))
            for test in ("grader::must_fail", *ids)
        }
        run = self._runner.run(prepared, [*batches.values()], time_factor)
        answers = {test: _answer(run.replies[batch]) for test, batch in batches.items()}
        must_fail = answers.pop("grader::must_fail")
        fault = "" if isinstance(must_fail, tuple) and must_fail[0] == 0 else TAMPERED
        counts = {test.id: int(test.marks) for test in self._suite.tests}
        results = {
            test: _result(answers[test], count)._replace(fault=fault) for test, count in counts.items()
        }
        last = source.count("\n") + 1
        messages = (m for m in run.file.messages if trial or (m.line <= last and not m.file.startswith(".")))
        file = replace(run.file, source=source, messages=tuple(messages))
        ran = {test: answer for test, answer in answers.items() if not isinstance(answer, TestResult)}
        slowest = max((ran[test][2] for test in counts if trial and test in ran), default=0)
        return SuiteRun(file, results, run.seconds, run.is_slow_to_load, slowest, ran if trial else {})

    def _with_tests(self, workspace: Workspace, source: str, entry: str) -> Workspace:
        """The student's own tests are not loaded. The staff's are, once the work has been."""
        tests = {
            f".{number}.{name}": text
            for number, (name, text) in enumerate(self._suite.setting("files").items())
        }
        start = [
            f":- set_prolog_flag(argv, {write(tuple(self._suite.setting('argv')))}).",
            f":- use_module({write(DRIVER)}), use_module(library(plunit)).",
            *(f":- load_files({write(name)}, [encoding(utf8)])." for name in tests),
            MUST_FAIL,
            f'{entry}("list", "all", Tests) :- !, grader_plunit:listed(Tests).',
            f"{entry}(Unit, Name, Result) :- grader_plunit:result(Unit, Name, Result).\n",
        ]
        # The first directive is there to be swallowed, if the student's last clause has no full stop.
        main = f"{blanked(RUNS_TESTS, blanked(UNIT, source))}\n:- true.\n:- load_files(user:{write(START)}, []).\n"
        files = {
            **tests,
            DRIVER: Path(__file__).with_name("plunit_driver.pl").read_text("utf-8"),
            START: "\n".join(start),
        }
        made = {workspace.path(name): text.encode() for name, text in files.items()}
        return workspace.with_files(made | {workspace.main: main.encode()})


def _answer(replies: Replies) -> Any:
    """The driver's answer, or the result of a test that gave none."""
    line = replies.lines[0] if replies.lines else ""
    answer, tab, _ = line.partition("\t")
    word, _, rest = line.partition(" ")
    if tab and isinstance(term := parse(answer), tuple) and len(term) == 1:
        return term[0]
    if word == "runaway":
        return TestResult(STOPPED, STOPS[Stop.MEMORY if "memory" in rest else Stop.CPU])
    if word == "stopped":
        return TestResult(STOPPED, rest)
    if word == "error":
        return TestResult(FAILED, f"It raised an error: {rest}")
    return TestResult(PENDING, replies.pending or "The tests could not be loaded after this work.")


def _result(answer: Any, count: int) -> TestResult:
    match answer:
        case TestResult():
            return answer
        case (int(passed), int(), _, tuple(messages)):
            if passed >= count:
                return TestResult(PASSED)
            return TestResult(
                FAILED, " ".join(_words(messages))[:1000] or "The test was skipped.", passed or None
            )
    return TestResult(PENDING, "The test's result could not be read.")


def _words(messages: tuple[Any, ...]) -> Iterator[str]:
    for message in messages:
        if isinstance(message, String):
            text = re.sub(r"^\S*\.\d+\.[^:\n]*:\d+:?", "", without_work_folder(message.text).strip())
            yield from re.sub(r"\b_G?\d+", "_", text).split()
