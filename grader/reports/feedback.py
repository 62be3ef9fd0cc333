"""What one student is told, in a report, in the terminal and on Gradescope. Each cause is told once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.authoring.config import Config
from grader.reports.excerpts import Excerpt, blamed
from grader.reports.views import QuestionView, by_question
from grader.results import CheckResult, Failure, FileResult, Outcome, SubmissionResult, add_up, format_marks

SHORT_REASON = 40
"""A reason of so few characters is quicker to read again than to look up."""


@dataclass
class Cause:
    """One fault in the work, with the first failure that shows it, and every check that it fails."""

    number: int
    failure: Failure
    excerpt: Excerpt | None
    checks: list[CheckResult] = field(default_factory=list)
    is_alone: bool = True
    """Whether those checks have no other fault."""

    @property
    def cost(self) -> str:
        """The marks that it cost, and where, as a sentence."""
        failed = [
            c for c in self.checks if c.outcome is Outcome.FAILED and c.earned < c.marks and not c.bonus
        ]
        if not failed:
            return ""
        lost = add_up(check.marks - check.earned for check in failed)
        marks = f"{format_marks(lost)} {'mark' if lost == 1 else 'marks'}"
        *others, last = dict.fromkeys(check.question for check in failed)
        where = f", in {', '.join(others)} and {last}" if others else ""
        if len(failed) > 1 and not others:
            where = f", in {len(failed)} checks"
        return f"{'This' if self.is_alone else 'With other faults, this'} cost {marks}{where}."


@dataclass(frozen=True)
class Repeat:
    """A failure whose cause has been told."""

    cause: Cause
    failure: Failure
    is_smaller: bool
    """Whether its case is the smallest so far, and so is worth showing with the answers."""

    @property
    def why(self) -> str:
        """Its own sentence, if that is another."""
        return "" if self.failure.why == self.cause.failure.why else self.failure.why

    @property
    def hint(self) -> str:
        return "" if self.failure.hint == self.cause.failure.hint else self.failure.hint

    @property
    def query(self) -> str:
        """Its own case, if that is another."""
        is_new = self.failure.query != self.cause.failure.query and not self.failure.is_unanswered
        return self.failure.query if is_new else ""


@dataclass(frozen=True)
class CheckFeedback:
    check: CheckResult
    reason: str
    """Its reason, unless that has been told."""
    causes: tuple[Cause, ...]
    """Those that are told here."""
    repeats: tuple[Repeat, ...]

    @property
    def count(self) -> str:
        """On how many cases the mark was lost. A case that never ran is not counted as passed."""
        check = self.check
        if check.cases < 2 or not check.wrong_cases:
            return ""
        if not check.unrun_cases:
            is_all = check.wrong_cases >= check.cases
            return "Lost on every case." if is_all else f"Lost on {check.wrong_cases} of {check.cases} cases."
        ran, unrun = check.cases - check.unrun_cases, check.unrun_cases
        which = "the first case" if ran == 1 else f"{check.wrong_cases} of the {ran} cases that ran"
        return f"Lost on {which}. The other {'was' if unrun == 1 else f'{unrun} were'} not run."


@dataclass(frozen=True)
class QuestionFeedback:
    view: QuestionView
    checks: tuple[CheckFeedback, ...]
    has_no_work: bool
    """Whether there was nothing to judge, so that its checks need not be listed."""
    in_brief: tuple[str, ...]
    """Why there was nothing to judge, unless that is the problem of its file, which is told first of all."""
    file_to_try: FileResult | None
    """Its file, if this is the first question to show a query of it, and there is a command to start with."""

    @property
    def causes(self) -> list[Cause]:
        return [cause for check in self.checks for cause in check.causes]


def feedback(config: Config, result: SubmissionResult, *, unmarked: bool = False) -> list[QuestionFeedback]:
    """The questions that have results. Checks that carry no marks are listed only if `unmarked`."""
    teller = _Teller(result.files)
    return [teller.question(view) for view in by_question(config, result, unmarked=unmarked)]


class _Teller:
    """Remembers what has been told."""

    def __init__(self, files: Iterable[FileResult]) -> None:
        self._files = list(files)
        self._problems = {file.problem for file in self._files if file.problem}
        self._causes: dict[object, Cause] = {}
        self._smallest: dict[int, int] = {}
        self._reasons: dict[str, list[str]] = {}
        self._tried: set[str] = set()

    def question(self, view: QuestionView) -> QuestionFeedback:
        role = view.question.file
        files = [file for file in self._files if file.role == role]
        checks = tuple(self._check(line.check, role, files) for line in view.lines)
        has_no_work = bool(checks) and all(self._has_no_work(told.check) for told in checks)
        to_try = None
        has_query = any(cause.failure.query for told in checks for cause in told.causes)
        if has_query and not has_no_work and role not in self._tried:
            self._tried.add(role)
            to_try = next((file for file in files if file.command), None)
        failures = [failure for told in checks for failure in told.check.failures]
        said = dict.fromkeys(
            [*(f.why for f in failures if f.is_unanswered), *(f.hint for f in failures if f.hint)]
        )
        in_brief = tuple(why for why in said if why not in self._problems)
        return QuestionFeedback(view, checks, has_no_work, in_brief, to_try)

    def _has_no_work(self, check: CheckResult) -> bool:
        if check.outcome is Outcome.PENDING:
            return check.reason in self._problems
        return check.is_unanswered and not check.reason

    def _check(self, check: CheckResult, role: str, files: list[FileResult]) -> CheckFeedback:
        failures = [failure for failure in check.failures if failure.is_unanswered] or check.failures
        causes, repeats = [], []
        found: dict[object, Cause] = {}
        for failure in sorted(failures, key=lambda failure: not failure.is_known):
            keys, place = _keys(failure, check.question, role), _place(failure) or id(failure)
            cause = next((self._causes[key] for key in keys if key in self._causes), None)
            if not (cause or failure.is_known):  # A known mistake in the same lines explains it.
                cause = found.get(place)
            if cause:
                repeats.append(self._repeat(cause, failure, check))
            else:
                causes.append(cause := Cause(len(self._causes) + 1, failure, blamed(failure, files)))
            self._causes |= dict.fromkeys(keys, cause)
            found.setdefault(place, cause)
            if not (cause.checks and cause.checks[-1] is check):
                cause.checks.append(check)
        its = {cause.number: cause for cause in (*causes, *(repeat.cause for repeat in repeats))}
        for cause in its.values():
            cause.is_alone &= len(its) == 1
        return CheckFeedback(check, self._reason(check), tuple(causes), tuple(repeats))

    def _repeat(self, cause: Cause, failure: Failure, check: CheckResult) -> Repeat:
        smallest = self._smallest.get(cause.number, len(cause.failure.query))
        is_smaller = 0 < len(failure.query) < smallest and not failure.is_unanswered
        if is_smaller := is_smaller and cause.checks[-1] is not check:
            self._smallest[cause.number] = len(failure.query)
        return Repeat(cause, failure, is_smaller)

    def _reason(self, check: CheckResult) -> str:
        """Why a check is pending is told once. A later question points to it."""
        if check.outcome is not Outcome.PENDING or not check.reason:
            return check.reason
        questions = self._reasons.setdefault(check.reason, [])
        if check.question in questions or check.reason in self._problems:
            return ""
        questions.append(check.question)
        is_told = len(questions) > 1 and len(check.reason) > SHORT_REASON
        return f"Pending for the same reason as in {questions[0]}." if is_told else check.reason


def _place(failure: Failure) -> tuple[str, int, int] | None:
    at = failure.blame
    return (at.file, at.cell, at.line) if at and (at.line or at.cell) else None


def _keys(failure: Failure, question: str, role: str) -> list[object]:
    """Failures that share any of these have one cause."""
    keys: list[object] = [(question, failure.query, failure.why)]
    if failure.is_unanswered:
        keys.append((role, failure.why))
    if place := _place(failure):
        keys.append((role, place, failure.mistake or failure.why))
    elif failure.is_known:
        keys.append((question, failure.mistake))
    return keys
