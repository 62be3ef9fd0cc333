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
"""The type of a judge's `options`: the value of each of the assignment's options, by name."""
Data = Mapping[str, Path]
"""The type of a judge's `data`: the path of each data set, by name. One that is not available is left out."""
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
    """A named set of test cases. A case is a tuple of arguments.

    Checks that share a set and a probe share one run of the student's code.

    Args:
        name: The set's name in the lock file.
        source: A list of cases; or a Hypothesis strategy to draw them from; or a function that makes the
            list from the data sets that the check `needs`.
        count: How many cases to draw from a strategy.
        option: An option of the assignment. The set is used only while it is on. `when` sets it.

    Example:
        >>> from hypothesis import strategies as st
        >>> from grader import Cases
        >>> EXAMPLES = Cases("examples", [([3, 0, 5],), ([],)])
        >>> LISTS = Cases("lists", st.tuples(st.lists(st.integers())), count=50)
        >>> LISTS.when("strict").option
        'strict'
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
"""Stands in a `Trial` for the answers to a case that was not run. It is false."""


class Words(str):
    """Text that a report shows as it is, where it would otherwise format an answer as code.

    Example:
        >>> from grader import Words, Wrong
        >>> wrong = Wrong("The tree is too deep.", right_answer=Words("Any tree of depth 3 or less"))
        >>> print(wrong.right_answer)
        Any tree of depth 3 or less
    """


class Trial(NamedTuple):
    """One case with its answers. A judge that takes `trials` is given a list of them.

    Args:
        case: The tuple of arguments.
        answers: What the student's code gave, which is also called `answer`. It is `NOT_RUN` if a failure on
            an earlier case kept this one from being run.
        expected: What the model solution gave.

    Example:
        >>> from grader import Trial
        >>> trial = Trial(case=(3,), answers=6, expected=9)
        >>> trial.answer == trial.expected
        False
    """

    case: Any
    answers: Any
    expected: Any

    @property
    def answer(self) -> Any:
        """The same as `answers`, as a judge may call it."""
        return self.answers


class Wrong(AssertionError):
    """Raised by a judge when the answer is wrong. A failed `assert` counts as well.

    Args:
        why: What is wrong, in a sentence for the student.
        hint: Advice that the report shows with it.
        mistake: The kind of mistake, by which the class page counts students.
        credit: Partial credit: the fraction of the marks that the case still earns, at least 0 and below 1.
        answer: What the report shows in place of the student's answer.
        right_answer: What the report shows in place of the model solution's answer.
        trial: The case to show, if the judge takes `trials`.
        figure: A drawing to show, as SVG.

    Example:
        >>> from grader import Wrong
        >>> Wrong("The entropy is in nats.", hint="Use logarithms to base 2.", credit=0.5).credit
        Fraction(1, 2)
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
    """Raised by a judge that cannot decide. The check is pending, and the marker sees the reason given.

    Example:
        >>> from grader import Undecided
        >>> raise Undecided("The tree is drawn, not written. Compare it by eye.")
        Traceback (most recent call last):
        grader.authoring.checks.Undecided: The tree is drawn, not written. Compare it by eye.
    """


@dataclass(frozen=True)
class Note:
    """A remark that costs no marks. A judge returns one, or a list of them.

    Args:
        text: The remark.
        for_marker: Whether only the marker sees it.

    Example:
        >>> from grader import Note
        >>> def sorts(answer, expected):
        ...     assert list(answer) == expected
        ...     if not isinstance(answer, list):
        ...         return Note("A list would be more usual.")
        >>> sorts((1, 2), [1, 2]).text
        'A list would be more usual.'
    """

    text: str
    for_marker: bool = False


@dataclass(frozen=True)
class Score:
    """Describes a number that a judge returns, such as an accuracy. It gets a column in `marks.csv`, and a ranking.

    The marks rise in a straight line from `zero_at` to `full_at`. Without those two, any score earns the marks.

    Args:
        name: What the column is called.
        zero_at: The score that earns no marks.
        full_at: The score that earns full marks.
        lower_is_better: Whether the lowest score ranks first. With the two thresholds, their order decides this.

    Example:
        >>> from grader import Score
        >>> Score("accuracy", zero_at=0.6, full_at=0.8).credit(0.75)
        Fraction(3, 4)
    """

    name: str
    zero_at: float | None = None
    full_at: float | None = None
    lower_is_better: bool = False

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
    """One test of a question, and one line of a student's report. Make it with `check`.

    Attributes:
        id: The question's id and the judge's name, as in `Q1-squares`. The gradebook knows the check by it.
        title: The first line of the judge's docstring.
        marks: What it is worth, as an exact fraction.
    """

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
    """A decorator that makes a `Check` of a judge. The first line of the judge's docstring is the check's title.

    The judge must be a pure function. It is given the parameters that it names: any of `case`, `answers` (or
    `answer`) and `expected`, which is the model solution's answer; or else `trials`, to see all cases together.
    It may also name `options`, `data` and `trouble`. A case that the student's code did not finish is wrong,
    unless the judge names `trouble`: it is then given the `Wrong` to raise, or `None`, and decides for itself.

    Args:
        question: The id of a question in `assignment.toml`.
        marks: What the check is worth.
        cases: A list of tuples of arguments, a Hypothesis strategy (100 cases are drawn), a `Cases`, or a list
            of `Cases`.
        probe: How each case is put to the student's code, such as `function("name")`.
        requires: Another check. This one earns nothing unless that one passes.
        needs: The names of the data sets that it uses. Without them, the check is pending.
        partial: Whether it earns the mean of its cases' credit. Otherwise it earns the least.
        bonus: Whether its marks are outside its question's total.
        score: Describes the number that the judge returns, if it returns one.

    Example:
        >>> from grader import check
        >>> from grader.python import assert_same, function
        >>> @check("Q1", marks=2, cases=[(0,), (3,)], probe=function("square"))
        ... def squares(answer, expected):
        ...     "It squares a number."
        ...     assert_same(answer, expected)
        >>> squares.id, squares.title
        ('Q1-squares', 'It squares a number.')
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
