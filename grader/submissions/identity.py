"""What a submission says of whose it is."""

import re
from dataclasses import dataclass
from typing import Self

from grader.results import Receipt
from grader.submissions.submission import Submission

INTERNAL = ("canvas", "moodle", "anonymous")
"""Kinds of id that a course system makes up. One may happen to equal another person's student number."""
ANONYMOUS = re.compile(r"(?i:LATE_)?anon_")
MOODLE_MARKER = "_assignsubmission_"


@dataclass(frozen=True)
class Identity:
    """The ids and the name by which a submission may be joined to a person."""

    ids: dict[str, str]
    """By kind."""
    untyped: set[str]
    """Ids of no known kind, such as a folder's name."""
    name: str
    system: str
    """`canvas` or `moodle`, if the work came from one of those."""

    @classmethod
    def of(cls, work: Submission) -> Self:
        receipt, system = work.receipt, system_of(work.receipt)
        untyped = {receipt.ids[kind] for kind in ("student", "id") if kind in receipt.ids}
        if work.student not in receipt.ids.values():
            untyped.add(work.student)
        name = receipt.name.removeprefix(f"{receipt.team}-") if receipt.team else receipt.name
        return cls(typed_ids(receipt), untyped, known_name(name), system)

    @property
    def public(self) -> set[str]:
        """The ids that a person knows as their own: student numbers, usernames and addresses."""
        return self.untyped | {id_ for kind, id_ in self.ids.items() if kind not in INTERNAL}


def typed_ids(receipt: Receipt) -> dict[str, str]:
    """A receipt's ids, under one name for each kind, and in lower case unless a system made them up."""
    kinds = {"sid": "student"}
    if is_anonymous(receipt) and receipt.ids.get("canvas") == receipt.origin:
        kinds["canvas"] = "anonymous"
    return {
        kinds.get(kind, kind): id_ if kind in INTERNAL else id_.casefold()
        for kind, id_ in receipt.ids.items()
    }


def known_name(name: str) -> str:
    """Under blind marking, Moodle calls everyone Participant."""
    return "" if re.fullmatch(r"(.*-)?Participant( \d+)?", name) else name


def system_of(receipt: Receipt) -> str:
    """The course system that named the files, if it takes feedback back by those names."""
    if not receipt.return_as:
        return ""
    return "moodle" if MOODLE_MARKER in receipt.return_as else "canvas"


def is_anonymous(receipt: Receipt) -> bool:
    """Whether work is from a Canvas assignment that is marked anonymously."""
    return system_of(receipt) == "canvas" and bool(ANONYMOUS.match(receipt.return_as))


def label(receipt: Receipt) -> str:
    """What the download calls a submission, such as `Ann Lee_512345`. A number alone could be of any kind."""
    match system_of(receipt):
        case "moodle":
            return receipt.return_as.partition(MOODLE_MARKER)[0]
        case "canvas":
            start = re.sub(r"(?i)(^|(?<=_))LATE_(?=anon_|\d)", "", receipt.return_as)
            return start[: start.rfind(f"_{receipt.origin}_") + 1] + receipt.origin
    return receipt.origin
