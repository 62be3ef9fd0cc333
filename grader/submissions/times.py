"""Reads dates and times as people and course systems write them."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

NUMERIC = re.compile(r"(?<![\d:./-])(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:])")
SERIAL = re.compile(r"[3-7]\d{4}([.,]\d+)?")
"""A spreadsheet's count of days."""
ZONE = re.compile(r"(?<=[\dMm]) +(?![AP]M\b)\(?([A-Z]{3,5})\)?$")
FORM = "Write it as 2021-04-23 21:58"


class Unclear(ValueError):
    """A time cannot be read in just one way. The message follows the text, and gives the remedy."""


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What dates such as 23/04/2021 show of the order of day and month, if they all agree."""
    pairs = [(int(found[1]), int(found[3])) for text in texts if (found := NUMERIC.search(text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_time(text: str, day_first: bool | None = None) -> tuple[datetime, ...]:
    """The times that a text may stand for. A date alone gives the first and last second of its day."""
    text = " ".join(text.replace("o'clock", "").split())
    if SERIAL.fullmatch(text):
        time = datetime(1899, 12, 30) + timedelta(seconds=round(86400 * float(text.replace(",", "."))))
        text = str(time.date() if text.isdigit() else time)
    if numeric := NUMERIC.search(text):
        first, second = int(numeric[1]), int(numeric[3])
        if day_first is None and first != second and max(first, second) <= 12:
            raise Unclear(f"is ambiguous: the day or the month may come first. {FORM}")
        day, month = (first, second) if first > 12 or (day_first and second <= 12) else (second, first)
        year = numeric[4] if len(numeric[4]) == 4 else f"20{numeric[4]}"
        text = f"{text[: numeric.start()]}{year}-{month:02}-{day:02}{text[numeric.end() :]}"
    text = re.sub(r"(?<= )(\d{1,2})\.(\d\d)(?= ?[AaPp][Mm]|$)", r"\1:\2", text)
    text = re.sub(r"(GMT|UTC)(?=[-+]\d)", "", text)  # dateutil would turn the sign round, as POSIX does.
    zone = ZONE.search(text)
    start, end = (
        _parse(text[: zone.start()] if zone else text, default)
        for default in (datetime(1904, 1, 1), datetime(1908, 3, 3, 23))
    )
    if start.date() != end.date() or start.year < 1970:
        raise Unclear(f"lacks its day, month or year. {FORM}")
    times = (start,) if start == end else (start, end.replace(minute=59, second=59))
    if not zone or start.tzinfo:
        return times
    if readings := tuple(reading for time in times for reading in in_named_zone(time, zone[1])):
        return readings
    raise Unclear(f"has a zone that is not known. {FORM}+10:00")


def in_named_zone(time: datetime, abbreviation: str) -> tuple[datetime, ...]:
    """A time in each zone that goes by an abbreviation. CST, for one, is three."""
    return tuple(
        time.replace(tzinfo=timezone(offset)) for offset in sorted(_offsets(time.year).get(abbreviation, ()))
    )


@cache
def _offsets(year: int) -> dict[str, set[timedelta]]:
    offsets: dict[str, set[timedelta]] = {}
    for zone in map(ZoneInfo, available_timezones()):
        for time in (datetime(year, month, 15, tzinfo=UTC).astimezone(zone) for month in (1, 7)):
            offsets.setdefault(time.tzname() or "", set()).add(time.utcoffset() or timedelta())
    return offsets


def _parse(text: str, default: datetime) -> datetime:
    try:
        with warnings.catch_warnings(action="error"):
            time = parser.parse(text[:100], default=default, tzinfos=_fixed_zone)
        return time.replace(microsecond=0)
    except (ValueError, OverflowError, ArithmeticError, Warning):
        raise Unclear(f"is not a date and time. {FORM}") from None


def _fixed_zone(name: str | None, offset: int | None) -> timezone | None:
    """Keeps this machine's own zone out of it."""
    if offset is None and name:
        raise ValueError(name)
    return None if offset is None else timezone(timedelta(seconds=offset))
