"""Reads the columns of a roster that bear on lateness, and finds those that might and were not read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from typing import Literal, TypeVar

from grader.errors import InputError
from grader.results import Receipt
from grader.submissions.table import Line, Table, heading_key
from grader.submissions.times import NUMERIC, Unclear, day_comes_first, read_time

T = TypeVar("T")

Meaning = Literal["submitted", "due", "extension_days", "overrides", "ignore"]
"""What the instructor may say that a column is. Of `overrides`, only dates other than the commonest count."""

HEADINGS = {
    "submitted": (
        "submitted, submitted at, submitted on, submission time, submission date, date submitted, time submitted, "
        "timestamp, handed in, Last modified (submission)"
    ),
    "due": "due, due date, due at, deadline",
    "new due": (
        "new due, new due date, new deadline, extended due date, extended deadline, extended to, extended until, "
        "extension date, extension due date, revised due date"
    ),
    "extension_days": "extension_days, extension, extension day, extra days, days extension, days of extension",
    "status": "status",
}
MEANINGS = {heading_key(heading): meaning for meaning, its in HEADINGS.items() for heading in its.split(", ")}
SYSTEMS_OWN = {
    "canvas": r".* \(\d+\)|.*(Current|Final|Override) (Score|Points|Grade|Status).*|Section",
    "moodle": r"Last modified \(grade\)|Allow submissions from|Cut-off date|Time limit|Online text|Feedback comments",
    "blackboard": r".*\|\d+|Last Access|Availability|(Grading|Marking) Notes|Feedback to Learner",
    "": r".*Lateness \(H:M:S\)|.* - (Submission Time|Max Points)|.*\([\d.]+ pts\)",  # Gradescope's.
}
NOTHING = {"", "-", "\u2013", "\u2014", "n/a", "na", "none", "null", "nan", "#n/a"}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber)|[eyt])?\b"
DATE_OR_DAYS = re.compile(
    rf"\b\d{{4}}([-/.])\d\d?\1\d|\b\d\d?(?:st|nd|rd|th)?[ -]?{MONTH}|\b{MONTH}\.? \d"
    r"|\d ?(?:d|days?|weeks?|hours?)\b|\b(?:a|one|two|three|four|five|six|seven|ten)[ -](?:day|week)s?\b",
    re.IGNORECASE,
)
ABOUT_TIME = re.compile(
    r"days?\b|\b(?:late|exten|ext\b|extra\b|grace|slip|due\b|deadline|date\b|hours\b|special consid)",
    re.IGNORECASE,
)
TIME_OF_DAY = re.compile(r"\d\d?(?::\d\d){1,2}(?: ?[ap]m)?|\d\d?(?:\.\d\d)? ?[ap]m", re.IGNORECASE)
MIDNIGHT = re.compile(r"[ T]0?0:00(?::00(?:\.0+)?)?$")
DATE_CELL = re.compile(r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)")
DATED = "submitted", "due", "new due", "overrides"
GRANTED = re.compile(r"Extension granted until:? *(.+?(?:[AP]M|\d:\d\d(?! ?[AP]M)))", re.IGNORECASE)
LATE_BY = re.compile(r"((?:\d+ (?:year|day|hour|min|sec)s? )+)late\b")


class TimeColumns:
    """`said` is what the instructor has said of columns, by their headings."""

    def __init__(
        self, table: Table, system: str, said: Mapping[str, Meaning], others: Iterable[int | None]
    ) -> None:
        self._table, self._is_moodle = table, system == "moodle"
        self._columns: dict[str, list[int]] = {}
        meanings = MEANINGS | {heading_key(heading): meaning for heading, meaning in said.items()}
        unread, others, rows = [], set(others), table.rows
        self._time_beside: dict[int, int] = {}
        for at, key in enumerate(map(heading_key, table.header.cells)):
            if at and key not in map(heading_key, said) and _is_time_of_date(table, at, meanings):
                self._time_beside[at - 1] = at
            elif key in meanings:
                if meanings[key] != "ignore":
                    table.column(key)  # It refuses two columns of one name.
                self._columns.setdefault(meanings[key], []).append(at)
            elif at not in others and not re.fullmatch(SYSTEMS_OWN[system], table.header[at], re.IGNORECASE):
                unread.append(at)
        self._refuse_misspellings(unread)
        self.unread = [table.header[at] for at in unread if _has_times(table.header[at], _filled(table, at))]
        """The headings of other columns that hold dates or days."""
        dated = [at for kind in DATED for at in self._columns.get(kind, ())]
        for at in dated if table.is_workbook else ():
            _refuse_swapped(table, at)
        # Some programs save a date as its first second. A whole class does not hand in at that.
        self._dates_alone = {
            at
            for at in self._columns.get("submitted", ())
            if len(cells := _filled(table, at)) > 1
            and all(map(MIDNIGHT.search, cells))
            and not self._is_moodle
        }
        self._day_first = day_comes_first(line[at] for line in rows for at in dated)
        self._usual = {
            at: _commonest([self._cell(line, at) for line in rows])
            for at in self._columns.get("overrides", ())
        }
        # One override makes Moodle show a due date for everyone.
        self._is_for_everyone = self._is_moodle and "duedate" not in map(heading_key, said)
        self._tells_lateness = self._is_moodle and any(
            re.search(r"\b(late|overdue)\b", self._status(line)) for line in rows
        )

    def add(self, line: Line, receipt: Receipt) -> Receipt:
        """A person's receipt, with their times."""
        status = self._status(line)
        granted = GRANTED.search(status)
        overrides = {
            at: self._time(line, cell)
            for at, usual in self._usual.items()
            if (cell := self._cell(line, at)) != usual
        }
        own = self._times(line, "new due") or (self._time(line, granted[1]) if granted else ())
        own = own or self._agreed(line, overrides, ())
        due = own or self._times(line, "due")
        days = {at: self._days(line, line[at]) for at in self._columns.get("extension_days", ())}
        receipt = replace(
            receipt,
            submitted=self._times(line, "submitted"),
            due=due,
            is_class_due=bool(due and not own and self._is_for_everyone),
            extension_days=self._agreed(line, days, 0.0),
            flagged_late=bool(re.search(r"(?<!not )\blate\b", status, re.IGNORECASE)),
            is_draft=self._is_moodle and status.startswith("Draft"),
        )
        return self._with_moodles_word(receipt, status) if self._tells_lateness else receipt

    @staticmethod
    def _with_moodles_word(receipt: Receipt, status: str) -> Receipt:
        """Moodle says how late work is, in its two largest units. Its times have no seconds."""
        if not (late := LATE_BY.search(status)):
            is_on_time = status.startswith("Submitted") and not receipt.flagged_late
            return replace(receipt, most_days_late=0) if is_on_time else receipt
        units = {unit: int(number) for number, unit in re.findall(r"(\d+) (year|day|hour|min|sec)", late[1])}
        submitted = tuple(
            time.replace(second=time.second or units.get("sec", 0) % 60) for time in receipt.submitted
        )
        days = 366 * units.get("year", 0) + units.get("day", 0) + 1
        return replace(receipt, submitted=submitted, most_days_late=days)

    def _refuse_misspellings(self, unread: list[int]) -> None:
        for meaning in {"submitted", "extension_days"} - self._columns.keys():
            for heading in (self._table.header[at] for at in unread):
                if get_close_matches(heading_key(heading), [heading_key(meaning)], cutoff=0.85):
                    raise InputError(
                        f"{self._table.path} has a column '{heading}'. Call it {meaning}, or give "
                        f"--column '{heading}=ignore'."
                    )

    def _status(self, line: Line) -> str:
        return " ".join(line[at] for at in self._columns.get("status", ()))

    def _cell(self, line: Line, at: int) -> str:
        """A date, with any time of day that the next column gives."""
        date = MIDNIGHT.sub("", line[at]) if at in self._dates_alone or at in self._time_beside else line[at]
        parts = date, line[self._time_beside.get(at)]
        return " ".join(part for part in parts if part.lower() not in NOTHING)

    def _times(self, line: Line, kind: str) -> tuple[datetime, ...]:
        return self._agreed(
            line, {at: self._time(line, self._cell(line, at)) for at in self._columns.get(kind, ())}, ()
        )

    def _agreed(self, line: Line, values: Mapping[int, T], nothing: T) -> T:
        """The one value that columns of one meaning give."""
        given = {value: self._table.header[at] for at, value in values.items() if value}
        if len(given) > 1:
            one, other, *_ = given.values()
            raise InputError(
                f"{self._table.path}, line {line.number}: the columns '{one}' and '{other}' disagree. "
                f"Correct one, or leave one out with an option such as --column '{other}=ignore'."
            )
        return next(iter(given), nothing)

    def _time(self, line: Line, text: str) -> tuple[datetime, ...]:
        try:
            return () if text.lower() in NOTHING else read_time(text, self._day_first)
        except Unclear as error:
            raise InputError(f"{self._table.path}, line {line.number}: '{text}' {error}.") from None

    def _days(self, line: Line, text: str) -> float:
        if (text := text.lower()) in NOTHING:
            return 0
        if found := re.fullmatch(r"\+?(\d{1,3}(?:[.,]\d\d?|\.\d+)?(?:e[-+]0[01])?) ?(d|days?)?", text):
            return float(found[1].replace(",", "."))
        raise InputError(
            f"{self._table.path}, line {line.number}: the extension '{text}' is not a number of days. Write it as 2 or 0.5."
        )


def _filled(table: Table, at: int) -> list[str]:
    return [line[at][:200] for line in table.rows if line[at].lower() not in NOTHING]


def _is_time_of_date(table: Table, at: int, meanings: Mapping[str, str]) -> bool:
    """Whether a column has the times of day of the dates before it, as `Due time` after `Due date` has."""
    date, time = heading_key(table.header[at - 1]), heading_key(table.header[at])
    if meanings.get(date) not in DATED or "time" not in time:
        return False
    is_named_for_it = (
        time.replace("time", "") in ("", date.replace("date", "")) or meanings.get(time) == meanings[date]
    )
    return (
        is_named_for_it
        and all(map(TIME_OF_DAY.fullmatch, _filled(table, at)))
        and not any(":" in MIDNIGHT.sub("", cell) for cell in _filled(table, at - 1))
    )


def _refuse_swapped(table: Table, at: int) -> None:
    """A spreadsheet that expects the other order takes 03/05/2021 for a date, and leaves 26/04/2021 as text."""
    dates = [(line, found) for line in table.rows if (found := DATE_CELL.match(line[at]))]
    typed = next((cell for cell in _filled(table, at) if day_comes_first([cell]) is not None), "")
    if typed and all(int(found["day"]) <= 12 for _, found in dates):
        for line in (line for line, found in dates if found["day"] != found["month"]):
            raise InputError(
                f"{table.path}, line {line.number}: '{line[at]}' may have its day and month the wrong way round, "
                f"as the spreadsheet did not take '{typed}' for a date. Check that column, and type its dates as "
                "2021-04-23."
            )


def _has_times(heading: str, cells: list[str]) -> bool:
    """Whether a column holds dates or days. Bare numbers count only under a heading that speaks of time."""
    dates = [cell.lower() for cell in cells if DATE_OR_DAYS.search(cell) or NUMERIC.search(cell)]
    if "exten" in heading.lower() and {"yes", "y", "true", "granted", "approved"} & set(
        map(str.lower, cells)
    ):
        return True
    if ABOUT_TIME.search(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", heading)):
        return bool(dates) or any(
            re.fullmatch(r"\+?[\d.,/]*[1-9][\d.,/]*", cell) or TIME_OF_DAY.fullmatch(cell) for cell in cells
        )
    return bool(dates) and (2 * len(dates) >= len(cells) or any("exten" in cell for cell in dates))


def _commonest(cells: list[str]) -> str:
    return max(dict.fromkeys(cells), key=cells.count, default="")
