"""What a person can decide about a student: a check's mark, a comment, the file to mark, or the days late."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal, NamedTuple, Self

from grader.errors import InputError
from grader.results import signed_marks


class Kind(StrEnum):
    MARK = "mark"
    COMMENT = "comment"
    FILE = "file"
    LATE = "late"


class Item(NamedTuple):
    """Something to decide on. Each comment is an item of its own, so two people's comments never clash."""

    kind: Kind
    subject: str = ""
    """A mark's check, a comment's question, or a file's role."""
    comment: int | None = None

    def __str__(self) -> str:
        """The name by which a page refers to it."""
        return ":".join(str(part) for part in self if part)

    @classmethod
    def named(cls, name: str) -> Self:
        """The item that a page refers to."""
        kind, _, subject = name.partition(":")
        try:
            if kind != Kind.COMMENT:
                return cls(Kind(kind), subject)
            question, _, comment = subject.partition(":")
            return cls(Kind.COMMENT, question, int(comment[:15]))
        except ValueError:
            raise InputError(f"There is nothing called '{name}' to decide on.") from None


LATE = Item(Kind.LATE)

Value = Fraction | int | str
"""Marks, days late, or the text of a comment or of a file's name."""


@dataclass(frozen=True)
class Pin:
    """The place in a student's work that a comment is about: a line, a notebook's cell or a PDF's page."""

    file: str
    """Its name under `files/`, which is a digest. So a pin lasts for as long as the file is unchanged."""
    unit: Literal["line", "cell", "page"]
    number: int


class Comment(NamedTuple):
    """The last version of a reusable comment."""

    text: str
    marks: Fraction
    """What it adds to the question's mark."""
    version: int
    who: str
    is_deleted: bool

    def __str__(self) -> str:
        return f"{self.text} ({signed_marks(self.marks)})" if self.marks else self.text


class GivenComment(NamedTuple):
    """A comment as one student has it."""

    text: str
    marks: Fraction
    pin: Pin | None
    place: str
    """The pin in words, such as `part2.pl, line 12`."""

    def __str__(self) -> str:
        details = ", ".join(filter(None, [signed_marks(self.marks) if self.marks else "", self.place]))
        return f"{self.text} ({details})" if details else self.text


class Decision(NamedTuple):
    """A row of the table `decisions`."""

    id: int
    item: Item
    value: Value | None
    """`None` withdraws the decision before."""
    reason: str
    work: str
    found: str
    who: str
    at: str
    pin: Pin | None = None
    batch: int | None = None
    """It is shared by the decisions that were made for a group in one step."""
    marks: Fraction = Fraction(0)
    """What a comment adds to the question's mark."""


class DecisionBasis(NamedTuple):
    """What a decision rests on. When the work or what the grader found changes, a person looks again."""

    work: str
    found: str = ""
    value: Value | None = None
    """The grader's own answer, if it has one."""
