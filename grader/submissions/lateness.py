"""How late one student's work is. A file's modification time is never evidence."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil

from grader.authoring.deadline import Deadline
from grader.results import Receipt

ANOTHER_TERM_DAYS = 120
"""Work that is later than this was probably measured from another term's due date."""
LONGEST_LATE_DAYS = 36_500


@dataclass(frozen=True)
class Lateness:
    """`days` is `None` where no time is known."""

    days: int | None = None
    account: str = ""
    """When the work came and when it was due, in words."""
    pending: str = ""
    """Why a person must give the days."""


def lateness(deadline: Deadline, receipt: Receipt) -> Lateness:
    """The days late, unless the sources leave them in doubt and that could cost marks."""
    late = _by_the_times(deadline, receipt)
    if receipt.is_draft:
        reason = "The work is a draft that was never submitted. To accept it, give its days late."
    else:
        reason = _disagreement(deadline, receipt, late.days) if deadline.costs_marks else ""
    return Lateness(None, late.account, reason) if reason else late


def handed_in(deadline: Deadline, receipt: Receipt) -> str:
    """When the work came, as a sentence. It is empty if no time is known."""
    if not (times := _readings(deadline, receipt.submitted)):
        return ""
    earliest, latest = (shown(pick(times, key=datetime.timestamp)) for pick in (min, max))
    return f"Handed in {earliest}." if earliest == latest else f"Handed in between {earliest} and {latest}."


def closing_time(deadline: Deadline, receipt: Receipt) -> datetime | None:
    """When a student can no longer hand in for marks. With no late rule, that is when the work is due."""
    receipts = [receipt, replace(receipt, due=())] if receipt.is_class_due else [receipt]
    if not (dues := [due for its in receipts if (due := _due(deadline, its))]):
        return None
    limits = [] if deadline.cutoff_days is None else [deadline.cutoff_days]
    if deadline.percent_per_day:
        limits.append(min(ceil(100 / deadline.percent_per_day) - 1, LONGEST_LATE_DAYS))
    late = timedelta(days=min(limits, default=0))
    return max(dues) + max(late, timedelta(minutes=deadline.grace_minutes))


def _disagreement(deadline: Deadline, receipt: Receipt, days: int | None) -> str:
    if days is None:
        return ""
    if (
        receipt.is_class_due
        and deadline.due
        and _by_the_times(deadline, replace(receipt, due=())).days != days
    ):
        return (
            "The roster's due date for the class is not deadline.due, and the two give different days late."
        )
    if days and (whole_day := _as_date_alone(receipt)) and _by_the_times(deadline, whole_day).days != days:
        return "The roster's due time is 00:00, which may stand for the date alone, and the two give different days late."
    if receipt.most_days_late is not None and days > receipt.most_days_late:
        return "The work is later by its time and the due date than the course system says."
    if days and (original := receipt.as_downloaded) and original.submitted:
        other = _by_the_times(deadline, replace(receipt, submitted=original.submitted)).days
        if other is not None and other < days:
            return "The work is later by the roster's time of submission than by the download's."
    return ""


def _as_date_alone(receipt: Receipt) -> Receipt | None:
    """The other reading of a due time of 00:00, which is how some programs save a date. Moodle means it."""
    match receipt.due:
        case [datetime(hour=0, minute=0, second=0, tzinfo=None) as due] if "moodle" not in receipt.ids:
            return replace(receipt, due=(due, due.replace(hour=23, minute=59, second=59)))
    return None


def _by_the_times(deadline: Deadline, receipt: Receipt) -> Lateness:
    """A written time may mean several. That matters only if they differ in days late."""
    due = _due(deadline, receipt)
    if due is None:
        return Lateness()
    was_due = f"It was due {shown(due)}."
    times = _readings(deadline, receipt.submitted)
    if not times:
        is_pending = receipt.flagged_late and deadline.costs_marks
        return (
            Lateness(None, was_due, "The work is flagged as late, but its time is not known.")
            if is_pending
            else Lateness()
        )
    days = {deadline.late_days(time, due) for time in times}
    account = handed_in(deadline, receipt)
    if len(days) > 1:
        reason = (
            "The time of submission is not exact enough to tell the days late."
            if deadline.costs_marks
            else ""
        )
        return Lateness(None, f"{account} {was_due}", reason)
    return Lateness(days.pop(), f"{account} {was_due}")


def _due(deadline: Deadline, receipt: Receipt) -> datetime | None:
    own = max(_readings(deadline, receipt.due), key=datetime.timestamp, default=None)
    is_date_alone = len({time.replace(tzinfo=None) for time in receipt.due}) > 1
    if own and is_date_alone and deadline.due:
        own = datetime.combine(receipt.due[0].date(), deadline.on_the_clock(deadline.due).time())
    return deadline.due_for(own, receipt.extension_days)


def _readings(deadline: Deadline, times: tuple[datetime, ...]) -> list[datetime]:
    """The hour in which clocks go back comes twice. A zone's abbreviation means the assignment's, if it can."""
    local = [
        time for time in times if time.tzinfo and time.utcoffset() == deadline.on_the_clock(time).utcoffset()
    ]
    return [deadline.on_the_clock(time.replace(fold=fold)) for time in local or times for fold in (0, 1)]


def shown(time: datetime) -> str:
    """A time, for a sentence."""
    return f"{time:%a} {time.day} {time:%b %Y %H:%M}{f':{time:%S}' if time.second else ''} {time:%Z}"
