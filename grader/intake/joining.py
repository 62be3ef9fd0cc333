"""Finds the people of a roster among the submissions."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from grader.errors import InputError
from grader.intake.choosing import listed
from grader.intake.roster import Person, Roster
from grader.intake.submission import Submission
from grader.results import Receipt

PRIVATE = ("canvas", "moodle")
"""Kinds of id that a system makes up. One may happen to equal another person's student number."""

Keys = Callable[[str, Receipt], set[str]]


def match(students: Mapping[str, Receipt], people: Sequence[Person]) -> dict[str, Person]:
    """The person that each student is. Looser likenesses count only where they single out one on each side."""
    shared = [kind for kind in PRIVATE if any(kind in person.receipt.ids for person in people)]
    is_private = {
        student for student, receipt in students.items() if any(kind in receipt.ids for kind in shared)
    }

    def private(_: str, receipt: Receipt) -> set[str]:
        return {f"{kind} {receipt.ids[kind]}" for kind in shared if kind in receipt.ids}

    def public(student: str, receipt: Receipt) -> set[str]:
        own = {receipt.ids[kind] for kind in shared if kind in receipt.ids}
        return {id_.casefold() for id_ in {student, *receipt.ids.values()} - own}

    def loose(student: str, receipt: Receipt) -> set[str]:
        """An address without its domain, and a number without the letter and the zeros before it."""
        return {re.sub(r"^[a-z]?0*(?=\d+$)", "", id_.partition("@")[0]) for id_ in public(student, receipt)}

    def any_id(student: str, receipt: Receipt) -> set[str]:
        return (
            set()
            if student in is_private and receipt is students[student]
            else {student, *receipt.ids.values()}
        )

    def name(student: str, receipt: Receipt) -> set[str]:
        """Only for a download whose ids the roster does not have. Canvas runs the names together, family first."""
        if receipt is students.get(student) and (
            student in is_private or not receipt.ids.keys() & set(PRIVATE)
        ):
            return set()
        words = re.findall(r"\w+", unicodedata.normalize("NFKC", receipt.name).casefold())
        return {"".join(words[at:] + words[:at]) for at in range(len(words))}

    found: dict[str, Person] = {}
    for keys in (private, lambda student, _: {student} - is_private, public, loose, any_id, name):
        taken = {person.student for person in found.values()}
        left = {student: receipt for student, receipt in students.items() if student not in found}
        found |= _pairs(left, [person for person in people if person.student not in taken], keys)
    return found


def _pairs(students: Mapping[str, Receipt], people: Sequence[Person], keys: Keys) -> dict[str, Person]:
    holders: dict[str, set[int]] = {}
    for index, person in enumerate(people if students else ()):
        for key in keys(person.student, person.receipt):
            holders.setdefault(key, set()).add(index)
    claims: dict[int, list[str]] = {}
    for student, receipt in students.items():
        if len(indices := {index for key in keys(student, receipt) for index in holders.get(key, ())}) == 1:
            claims.setdefault(indices.pop(), []).append(student)
    return {claimants[0]: people[index] for index, claimants in claims.items() if len(claimants) == 1}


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
            joined |= {person.student: _join(shared, person) for person in teams[work.receipt.name]}
        else:
            single.append(work)
    found = match(
        {work.student: work.receipt for work in single}, [p for p in roster.people if p.student not in joined]
    )
    joined |= {found[w.student].student: _join(w, found[w.student]) for w in single if w.student in found}
    strangers, path = [work for work in single if work.student not in found], roster.table.path
    if not joined:
        raise InputError(
            f"No one in the download is on the roster {path}. The download has {listed([w.student for w in strangers])}, "
            f"and the roster has {listed([person.student for person in roster.people])}. "
            "Give the course system's own sheet for this assignment, or one with the same ids."
        )
    absent = [person for person in roster.people if person.student not in joined]
    joined |= {person.student: _join(Submission("", {}), person) for person in absent}
    for work in strangers:
        student = work.student + " (not on the roster)" * (work.student in joined)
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
        "The roster has a time of submission, but the download has no work, for": [
            person.student for person in absent if person.receipt.submitted
        ],
    }
    return [joined[student] for student in sorted(joined)], [
        f"{words}: {listed(students)}." for words, students in warnings.items() if students
    ]


def _by_name(work: Submission, person: Person) -> bool:
    return not match({work.student: replace(work.receipt, name="")}, [person])


def _join(work: Submission, person: Person) -> Submission:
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
