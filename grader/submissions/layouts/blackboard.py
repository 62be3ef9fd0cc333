"""Blackboard: flat files called `Title_USER_attempt_TIME_name`, with a receipt, `….txt`, for each attempt."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import takewhile

from grader.decoding import as_text
from grader.results import Receipt
from grader.submissions.items import Item, Refused
from grader.submissions.submission import PackedSubmission
from grader.submissions.times import Unclear, in_named_zone, read_time

FORM = re.compile(r"(?P<who>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
NAME = re.compile(r"[^:\n]*: *(?P<name>.*?) *\((?P<user>[^()\n]+)\)\s*\n")
FILE = re.compile(r"^\t[^:\n]*: ?(?P<original>.+)\n\t[^:\n]*: ?(?P<stored>.+)$", re.MULTILINE)
DATE = re.compile(
    r"^[^:\n]*: *(?P<date>.*\b\d{4}\b.*\d[:.]\d\d.*?)(?: (?![AP]M\b)(?P<zone>[A-Z]{3,5}))? *$", re.M
)
LONGEST_RECEIPT = 1 << 20

Attempt = dict[str | None, Item]
"""Its files by their names, and its receipt under `None`."""


def sort(items: Sequence[Item]) -> tuple[list[PackedSubmission], list[Item]] | None:
    people: dict[str, dict[str, Attempt]] = {}
    loose = []
    for item in items:
        if found := FORM.fullmatch(item.name):
            people.setdefault(found["who"], {}).setdefault(found["time"], {})[found["file"]] = item
        else:
            loose.append(item)
    if not people:
        return None
    receipts = {who: _receipt(attempts[max(attempts)]) for who, attempts in people.items()}
    named = {who: found for who, text in receipts.items() if (found := NAME.match(text))}
    titles = [who.removesuffix(found["user"]) for who, found in named.items() if who.endswith(found["user"])]
    shared = takewhile(
        lambda words: len(set(words)) == 1, zip(*(who.split("_")[:-1] for who in people), strict=False)
    )
    title = titles[0] if titles else "".join(f"{words[0]}_" for words in shared)
    packed_submissions = []
    for who, attempts in people.items():
        *earlier, latest = sorted(attempts)
        name, user = named[who].group("name", "user") if who in named else ("", who.removeprefix(title))
        receipt = Receipt(name, {"username": user}, _submitted(latest, receipts[who]))
        aside = [Item(f"attempt {time}", True, members=_files(attempts[time])) for time in earlier]
        aside += [replace(item, name="receipt.txt") for file, item in attempts[latest].items() if not file]
        packed_submissions.append(PackedSubmission(user, _files(attempts[latest]), aside, receipt))
    return packed_submissions, loose


def _receipt(attempt: Attempt) -> str:
    with suppress(KeyError, Refused):
        return as_text(attempt[None].read(LONGEST_RECEIPT))
    return ""


def _files(attempt: Attempt) -> list[Item]:
    originals = {found["stored"]: found["original"] for found in FILE.finditer(_receipt(attempt))}
    return [replace(item, name=originals.get(item.name, file)) for file, item in attempt.items() if file]


def _submitted(stamp: str, receipt: str) -> tuple[datetime, ...]:
    """The receipt's time if its language can be read, or else the name's. Only the receipt has the zone."""
    # What follows the first blank line is the student's own text.
    found = DATE.search("\n".join(receipt.partition("\n\n")[0].split("\n")[2:]))
    try:
        time = datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return ()
    if not found:
        return (time,)
    with suppress(Unclear):
        time = read_time(found["date"])[0]
    return in_named_zone(time, found["zone"]) if found["zone"] and not time.tzinfo else (time,)
