"""What the markers of one class share: the gradebook, and who is looking at whom."""

import threading
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from grader.gradebook import Gradebook
from grader.gradebook.facts import Progress
from grader.gradebook.folder import writing_to
from grader.review.class_list import ClassList
from grader.review.pdf_pages import PageRenderer
from grader.review.publishing import BackgroundPublisher

LOOKING_SECONDS = 15
UNFINISHED = "`grader grade` has not finished. Your marks are saved, and marks.csv will follow when it has."


class Visitor(NamedTuple):
    """Where one open page is."""

    who: str
    question: str
    key: int


class ReviewSession:
    """Whoever uses its gradebook or its class list holds its `lock`."""

    def __init__(self, folder: Path) -> None:
        with writing_to(folder):
            self.book, self.lock = Gradebook(folder), threading.RLock()
        self.book.config  # noqa: B018 - it refuses a folder in which nothing was marked
        self.students = ClassList(self.book)
        self.publisher = BackgroundPublisher(folder)
        self.pages = PageRenderer(hidden=folder)
        self._visitors: dict[str, tuple[Visitor, float]] = {}

    def close(self) -> None:
        self.pages.close()
        with self.lock, self.book:
            self.publisher.close()

    @property
    def trouble(self) -> str:
        """Why `marks.csv` and the reports are behind the gradebook, if they are."""
        return self.publisher.trouble or ("" if self.book.get(Progress).is_finished else UNFINISHED)

    def meet(self, page: str, visitor: Visitor) -> list[Visitor]:
        """Note where a page is. Returns where the other markers are."""
        recent = {
            its: seen for its, seen in self._visitors.items() if monotonic() - seen[1] < LOOKING_SECONDS
        }
        self._visitors = recent | {page: (visitor, monotonic())}
        return [other for other, _ in self._visitors.values() if other.who != visitor.who]
