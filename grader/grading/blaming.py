"""Gives each failure that a report shows the student's own lines behind it. No other case is traced."""

from collections.abc import Mapping
from dataclasses import replace

from grader.authoring.checks import Check
from grader.authoring.imported import SuiteProbe
from grader.grading.session import FileRun, RunnerSession
from grader.languages.language import FailedCase
from grader.results import CheckResult, Failure


def with_blame(
    session: RunnerSession, run: FileRun, results: Mapping[Check, CheckResult]
) -> dict[Check, CheckResult]:
    """The results of one file's checks that have failures, with the blame for each."""
    failed = {check: result for check, result in results.items() if result.failures}
    cases = {_case(check, failure): None for check, result in failed.items() for failure in result.failures}
    traced = [case for case in cases if case]
    blames = dict(zip(traced, session.blame(run, traced), strict=True))

    def blamed(check: Check, failure: Failure) -> Failure:
        case = _case(check, failure)
        return replace(failure, blame=blames[case] if case else failure.blame, replies=None)

    return {
        check: replace(result, failures=tuple(blamed(check, failure) for failure in result.failures))
        for check, result in failed.items()
    }


def _case(check: Check, failure: Failure) -> FailedCase | None:
    match failure.replies:
        # An imported test names the line in its own message.
        case str(case), str(reply), expected if not isinstance(check.probe, SuiteProbe):
            return FailedCase(check.probe, case, reply, expected)
    return None
