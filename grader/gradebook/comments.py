"""The reusable comments, which make a rubric that grows while marking. A change to one reaches all who have it."""

from fractions import Fraction

from grader.errors import InputError
from grader.gradebook.deciding import Conflict, decide, read_marks, refuse_long, signed_by
from grader.gradebook.decisions import Comment, Item, Kind
from grader.gradebook.history import add_line, note_changes, now
from grader.gradebook.reading import IN_CLASS, Gradebook
from grader.results import format_marks


def comment_item(book: Gradebook, question: str, text: str, who: str, marks: str = "") -> Item:
    """The item of a question's comment with these words. It is added to the reusable comments if it is new."""
    with book.transaction():
        text, amount = _read(book, question, text, marks)
        for item, known in book.comments(question).items():
            if known.text == text and known.marks == amount:
                return item
        comment = book.sql.execute("INSERT INTO comments (question) VALUES (?)", [question]).lastrowid
        _add_version(book, item := Item(Kind.COMMENT, question, comment), text, amount, who)
    return item


def edit_comment(
    book: Gradebook, item: Item, text: str, marks: str, *, who: str, seen: int | None = None
) -> int:
    """Change a comment's words and marks. `seen` is the version that was edited. Returns how many have it."""
    with book.transaction():
        old, keys = _current(book, item, seen), holders(book, item.subject).get(item, [])
        text, amount = _read(book, item.subject, text, marks)
        if (text, amount) == (old.text, old.marks):
            return len(keys)
        _add_version(book, item, text, amount, who)
        why = f"a comment was changed from: {old} to: {book.comments(item.subject)[item]}"
        for key in keys:
            standing = book.entry(key).standing()
            if item.subject not in note_changes(book, key, standing, who, lambda _: why, by_hand=True):
                add_line(book, key, item.subject, standing[item.subject], standing[item.subject], who, why)
    return len(keys)


def delete_comment(book: Gradebook, item: Item, *, who: str, seen: int | None = None) -> int:
    """Take a comment from everyone who has it, and off the list. Returns how many had it."""
    with book.transaction():
        old, keys = _current(book, item, seen), holders(book, item.subject).get(item, [])
        why = f"a comment was deleted: {old}"
        for key in keys:
            before = book.entry(key).standing().get(item.subject, "")
            if decide(book, key, item, None, who=who, reason=why).standing().get(item.subject, "") == before:
                add_line(book, key, item.subject, before, before, who, why)
        _add_version(book, item, old.text, old.marks, who, deleted=True)
    return len(keys)


def holders(book: Gradebook, question: str) -> dict[Item, list[int]]:
    """The keys of the students of the class who have each of a question's comments."""
    select = f"""SELECT comment, key, value, max(decisions.id) FROM decisions JOIN students ON key = decisions.student
                 WHERE kind = 'comment' AND subject = ? AND {IN_CLASS} GROUP BY comment, key"""
    found: dict[Item, list[int]] = {}
    for comment, key, value, _ in book.sql.execute(select, [question]):
        if value is not None:
            found.setdefault(Item(Kind.COMMENT, question, comment), []).append(key)
    return found


def _current(book: Gradebook, item: Item, seen: int | None) -> Comment:
    comment = book.comments(item.subject, deleted=True).get(item)
    if comment is None:
        raise InputError(f"There is no comment called '{item}'.")
    if comment.is_deleted:
        raise InputError(f"{comment.who} has deleted that comment.")
    if seen not in (None, comment.version):
        raise Conflict(
            f"{comment.who} has just changed that comment, so yours was not saved. Look at it again."
        )
    return comment


def _read(book: Gradebook, question: str, text: str, marks: str) -> tuple[str, Fraction]:
    refuse_long(text, marks)
    if not text.strip():
        raise InputError("The comment is empty.")
    most = next((found.marks for found in book.config.questions if found.id == question), None)
    if most is None:
        raise InputError(f"There is no question '{question}' to comment on.")
    typed = "".join(marks.split()).replace("\N{MINUS SIGN}", "-") or "0"
    size = read_marks(typed[1:] if typed[0] in "+-" else typed)
    if size is None or size > most:
        raise InputError(
            f"'{marks}' is not a number of marks from -{format_marks(most)} to +{format_marks(most)}."
        )
    if size and typed[0] not in "+-":
        raise InputError(f"Write +{typed} to add marks, or -{typed} to take them off.")
    return text.strip(), -size if typed[0] == "-" else size


def _add_version(
    book: Gradebook, item: Item, text: str, marks: Fraction, who: str, *, deleted: bool = False
) -> None:
    book.sql.execute(
        "INSERT INTO comment_versions (comment, text, marks, deleted, who, at) VALUES (?, ?, ?, ?, ?, ?)",
        [item.comment, text, str(marks), deleted, signed_by(who), now()],
    )
