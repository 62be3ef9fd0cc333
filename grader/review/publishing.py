"""Keeps `marks.csv` and the pages in step with the gradebook, without making a marker wait."""

import threading
from collections.abc import Iterator
from pathlib import Path
from time import monotonic

from grader.errors import InputError
from grader.gradebook import Entry, Gradebook
from grader.gradebook.folder import writing_to
from grader.reports.folder import publish

PAUSE_SECONDS, LONGEST_PAUSE = 1, 5
"""A large class takes longer to publish, and gets a longer pause, which leaves the processor to the markers."""


class Entries:
    """The class in memory. A student is read again only after a change, whichever process made it."""

    def __init__(self, book: Gradebook) -> None:
        self._book, self._held = book, dict[int, Entry]()

    def __iter__(self) -> Iterator[Entry]:
        held, config = self._held, self._book.config
        self._held = {
            key: held[key]
            if key in held and held[key].revision == revision and held[key].config is config
            else self._book.entry(key)
            for key, revision in self._book.revisions().items()
        }
        yield from self._held.values()


class BackgroundPublisher:
    """A thread that publishes soon after it is told of a change, and once more when it is closed."""

    def __init__(self, folder: Path) -> None:
        self.trouble = ""
        """Why the files are behind the gradebook, if they are."""
        self._book, self._is_behind, self._is_closing = (
            Gradebook(folder),
            threading.Event(),
            threading.Event(),
        )
        self._entries = Entries(self._book)
        self._is_behind.set()  # The last process may have been killed before it could publish.
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def tell(self) -> None:
        self._is_behind.set()

    def close(self) -> None:
        self._is_closing.set()
        self._is_behind.set()
        self._thread.join()
        with self._book:
            self._publish()

    def _follow(self) -> None:
        while self._is_behind.wait() and not self._is_closing.is_set():
            self._is_behind.clear()
            start = monotonic()
            try:
                self._publish()
                self.trouble = ""
            except InputError as error:
                self.trouble = str(error)
                self._is_behind.set()
            if self._is_closing.wait(max(PAUSE_SECONDS, min(LONGEST_PAUSE, 3 * (monotonic() - start)))):
                return

    def _publish(self) -> None:
        with writing_to(self._book.folder):
            publish(self._book, self._entries)
