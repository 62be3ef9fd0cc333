"""Dates as milliseconds since 1970. One that names no time zone is in UTC, on every machine."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

ISO_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"

_DIRECTIVES = {
    "yy": "%y",
    "y": "%Y",
    "MMMM": "%B",
    "MMM": "%b",
    "M": "%m",
    "d": "%d",
    "D": "%j",
    "EEEE": "%A",
    "E": "%a",
    "H": "%H",
    "h": "%I",
    "a": "%p",
    "m": "%M",
    "s": "%S",
    "S": "%f",
    "z": "%z",
    "Z": "%z",
    "X": "%z",
}


def milliseconds(moment: datetime) -> float:
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return (moment - datetime(1970, 1, 1, tzinfo=UTC)) / timedelta(milliseconds=1)


def iso_text(moment: float) -> str:
    """From milliseconds. Midnight is left out."""
    return (datetime(1970, 1, 1) + timedelta(milliseconds=moment)).isoformat().removesuffix("T00:00:00")


def java_date_parser(pattern: str) -> Callable[[str], float]:
    """A parser for one of Java's date patterns, such as ``yyyy-MM-dd HH:mm``."""

    def directive(part: re.Match[str]) -> str:
        text = part[0]
        if text.startswith("'"):
            return text[1:-1] or "'"
        if text not in _DIRECTIVES and text[0] not in _DIRECTIVES:
            raise ValueError(
                f"{text!r} in the date pattern is not supported. Use y M d D E H h a m s S z Z X."
            )
        return _DIRECTIVES.get(text) or _DIRECTIVES[text[0]]

    layout = re.sub(r"'[^']*'|([A-Za-z])\1*", directive, pattern.replace("%", "%%"))

    # Java takes a pattern without a year to mean 1970, and Python 1900.
    prefix, layout = ("", layout) if "%y" in layout.lower() else ("1970 ", f"%Y {layout}")

    def parse(cell: str) -> float:
        text = re.sub("UTC|GMT", "Z", re.sub("(UTC|GMT)(?=[+-])", "", cell)) if "%z" in layout else cell
        try:
            return milliseconds(datetime.strptime(prefix + text, layout))
        except (ValueError, re.error):
            raise ValueError(f"{cell!r} is not a date of the form {pattern}.") from None

    return parse
