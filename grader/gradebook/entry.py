"""One student's marks: what the grader found, with what people decided laid over it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from grader.assignment.config import Config
from grader.gradebook.hand_in import HandIn
from grader.gradebook.lateness import Lateness, lateness
from grader.results import CheckResult, Outcome, Status, SubmissionResult, add_up, format_marks

LATE, TOTAL = "late", "total"


class Decision(NamedTuple):
    """A row of the table `decisions`."""

    id: int
    item: str
    value: str | None
    reason: str
    work: str
    basis: str
    who: str
    at: str


class Grounds(NamedTuple):
    """What a decision rests on. When either part changes, a person looks again."""

    work: str
    basis: str = ""
    value: str | None = None
    """The grader's own answer, if it has one."""


@dataclass(frozen=True)
class Entry:
    """Everything about one student. `automatic` has the source and the cells only if they were asked for."""

    config: Config
    key: int
    revision: int
    report: str
    hand_in: HandIn
    automatic: SubmissionResult
    last: Mapping[str, Decision]
    """The last decision on each item, even one that withdraws."""

    @property
    def student(self) -> str:
        return self.automatic.student

    @cached_property
    def decisions(self) -> dict[str, Decision]:
        """Those that stand."""
        return {item: decision for item, decision in self.last.items() if decision.value is not None}

    @cached_property
    def result(self) -> SubmissionResult:
        """With people's marks."""
        if not self.decisions:
            return self.automatic
        return replace(self.automatic, checks=tuple(map(self._decided, self.automatic.checks)))

    @cached_property
    def by_the_clock(self) -> Lateness:
        return lateness(self.config.deadline, self.hand_in.receipt) if self.automatic.checks else Lateness()

    @cached_property
    def lateness(self) -> Lateness:
        """With any days that a person gave."""
        if (decision := self.decisions.get(LATE)) and self.automatic.checks:
            return Lateness(int(decision.value or 0), f"Set by a marker. {decision.reason}".strip())
        return self.by_the_clock

    @cached_property
    def total(self) -> Fraction:
        """The marks so far, after the late rule."""
        days, raw = self.lateness.days, self.result.earned
        return self.config.deadline.total(raw, self.config.marks, days) if days else raw

    @cached_property
    def status(self) -> Status:
        return Status.PENDING if self.waits else self.result.status

    @cached_property
    def flags(self) -> dict[str, str]:
        """Why a person must look again at a decision, by its item. Until then it stands."""
        doubts = ((item, self._doubt(decision)) for item, decision in self.decisions.items())
        return {item: doubt for item, doubt in doubts if doubt and self.automatic.checks}

    @cached_property
    def waits(self) -> list[tuple[str, str]]:
        """Why a person must look, each reason with its question, or with none."""
        pending = [
            (c.question, c.reason) for c in self.result.checks if c.outcome is Outcome.PENDING and c.marks
        ]
        flagged = [(self.question_of(item), doubt) for item, doubt in self.flags.items()]
        return pending + flagged + [("", self.lateness.doubt)] * bool(self.lateness.doubt)

    @property
    def unmarked(self) -> list[str]:
        """The files that were handed in, and were not taken for any of the assignment's."""
        taken = {file.taken for file in self.automatic.files}
        return [name for name in self.hand_in.files if name not in taken]

    def comments(self, question: str) -> list[str]:
        prefix = f"comment:{question}:"
        return [str(decision.value) for item, decision in self.decisions.items() if item.startswith(prefix)]

    def role_of(self, question: str) -> str:
        return next((found.file for found in self.config.questions if found.id == question), "")

    def question_of(self, item: str) -> str:
        """The question that an item belongs to, if it belongs to one that there is."""
        kind, _, subject = item.partition(":")
        if kind == "mark":
            return next((check.question for check in self.automatic.checks if check.id == subject), "")
        question = subject.partition(":")[0]
        return question if kind == "comment" and self.role_of(question) else ""

    def grounds(self, item: str) -> Grounds | None:
        """What a decision on an item would rest on, or `None` if there is no such item."""
        kind, _, subject = item.partition(":")
        if not self.automatic.checks:
            return None
        if item == LATE:
            clock = self.by_the_clock
            return Grounds(
                self.hand_in.work(), clock.account, None if clock.days is None else str(clock.days)
            )
        if kind == "file" and subject in self.config.files:
            taken = (file.taken for file in self.automatic.files if file.role == subject)
            return Grounds(self.hand_in.work(), "", next(taken, ""))
        if not (question := self.question_of(item)):
            return None
        others = frozenset(file.taken for file in self.automatic.files if file.role != self.role_of(question))
        if kind == "comment":
            return Grounds(self.hand_in.work(others))
        check = next(check for check in self.automatic.checks if check.id == subject)
        value = None if check.outcome is Outcome.PENDING else str(check.earned)
        return Grounds(self.hand_in.work(others), f"{check.title} {value} of {check.marks}", value)

    def standing(self) -> dict[str, str]:
        """Each question's marks and the total, as the history shows them."""
        if not self.result.checks:
            return dict.fromkeys([*(question.id for question in self.config.questions), TOTAL], "")
        marks = {}
        for question in self.config.questions:
            checks = [check for check in self.result.checks if check.question == question.id]
            pending = add_up(check.marks for check in checks if check.outcome is Outcome.PENDING)
            waits = f" ({format_marks(pending)} pending)" if pending else ""
            marks[question.id] = format_marks(add_up(check.earned for check in checks)) + waits
        return marks | {TOTAL: format_marks(self.total)}

    def _decided(self, check: CheckResult) -> CheckResult:
        if not (decision := self.decisions.get(f"mark:{check.id}")):
            return check
        earned = min(Fraction(decision.value or 0), check.marks)
        reason = f"Given by a marker. {decision.reason}".strip()
        if earned == check.marks:
            return replace(
                check, outcome=Outcome.PASSED, earned=earned, reason=reason, failures=(), wrong_cases=0
            )
        return replace(check, outcome=Outcome.FAILED, earned=earned, reason=reason)

    def _doubt(self, decision: Decision) -> str:
        grounds = self.grounds(decision.item)
        if grounds is None:
            return "What a marker decided on is no longer in the assignment, so the decision does not count."
        if decision.item.startswith("file:"):
            is_unheeded = decision.work == grounds.work and decision.value != grounds.value
            return "A marker has picked a file. Run `grader grade` again to mark it." * is_unheeded
        if decision.work != grounds.work:
            return "The work has changed since a marker saw it."
        if decision.basis != grounds.basis and decision.value != grounds.value:
            return "What the grader found has changed since a marker saw it."
        return ""
