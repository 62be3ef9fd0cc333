"""How late one student's work is. A file's modification time is never evidence."""

from dataclasses import dataclass
from datetime import datetime

from grader.authoring.deadline import Deadline
from grader.results import Receipt


@dataclass(frozen=True)
class Lateness:
    """`days` is `None` where no time is known."""

    days: int | None = None
    account: str = ""
    """When the work came and when it was due, in words."""
    pending: str = ""
    """Why a person must give the days."""


def lateness(deadline: Deadline, receipt: Receipt) -> Lateness:
    """A written time may mean several. That matters only if they differ in days late."""
    due = _due(deadline, receipt)
    if due is None:
        return Lateness()
    was_due = f"It was due {_shown(due)}."
    times = _readings(deadline, receipt.submitted)
    if not times:
        is_pending = receipt.flagged_late and deadline.costs_marks
        return (
            Lateness(None, was_due, "The work is flagged as late, but its time is not known.")
            if is_pending
            else Lateness()
        )
    days = {deadline.late_days(time, due) for time in times}
    earliest, latest = (_shown(pick(times, key=datetime.timestamp)) for pick in (min, max))
    account = (
        f"Handed in {earliest}." if earliest == latest else f"Handed in between {earliest} and {latest}."
    )
    if len(days) > 1:
        reason = "The time of submission is not exact enough to tell the days late." if deadline.costs_marks else ""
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


def _shown(time: datetime) -> str:
    return f"{time:%a} {time.day} {time:%b %Y %H:%M}{f':{time:%S}' if time.second else ''} {time:%Z}"
