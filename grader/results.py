"""What marking finds. The gradebook, the reports and the terminal all read these records.

In their sentences, `backticks` mark code.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from math import lcm


class Outcome(StrEnum):
    """How a check ends."""

    PASSED = "passed"
    FAILED = "failed"
    """The student's doing, in whole or in part."""
    PENDING = "pending"
    """A person must look."""


class Status(StrEnum):
    """How far a submission is marked."""

    COMPLETE = "complete"
    PENDING = "pending"
    MISSING = "missing"


@dataclass(frozen=True)
class Receipt:
    """What the download and the roster say of who handed work in, and when."""

    name: str = ""
    ids: Mapping[str, str] = field(default_factory=dict)
    """By kind: `student`, `username`, `email`, `canvas`, `moodle` and so on."""
    submitted: tuple[datetime, ...] = ()
    """Every time that what was written may mean. One without a zone is in the assignment's."""
    flagged_late: bool = False
    due: tuple[datetime, ...] = ()
    """The student's own due date, in the same way."""
    extension_days: float = 0
    team: str = ""
    return_as: str = ""
    """How a file's name must start for the course system to return it to the student."""
    origin: str = ""
    """The download's own id for the student. By this, people's marks follow a student whom a roster renames."""
    uploads: Mapping[str, str] = field(default_factory=dict)
    """The name of each file that Canvas holds, by its number."""
    found_with: str = ""
    """For a folder that was put beside a course system's files, that system."""
    most_days_late: int | None = None
    """How late the work is at most, if the course system says."""
    is_draft: bool = False
    is_class_due: bool = False
    """Whether `due` is only the course system's date for the whole class."""
    joined: str = ""
    """How the work was joined to the student, unless that was by an exact id."""
    doubt: str = ""
    """Why it is not known whose the work is."""
    as_downloaded: "Receipt | None" = None
    """What the download alone said, if joining changed it."""


@dataclass(frozen=True)
class Mistake:
    """A kind of mistake that students make.

    Args:
        name: A few words. The class page counts students by them.
        advice: What a report tells the student who made it.
        option: The assignment's option that forgives it, if there is one.
        is_unanswered: Whether it is that there is no answer to judge. Reports then give the question one line, and the
            class page counts it apart from other mistakes.

    Example:
        >>> from grader import Mistake, Wrong
        >>> NATS = Mistake("natural logarithm", "Entropy in bits uses logarithms to base 2.")
        >>> Wrong("The entropy is too small.", mistake=NATS).mistake.name
        'natural logarithm'
    """

    name: str
    advice: str = ""
    option: str = ""
    is_unanswered: bool = False


NOT_WRITTEN = Mistake("not written yet", is_unanswered=True)
"""That of an answer that still raises the starter's `NotImplementedError`."""


@dataclass(frozen=True)
class Blame:
    """The student's own lines to which a failure was traced."""

    file: str = ""
    """The helper file that the lines are in. It is empty for the main file."""
    cell: int = 0
    """In a notebook, the cell that the lines are in, counting every cell from 1."""
    line: int = 0
    """The first line, counted from 1 within the cell or the file. Line 0 stands for the whole cell."""
    last_line: int = 0
    """The last line, if there are several."""
    words: str = ""
    """A sentence that says what happened there, such as `This clause gave the wrong answer.`"""
    is_endless: bool = False
    """Whether the lines are a loop that can be seen never to end."""


@dataclass(frozen=True)
class Failure:
    """Why a mark was lost, with the smallest case that shows it where there is one."""

    why: str
    query: str = ""
    answer: str = ""
    right_answer: str = ""
    hint: str = ""
    mistake: Mistake | None = None
    figure: str = ""
    """A drawing, as SVG."""
    blame: Blame | None = None
    replies: tuple[str, str | None, str | None] | None = None
    """Until its blame has been sought: the case, the student's reply and the model's."""

    @property
    def is_known(self) -> bool:
        """Whether it is a known mistake, with advice to give."""
        return bool(self.mistake and self.mistake.advice)

    @property
    def is_unanswered(self) -> bool:
        return bool(self.mistake and self.mistake.is_unanswered)


@dataclass(frozen=True)
class ScoreResult:
    """A number that a check reports, such as an accuracy."""

    name: str
    value: float | None = None
    """There is none if the work gave nothing to score."""
    lower_is_better: bool = False

    def __str__(self) -> str:
        return "" if self.value is None else f"{self.value:.6g}"


@dataclass(frozen=True)
class Repair:
    """A change to one file that makes an answer right. It may hold a classmate's code, so no student is shown it."""

    file: str
    """Its name within the submission."""
    lines: tuple[int, ...]
    diff: str
    """What `patch` applies to the file as it was handed in."""
    shown: str
    """The same for a person to read. In a notebook it is a diff of the cells."""


@dataclass(frozen=True)
class CheckResult:
    """How one check, or one rubric item, ended for one submission."""

    id: str
    question: str
    title: str
    public: bool
    marks: Fraction
    outcome: Outcome
    earned: Fraction = Fraction(0)
    failures: tuple[Failure, ...] = ()
    notes: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()
    """Notes for the marker, which the student is not shown."""
    reason: str = ""
    """Why a person must look, or what else bears on the outcome."""
    cases: int = 0
    wrong_cases: int = 0
    bonus: bool = False
    """Whether its marks are outside the total that is due."""
    score: ScoreResult | None = None
    repairs: tuple[Repair, ...] = ()
    """Those of its whole question, if it is the first check there that lost marks."""
    unrun_cases: int = 0
    """How many of the cases were never run, as after a call that had to be stopped. They are not in `wrong_cases`."""
    answer_cell: int = 0
    """For a rubric item, the cell at which its written answer begins, if that is known."""

    @property
    def is_unanswered(self) -> bool:
        """Whether it failed for want of an answer."""
        return (
            self.outcome is Outcome.FAILED and not self.earned and any(f.is_unanswered for f in self.failures)
        )


@dataclass(frozen=True)
class LoadMessage:
    """An error or a warning from loading a file. Line 0 stands for the whole file."""

    line: int
    text: str
    is_error: bool
    cell: int = 0
    """In a notebook, the cell that the line is in, counting every cell from 1."""
    file: str = ""
    """The helper file that the line is in. It is empty for the main file."""


@dataclass(frozen=True)
class Output:
    """Something that a cell showed. It comes from the student, so a page must make it safe."""

    kind: str
    """`text`, `error`, `html`, or the media type of an image."""
    data: str
    """An image's is in base 64."""


@dataclass(frozen=True)
class Cell:
    """A cell of a notebook, with what it showed when it was marked."""

    kind: str
    """`code`, `markdown` or `raw`."""
    source: str
    outputs: tuple[Output, ...] = ()
    id: str = ""
    """The cell's id in the notebook, if it has one."""


@dataclass(frozen=True)
class HelperFile:
    """Another of the student's files, which the main file loaded or read."""

    name: str
    """Its name within the submission."""
    path: str
    """Its path within the workspace."""
    source: str = ""
    """Its text, if it is a program."""


@dataclass(frozen=True)
class FileResult:
    """What became of one of the files that the assignment asks for."""

    name: str
    taken: str = ""
    """The file that was marked, within the submission."""
    problem: str = ""
    """Why no file could be marked."""
    language: str = ""
    source: str = ""
    cells: tuple[Cell, ...] = ()
    command: str = ""
    """A shell command after which the report's queries can be pasted."""
    messages: tuple[LoadMessage, ...] = ()
    notes: tuple[str, ...] = ()
    helpers: tuple[HelperFile, ...] = ()
    others: tuple[str, ...] = ()
    """The student's other files that could have been the answer."""
    role: str = ""
    """Which of the assignment's files it is."""
    unsettled: bool = False
    """Whether another run might end otherwise, as after a fault of the grader's."""
    repairs_sought: str = ""
    """Once `--hints` has searched, a digest of the right answers that it had to borrow from."""


@dataclass(frozen=True)
class SubmissionResult:
    """Everything found about one student's work. It has no checks if nothing was handed in."""

    student: str
    name: str = ""
    files: tuple[FileResult, ...] = ()
    checks: tuple[CheckResult, ...] = ()
    adjustments: Mapping[str, Fraction] = field(default_factory=dict, hash=False)
    """What markers' comments add to each question's mark, or take from it."""

    @property
    def earned(self) -> Fraction:
        """The marks earned so far."""
        return add_up([*(check.earned for check in self.checks), *self.adjustments.values()])

    def earned_in(self, question: str) -> Fraction:
        """The marks earned so far in one question."""
        marks = [check.earned for check in self.checks if check.question == question]
        return add_up([*marks, self.adjustments[question]] if question in self.adjustments else marks)

    @property
    def pending(self) -> Fraction:
        """The marks that are pending."""
        return add_up(check.marks for check in self.checks if check.outcome is Outcome.PENDING)

    @property
    def status(self) -> Status:
        if not self.checks:
            return Status.MISSING
        return Status.PENDING if self.pending else Status.COMPLETE


def add_up(marks: Iterable[Fraction]) -> Fraction:
    """An exact sum."""
    top, bottom = 0, 1  # Reducing once, at the end, is several times quicker than adding fractions.
    for mark in marks:
        over, under = mark.as_integer_ratio()
        common = lcm(bottom, under)
        top, bottom = top * (common // bottom) + over * (common // under), common
    return Fraction(top, bottom)


def format_marks(marks: Fraction) -> str:
    """Marks to at most two decimals, with halves rounded up. Sums stay exact until here."""
    whole, hundredths = divmod((200 * marks.numerator + marks.denominator) // (2 * marks.denominator), 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def rounded(marks: Fraction) -> float:
    """Marks as they are shown, as a number for JSON."""
    return float(format_marks(marks))


def signed_marks(marks: Fraction) -> str:
    """Marks that are added or taken off: `+1`, `-0.5`."""
    return f"{'-' if marks < 0 else '+' if marks else ''}{format_marks(abs(marks))}"
