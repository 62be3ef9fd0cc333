"""What a language is given when tests are imported, and what it makes of them."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader.authoring.config import OTHER_COLUMNS
from grader.authoring.imported import Suite
from grader.decoding import as_text
from grader.errors import InputError
from grader.execution.workspace import Workspace
from grader.languages.suites import SuiteRun

MOST_FILES = 20_000
ANSWER_WORD = re.compile(r"(?<![a-z])(solutions?|solns?|sols?|reference|exemplar|oracle)(?![a-z])", re.I)
"""In the name of a file or a folder that holds the model answer."""
HIDDEN = re.compile("hidden|private|secret", re.IGNORECASE)
"""In the name of a test, or of its file."""
NO_STARTER = "No version for students was found, so a release has none. Put one in starter/."
NOT_SOURCES = {"assignment.toml", "gradebook.sqlite", "pyvenv.cfg"}
"""A folder that holds one of these is ours, or an environment."""

Files = dict[str, bytes]


@dataclass
class Source:
    """The assignment as its author keeps it. Every file that is read through it is watched for changes."""

    path: Path
    solution: Path | None = None
    watched: set[Path] = field(default_factory=set)

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    @cached_property
    def files(self) -> list[Path]:
        """The one file that was named, or all in the folder."""
        return files_under(self.path)

    def read(self, path: Path) -> bytes:
        try:
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None
        self.watched.add(path)
        return content

    def text(self, path: Path) -> str:
        return as_text(self.read(path))

    def read_all(self, paths: Iterable[Path], top: Path) -> Files:
        return {path.relative_to(top).as_posix(): self.read(path) for path in paths}


class Manual(NamedTuple):
    """Marks that a person gives."""

    role: str
    question: str
    title: str
    marks: Fraction
    cell: str = ""
    """The id of the cell that holds the answer."""


@dataclass
class Draft:
    """An imported assignment, before it is tried and written."""

    format: str
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each role, what its file may be called."""
    suites: dict[str, Suite] = field(default_factory=dict)
    manual: list[Manual] = field(default_factory=list)
    order: list[str] = field(default_factory=list)
    """The questions' ids, where tests and manual answers alternate."""
    solution: Files = field(default_factory=dict)
    starter: Files = field(default_factory=dict)
    support: Files = field(default_factory=dict)
    marking_only: Files = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add_role(self, *names: str) -> str:
        role = unique(
            re.sub(r"\W+", "_", Path(names[0]).stem, flags=re.ASCII).strip("_") or "work", self.names
        )
        self.names[role] = names
        return role

    def add_question(self, wish: str) -> str:
        """An id that `marks.csv` can have as a column, and that is new."""
        plain = re.sub(r"[^\w.]+", "_", wish, flags=re.ASCII).strip("_.") or "Q"
        self.order.append(unique(plain, {*self.order, *OTHER_COLUMNS}))
        return self.order[-1]

    def add_staff_files(self, source: Source, paths: Iterable[Path]) -> None:
        """One whose name says that it holds answers is kept from students."""
        for path in paths:
            files = self.marking_only if is_model_answer(path, source.folder) else self.support
            files |= source.read_all([path], source.folder)

    def workspace(self, role: str) -> Workspace:
        """The model solution, as it will be marked."""
        files = {**self.solution, **self.support, **self.marking_only}
        return Workspace(self.names[role][0], files, {name: name for name in self.solution})


Trial = Callable[[Suite, Workspace], SuiteRun]
"""Runs a suite on the model solution, in the sandbox."""


def unique(name: str, taken: Collection[str]) -> str:
    """The name, with a number if it is taken."""
    return next(
        new for n in range(1, len(taken) + 2) if (new := name if n == 1 else f"{name}_{n}") not in taken
    )


def files_under(top: Path, *, with_hidden: bool = False) -> list[Path]:
    """The files of a folder, less caches and what the grader wrote there."""
    found = [top] if top.is_file() else []
    for parent, folders, names in os.walk(top):
        if NOT_SOURCES & set(names) and Path(parent) != top:
            folders.clear()
            continue
        skipped = {"__pycache__", ".git", ".ipynb_checkpoints"}
        folders[:] = [name for name in folders if name not in skipped and (with_hidden or name[0] != ".")]
        found += (path for name in names if name[0] != "." and (path := Path(parent, name)).is_file())
        if len(found) > MOST_FILES:
            raise InputError(f"{top} holds over {MOST_FILES:,} files. Give the folder of one assignment.")
    return sorted(found)


def mentioned(files: Iterable[Path], top: Path, text: str) -> Iterator[Path]:
    """The files whose names stand in a text, and those in a folder whose name is quoted there."""
    for path in files:
        *folders, name = path.relative_to(top).parts
        if (name in text and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", text)) or any(
            re.search(rf"""["'/]{re.escape(folder)}(["']|/[*{{%"'])""", text) for folder in folders
        ):
            yield path


def model_answers(source: Source, wanted: Collection[Path], top: Path, suffix: str) -> Mapping[Path, Path]:
    """For those of the `wanted` files that have one, the model answer that is kept apart from it."""
    if source.solution and source.solution.is_dir():
        return _by_name(wanted, top, files_under(source.solution), source.solution)
    if source.solution:
        return {_stands_for(source.solution, wanted): source.solution}
    apart = [
        path
        for path in files_under(top, with_hidden=True)
        if path.suffix == suffix and is_model_answer(path, top) and path not in wanted
    ]
    found = _by_name(wanted, top, apart, top)
    if not found and len(apart) == 1 and wanted:
        return {_stands_for(apart[0], wanted): apart[0]}
    return found


def is_model_answer(path: Path, top: Path) -> bool:
    """Whether a file's name or place says that it is one."""
    relative = path.relative_to(top).as_posix()
    return bool(ANSWER_WORD.search(relative) or re.search(r"(^\.\w+/|\.)example\.\w+$", relative))


def _by_name(wanted: Iterable[Path], top: Path, answers: Collection[Path], within: Path) -> dict[Path, Path]:
    found = {}
    for path in wanted:
        exact = within / path.relative_to(top)
        alike = [
            answer
            for answer in answers
            if answer != path and path.name in (answer.name, _without_answer_word(answer.name))
        ]
        if exact in answers or len(alike) == 1:
            found[path] = exact if exact in answers else alike[0]
    return found


def _without_answer_word(name: str) -> str:
    stem, _, suffix = name.rpartition(".")
    return f"{ANSWER_WORD.sub('', stem).removesuffix('.example').strip('_-. ')}.{suffix}"


def _stands_for(answer: Path, wanted: Collection[Path]) -> Path:
    if answer in wanted and (len(wanted) == 1 or not ANSWER_WORD.search(answer.name)):
        return answer
    others = [path for path in wanted if path != answer]
    named = [path for path in others if path.name in (answer.name, _without_answer_word(answer.name))]
    for candidates in named, [path for path in others if not path.exists()], others:
        if len(candidates) == 1:
            return candidates[0]
    raise InputError(
        f"It is not clear which file {answer} is the model answer for. The tests load: "
        f"{', '.join(path.name for path in others) or 'none'}. Give --solution a file of that name, or a folder. "
        "If one of them is a library, install it."
    )
