"""Arranges one student's result by question."""

from dataclasses import dataclass
from fractions import Fraction

from grader.authoring.config import Config, Question
from grader.results import CheckResult, Failure, Outcome, SubmissionResult, add_up


@dataclass(frozen=True)
class Line:
    """A check as it is listed."""

    check: CheckResult
    failures: tuple[Failure, ...]
    """Its failures, less any that an earlier line of the question has shown."""


@dataclass(frozen=True)
class QuestionView:
    """A question with its marks, its lines and its notes."""

    question: Question
    earned: Fraction
    pending: Fraction
    lines: tuple[Line, ...]
    notes: tuple[str, ...]

    @property
    def bonus(self) -> Fraction:
        """The marks that its bonus checks earned."""
        return add_up(line.check.earned for line in self.lines if line.check.bonus)

    @property
    def is_unanswered(self) -> bool:
        """Whether it earned nothing, and a check found no answer to judge."""
        return not self.earned and any(line.check.is_unanswered for line in self.lines)

    @property
    def outcome(self) -> Outcome:
        if self.pending:
            return Outcome.PENDING
        return Outcome.PASSED if self.earned - self.bonus >= self.question.marks else Outcome.FAILED


def by_question(config: Config, result: SubmissionResult, *, unmarked: bool = False) -> list[QuestionView]:
    """The questions that have results. Checks that carry no marks are listed only if `unmarked`."""
    grouped: dict[str, list[CheckResult]] = {}
    for check in result.checks:
        grouped.setdefault(check.question, []).append(check)
    return [
        _view(question, grouped[question.id], result.earned_in(question.id), unmarked)
        for question in config.questions
        if question.id in grouped
    ]


def _view(question: Question, checks: list[CheckResult], earned: Fraction, unmarked: bool) -> QuestionView:
    shown: set[object] = set()
    lines = []
    for check in checks:
        if check.marks or check.score or unmarked:
            lines.append(
                Line(check, tuple(failure for failure in check.failures if _gist(failure) not in shown))
            )
            shown.update(map(_gist, check.failures))
    part = SubmissionResult("", checks=tuple(checks))
    notes = tuple(dict.fromkeys(note for check in checks for note in check.notes))
    return QuestionView(question, earned, part.pending, tuple(lines), notes)


def _gist(failure: Failure) -> object:
    return failure.query, failure.why
