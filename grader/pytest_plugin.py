"""Makes each check of an assignment a pytest item: `pytest path/to/assignment`.

pytest loads this module whenever ilp-grader is installed, so it imports the engine only on meeting an
`assignment.toml`.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from grader.errors import InputError

if TYPE_CHECKING:
    from grader.authoring.checks import Check
    from grader.results import CheckResult


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader", "checks of an ilp-grader assignment")
    group.addoption(
        "--submission",
        action="append",
        type=Path,
        metavar="PATH",
        help="a file or folder of your own to check, in place of the model solution",
    )
    group.addoption(
        "--grader-option", action="append", metavar="NAME=VALUE", help="set an option of the assignment"
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return AssignmentFile.from_parent(parent, path=file_path) if file_path.name == "assignment.toml" else None


class AssignmentFile(pytest.File):
    """An assignment. The work is run once, when its first check is."""

    def collect(self) -> Iterator[pytest.Item]:
        from grader.authoring.loading import load_assignment, package_name

        pytest.register_assert_rewrite(package_name(self.path.parent.resolve()))
        try:
            self.assignment = load_assignment(self.path.parent)
        except InputError as error:
            raise self.CollectError(str(error)) from error
        for check in self.assignment.checks:
            yield CheckItem.from_parent(self, name=check.id, check=check)

    def setup(self) -> None:
        from grader.api import plan_for
        from grader.authoring.options import parse_options
        from grader.execution.sandbox.policy import wanted_isolation
        from grader.grading.engine import PreparedAssignment, grade_one
        from grader.grading.plan import slots_in_use
        from grader.submissions import model_attempt, own_attempt

        try:
            paths = self.config.getoption("--submission")
            attempt = own_attempt(self.assignment, paths) if paths else model_attempt(self.assignment)
            options = parse_options(self.config.getoption("--grader-option"))
            plan = plan_for(self.assignment, options, slots_in_use(self.assignment, [attempt]))
            self._runs: dict[str, Any] = {}
            with PreparedAssignment(plan, isolation=wanted_isolation()) as self._prepared:
                result = grade_one(self._prepared, attempt, observe=self._runs.update)
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        given = {check.id for check, slot in plan.slots.items() if attempt.choices[slot.role].taken}
        self._results = {check.id: check for check in result.checks if check.id in given}

    def result(self, check: Check) -> CheckResult | None:
        """A check's result, as `grade` would give it, or else what its judge raises. It has none without its file."""
        from grader.grading.judging import Judging

        if check.id in self._results:
            self._prepared.judge(check, self._runs, Judging(self._prepared.plan, debug=True))
        return self._results.get(check.id)


class CheckItem(pytest.Item):
    """One check. It is skipped if it is pending."""

    parent: AssignmentFile

    def __init__(self, *, check: Check, **node: Any) -> None:
        super().__init__(**node)
        self.check = check

    def runtest(self) -> None:
        from grader.reports.terminal import failure_text
        from grader.results import Outcome

        result = self.parent.result(self.check)
        if result is None:
            pytest.skip("its file was not given")
        if result.outcome is Outcome.PENDING:
            pytest.skip(result.reason)
        if result.outcome is Outcome.FAILED:
            pytest.fail(
                "\n".join([*map(failure_text, result.failures), result.reason]).strip(), pytrace=False
            )

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """Start the traceback at the judge."""
        if own := excinfo.traceback.filter(
            lambda entry: self.parent.assignment.folder in Path(entry.path).parents
        ):
            excinfo.traceback = own
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        code = self.check.judge.__code__
        return Path(code.co_filename), code.co_firstlineno - 1, f"{self.name}: {self.check.title}"
