"""One student's marks: what the grader found, with what people decided laid over it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from grader.authoring.config import Config, Question
from grader.gradebook.decisions import LATE, Decision, DecisionBasis, GivenComment, Item, Kind
from grader.gradebook.store import StoredSubmission
from grader.results import CheckResult, HelperFile, Outcome, Status, SubmissionResult, add_up, format_marks
from grader.submissions.lateness import Lateness, lateness

TOTAL = "total"


@dataclass(frozen=True)
class Entry:
    """Everything about one student. `automatic` has the source and the cells only if they were asked for."""

    config: Config
    key: int
    revision: int
    report: str
    submission: StoredSubmission
    automatic: SubmissionResult
    last: Mapping[Item, Decision]
    """The last decision on each item, even one that withdraws."""

    @property
    def student(self) -> str:
        return self.automatic.student

    @cached_property
    def decisions(self) -> dict[Item, Decision]:
        """Those that stand."""
        return {item: decision for item, decision in self.last.items() if decision.value is not None}

    @cached_property
    def result(self) -> SubmissionResult:
        """With people's marks, and those of their comments."""
        if not self.decisions:
            return self.automatic
        checks = tuple(map(self._decided, self.automatic.checks))
        adjustments = {q.id: marks for q in self.config.questions if (marks := self._adjustment(q, checks))}
        return replace(self.automatic, checks=checks, adjustments=adjustments)

    @cached_property
    def by_the_clock(self) -> Lateness:
        return (
            lateness(self.config.deadline, self.submission.receipt) if self.automatic.checks else Lateness()
        )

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
        return Status.PENDING if self.pending_reasons else self.result.status

    @cached_property
    def flags(self) -> dict[Item, str]:
        """Why a person must review a decision, by its item. Until then it stands."""
        flags = ((item, self._flag(decision)) for item, decision in self.decisions.items())
        return {item: flag for item, flag in flags if flag and self.automatic.checks}

    @cached_property
    def pending_reasons(self) -> list[tuple[str, str]]:
        """Why a person must look, each reason with its question, or with none."""
        reasons = [
            (c.question, c.reason) for c in self.result.checks if c.outcome is Outcome.PENDING and c.marks
        ]
        reasons += [(self.question_of(item), flag) for item, flag in self.flags.items()]
        if self.submission.receipt.doubt:
            reasons.append(("", self.submission.receipt.doubt))
        if self.lateness.pending:
            reasons.append(("", self.lateness.pending))
        return reasons

    @property
    def helpers(self) -> list[HelperFile]:
        """The files that answer no role, and that the marked files loaded or read."""
        taken = {file.taken for file in self.automatic.files}
        used = {helper.name: helper for file in self.automatic.files for helper in file.helpers}
        return [helper for name, helper in used.items() if name not in taken]

    @property
    def unmarked(self) -> list[str]:
        """The files that were handed in, and that marking did not use."""
        used = {*(helper.name for helper in self.helpers), *(file.taken for file in self.automatic.files)}
        return [name for name in self.submission.files if name not in used]

    def comments(self, question: str) -> list[str]:
        """A question's comments as plain text, each with its marks and its place."""
        return [str(comment) for comment in self.given(question).values()]

    def given(self, question: str) -> dict[Item, GivenComment]:
        """The comments that the student has in a question."""
        return {
            item: self._given(decision)
            for item, decision in self.decisions.items()
            if item.kind is Kind.COMMENT and item.subject == question
        }

    def pinned(self, name: str) -> dict[int, list[GivenComment]]:
        """The comments that are pinned in a file, by the number of their line, cell or page."""
        found: dict[int, list[GivenComment]] = {}
        for comment in (c for question in self.config.questions for c in self.given(question.id).values()):
            if comment.pin and comment.pin.file == self.submission.kept(name):
                found.setdefault(comment.pin.number, []).append(comment)
        return found

    def role_of(self, question: str) -> str:
        return next((found.file for found in self.config.questions if found.id == question), "")

    def question_of(self, item: Item) -> str:
        """The question that an item belongs to, if it belongs to one that there is."""
        if item.kind is Kind.MARK:
            return next((check.question for check in self.automatic.checks if check.id == item.subject), "")
        return item.subject if item.kind is Kind.COMMENT and self.role_of(item.subject) else ""

    def basis(self, item: Item) -> DecisionBasis | None:
        """What a decision on an item would rest on, or `None` if there is no such item.

        Stored decisions are compared with it, so a change to its digest or its words would flag them all.
        """
        if not self.automatic.checks:
            return None
        if item == LATE:
            return DecisionBasis(self.submission.work(), self.by_the_clock.account, self.by_the_clock.days)
        if item.kind is Kind.FILE and item.subject in self.config.files:
            taken = (file.taken for file in self.automatic.files if file.role == item.subject)
            return DecisionBasis(self.submission.work(), "", next(taken, ""))
        if not (question := self.question_of(item)):
            return None
        others = frozenset(file.taken for file in self.automatic.files if file.role != self.role_of(question))
        if item.kind is Kind.COMMENT:
            return DecisionBasis(self.submission.work(others))
        check = next(check for check in self.automatic.checks if check.id == item.subject)
        value = None if check.outcome is Outcome.PENDING else check.earned
        return DecisionBasis(self.submission.work(others), f"{check.title} {value} of {check.marks}", value)

    def standing(self) -> dict[str, str]:
        """Each question's marks and the total, as the history shows them."""
        if not self.result.checks:
            return dict.fromkeys([*(question.id for question in self.config.questions), TOTAL], "")
        marks = {}
        for question in self.config.questions:
            checks = [check for check in self.result.checks if check.question == question.id]
            pending = add_up(check.marks for check in checks if check.outcome is Outcome.PENDING)
            rest = f" ({format_marks(pending)} pending)" if pending else ""
            marks[question.id] = format_marks(self.result.earned_in(question.id)) + rest
        return marks | {TOTAL: format_marks(self.total)}

    def _given(self, decision: Decision) -> GivenComment:
        pin, text = decision.pin, str(decision.value)
        if pin and (name := self.submission.name_of(pin.file)):
            return GivenComment(text, decision.marks, pin, f"{name}, {pin.unit} {pin.number}")
        return GivenComment(text, decision.marks, None, "")

    def _adjustment(self, question: Question, checks: Iterable[CheckResult]) -> Fraction:
        """What comments add to a question's mark. It stays between 0 and the total, with any bonus that was earned."""
        asked = add_up(d.marks for item, d in self.decisions.items() if item.subject == question.id)
        if not asked or not (own := [check for check in checks if check.question == question.id]):
            return Fraction(0)
        earned = add_up(check.earned for check in own)
        most = question.marks + add_up(check.earned for check in own if check.bonus)
        return max(Fraction(0), min(earned + asked, most)) - earned

    def _decided(self, check: CheckResult) -> CheckResult:
        if not (decision := self.decisions.get(Item(Kind.MARK, check.id))):
            return check
        earned = min(Fraction(decision.value or 0), check.marks)
        reason = f"Given by a marker. {decision.reason}".strip()
        if earned == check.marks:
            return replace(
                check, outcome=Outcome.PASSED, earned=earned, reason=reason, failures=(), wrong_cases=0
            )
        return replace(check, outcome=Outcome.FAILED, earned=earned, reason=reason)

    def _flag(self, decision: Decision) -> str:
        basis = self.basis(decision.item)
        if basis is None:
            return "What a marker decided on is no longer in the assignment, so the decision does not count."
        if decision.item.kind is Kind.FILE:
            is_unheeded = decision.work == basis.work and decision.value != basis.value
            return "A marker has picked a file. Run `grader grade` again to mark it." if is_unheeded else ""
        if decision.work != basis.work:
            return "The work has changed since a marker saw it."
        if decision.found != basis.found and decision.value != basis.value:
            return "What the grader found has changed since a marker saw it."
        return ""
