"""How hard the class found each question, and the checks that nearly everyone failed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.reports.views import QuestionView
from grader.results import CheckResult, Outcome, add_up

NEARLY_ALL = Fraction(4, 5)
FEWEST = 5
"""Fewer students than this say nothing about a check."""


@dataclass
class Difficulty:
    """One question's figures, over those who answered it, and the marks that are decided."""

    students: int = 0
    nothing_lost: int = 0
    unanswered: int = 0
    """Those who handed in work with no answer to it. They are in no other figure."""
    earned: Fraction = Fraction()
    decided: Fraction = Fraction()

    @property
    def lost(self) -> float:
        """The share of the marks that were lost."""
        return float(1 - self.earned / self.decided) if self.decided else 0


@dataclass
class Difficulties:
    questions: dict[str, Difficulty] = field(default_factory=dict)
    _judged: Counter[str] = field(default_factory=Counter)
    _failed: Counter[str] = field(default_factory=Counter)
    _checks: dict[str, CheckResult] = field(default_factory=dict)

    def add(self, views: Sequence[QuestionView]) -> None:
        """Take in one student's questions."""
        for view in views:
            if view.is_unanswered:
                self.questions.setdefault(view.question.id, Difficulty()).unanswered += 1
                continue
            checks = [
                line.check
                for line in view.lines
                if line.check.outcome is not Outcome.PENDING and not line.check.bonus
            ]
            if decided := add_up(check.marks for check in checks):
                figures, earned = (
                    self.questions.setdefault(view.question.id, Difficulty()),
                    view.earned - view.bonus,
                )
                figures.students += 1
                figures.nothing_lost += earned >= decided
                figures.earned += min(earned, decided)
                figures.decided += decided
            for check in (check for check in checks if not check.is_unanswered):
                self._judged[check.id] += 1
                if check.outcome is Outcome.FAILED:
                    self._failed[check.id] += 1
                    if check.failures:
                        self._checks.setdefault(check.id, check)

    @property
    def suspects(self) -> list[tuple[CheckResult, int, int]]:
        """Each question's check that most failed, if nearly all did, with how many failed and how many were judged."""
        counted = ((check, self._failed[id_], self._judged[id_]) for id_, check in self._checks.items())
        worst: dict[str, tuple[CheckResult, int, int]] = {}
        for check, failed, of in sorted(counted, key=lambda its: -its[1] / its[2]):
            if of >= FEWEST and failed >= NEARLY_ALL * of:
                worst.setdefault(check.question, (check, failed, of))
        return list(worst.values())
