"""Who is in the class. A download adds to it, and only the instructor drops a student who has work."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.errors import InputError, did_you_mean
from grader.gradebook.history import note_changes, run_by
from grader.gradebook.reading import LAST_ATTEMPT, SUBMISSION, Gradebook
from grader.results import Receipt
from grader.submissions import Submission
from grader.submissions.joining import Match, join, match
from grader.submissions.owners import (
    Assigned,
    as_downloaded,
    by_label,
    evidence,
    find_owners,
    in_doubt,
    merged,
    same_work,
)
from grader.submissions.roster import Person, Roster


class StudentRow(NamedTuple):
    """A row of the table `students`, with the student's last attempt."""

    key: int
    student: str
    origin: str
    present: bool
    dropped: bool
    report: str
    scheme: str
    attempt: int
    submission: str
    source: str


class Member(NamedTuple):
    """One student of the class, in a run."""

    row: StudentRow | None
    """What the gradebook has of them so far."""
    submission: Submission


@dataclass(frozen=True)
class Enrolment:
    """The class, after a download."""

    members: Sequence[Member]
    """In the order of their ids."""
    not_in_download: tuple[str, ...]
    """Those whose work came in an earlier download."""
    leaving: Mapping[int, str]
    """The keys of the rows that are no one's now, with the reason."""
    assigned: Assigned
    """All that the instructor has said of whose work is whose."""


class _Recorded(NamedTuple):
    """A row with work, and whose that work is now."""

    row: StudentRow
    work: Submission
    found: Match
    is_standing: bool

    @property
    def has_moved(self) -> bool:
        return all(person.student != self.row.student for person in self.found.people)


def enrol(
    book: Gradebook,
    download: Sequence[Submission],
    roster: Roster | None,
    assigned: Assigned,
    newly_assigned: Mapping[str, str | Iterable[str]],
) -> Enrolment:
    """The students of a download, of earlier ones and of the roster. It writes nothing.

    Recorded work is joined again by the same rules as new work. A row goes with its work, so people's marks follow
    a student who goes by another id now, and an equal id alone never gives one student another's row.
    """
    select = f"""SELECT key, students.student, origin, present, dropped, report, scheme, id, submission, source
                 FROM students JOIN attempts ON id = {LAST_ATTEMPT} ORDER BY present, key"""
    stored = {
        row: SUBMISSION.validate_json(row.submission).restored(row.student, book.folder)
        for row in map(StudentRow._make, book.sql.execute(select))
    }
    earlier = {row: work for row, work in stored.items() if work.is_handed_in and row.present}
    works = [work for work in download if work.is_handed_in]
    assigned = {**assigned, **by_label(newly_assigned, [*download, *earlier.values()])}
    owners = find_owners(works, list(earlier.values()), roster, assigned)

    new: dict[str, list[Submission]] = defaultdict(list)
    for work, found in zip(works, owners.download, strict=True):
        for person in found.people:
            new[person.student].append(_joined(work, person, found))
    recorded: dict[str, list[_Recorded]] = defaultdict(list)
    for at, ((row, work), found) in enumerate(zip(earlier.items(), owners.earlier, strict=True)):
        for person in found.people:
            recorded[person.student].append(_Recorded(row, work, found, at in owners.standing))
    class_work = {student: _latest(student, its) for student, its in recorded.items() if student not in new}
    class_work |= {student: merged(its) for student, its in new.items()}
    for person in roster.people if roster else ():
        class_work.setdefault(person.student, join(Submission("", {}), person, Match()))
    empty = [work for work in download if not work.is_handed_in]  # Each stands for a student who is missing.
    for work, found in zip(empty, match(empty, roster.people if roster and empty else []), strict=True):
        if not found.people:
            class_work.setdefault(work.student, work)

    rows = _rows(class_work, recorded, stored)
    members = {student: Member(rows.get(student), work) for student, work in class_work.items()}
    leaving, used = {}, set(rows.values())
    for row in (row for row in stored if row.present and row not in used):
        if row.student in members:
            leaving[row.key] = "another submission has this id"
        elif row in earlier:
            leaving[row.key] = "the work is another student's"
        elif roster:
            leaving[row.key] = "no longer on the roster"
        else:
            members[row.student] = Member(row, stored[row])
    ordered = [members[student] for student in sorted(members)]
    kept = (work.student for row, work in ordered if work.is_handed_in and not (row and row.dropped))
    return Enrolment(ordered, tuple(student for student in kept if student not in new), leaving, assigned)


def receipts(book: Gradebook, row: StudentRow | None, work: Submission) -> Iterator[Receipt]:
    """The receipt of a student's work, and then those of their recorded attempts, with today's extension."""
    if work.is_handed_in:
        yield (now := work.receipt)
        for attempt in book.attempts(row.key) if row else ():
            yield replace(now, submitted=attempt.submission.receipt.submitted or now.submitted)


def downloads(book: Gradebook) -> list[str]:
    """The path of each download that work came in, from the folder of marks."""
    return [
        source for (source,) in book.sql.execute("SELECT DISTINCT source FROM attempts WHERE source != ''")
    ]


def set_dropped(book: Gradebook, students: Collection[str], *, dropped: bool) -> None:
    """Drop students from the class, or take them back. Their work, marks and history are kept."""
    why = "dropped from the class" if dropped else "taken back into the class"
    with book.transaction():
        keys = dict(book.sql.execute("SELECT student, key FROM students WHERE present"))
        for student in students:
            if student not in keys:
                raise InputError(
                    f"There is no student '{student}' in {book.folder}.{did_you_mean(student, keys)} "
                    "Give an id from the first column of marks.csv."
                )
            book.sql.execute("UPDATE students SET dropped = ? WHERE key = ?", [dropped, keys[student]])
            marks = {} if dropped else book.entry(keys[student]).standing()
            note_changes(book, keys[student], marks, run_by("drop"), lambda _: why, by_hand=True)


def set_aside(book: Gradebook, key: int, why: str) -> None:
    """Take a row out of the class, until a download has that student again."""
    book.sql.execute("UPDATE students SET present = 0 WHERE key = ?", [key])
    note_changes(book, key, {}, run_by("grade"), lambda _: why, by_hand=False)


def _joined(work: Submission, person: Person, found: Match) -> Submission:
    work = join(work, person, found)
    return in_doubt(work, found.doubt) if found.doubt else work


def _latest(student: str, recorded: Sequence[_Recorded]) -> Submission:
    """The work of a student who is not in the download. Their own comes before a teammate's copy."""
    latest = max(recorded, key=lambda its: (its.row.student == student or its.has_moved, its.row.attempt))
    if latest.is_standing:
        return latest.work
    person = next(person for person in latest.found.people if person.student == student)
    work, before = _joined(as_downloaded(latest.work), person, latest.found), evidence(latest.work).receipt
    now = work.receipt
    if latest.found.how or latest.found.doubt:
        before = now
    # An earlier roster may have told what this one does not.
    submitted = now.submitted or (latest.work.receipt.submitted if latest.row.student == student else ())
    receipt = replace(now, name=now.name or before.name, ids={**before.ids, **now.ids}, submitted=submitted)
    return replace(work, receipt=receipt)


def _rows(
    works: Mapping[str, Submission],
    recorded: Mapping[str, Sequence[_Recorded]],
    stored: Mapping[StudentRow, Submission],
) -> dict[str, StudentRow]:
    """Each student's row: their own, one that holds their work, one that was set aside with it, or an empty one."""
    found = {student: it.row for student, its in recorded.items() for it in its if it.row.student == student}
    used = set(found.values())

    def give(student: str, row: StudentRow) -> None:
        if student not in found and row not in used:
            found[student] = row
            used.add(row)

    for student, its in recorded.items():
        for it in sorted(its, key=lambda it: -it.row.attempt):
            if not (it.row.dropped and len(it.found.people) > 1):
                give(student, it.row)
    absent = [row for row, work in stored.items() if work.is_handed_in and not row.present]
    rowless = [work for student, work in works.items() if student not in found and work.is_handed_in]
    for old, new in reversed(same_work(rowless, [stored[row] for row in absent]).items()):
        give(rowless[new].student, absent[old])
    for row in reversed(list(stored)):
        if row.student in works and not stored[row].is_handed_in:
            give(row.student, row)
    return found
