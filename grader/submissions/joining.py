"""Finds the people of a roster among the submissions."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.errors import InputError
from grader.submissions.choosing import listed
from grader.submissions.roster import Person, Roster
from grader.submissions.submission import Submission
from grader.results import Receipt

PRIVATE = ("canvas", "moodle")
"""Kinds of id that a system makes up. One may happen to equal another person's student number."""


class Side(NamedTuple):
    """A student of the download, or a person of the roster."""

    student: str
    receipt: Receipt
    is_listed: bool
    shared: Collection[str]
    """The kinds of private id that the roster has."""

    @property
    def private(self) -> dict[str, str]:
        return {kind: self.receipt.ids[kind] for kind in self.shared if kind in self.receipt.ids}

    @property
    def ids(self) -> set[str]:
        return {id_.casefold() for id_ in (self.student, *self.receipt.ids.values())}


def match(students: Mapping[str, Receipt], people: Sequence[Person]) -> dict[str, Person]:
    """The person that each student is. A likeness counts only where it singles out one on each side."""
    shared = [kind for kind in PRIVATE if any(kind in person.receipt.ids for person in people)]
    left = [Side(student, receipt, False, shared) for student, receipt in students.items()]
    free = {index: Side(person.student, person.receipt, True, shared) for index, person in enumerate(people)}
    found: dict[str, Person] = {}
    for keys in (_private, _own, _public, _loose, _any, _name):
        holders: dict[str, set[int]] = {}
        for index, person in free.items() if left else ():
            for key in keys(person):
                holders.setdefault(key, set()).add(index)
        claims: dict[int, list[str]] = {}
        for side in left:
            if len(indices := {index for key in keys(side) for index in holders.get(key, ())}) == 1:
                claims.setdefault(indices.pop(), []).append(side.student)
        for index, (student, *rivals) in claims.items():
            if not rivals:
                found[student] = people[index]
                del free[index]
        left = [side for side in left if side.student not in found]
    return found


def _private(side: Side) -> set[str]:
    return {f"{kind} {id_}" for kind, id_ in side.private.items()}


def _own(side: Side) -> set[str]:
    return {side.student} - set(side.private.values())


def _public(side: Side) -> set[str]:
    return side.ids - {id_.casefold() for id_ in side.private.values()}


def _loose(side: Side) -> set[str]:
    """One side may have lost zeros, a letter before its number, or an address's domain. z1 is 001, but is not s1."""
    keys = set()
    for id_ in _public(side):
        whole = re.sub(r"^0+(?=\d+$)", "", id_)
        local = whole.partition("@")[0]
        forms = {whole, local, re.sub(r"^[a-z]?0*(?=\d+$)", "", local)}
        keys |= {f"{side.is_listed} {whole}", *(f"{not side.is_listed} {form}" for form in forms)}
    return keys


def _any(side: Side) -> set[str]:
    """A folder may be named by a private id."""
    return side.ids if side.is_listed or not side.private else set()


def _name(side: Side) -> set[str]:
    """Only for a download whose ids the roster lacks. Canvas runs the names together, family name first."""
    if not side.is_listed and (side.private or not side.receipt.ids.keys() & set(PRIVATE)):
        return set()
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", side.receipt.name).casefold())
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def enrol(submissions: Sequence[Submission], roster: Roster) -> tuple[list[Submission], list[str]]:
    """A submission under the roster's id for everyone on it, with any that are not on it; and warnings."""
    teams: dict[str, list[Person]] = {}
    for person in roster.people:
        teams.setdefault(person.receipt.team, []).append(person)
    joined: dict[str, Submission] = {}
    single = []
    for work in submissions:  # Moodle names a team's work by the group.
        if "moodle" in work.receipt.ids and work.receipt.name and work.receipt.name in teams:
            shared = replace(work, receipt=replace(work.receipt, ids={}, team=work.receipt.name, origin=""))
            joined |= {person.student: join(shared, person) for person in teams[work.receipt.name]}
        else:
            single.append(work)
    found = match(
        {work.student: work.receipt for work in single}, [p for p in roster.people if p.student not in joined]
    )
    joined |= {found[w.student].student: join(w, found[w.student]) for w in single if w.student in found}
    strangers, path = [work for work in single if work.student not in found], roster.table.path
    if not joined:
        raise InputError(
            f"No one in the download is on the roster {path}. The download has {listed([w.student for w in strangers])}, "
            f"and the roster has {listed([person.student for person in roster.people])}. "
            "Give the course system's own sheet for this assignment, or one with the same ids."
        )
    joined |= {p.student: join(Submission("", {}), p) for p in roster.people if p.student not in joined}
    for work in strangers:
        student = f"{work.student} (not on the roster)" if work.student in joined else work.student
        joined[student] = replace(work, student=student)
    warnings = {
        "Marked under the download's ids, as they are not on the roster": [
            work.student for work in strangers
        ],
        "Joined to the roster by name, for want of a shared id": [
            found[work.student].student
            for work in single
            if work.student in found and _by_name(work, found[work.student])
        ],
    }
    return [joined[student] for student in sorted(joined)], [
        f"{words}: {listed(students)}." for words, students in warnings.items() if students
    ]


def _by_name(work: Submission, person: Person) -> bool:
    return not match({work.student: replace(work.receipt, name="")}, [person])


def join(work: Submission, person: Person) -> Submission:
    """What the roster says outranks the download."""
    mine, theirs = work.receipt, person.receipt
    receipt = replace(
        mine,
        name=theirs.name or mine.name,
        ids={**mine.ids, **theirs.ids},
        submitted=theirs.submitted or mine.submitted,
        flagged_late=mine.flagged_late or theirs.flagged_late,
        due=theirs.due,
        extension_days=theirs.extension_days,
    )
    return replace(work, student=person.student, receipt=receipt)
