"""What every language's imported tests share: a suite runs whole, in a process of its own beside our probes'."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Protocol

from grader.authoring.imported import PENDING, Suite, SuiteProbe, TestResult
from grader.execution.workspace import Workspace
from grader.languages.program import Part, Program
from grader.languages.runner import Batch, Context, Replies, Runner, RunResult
from grader.results import FileResult

NOT_REACHED = TestResult(PENDING, "The test was not run, for no reason that the grader can see.")


@dataclass
class SuiteRun:
    """What came of running a suite on one workspace."""

    file: FileResult
    results: dict[str, TestResult]
    seconds: float = 0
    is_slow_to_load: bool = False
    slowest: float = 0
    """The processor time of the longest cell or test. It is known only in a trial."""
    found: dict[str, Any] = field(default_factory=dict)
    """What a trial found out, in the language's own terms. Any `libraries` and `settings` are added to the suite."""


class SuiteRunner(Protocol):
    """Runs one suite on any number of workspaces."""

    def run_suite(self, workspace: Workspace, time_factor: float = 1, *, trial: bool = False) -> SuiteRun:
        """Run every test. A `trial` is a run of the model solution, made in order to import the tests."""

    def close(self) -> None:
        """End its processes."""


OpenRunner = Callable[[Sequence[Batch], Context], Runner]
OpenSuite = Callable[[Suite, Context], SuiteRunner]


def open_mixed(batches: Sequence[Batch], context: Context, plain: OpenRunner, imported: OpenSuite) -> Runner:
    """A language's plain runner, unless some of the batches are imported tests."""
    suite = next((batch.probe.suite for batch in batches if isinstance(batch.probe, SuiteProbe)), None)
    if suite is None:
        return plain(batches, context)
    return MixedRunner(suite, imported(suite, context), lambda: plain(_plain(batches), context))


class MixedRunner:
    """Our own probes keep a process to themselves, which has never held an imported test."""

    def __init__(self, suite: Suite, tests: SuiteRunner, open_plain: Callable[[], Runner]) -> None:
        self.suite, self._tests, self._open_plain = suite, tests, open_plain
        self._run_suite = lru_cache(maxsize=1)(
            tests.run_suite
        )  # Each slow test asks for the same longer run.
        self._plain: Runner | None = None

    def close(self) -> None:
        self._tests.close()
        if self._plain:
            self._plain.close()

    def run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        own, plain = _plain(batches), RunResult(FileResult(workspace.name), {})
        if own:
            self._plain = self._plain or self._open_plain()
            plain = self._plain.run(workspace, own, time_factor)
            if len(own) == len(batches):
                return plain
        run = self._run_suite(workspace, time_factor)
        replies = {
            batch: Replies(f"{run.results.get(batch.probe.test.id, NOT_REACHED).line()}\n")
            for batch in batches
            if isinstance(batch.probe, SuiteProbe)
        }
        return replace(
            plain,
            file=run.file,
            replies={**plain.replies, **replies},
            seconds=plain.seconds + run.seconds,
            is_slow_to_load=plain.is_slow_to_load or run.is_slow_to_load,
        )


def answers_only(parts: Iterable[Part], program: Program, runner: Runner) -> list[Part]:
    """No edit is made in a cell that students were given as it is: the tests are not about those."""
    given = set(runner.suite.setting("given", ())) if isinstance(runner, MixedRunner) else set()
    return [replace(part, edits=()) if program.cells[part.cell] in given else part for part in parts]


def every(suite: Suite, result: TestResult) -> Mapping[str, TestResult]:
    """The same result for each test."""
    return {test.id: result for test in suite.tests}


def _plain(batches: Sequence[Batch]) -> list[Batch]:
    return [batch for batch in batches if not isinstance(batch.probe, SuiteProbe)]
