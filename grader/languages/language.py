"""All that the engine asks of a language.

Every record is loaded by every command, so its methods import what they need only when they are called.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader.authoring.checks import Probe
    from grader.authoring.imported import Suite
    from grader.execution.workspace import Workspace
    from grader.languages.importing import Draft, Source, Trial
    from grader.languages.outline import Step
    from grader.languages.program import Part, Program
    from grader.languages.runner import Batch, Context, Runner, RunResult
    from grader.languages.suites import SuiteRunner
    from grader.languages.tokens import Code
    from grader.results import Blame, Cell, FileResult


class Example(NamedTuple):
    """One query of a handout, with the answer that the handout shows."""

    line: int
    source: str
    shown: str
    parsed: object = None
    """Whatever else the language keeps of it."""


class Ban(NamedTuple):
    """The names that a question forbids, and the probes by which its answer is reached."""

    names: Sequence[str]
    probes: Sequence[Probe]


class Use(NamedTuple):
    """A place where an answer uses a forbidden name."""

    name: str
    file: str
    """A helper file's name. It is empty for the main file."""
    cell: int
    line: int
    is_certain: bool = True
    """It is false where only running the code would tell, as of a method of an object whose type does not show."""


class FailedCase(NamedTuple):
    """A case that a report shows, with the replies to it."""

    probe: Probe
    case: str
    reply: str
    expected: str | None
    """It is `None` where the student may not see the model's."""


class Diagnosis(NamedTuple):
    """One line of `grader doctor`."""

    subject: str
    ok: bool
    text: str


@dataclass(frozen=True)
class Language(ABC):
    """A language that can be run. One whose files are programs is a `ProgrammingLanguage`."""

    name: str
    """That of its folder. Its probes give it as their `language`."""
    module: str
    """The public module from which checks import its probes."""
    suffixes: tuple[str, ...]
    requirements: Mapping[str, Sequence[str]]
    """What a student's self-check installs, by the words that must describe their machine: "" for any."""
    how_to_get: str = ""
    """For a release's README: how students get any program that their work runs in, in Markdown."""
    reads_data_sets: bool = False
    """Whether published data sets are fetched for its workspaces, even if no check `needs` them."""

    @abstractmethod
    def open_runner(self, batches: Sequence[Batch], context: Context) -> Runner:
        """Start a runner that is ready to put these batches to any number of workspaces."""

    @abstractmethod
    def versions(self, context: Context) -> Mapping[str, str]:
        """The programs and libraries that its marks depend on. Any that it can install, it installs now."""

    def libraries(self, context: Context, imported: Iterable[str]) -> Mapping[str, Sequence[str]]:
        """The modules that a self-check needs besides its `requirements`, by the same words.

        `imported` are those that the assignment's probes and lent modules import.
        """
        return {}

    def declared(self, context: Context) -> Sequence[str]:
        """Those of the assignment's `libraries` that pip installs for it, as pip reads them."""
        return ()

    def missing(self, context: Context) -> str:
        """Which of the assignment's libraries are not here, with the command that installs them. It is empty if all are."""
        return ""

    def import_tests(self, source: Source, trial: Trial) -> Draft | None:
        """An assignment made of existing tests, if the source holds any in this language."""
        return None

    def open_suite(self, suite: Suite, context: Context) -> SuiteRunner:
        """Start a runner for a suite that `import_tests` made."""
        raise NotImplementedError

    def diagnose(self, isolation: str) -> Iterator[Diagnosis]:
        """What `grader doctor` should say about it on this machine."""
        return iter(())


@dataclass(frozen=True)
class ProgrammingLanguage(Language):
    """A language whose files can also be shown, edited and compared."""

    scaffolds: Mapping[str, str] = field(default_factory=dict)
    """For each kind that `grader new` makes from its folder `scaffold`, the name of the file to hand in."""
    counts_inferences: bool = False
    """Whether its loops are stopped by a count, which can be cut much further than a limit on time."""

    def read_cells(self, name: str, data: bytes) -> list[Cell]:
        """A file's cells. Only a notebook has more than one. Raises `Unreadable`."""
        from grader.languages.text import source_text
        from grader.results import Cell

        return [Cell("code", source_text(name, data))]

    def saved_cells(self, name: str, data: bytes) -> list[Cell]:
        """The same, each with the outputs that were saved in the file."""
        return self.read_cells(name, data)

    def has_cells(self, name: str) -> bool:
        """Whether a place in this file is given by its cell, as well as its line."""
        return False

    def write_cells(self, name: str, original: bytes, sources: Sequence[str]) -> bytes:
        """A file with other code in its cells."""
        return sources[0].encode()

    def with_code(self, name: str, text: str, old: Sequence[str], new: Sequence[str]) -> str:
        """The text of a file with the `new` code in place of its `old` cells, and all else as it was saved."""
        return new[0]

    def is_broken(self, cell: str) -> bool:
        """Whether code has a syntax error, where that shows without a run."""
        return False

    def scaffold_file(self, kind: str, name: str, text: str) -> tuple[str, str]:
        """The name and the text that a file of its `scaffold` has in a new assignment of this kind."""
        return name, text

    @abstractmethod
    def parts(self, program: Program, runner: Runner) -> list[Part]:
        """A program's clauses or statements, with the small edits that make mutants and repairs."""

    @abstractmethod
    def outline(self, cell: str) -> Step:
        """Code as the steps by which a repair aligns it with a right answer."""

    @abstractmethod
    def trap(self) -> Step:
        """A step that fails any case which reaches it."""

    @abstractmethod
    def names_called(self, probe: Probe) -> Collection[str]:
        """The student's names that a probe's answers depend on."""

    @abstractmethod
    def blame(
        self, cases: Sequence[FailedCase], run: RunResult, workspace: Workspace, runner: Runner
    ) -> Sequence[Blame | None]:
        """For each case, the student's own lines to show beside it, if they can be found."""

    @abstractmethod
    def can_forbid(self, name: str) -> bool:
        """Whether a name in a question's `forbid` is written as this language's are."""

    @abstractmethod
    def forbidden_uses(
        self, bans: Sequence[Ban], file: FileResult, workspace: Workspace, runner: Runner, context: Context
    ) -> Sequence[Sequence[Use]]:
        """For each ban, where the student's own code that its probes reach uses one of its names."""

    @abstractmethod
    def tokens(self, text: str) -> Code:
        """Code cut into the steps that `grader similar` compares."""

    @abstractmethod
    def read_examples(self, line: int, text: str) -> Sequence[Example]:
        """The examples in a handout's code block that starts on this line. Raises `ValueError`."""

    @abstractmethod
    def run_examples(
        self,
        blocks: Sequence[Sequence[Example]],
        solution: Workspace,
        probes: Iterable[Probe],
        context: Context,
    ) -> Iterator[str | None]:
        """For each example, what the model solution gives, or `None` if that is what the handout shows."""
