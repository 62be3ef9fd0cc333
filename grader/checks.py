"""What an author writes. A check is cases, a probe and a judge."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from grader.results import Mistake

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Options = Mapping[str, bool | int | float | str]
Number = int | float | Fraction


class Probe(Protocol):
    """How a case is put to a student's work, and how the reply is read. It must be hashable.

    Cases and replies are single lines of text, so that they can be locked, sent and memoised.
    """

    @property
    def runner(self) -> str:
        """The name of the runner that carries it out."""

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
    """A named set of cases: listed examples, or `count` cases drawn from a Hypothesis strategy.

    Checks that share a set and a probe share one run of the student's code.
    """

    name: str
    source: Sequence[Any] | SearchStrategy[Any]
    count: int = 100
    option: str = ""

    @property
    def drawn(self) -> bool:
        """Whether the cases come from the lock file."""
        return not isinstance(self.source, Sequence)

    def when(self, option: str) -> Cases:
        """The same set, used by a check only while the option is on."""
        return replace(self, option=option)


class Trial(NamedTuple):
    """A case with its answers, for a judge that sees all its cases together.

    `answers` is `None` if trouble with an earlier case kept this one from being run.
    """

    case: Any
    answers: Any
    expected: Any


class Wrong(AssertionError):
    """Raised by a judge: the answer is wrong. Any other failed `assert` counts as well.

    `credit` is the fraction of the marks that it still earns; a check earns the least over its
    cases. `answer` and `right_answer` replace what the report would show, which is the student's
    and the model solution's answers. A judge of all cases together names the `trial` to show.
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
    ) -> None:
        super().__init__(why)
        self.hint, self.mistake, self.credit = hint, mistake, exact(credit)
        self.answer, self.right_answer, self.trial = answer, right_answer, trial
        if not 0 <= self.credit < 1:
            raise ValueError(f"credit is a fraction of the marks, from 0 up to but not 1; it was {credit}")


class Undecided(Exception):
    """Raised by a judge: a person must look, for the reason given."""


@dataclass(frozen=True)
class Note:
    """Returned by a judge: a remark that costs nothing."""

    text: str


Judge = Callable[..., Note | None]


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

    @property
    def id(self) -> str:
        return f"{self.question}-{self.name}"

    @property
    def together(self) -> bool:
        """Whether the judge sees all the cases at once."""
        return "trials" in self.takes


def check(
    question: str,
    *,
    marks: Number,
    cases: Cases | Sequence[Cases] | Sequence[Any] | SearchStrategy[Any],
    probe: Probe,
    requires: Check | None = None,
) -> Callable[[Judge], Check]:
    """Make a check of a judge. The first line of its docstring is the title that students see.

    The judge is a pure function. It is given what it names: any of `case`, `answers`, `expected`
    (the model solution's answers) and `options`; or, to see all cases together, `trials` and
    `options`. A case that the student's code did not finish is wrong, unless the judge also names
    `trouble`: it is then given the `Wrong` to raise, or `None`, and decides for itself.

    A check earns nothing unless the check that it `requires` passes.
    """

    def decorate(judge: Judge) -> Check:
        name = judge.__name__
        takes = tuple(inspect.signature(judge).parameters)
        own = set(takes) - {"options", "trouble"}
        if not (own <= {"case", "answers", "expected"} or own == {"trials"}):
            raise TypeError(
                f"{name} takes ({', '.join(takes)}). A judge may take options and trouble, "
                "with case, answers and expected, or else with trials."
            )
        if not (title := inspect.getdoc(judge)):
            raise TypeError(f"{name} has no docstring. Give it one: its first line is the check's title.")
        if marks < 0:
            raise ValueError(f"{name} is worth {marks} marks. Marks cannot be negative.")
        sets = _case_sets(cases, f"{question}-{name}")
        return Check(question, name, title.splitlines()[0], exact(marks), sets, probe, judge, takes, requires)

    return decorate


def _case_sets(cases: Any, name: str) -> tuple[Cases, ...]:
    if isinstance(cases, Cases):
        return (cases,)
    if isinstance(cases, Iterable):
        cases = tuple(cases)
        if cases and all(isinstance(part, Cases) for part in cases):
            return tuple(cases)
    return (Cases(name, cases),)


def exact(number: Number) -> Fraction:
    """The fraction that an author means: 0.1 is a tenth, and 1 / 3 a third."""
    return Fraction(number).limit_denominator(1_000_000)
