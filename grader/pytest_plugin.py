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
    from grader.checks import Check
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
        from grader.assignment.loading import load_assignment, package_name

        pytest.register_assert_rewrite(package_name(self.path.parent.resolve()))
        try:
            self.assignment = load_assignment(self.path.parent)
        except InputError as error:
            raise self.CollectError(str(error)) from error
        for check in self.assignment.checks:
            yield CheckItem.from_parent(self, name=check.id, check=check)

    def setup(self) -> None:
        from grader.api import plan_for
        from grader.assignment.options import parse_options
        from grader.intake import Submission, own_work
        from grader.marking.marker import Marker
        from grader.marking.plan import slots_in_use
        from grader.sandbox.policy import wanted_isolation

        try:
            paths = self.config.getoption("--submission")
            work = own_work(paths) if paths else Submission("", self.assignment.solution_files())
            options = parse_options(self.config.getoption("--grader-option"))
            plan = plan_for(self.assignment, options, slots_in_use(self.assignment, [work]))
            with Marker(plan, isolation=wanted_isolation()) as self.marker:
                self.works = self.marker.run(work)
            self.given = {
                role for role, forms in self.works.items() if any(w.file.taken for w in forms.values())
            }
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None

    def result(self, check: Check, *, debug: bool) -> CheckResult | None:
        """A check's result, from the engine that `grade` uses. It has none if its file was not given."""
        from grader.marking.judging import Judging, require

        if self.marker.plan.slots[check].role not in self.given:
            return None
        result = self.marker.judge(check, self.works, Judging(self.marker.plan, debug=debug))
        required = self.result(check.requires, debug=False) if check.requires else None
        return require(result, required) if result and required else result


class CheckItem(pytest.Item):
    """One check. It is skipped if it would wait for a person."""

    parent: AssignmentFile

    def __init__(self, *, check: Check, **node: Any) -> None:
        super().__init__(**node)
        self.check = check

    def runtest(self) -> None:
        from grader.reports.terminal import failure_text
        from grader.results import Outcome

        result = self.parent.result(self.check, debug=True)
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
