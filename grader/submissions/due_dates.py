"""Checks a class's due date against its roster and its times of submission, before lateness costs anyone a mark."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from shlex import quote

from grader.authoring.deadline import Deadline
from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.choosing import listed
from grader.submissions.lateness import ANOTHER_TERM_DAYS, lateness, shown
from grader.submissions.roster import Roster
from grader.submissions.submission import Submission

MONTH_DAYS, YEAR_DAYS = 28, 300


def with_class_due(roster: Roster, deadline: Deadline) -> Roster:
    """In Moodle's column of due dates, the commonest is the class's, and the others are students' own."""
    if not deadline.zone and any(person.receipt.due for person in roster.people):
        raise InputError(
            f"{roster.table.path} has due dates, but the assignment has no time zone. "
            "Give it one, such as --option deadline.zone=Australia/Sydney."
        )
    dates = Counter(deadline.on_the_clock(p.receipt.due[0]) for p in roster.people if p.receipt.is_class_due)
    usual, ours = max(sorted(dates), key=lambda date: dates[date], default=None), deadline.due_for()
    if usual and ours and ours in dates and ours < usual:  # Most of the class has an override.
        usual = ours
    people = [
        replace(person, receipt=replace(person.receipt, is_class_due=False))
        if person.receipt.is_class_due and deadline.on_the_clock(person.receipt.due[0]) != usual
        else person
        for person in roster.people
    ]
    return replace(roster, people=people)


def refuse_another_terms(deadline: Deadline, students: Iterable[Iterable[Receipt]]) -> None:
    """Refuse a due date that cannot be this class's. Each student has a receipt for each attempt, the last first."""
    if not deadline.costs_marks:
        return
    least = [days for attempts in students if (days := _least_late(deadline, attempts)) is not None]
    far = sorted(days for days in least if days > MONTH_DAYS)
    is_everyone = len(far) == len(least) >= 3
    is_most = 4 * sum(days > ANOTHER_TERM_DAYS for days in far) >= 3 * len(least) > 0
    if is_everyone or is_most or sum(days > YEAR_DAYS for days in far) >= 5:
        due = deadline.due_for()
        setting = f"deadline.due, {shown(due)}," if due else "The roster's due date"
        raise InputError(
            f"{setting} cannot be this class's due date: {len(far):,} of the {len(least):,} submissions with a time would "
            f"be {far[0]:,} or more days late. Give the right one with --option deadline.due=YYYY-MM-DDTHH:MM, and check "
            "any due dates on the roster. If this is only the late work, mark it into the folder that holds the rest."
        )


def check_roster(deadline: Deadline, roster: Roster | None, works: Sequence[Submission]) -> Iterator[str]:
    """Warnings of sources that disagree. Raises `InputError` if a column that was not read may decide a mark."""
    if not deadline.costs_marks:
        return
    found = [(work, lateness(deadline, work.receipt)) for work in works if work.is_handed_in]
    if roster and roster.unread:
        heading = roster.unread[0]
        words = (
            f"{roster.table.path} has dates or days under {listed(roster.unread)}, which the grader has not read. Say "
            f"what each column is with an option such as --column {quote(f'{heading}=ignore')}. A column may be "
            "submitted, due, extension_days or ignore."
        )
        is_timed = any(work.receipt.submitted for work, _ in found)
        if any(late.days or late.pending for _, late in found) or (deadline.due and not is_timed):
            raise InputError(f"Lateness costs marks, and {words}")
        yield words
    theirs = next((deadline.on_the_clock(w.receipt.due[0]) for w in works if w.receipt.is_class_due), None)
    if theirs and (ours := deadline.due_for()) and theirs != ours:
        yield (
            f"The roster's column `Due date` has {shown(theirs)} for the class, and deadline.due is {shown(ours)}. "
            f"Anyone for whom that matters is pending. To use Moodle's, give --option deadline.due={theirs:%Y-%m-%dT%H:%M}. "
            "To use yours, with Moodle's overrides, give --column 'Due date=overrides'."
        )
    excused = [
        work.student
        for work, late in found
        if work.receipt.flagged_late
        and late.days == 0
        and not (work.receipt.due or work.receipt.extension_days)
    ]
    if excused:
        yield f"Flagged as late, but on time by deadline.due, so nothing was taken off: {listed(excused)}."


def _least_late(deadline: Deadline, attempts: Iterable[Receipt]) -> int | None:
    """The days late of a student's last attempt, or of an earlier one if the last is very late."""
    least = None
    for receipt in attempts:
        days = lateness(
            deadline, replace(receipt, most_days_late=None, is_draft=False, as_downloaded=None)
        ).days
        if days is not None:
            least = min(days, least or days)
        if least is None or least <= MONTH_DAYS:
            break
    return least
