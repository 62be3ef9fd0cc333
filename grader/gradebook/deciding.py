"""Records what people decide: marks, comments, days late, and which file to mark."""

import json
import re
from dataclasses import asdict
from fractions import Fraction

from grader.errors import InputError
from grader.fingerprints import digest
from grader.gradebook.decisions import LATE, Decision, DecisionBasis, Item, Kind, Pin, Value
from grader.gradebook.entry import Entry
from grader.gradebook.history import add_line, note_changes, now
from grader.gradebook.reading import Gradebook
from grader.results import format_marks

LONGEST_TEXT = 10_000
DAYS_LATE = "days late"


class Conflict(InputError):
    """What the person saw is no longer so."""


def version_of(entry: Entry, item: Item) -> str:
    """Names what a person sees of an item. A decision is refused if this has changed since.

    Giving a comment replaces nothing, so the comments of a question share a version, which follows the work alone.
    """
    if item.kind is Kind.COMMENT:
        return digest(entry.key, item.subject, entry.basis(item))[:16]
    return digest(entry.key, item, entry.last[item].id if item in entry.last else 0, entry.basis(item))[:16]


def decide(
    book: Gradebook,
    key: int,
    item: Item,
    typed: str | None,
    *,
    who: str,
    reason: str = "",
    seen: str | None = None,
    pin: Pin | None = None,
    batch: int | None = None,
) -> Entry:
    """Record what a person typed, or withdraw a decision with `None`. Returns the new entry.

    Making a decision again clears its flag.
    """
    who, reason = signed_by(who), reason.strip()
    refuse_long(reason, typed or "")
    with book.transaction():
        entry = book.entry(key)
        refuse_unseen(entry, item, seen)
        basis = entry.basis(item)
        if typed is None and item not in entry.decisions:
            return entry
        value = None
        if typed is not None:
            if item.kind is Kind.COMMENT and item not in book.comments(item.subject):
                raise InputError("That comment has been deleted.")
            if basis is None:
                raise InputError(f"There is nothing called '{item}' to decide on.")
            value = _read_value(entry, item, typed.strip())
            if item.kind in (Kind.MARK, Kind.LATE) and basis.value not in (None, value) and not reason:
                raise InputError("This overrides the grader. Give a reason.")
        work, found, _ = basis or DecisionBasis("")
        decision = Decision(0, item, value, reason, work, found, who, "", pin, batch)
        return append(book, entry, decision, who, reason or _cause(book, item, value))


def append(book: Gradebook, entry: Entry, decision: Decision, who: str, why: str) -> Entry:
    """Add a decision to the log, with its lines of history, inside a transaction. Returns the new entry."""
    item, value = decision.item, decision.value
    stored = None if value is None else "" if item.kind is Kind.COMMENT else str(value)
    pin = decision.pin and json.dumps(asdict(decision.pin))
    basis = decision.reason, decision.work, decision.found
    book.sql.execute(
        """INSERT INTO decisions (student, kind, subject, comment, value, pin, batch, reason, work, found, who, at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [entry.key, *item, stored, pin, decision.batch, *basis, decision.who, now()],
    )
    new = book.entry(entry.key)
    if item == LATE and (days := (entry.lateness.days, new.lateness.days))[0] != days[1]:
        before, after = ("not known" if number is None else str(number) for number in days)
        add_line(book, entry.key, DAYS_LATE, before, after, who, why)
    note_changes(book, entry.key, new.standing(), who, lambda _: why, by_hand=True)
    return book.entry(entry.key)


def refuse_unseen(entry: Entry, item: Item, seen: str | None) -> None:
    """Raise `Conflict` if the item is no longer at the version that the person saw."""
    if seen is None or seen == version_of(entry, item):
        return
    other = None if item.kind is Kind.COMMENT else entry.last.get(item)
    is_by_hand = other and item not in entry.flags
    cause = (
        f"{other.who} has just changed this" if other and is_by_hand else "This has just been marked again"
    )
    raise Conflict(f"{cause}, so yours was not saved. Look at it, and decide again.")


def signed_by(who: str) -> str:
    """The name that is kept with a decision."""
    if not (who := who.strip()):
        raise InputError("Give your name first. It is kept with each mark.")
    refuse_long(who)
    return who


def refuse_long(*texts: str) -> None:
    if max(map(len, texts)) > LONGEST_TEXT:
        raise InputError(f"That is over the limit of {LONGEST_TEXT:,} characters. Shorten it.")


def read_marks(typed: str) -> Fraction | None:
    """Marks as a person types them: `2`, `1.5`, `1,5` or `3/2`."""
    is_number = re.fullmatch(r"[0-9]{0,9}[.,]?[0-9]{1,9}|[0-9]{1,9}/[1-9][0-9]{0,8}", typed)
    return Fraction(typed.replace(",", ".")) if is_number else None


def _cause(book: Gradebook, item: Item, value: Value | None) -> str:
    if item.kind is Kind.COMMENT:
        comment = book.comments(item.subject, deleted=True)[item]
        return f"a comment was {'taken back' if value is None else 'given'}: {comment}"
    return "marked by hand" if value is not None else "a mark by hand was withdrawn"


def _read_value(entry: Entry, item: Item, typed: str) -> Value:
    match item.kind:
        case Kind.COMMENT:
            return ""
        case Kind.FILE:
            if typed not in {*entry.submission.files, *entry.submission.aside}:
                raise InputError(f"'{typed}' was not handed in.")
            return typed
        case Kind.LATE:
            if not re.fullmatch("[0-9]{1,4}", typed):
                raise InputError(f"'{typed}' is not a whole number of days. Give 0 for work that is on time.")
            return int(typed)
        case Kind.MARK:
            most = next(check.marks for check in entry.automatic.checks if check.id == item.subject)
            if (marks := read_marks(typed)) is None or marks > most:
                raise InputError(f"'{typed}' is not a mark from 0 to {format_marks(most)}.")
            return marks
