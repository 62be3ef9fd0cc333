"""What the instructor is told about the class: each student's marks, their spread, and why marks were lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from shlex import quote
from statistics import median

from grader.authoring.checks import Options
from grader.authoring.config import Config
from grader.gradebook import Entry, Gradebook
from grader.gradebook.entry import TOTAL
from grader.gradebook.facts import LastRun, Settings
from grader.gradebook.reading import Change
from grader.gradebook.store import FILES
from grader.reports.difficulty import Difficulties
from grader.reports.scores import Scores
from grader.reports.views import QuestionView, by_question
from grader.results import Failure, Outcome, Repair, Status, SubmissionResult, add_up
from grader.submissions.identity import label

MOST_BARS = 20


@dataclass(frozen=True)
class Row:
    """One student's line of `marks.csv`."""

    student: str
    name: str
    report: str
    marks: tuple[Fraction, ...]
    outcomes: tuple[Outcome, ...]
    raw: Fraction
    pending: Fraction
    late_days: int | None
    total: Fraction
    status: Status


@dataclass
class Cause:
    """One reason for lost or pending marks, and whose they are."""

    name: str
    example: Failure
    questions: set[str] = field(default_factory=set)
    students: list[Row] = field(default_factory=list)
    lost: Fraction = Fraction()
    """The marks that its students lost in the checks that show it."""

    def add(self, question: str, row: Row, lost: Fraction = Fraction()) -> None:
        if lost:
            self.lost += lost
        self.questions |= {question} - {""}
        if not self.students or self.students[-1] is not row:
            self.students.append(row)

    @property
    def option(self) -> str:
        """The option that would forgive it."""
        return self.example.mistake.option if self.example.mistake else ""


@dataclass(frozen=True)
class Evidence:
    """What the grader found for the marker in one student's work."""

    row: Row
    files: dict[str, str]
    """The address of each file that the report does not show, by its name."""
    findings: list[tuple[str, str]]
    """Each with its question."""
    repairs: list[tuple[str, Repair]]


@dataclass
class ClassSummary:
    """A class's results, without the bulk of each student's report."""

    assignment: str
    config: Config
    options: Options
    versions: dict[str, str]
    sandbox: str
    download: str
    """The layout that was recognised."""
    roster: str | None
    warnings: list[str]
    settings: list[str] = field(default_factory=list)
    """The options that were given, in this run or an earlier one, as they would be typed."""
    not_in_download: tuple[str, ...] = ()
    """The students whose work came in an earlier download."""
    dropped: list[str] = field(default_factory=list)
    other_files: list[tuple[Row, str, list[str]]] = field(default_factory=list)
    """Where marks were lost: the student, the file that was marked, and others that could have been the answer."""
    marked: int = 0
    """The students whose work this run had to mark."""
    moved: list[Change] = field(default_factory=list)
    """The marks that the last run changed."""
    difficulties: Difficulties = field(default_factory=Difficulties)
    scores: Scores = field(default_factory=Scores)
    rows: list[Row] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    joins: list[tuple[Row, str, str]] = field(default_factory=list)
    """Each student whose work was not joined by an exact id, with what the download calls it and how it was."""
    _causes: dict[object, Cause] = field(default_factory=dict)
    _pending: dict[str, Cause] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        """Take in one student."""
        result, views = entry.result, by_question(self.config, entry.result)
        marks, outcomes = tuple(view.earned for view in views), tuple(view.outcome for view in views)
        row = Row(
            result.student,
            result.name,
            entry.report,
            marks,
            outcomes,
            add_up(marks),
            result.pending,
            entry.lateness.days,
            entry.total,
            entry.status,
        )
        self.rows.append(row)
        self.scores.add(result.student, result.checks)
        if (receipt := entry.submission.receipt).joined:
            self.joins.append((row, label(receipt), receipt.joined))
        self.other_files += [(row, *pair) for pair in _passed_over(result, views)]
        self.difficulties.add(views)
        for view in views:
            if view.outcome is not Outcome.PASSED and not view.is_unanswered:
                self._add_causes(view, row)
        for question, reason in entry.pending_reasons:
            self._pending.setdefault(reason, Cause(reason, Failure(""))).add(question, row)
        findings = [(check.question, text) for check in result.checks for text in check.evidence]
        unseen = [file for file in result.files if file.taken and not file.language]
        findings += [(file.name, file.problem) for file in unseen if file.problem]
        if findings or unseen:
            kept = {file.taken: f"{FILES}/{entry.submission.kept(file.taken)}" for file in unseen}
            repairs = [(check.question, repair) for check in result.checks for repair in check.repairs]
            self.evidence.append(Evidence(row, kept, findings, repairs))

    def _add_causes(self, view: QuestionView, row: Row) -> None:
        """Each known mistake in a question, or else its first failure. A sentence about one case is no name for a cause."""
        checks = [line.check for line in view.lines if not line.check.bonus]
        found = [(check, failure) for check in checks for failure in check.failures]
        known = [(check, failure) for check, failure in found if failure.is_known]
        counted = set()
        for check, failure in known or found[:1]:
            mistake = failure.mistake
            name = mistake.name if mistake else f"fails the check “{check.title.removesuffix('.')}”"
            key = mistake if mistake and (mistake.advice or mistake.option) else (view.question.id, name)
            if key not in counted:
                counted.add(key)
                its = [c for c, other in found if other.mistake == mistake] if mistake else [check]
                lost = add_up(c.marks - c.earned for c in its if c.outcome is Outcome.FAILED)
                self._causes.setdefault(key, Cause(name, failure)).add(view.question.id, row, lost)

    @property
    def causes(self) -> list[Cause]:
        """The commonest first."""
        return sorted(self._causes.values(), key=lambda c: (-len(c.students), -c.lost, c.name))

    @property
    def pending(self) -> list[Cause]:
        """Why marks are pending, the commonest first."""
        return sorted(self._pending.values(), key=lambda cause: -len(cause.students))

    @property
    def statuses(self) -> Counter[Status]:
        return Counter(row.status for row in self.rows)

    @property
    def totals(self) -> list[Fraction]:
        """The totals so far of those who handed something in."""
        return [row.total for row in self.rows if row.status is not Status.MISSING]

    @property
    def mean(self) -> Fraction:
        return add_up(self.totals) / max(len(self.totals), 1)

    @property
    def pending_marks(self) -> Fraction:
        """The marks that are pending for the mean student. The mean counts none of them."""
        return add_up(row.pending for row in self.rows) / max(len(self.totals), 1)

    @property
    def median(self) -> Fraction:
        return median(self.totals or [Fraction()])

    @property
    def moves(self) -> dict[str, str]:
        """For each student whose marks moved, which did and why."""
        changes: dict[str, list[Change]] = {}
        for change in self.moved:
            changes.setdefault(change.student, []).append(change)
        return {student: _in_words(its) for student, its in changes.items()}

    @property
    def absent(self) -> list[Row]:
        """Those who handed in nothing."""
        return [row for row in self.rows if row.status is Status.MISSING]

    @property
    def penalised(self) -> list[Row]:
        """Those whom lateness has cost marks."""
        return [row for row in self.rows if row.total < row.raw]

    def question_means(self) -> list[Fraction]:
        """The mean marks so far in each question."""
        columns = zip(*(row.marks for row in self.rows if row.marks), strict=False)
        return [add_up(column) / len(column) for column in columns]

    def spread(self) -> list[tuple[int, int]]:
        """Bars of equal width, each as its lowest total and its number of students."""
        width = ceil(self.config.marks / MOST_BARS)
        counts = Counter(total // width for total in self.totals)
        return [(bar * width, counts[bar]) for bar in range(max([self.config.marks // width, *counts]) + 1)]


def _passed_over(result: SubmissionResult, views: Sequence[QuestionView]) -> Iterator[tuple[str, list[str]]]:
    """Each marked file that lost marks, with the files that could have been the answer and that no code used."""
    used = {helper.name for file in result.files for helper in file.helpers}
    for file in {file.role: file for file in reversed(result.files) if file.others}.values():
        checks = (line.check for view in views if view.question.file == file.role for line in view.lines)
        others = [name for name in file.others if name not in used]
        if others and any(check.outcome is Outcome.FAILED and check.marks for check in checks):
            yield file.taken, others


def _in_words(changes: list[Change]) -> str:
    totals = [
        change for change in changes if change.subject == TOTAL and not (change.before and change.after)
    ]
    steps = (f"{c.subject} {c.before or 'blank'} to {c.after or 'blank'}" for c in totals or changes)
    reasons = dict.fromkeys(reason for change in changes for reason in change.why.split(", "))
    return f"{', '.join(steps)} ({'; '.join(reasons)})"


def summarise(book: Gradebook, entries: Iterable[Entry]) -> ClassSummary:
    """The class as it stands."""
    run, settings = book.get(LastRun), book.get(Settings)
    options = {} if settings.is_inferred else settings.options
    given = [
        f"--option {name}={str(value).lower() if isinstance(value, bool) else value}"
        for name, value in options.items()
    ]
    given += [f"--column {quote(f'{heading}={meaning}')}" for heading, meaning in settings.columns.items()]
    given += [f"--assign {quote(work + '=' + ','.join(ids))}" for work, ids in settings.assigned.items()]
    summary = ClassSummary(
        run.assignment,
        book.config,
        run.options,
        dict(run.versions),
        run.sandbox,
        run.download,
        str(settings.roster.find(book.folder)) if settings.roster else None,
        list(run.warnings),
        [*given, "--hints"] if settings.hints else given,
        run.not_in_download,
        book.dropped(),
        moved=book.moved(),
    )
    for entry in entries:
        summary.add(entry)
    return summary
