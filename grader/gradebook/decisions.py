"""What a person can decide about a student: a check's mark, a comment, the file to mark, or the days late."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, Self

from grader.errors import InputError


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


class DecisionBasis(NamedTuple):
    """What a decision rests on. When the work or what the grader found changes, a person looks again."""

    work: str
    found: str = ""
    value: Value | None = None
    """The grader's own answer, if it has one."""
