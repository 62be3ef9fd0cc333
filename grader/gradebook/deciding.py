"""Records what people decide: marks, comments, days late, and which file to mark."""

import re
from fractions import Fraction

from grader.errors import InputError
from grader.fingerprints import digest
from grader.gradebook.decisions import DecisionBasis, Item, Kind, Value
from grader.gradebook.entry import Entry
from grader.gradebook.history import note_changes, now
from grader.gradebook.reading import Gradebook
from grader.results import format_marks

LONGEST_TEXT = 10_000


class Conflict(InputError):
    """What the person saw is no longer so."""


def comment_item(book: Gradebook, question: str, text: str, who: str) -> Item:
    """The item of a question's comment with these words. It is added to the reusable comments if it is new."""
    if not (text := text.strip()):
        raise InputError("The comment is empty.")
    _refuse_long(text)
    with book.transaction():
        for item, known in book.comments(question).items():
            if known == text:
                return item
        comment = book.sql.execute("INSERT INTO comments (question) VALUES (?)", [question]).lastrowid
        book.sql.execute(
            "INSERT INTO comment_versions (comment, text, who, at) VALUES (?, ?, ?, ?)",
            [comment, text, who, now()],
        )
    return Item(Kind.COMMENT, question, comment)


def version_of(entry: Entry, item: Item) -> str:
    """Names what a person sees of an item. A decision is refused if this has changed since."""
    return digest(entry.last[item].id if item in entry.last else 0, entry.basis(item))[:12]


def decide(
    book: Gradebook,
    key: int,
    item: Item,
    typed: str | None,
    *,
    who: str,
    reason: str = "",
    seen: str | None = None,
) -> Entry:
    """Record what a person typed, or withdraw a decision with `None`. Returns the new entry.

    Making a decision again clears its flag.
    """
    who, reason = who.strip(), reason.strip()
    if not who:
        raise InputError("Give your name first. It is kept with each mark.")
    _refuse_long(who, reason, typed or "")
    with book.transaction():
        entry = book.entry(key)
        basis = entry.basis(item)
        if seen is not None and seen != version_of(entry, item):
            other = entry.last.get(item)
            cause = f"{other.who} has just changed this" if other else "This has just been marked again"
            raise Conflict(f"{cause}, so yours was not saved. Look at it, and decide again.")
        if typed is None and item not in entry.decisions:
            return entry
        value = None
        if typed is not None:
            if basis is None or (item.kind is Kind.COMMENT and item not in book.comments(item.subject)):
                raise InputError(f"{entry.student} has nothing called '{item}' to decide on.")
            value = _read_value(entry, item, typed.strip())
            if item.kind in (Kind.MARK, Kind.LATE) and basis.value not in (None, value) and not reason:
                raise InputError("This overrides the grader. Give a reason.")
        work, found, _ = basis or DecisionBasis("")
        book.sql.execute(
            """INSERT INTO decisions (student, kind, subject, comment, value, reason, work, found, who, at)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [key, *item, None if value is None else str(value), reason, work, found, who, now()],
        )
        why = reason or ("marked by hand" if value is not None else "a mark by hand was withdrawn")
        note_changes(book, key, book.entry(key).standing(), who, lambda _: why, by_hand=True)
        return book.entry(key)


def _refuse_long(*texts: str) -> None:
    if max(map(len, texts)) > LONGEST_TEXT:
        raise InputError(f"That is over the limit of {LONGEST_TEXT:,} characters. Shorten it.")


def _read_value(entry: Entry, item: Item, typed: str) -> Value:
    match item.kind:
        case Kind.COMMENT:
            return ""
        case Kind.FILE:
            if typed not in {*entry.submission.files, *entry.submission.aside}:
                raise InputError(f"{entry.student} did not hand in '{typed}'.")
            return typed
        case Kind.LATE:
            if not re.fullmatch("[0-9]{1,4}", typed):
                raise InputError(f"'{typed}' is not a whole number of days. Give 0 for work that is on time.")
            return int(typed)
        case Kind.MARK:
            most = next(check.marks for check in entry.automatic.checks if check.id == item.subject)
            is_number = re.fullmatch(r"[0-9]{0,9}[.,]?[0-9]{1,9}|[0-9]{1,9}/[1-9][0-9]{0,8}", typed)
            if not is_number or (marks := Fraction(typed.replace(",", "."))) > most:
                raise InputError(f"'{typed}' is not a mark from 0 to {format_marks(most)}.")
            return marks
