"""Who is in the class. A download adds to it, and only the instructor drops a student who has work."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from grader.errors import InputError, did_you_mean
from grader.gradebook.history import note_changes, run_by
from grader.gradebook.reading import LAST_ATTEMPT, SUBMISSION, Gradebook
from grader.submissions import Submission
from grader.submissions.joining import join, match
from grader.submissions.roster import Roster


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


def enrol(book: Gradebook, download: Sequence[Submission], roster: Roster | None) -> Enrolment:
    """The students of a download, and those of earlier ones. It writes nothing.

    `download` has been joined to the roster, so it has an empty submission for everyone else on that.
    """
    select = f"""SELECT key, students.student, origin, present, dropped, report, scheme, id, submission, source
                 FROM students JOIN attempts ON id = {LAST_ATTEMPT} ORDER BY present, key"""
    rows = {row.key: row for row in map(StudentRow._make, book.sql.execute(select))}
    members = _with_rows([work for work in download if work.is_handed_in], rows)
    in_download = set(members)
    stored = {
        key: SUBMISSION.validate_json(row.submission).restored(row.student, book.folder)
        for key, row in rows.items()
    }
    earlier = {work.student: key for key, work in stored.items() if work.is_handed_in and rows[key].present}
    people = [person for person in roster.people if person.student not in members] if roster else []
    found = match({student: stored[key].receipt for student, key in earlier.items()}, people)
    for student in sorted(earlier, key=lambda student: student not in found):
        work = (
            join(stored[earlier[student]], found[student]) if student in found else stored[earlier[student]]
        )
        if work.student not in members:
            members[work.student] = Member(rows.pop(earlier[student]), work)
    members |= _with_rows([work for work in download if work.student not in members], rows)
    leaving = {}
    for row in (row for row in rows.values() if row.present):
        if row.student in members:
            leaving[row.key] = "another submission has this id"
        elif roster:
            leaving[row.key] = "no longer on the roster"
        else:
            members[row.student] = Member(row, stored[row.key])
    ordered = [members[student] for student in sorted(members)]
    kept = (work.student for row, work in ordered if work.is_handed_in and not (row and row.dropped))
    return Enrolment(ordered, tuple(student for student in kept if student not in in_download), leaving)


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


def _with_rows(works: Sequence[Submission], rows: dict[int, StudentRow]) -> dict[str, Member]:
    """Each submission with its row, which is taken out of `rows`.

    People's marks follow the work, if a roster has come and the student goes by another id now.
    """
    found: dict[str, StudentRow] = {}
    for key in itemgetter(0, 1), itemgetter(1), itemgetter(0):
        free = {key((row.student, row.origin)): row for row in rows.values()}
        free.pop("", None)
        for work in works:
            if work.student not in found and (
                row := free.pop(key((work.student, work.receipt.origin)), None)
            ):
                found[work.student] = rows.pop(row.key)
    return {work.student: Member(found.get(work.student), work) for work in works}
