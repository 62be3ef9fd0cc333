"""What an author writes. A check is cases, a probe and a judge."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from grader.results import Mistake

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Options = Mapping[str, bool | int | float | str]
Data = Mapping[str, Path]
"""Where the assignment's data sets are, by name. One that could not be had is absent."""
Number = int | float | Fraction


class Probe(Protocol):
    """How a case is put to a student's work, and how the reply is read. It must be hashable.

    Cases and replies are single lines of text, so that they can be locked, sent and memoised.
    """

    @property
    def language(self) -> str:
        """The name of the language whose runner carries it out."""

    def encode(self, case: Any) -> str:
        """A case as one line."""

    def decode(self, text: str) -> Any:
        """The case that a line stands for."""

    def read(self, reply: str) -> Any:
        """A reply as the data that a judge is given. No reply may make it raise."""

    def query(self, case: Any) -> str:
        """What the student types to try the case."""

    def show(self, answers: Any) -> str:
        """Answers as the student would see them."""

    def trouble(self, answers: Any) -> Wrong | None:
        """What kept the student's code from finishing the case, if anything did."""


@dataclass(frozen=True, eq=False)
class Cases:
    """A named set of cases: listed examples, `count` cases drawn from a Hypothesis strategy, or the
    list that a function makes from the data sets that the check `needs`.

    Checks that share a set and a probe share one run of the student's code.
    """

    name: str
    source: Sequence[Any] | SearchStrategy[Any] | Callable[[Data], Sequence[Any]]
    count: int = 100
    option: str = ""

    @property
    def drawn(self) -> bool:
        """Whether the cases come from the lock file."""
        return not (isinstance(self.source, Sequence) or callable(self.source))

    def when(self, option: str) -> Cases:
        """The same set, used by a check only while the option is on."""
        return replace(self, option=option)


class _NotRun:
    def __bool__(self) -> bool:
        return False


NOT_RUN = _NotRun()
"""In place of the answers to a case that was not run."""


class Words(str):
    """Text that a report shows as it is, in place of an answer."""


class Trial(NamedTuple):
    """A case with its answers, for a judge that sees all its cases together.

    `answers` is `NOT_RUN` if trouble with an earlier case kept this one from being run.
    """

    case: Any
    answers: Any
    expected: Any

    @property
    def answer(self) -> Any:
        """The same as `answers`, as a judge may call it."""
        return self.answers


class Wrong(AssertionError):
    """Raised by a judge: the answer is wrong. Any other failed `assert` counts as well.

    `credit` is the fraction of the marks that it still earns; a check earns the least over its
    cases. `answer` and `right_answer` replace what the report would show, which is the student's
    and the model solution's answers. A judge of all cases together names the `trial` to show.
    `figure` is a drawing, as SVG.
    """

    def __init__(
        self,
        why: str,
        *,
        hint: str = "",
        mistake: Mistake | None = None,
        credit: Number = 0,
        answer: Any = None,
        right_answer: Any = None,
        trial: Trial | None = None,
        figure: str = "",
    ) -> None:
        super().__init__(why)
        self.hint, self.mistake, self.credit = hint, mistake, exact(credit)
        self.answer, self.right_answer, self.trial = answer, right_answer, trial
        self.figure = figure
        if not 0 <= self.credit < 1:
            raise ValueError(f"credit is a fraction of the marks, from 0 up to but not 1; it was {credit}")


class Undecided(Exception):
    """Raised by a judge: a person must look, for the reason given."""


@dataclass(frozen=True)
class Note:
    """Returned by a judge, alone or in a list: a remark that costs nothing."""

    text: str
    for_marker: bool = False
    """Whether it is evidence for the marker, which the student is not shown."""


@dataclass(frozen=True)
class Score:
    """A number that a check's judge returns, such as an accuracy. It gets a column in `marks.csv`, and a ranking.

    With `zero_at` and `full_at`, the marks follow it in a straight line from the one to the other. Without them,
    any score earns the marks.

    >>> Score("accuracy", zero_at=0.6, full_at=0.8).credit(0.75)
    Fraction(3, 4)
    """

    name: str
    zero_at: float | None = None
    full_at: float | None = None
    lower_is_better: bool = False
    """It need not be given with the two thresholds, whose order tells it."""

    def __post_init__(self) -> None:
        if (self.zero_at is None) != (self.full_at is None) or (
            self.zero_at is not None and self.zero_at == self.full_at
        ):
            raise ValueError(
                f"Give the score '{self.name}' two different thresholds, zero_at and full_at, or neither."
            )
        if self.zero_at is not None and self.full_at is not None:
            object.__setattr__(self, "lower_is_better", self.full_at < self.zero_at)

    def credit(self, value: float) -> Fraction:
        """The share of the marks that a score earns."""
        if self.zero_at is None or self.full_at is None:
            return Fraction(1)
        share = (value - self.zero_at) / (self.full_at - self.zero_at)
        return exact(round(min(1, max(0, share)), 6))


Judge = Callable[..., Note | float | list[Note | float] | list[Note] | None]


@dataclass(frozen=True, eq=False)
class Check:
    """One line of a mark report. Make it with `check`."""

    question: str
    name: str
    title: str
    marks: Fraction
    cases: tuple[Cases, ...]
    probe: Probe
    judge: Judge
    takes: tuple[str, ...]
    requires: Check | None
    needs: tuple[str, ...]
    partial: bool = False
    bonus: bool = False
    score: Score | None = None

    @property
    def id(self) -> str:
        return f"{self.question}-{self.name}"

    @property
    def together(self) -> bool:
        """Whether the judge sees all the cases at once."""
        return "trials" in self.takes

    @property
    def compares(self) -> bool:
        """Whether the judge is given the model solution's answers."""
        return self.together or "expected" in self.takes


def check(
    question: str,
    *,
    marks: Number,
    cases: Cases | Sequence[Cases] | Sequence[Any] | SearchStrategy[Any],
    probe: Probe,
    requires: Check | None = None,
    needs: Sequence[str] = (),
    partial: bool = False,
    bonus: bool = False,
    score: Score | None = None,
) -> Callable[[Judge], Check]:
    """Make a check of a judge. The first line of its docstring is the title that students see.

    The judge is a pure function. It is given what it names: any of `case`, `answers` (or `answer`) and
    `expected` (the model solution's), or else `trials`, to see all cases together; and `options` and
    `data`. A case that the student's code did not finish is wrong, unless the judge also names
    `trouble`: it is then given the `Wrong` to raise, or `None`, and decides for itself.

    A check earns nothing unless the check that it `requires` passes, and is pending without the
    data sets that it `needs`. It earns the least credit of any case or, if it is `partial`, their mean.
    The marks of a `bonus` check are outside its question's total. With a `score`, the judge returns a number.
    """

    if not isinstance(question, str):
        raise TypeError(
            f'A check starts with the id of its question, in quotes, such as "Q1"; not {question!r}.'
        )
    if isinstance(marks, bool) or not isinstance(marks, Number) or not 0 <= marks < 1e6:
        raise ValueError(f"marks={marks!r} cannot be used. Give a number, 0 or above, without quotes.")
    if not hasattr(probe, "language"):
        raise TypeError(
            f'probe={probe!r} is not a probe. Make one, such as predicate("name", outputs=1) or function("name").'
        )
    if not isinstance(requires, Check | None):
        raise TypeError(
            f"`requires` must be a Check, not {requires!r}. Give the check itself, without quotes."
        )
    if isinstance(needs, str):
        raise TypeError(f"needs is a list of data sets. Write needs=[{needs!r}].")
    if not isinstance(score, Score | None):
        raise TypeError(f"`score` must be a Score. Write score=Score({score!r}).")
    if partial and score:
        raise TypeError(
            "A check with a score cannot be partial. Its score is the mean of its cases' already."
        )

    def decorate(judge: Judge) -> Check:
        name = judge.__name__
        takes = tuple(inspect.signature(judge).parameters)
        own = set(takes) - {"options", "data", "trouble"}
        if not (own <= {"case", "answer", "answers", "expected"} or own == {"trials"}):
            raise TypeError(
                f"{name} takes ({', '.join(takes)}). A judge may take options, data and trouble, "
                "with case, answers and expected, or else with trials."
            )
        if partial and "trials" in takes:
            raise TypeError(
                f"{name} sees all its cases together, so it cannot be partial. Give `Wrong` a credit."
            )
        if not (title := inspect.getdoc(judge)):
            raise TypeError(f"{name} has no docstring. Give it one: its first line is the check's title.")
        sets = _case_sets(cases, f"{question}-{name}")
        return Check(
            question,
            name,
            title.splitlines()[0],
            exact(marks),
            sets,
            probe,
            judge,
            takes,
            requires,
            tuple(needs),
            partial,
            bonus,
            score,
        )

    return decorate


def _case_sets(cases: Any, name: str) -> tuple[Cases, ...]:
    if isinstance(cases, Cases):
        return (cases,)
    if isinstance(cases, Iterable):
        cases = tuple(cases)
        if cases and all(isinstance(part, Cases) for part in cases):
            return tuple(cases)
    elif not (callable(cases) or hasattr(cases, "example")):
        raise TypeError(f"cases={cases!r} cannot be used. Give a list of tuples, a strategy, or `Cases`.")
    return (Cases(name, cases),)


def exact(number: Number) -> Fraction:
    """The fraction that an author means: 0.1 is a tenth, and 1 / 3 a third."""
    return Fraction(number).limit_denominator(1_000_000)
