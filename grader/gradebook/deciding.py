"""Records what people decide: marks, comments, days late, and which file to mark."""

import re
from fractions import Fraction

from grader.errors import InputError
from grader.gradebook.entry import LATE, Entry, Grounds
from grader.gradebook.history import note_changes, now
from grader.gradebook.reading import Gradebook
from grader.marking.fingerprints import digest
from grader.results import format_marks

LONGEST_TEXT = 10_000


class Conflict(InputError):
    """What the person saw is no longer so."""


def comment_item(question: str, text: str) -> str:
    """Each comment is an item of its own, so two people's comments never clash."""
    return f"comment:{question}:{digest(text)[:12]}"


def version_of(entry: Entry, item: str) -> str:
    """Names what a person sees of an item. A decision is refused if this has changed since."""
    return digest(entry.last[item].id if item in entry.last else 0, entry.grounds(item))[:12]


def decide(
    book: Gradebook,
    key: int,
    item: str,
    value: str | None,
    *,
    who: str,
    reason: str = "",
    seen: str | None = None,
) -> Entry:
    """Record a decision, or withdraw one with `None`. Making it again clears its flag. Returns the new entry."""
    who, reason = who.strip(), reason.strip()
    if not who:
        raise InputError("Give your name first. It is kept with each mark.")
    if max(len(who), len(reason), len(value or "")) > LONGEST_TEXT:
        raise InputError(f"That is over the limit of {LONGEST_TEXT:,} characters. Shorten it.")
    with book.transaction():
        entry = book.entry(key)
        grounds = entry.grounds(item)
        if seen is not None and seen != version_of(entry, item):
            other = entry.last.get(item)
            cause = f"{other.who} has just changed this" if other else "This has just been marked again"
            raise Conflict(f"{cause}, so yours was not saved. Look at it, and decide again.")
        if value is None and item not in entry.decisions:
            return entry
        if value is not None:
            if grounds is None:
                raise InputError(f"{entry.student} has nothing called '{item}' to decide on.")
            value = _checked(entry, item, value, grounds, reason)
        work, basis, _ = grounds or Grounds("")
        row = key, item, value, reason, work, basis, who, now()
        book.sql.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        why = reason or ("marked by hand" if value is not None else "a mark by hand was withdrawn")
        note_changes(book, key, book.entry(key).standing(), who, lambda _: why, by_hand=True)
        return book.entry(key)


def _checked(entry: Entry, item: str, value: str, grounds: Grounds, reason: str) -> str:
    kind, _, subject = item.partition(":")
    value = value.strip()
    if kind == "file":
        if value not in {*entry.hand_in.files, *entry.hand_in.aside}:
            raise InputError(f"{entry.student} did not hand in '{value}'.")
        return value
    if kind == "comment":
        if not value:
            raise InputError("The comment is empty.")
        return value
    if item == LATE:
        if not re.fullmatch("[0-9]{1,4}", value):
            raise InputError(f"'{value}' is not a whole number of days. Give 0 for work that is on time.")
        value = str(int(value))
    else:
        most = next(check.marks for check in entry.automatic.checks if check.id == subject)
        is_number = re.fullmatch(r"[0-9]{0,9}[.,]?[0-9]{1,9}|[0-9]{1,9}/[1-9][0-9]{0,8}", value)
        if not is_number or (marks := Fraction(value.replace(",", "."))) > most:
            raise InputError(f"'{value}' is not a mark from 0 to {format_marks(most)}.")
        value = str(marks)
    if grounds.value not in (None, value) and not reason:
        raise InputError("This overrides the grader. Give a reason.")
    return value
