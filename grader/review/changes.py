"""Carries out what a page asks to have changed. A change is made whole or not at all, and only once."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from grader.errors import InputError
from grader.gradebook import Entry, Gradebook
from grader.gradebook.batches import decide_together, sharing, undo
from grader.gradebook.comments import comment_item, delete_comment, edit_comment
from grader.gradebook.deciding import Conflict, decide, version_of
from grader.gradebook.decisions import Item, Kind, Pin
from grader.gradebook.requests import once
from grader.reports.text import plural
from grader.review.class_list import ClassList

KEPT = "Confirmed after it was marked again."


class Change(BaseModel):
    """One entry of a page's outbox."""

    id: Annotated[str, Field(min_length=1, max_length=64)]
    action: Literal["decide", "keep", "undo", "write", "edit", "delete"]
    """`write` makes a comment and gives it. `edit` and `delete` are about a comment, for all who have it."""
    who: str
    question: str
    key: int
    item: str
    """A comment that is being written has a name of the page's own."""
    seen: str
    """The version of the item that the marker saw."""
    value: str | None = None
    reason: str = ""
    text: str = ""
    marks: str = ""
    pin: Pin | None = None
    members: frozenset[int] = frozenset()
    """The others of a group, as the marker saw it."""


class Reply(BaseModel):
    said: str = ""
    stamp: int = 0
    renamed: dict[str, str] = {}
    """The names and versions that this change has replaced, for the page's later changes that still use them."""


def apply(book: Gradebook, students: ClassList, change: Change) -> str:
    """Returns a `Reply`, as JSON."""

    def act() -> str:
        reply = (
            _reword(book, change) if change.action in ("edit", "delete") else _decide(book, students, change)
        )
        renamed = {old: new for old, new in reply.renamed.items() if old != new}
        return Reply(said=reply.said, stamp=book.stamp(), renamed=renamed).model_dump_json()

    return once(book, change.id, act)


def _reword(book: Gradebook, change: Change) -> Reply:
    item, seen = Item.named(change.item), int(change.seen[:15]) if change.seen.isdecimal() else 0
    if change.action == "delete":
        count = delete_comment(book, item, who=change.who, seen=seen)
        return Reply(said=f"The comment was deleted, and taken from {plural(count, 'student')}.")
    count = edit_comment(book, item, change.text, change.marks, who=change.who, seen=seen)
    renamed = {change.seen: str(book.comments(item.subject)[item].version)}
    return Reply(said=f"The comment was changed for {plural(count, 'student')}.", renamed=renamed)


def _decide(book: Gradebook, students: ClassList, change: Change) -> Reply:
    if not book.has(change.key):
        raise Conflict("That student is no longer in the class.")
    entry, renamed = book.entry(change.key), {}
    groups = students.groups(entry.key, change.question) if change.members else {}
    if change.action == "write":
        item = comment_item(book, change.question, change.text, change.who, change.marks)
        renamed = {change.item: str(item), f"{change.item}@": str(book.comments(item.subject)[item].version)}
    else:
        item = Item.named(change.item)
    alike = (others for cause, others in groups.items() if item.kind is Kind.COMMENT or item in cause.items)
    others = list(
        {other.key: other for its in alike for other in its if other.key in change.members}.values()
    )
    sharers = map(book.entry, sharing(book, entry, item)) if change.action == "undo" else ()
    before = {its.key: version_of(its, item) for its in (entry, *others, *sharers)}
    keys = _record(book, entry, others, item, change)
    renamed |= {before[key]: version_of(book.entry(key), item) for key in keys}
    said = (
        f"{'Undone' if change.action == 'undo' else 'Saved'} for {len(keys):,} students."
        if len(keys) > 1
        else ""
    )
    if item.kind is Kind.FILE and change.value:
        said = "Saved. Run `grader grade` again to mark that file."
    elif item.kind is not Kind.COMMENT and (kept := len(change.members - set(keys))):
        said = f"{said or 'Saved.'} {kept:,} kept a mark of their own."
    return Reply(said=said, renamed=renamed)


def _record(book: Gradebook, entry: Entry, others: list[Entry], item: Item, change: Change) -> list[int]:
    """Returns whose decision it changed."""
    key, who, seen = entry.key, change.who, change.seen
    value, reason, pin = change.value, change.reason, change.pin
    if change.action == "undo":
        return undo(book, key, item, who=who, seen=seen)
    if change.action == "keep":
        if not (old := entry.decisions.get(item)):
            raise Conflict("That decision has been withdrawn, so it cannot be kept.")
        basis = entry.basis(item)
        is_override = basis and basis.value not in (None, old.value)
        value, reason, pin = str(old.value), old.reason or (KEPT if is_override else ""), old.pin
    elif item.kind is Kind.FILE and value and not (value := entry.submission.name_of(value)):
        raise InputError("That file is no longer in the submission.")
    if value is None:
        decide(book, key, item, None, who=who, seen=seen)
        return [key]
    return decide_together(book, key, others, item, value, who=who, reason=reason, seen=seen, pin=pin)
