"""What follows marking: people's marks, dropping students, and the search for copies."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from grader.files import replace_file

if TYPE_CHECKING:
    from grader.review import MarkingPage
    from grader.similarity import Pair


def review(folder: str | Path, *, port: int = 0, new_address: bool = False) -> MarkingPage:
    """Start the marking page on loopback. It is served at its `address` until it is closed."""
    from grader.review import MarkingPage

    return MarkingPage(Path(folder), port, new_address=new_address)


def drop(folder: str | Path, students: Iterable[str], *, undo: bool = False) -> None:
    """Drop students from the class, even if later downloads hold their work. Their marks are kept for `undo`."""
    from grader.gradebook import Gradebook
    from grader.gradebook.enrolment import set_dropped
    from grader.gradebook.folder import writing_to
    from grader.reports.folder import publish

    with writing_to(Path(folder)), Gradebook(Path(folder)) as book:
        set_dropped(book, [students] if isinstance(students, str) else list(students), dropped=not undo)
        publish(book)


def similar(folder: str | Path, *, top: int = 50) -> list[Pair]:
    """The pairs of submissions that are most alike. They are also written to `similar.html`, side by side."""
    from grader.gradebook import Gradebook
    from grader.gradebook.folder import writing_to
    from grader.similarity import PAGE, compare, page

    with writing_to(Path(folder)), Gradebook(Path(folder)) as book:
        pairs = compare(book, top)
        replace_file(book.folder / PAGE, page(book, pairs).encode())
    return pairs
