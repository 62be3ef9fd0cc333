"""Decisions that are made for several students in one step, and undone in one."""

from collections.abc import Iterable

from grader.gradebook.deciding import append, decide, refuse_unseen, signed_by
from grader.gradebook.decisions import Item, Pin
from grader.gradebook.entry import Entry
from grader.gradebook.reading import Gradebook

UNDONE = "a decision for a group was undone"


def decide_together(
    book: Gradebook,
    key: int,
    others: Iterable[Entry],
    item: Item,
    typed: str,
    *,
    who: str,
    reason: str = "",
    seen: str | None = None,
    pin: Pin | None = None,
) -> list[int]:
    """Decide for one student, and for each of the others who has no decision of their own. Returns whose it now is.

    A decision that someone shares with the first student is not their own. The pin is the first student's alone.
    """
    with book.transaction():
        shared = sharing(book, book.entry(key), item)
        keys = [other.key for other in others if item not in other.decisions or other.key in shared]
        batch = (
            book.sql.execute("SELECT coalesce(max(id), 0) + 1 FROM decisions").fetchone()[0] if keys else None
        )
        decide(book, key, item, typed, who=who, reason=reason, seen=seen, pin=pin, batch=batch)
        for other in keys:
            decide(book, other, item, typed, who=who, reason=reason, batch=batch)
    return [key, *keys]


def sharing(book: Gradebook, entry: Entry, item: Item) -> list[int]:
    """The keys of the students for whom the step that made this decision still stands. It is empty for a lone one."""
    if item not in entry.decisions or (batch := entry.decisions[item].batch) is None:
        return []
    select = """SELECT student FROM decisions AS d WHERE batch = ? AND id = (
                    SELECT max(id) FROM decisions
                    WHERE student = d.student AND kind = d.kind AND subject = d.subject AND comment IS d.comment)"""
    return [key for (key,) in book.sql.execute(select, [batch]) if book.has(key)]


def undo(book: Gradebook, key: int, item: Item, *, who: str, seen: str | None = None) -> list[int]:
    """Undo the step that made a student's decision, wherever it still stands. Returns for whom.

    Each student has again what they had before it. A decision that was made for one student is withdrawn.
    """
    who = signed_by(who)
    with book.transaction():
        entry = book.entry(key)
        refuse_unseen(entry, item, seen)
        if not (keys := sharing(book, entry, item)):
            decide(book, key, item, None, who=who)
            return [key]
        for member in map(book.entry, keys):
            log = [decision for decision in book.decisions(member.key) if decision.item == item]
            earlier = log[: [decision.batch for decision in log].index(log[-1].batch)]
            withdrawal = log[-1]._replace(value=None, reason="", who=who, pin=None, batch=None)
            is_restored = earlier and earlier[-1].value is not None
            append(book, member, earlier[-1] if is_restored else withdrawal, who, UNDONE)
    return keys
