"""One student's answer to one of the assignment's files, with the helper files that it loads."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import cast

from grader.authoring.loading import SUPPORT
from grader.fingerprints import files_in
from grader.gradebook import Entry
from grader.languages import language_of, languages
from grader.languages.language import ProgrammingLanguage
from grader.languages.runner import Unreadable
from grader.languages.tokens import Code
from grader.results import Cell, CheckResult, FileResult
from grader.similarity.parts import Part
from grader.similarity.traits import Lines, Trait, Traits, code_of, lines_of, runs_of, traits_of

TELLING_ANSWER = 12
"""A shorter wrong answer, such as `None`, `false.` or `(an error)`, comes from too many faults to mean anything."""


def code_file(entry: Entry, role: str) -> FileResult | None:
    return next((file for file in entry.automatic.files if file.role == role and file.language), None)


@dataclass(frozen=True)
class Starter:
    """The starter and the support files, which anyone may have kept."""

    traits: frozenset[Trait] = frozenset()
    text: str = ""

    @classmethod
    def read(cls, folder: Path, used: Iterable[str]) -> "Starter":
        paths = [*files_in(folder / "starter", set()), *files_in(folder / SUPPORT, set())]
        traits, texts = set[Trait](), []
        for name in used:
            language = cast(ProgrammingLanguage, languages()[name])
            for path in (path for path in paths if language_of(path.name) in (name, "")):
                with suppress(Unreadable):
                    lines = lines_of(language.read_cells(path.name, path.read_bytes()))
                    traits.update(traits_of(lines, name))
                    texts += [line.text for line in lines]
        return cls(frozenset(traits), "\n".join(texts))


@dataclass(frozen=True)
class Work:
    file: FileResult
    """With its source, and only those helpers that answer no other role."""
    checks: Sequence[CheckResult] = ()
    starter: Starter = field(default_factory=Starter)

    @classmethod
    def of(cls, entry: Entry, role: str, starter: Starter) -> "Work":
        file, own = code_file(entry, role) or FileResult(""), {helper.name for helper in entry.helpers}
        checks = [check for check in entry.automatic.checks if entry.role_of(check.question) == role]
        return cls(replace(file, helpers=tuple(h for h in file.helpers if h.name in own)), checks, starter)

    @cached_property
    def files(self) -> dict[str, list[Cell]]:
        helpers = {h.name: [Cell("code", h.source)] for h in self.file.helpers if h.source}
        return {self.file.taken: list(self.file.cells or [Cell("code", self.file.source)]), **helpers}

    @cached_property
    def lines(self) -> Lines:
        notebook = self.file.taken if self.file.cells else None
        return [
            line
            for name, cells in self.files.items()
            for line in lines_of(cells, name, is_notebook=name == notebook)
        ]

    @cached_property
    def code(self) -> Code:
        return code_of(self.lines, self.file.language)

    @cached_property
    def traits(self) -> Traits:
        """All but the starter's."""
        found = traits_of(self.lines, self.file.language)
        found.update((trait, set()) for trait in self._wrong_answers())
        return {trait: lines for trait, lines in found.items() if trait not in self.starter.traits}

    @cached_property
    def parts(self) -> list[Part]:
        """All but the starter's."""
        parts = (Part(run, self.code, self.lines) for run in runs_of(self.lines, self.code))
        return [part for part in parts if part.trait in self.traits]

    @property
    def places(self) -> list[tuple[str, list[int]]]:
        """Each file or cell, with the indices of its lines."""
        runs = groupby(range(len(self.lines)), key=lambda index: self.lines[index].place)
        return [(place, list(indices)) for place, indices in runs]

    def _wrong_answers(self) -> Iterator[Trait]:
        for check in (check for check in self.checks if not check.is_unanswered):
            for failure in check.failures:
                answer = failure.answer
                is_own = answer.strip("'\"") not in self.starter.text and answer != failure.right_answer
                if failure.query and len(answer) >= TELLING_ANSWER and is_own:
                    yield Trait("mistake", (check.question, failure.query, answer))
