"""Looks inside a file, to tell the student's work from the starter, and from a file about something else."""

import filecmp
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.authoring.loading import Assignment
from grader.fingerprints import files_in
from grader.languages import language_of, languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.runner import Unreadable

LARGEST_FILE, LONGEST_CODE = 20 << 20, 200_000
"""In bytes and in characters. Beyond either, a file is taken to hold work."""
PLAIN_TEXT = "", ".txt"


class _Lines(NamedTuple):
    """What a program says, whatever its comments, layout, outputs and metadata."""

    code: frozenset[tuple[str, ...]]
    text: frozenset[str]


class Contents:
    """Judges files as answers for one role. Nothing is read until it is asked about."""

    def __init__(self, assignment: Assignment, files: Mapping[str, Path], role: str) -> None:
        self._assignment, self._role, self._files = assignment, role, files
        self._settings = assignment.config.files[role]
        self._kinds = {
            Path(name).suffix.lower(): language_of(name, self._settings) for name in self._settings.names
        }

    def language(self, name: str) -> str:
        """The one among the role's languages in which a file may be written, if any."""
        suffix = Path(name).suffix.lower()
        if suffix in PLAIN_TEXT:
            return next(filter(_is_programming, self._kinds.values()), "")
        found = self._kinds.get(suffix) or language_of(name)
        return found if found in self._kinds.values() else ""

    def is_blank(self, name: str) -> bool:
        """Whether a file is empty, or has no code but the starter's. Text counts only where no check calls code."""
        path = self._files[name]
        if (lines := self._lines(name, path)) is None:
            with suppress(OSError):
                return not path.stat().st_size or any(
                    filecmp.cmp(path, its, False) for its in self._starter_files
                )
            return False
        return lines.code <= self._starter.code and bool(self._called or lines.text <= self._starter.text)

    def is_on_topic(self, name: str) -> bool:
        """Whether a program's code has a name that the checks call. A document may be about anything."""
        if not _is_programming(language := self.language(name)):
            return bool(language)
        lines = self._lines(name, self._files[name])
        return lines is not None and any(not self._called.isdisjoint(step) for step in lines.code)

    @cached_property
    def _called(self) -> set[str]:
        questions = [
            question for question in self._assignment.config.questions if question.file == self._role
        ]
        return {
            name
            for question in questions
            for check in self._assignment.checks_of(question)
            if isinstance(language := languages()[check.probe.language], ProgrammingLanguage)
            for name in language.names_called(check.probe)
        }

    @cached_property
    def _starter_files(self) -> list[Path]:
        return list(files_in(self._assignment.folder / "starter", set()))

    @cached_property
    def _starter(self) -> _Lines:
        return _together(filter(None, (self._lines(path.name, path) for path in self._starter_files)))

    def _lines(self, name: str, path: Path) -> _Lines | None:
        with suppress(OSError, Unreadable):
            if (stat := path.stat()).st_size <= LARGEST_FILE:
                return _read(self.language(name), Path(name).name, path, stat.st_mtime_ns)
        return None


def _is_programming(language: str) -> bool:
    return isinstance(languages().get(language), ProgrammingLanguage)


@lru_cache(maxsize=64)
def _read(language: str, name: str, path: Path, _changed: int) -> _Lines | None:
    if not isinstance(record := languages().get(language), ProgrammingLanguage):
        return None
    cells = record.read_cells(name, path.read_bytes())
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    if len(code) > LONGEST_CODE or not (code or record.has_cells(name)):  # A file of data has no code.
        return None
    steps = (tuple(step.tokens) for unit in record.tokens(code).units for step in unit)
    text = (line.strip() for cell in cells if cell.kind != "code" for line in cell.source.splitlines())
    return _Lines(frozenset(steps), frozenset(filter(None, text)))


def _together(files: Iterable[_Lines]) -> _Lines:
    code, text = set[tuple[str, ...]](), set[str]()
    for lines in files:
        code |= lines.code
        text |= lines.text
    return _Lines(frozenset(code), frozenset(text))
