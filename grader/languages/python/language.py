"""The record of Python files and notebooks."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from grader.languages.language import Ban, Example, FailedCase, ProgrammingLanguage, Use

if TYPE_CHECKING:
    from grader.authoring.checks import Probe
    from grader.authoring.imported import Suite
    from grader.execution.workspace import Workspace
    from grader.languages.importing import Draft, Source, Trial
    from grader.languages.outline import Step
    from grader.languages.program import Part, Program
    from grader.languages.python.probe import PythonProbe
    from grader.languages.runner import Batch, Context, Runner, RunResult
    from grader.languages.suites import SuiteRunner
    from grader.languages.tokens import Code
    from grader.results import Blame, Cell, FileResult

OFFERED = "matplotlib", "numba", "pandas", "scipy", "sklearn"
"""What students' code finds in marking, whether or not the assignment names it."""
DATA_SUFFIXES = ".csv", ".tsv", ".txt", ".json"
"""A main file with one of these is not run. A probe reads it."""
NOTEBOOK_JSON = re.compile(r'\s*\{\s*"(?:cells|worksheets|metadata|nbformat\w*)"\s*:')


class Python(ProgrammingLanguage):
    def open_runner(self, batches: Sequence[Batch], context: Context) -> Runner:
        from grader.languages.python.runner import PythonRunner
        from grader.languages.suites import open_mixed

        return open_mixed(batches, context, PythonRunner, self.open_suite)

    def import_tests(self, source: Source, trial: Trial) -> Draft | None:
        from grader.languages.python.imported.formats import read

        return read(source, trial)

    def open_suite(self, suite: Suite, context: Context) -> SuiteRunner:
        from grader.languages.python.imported.runner import PythonSuiteRunner

        return PythonSuiteRunner(suite, context)

    def versions(self, context: Context) -> Mapping[str, str]:
        from grader.languages.python.runner import versions

        return versions(context)

    def libraries(self, context: Context, imported: Iterable[str]) -> Mapping[str, Sequence[str]]:
        preloaded = [name.partition(".")[0] for name in context.python.preload] if context.python else []
        return {
            "": [*imported, *preloaded],
            **{f"import:{name}": [name] for name in OFFERED},
        }

    def declared(self, context: Context) -> Sequence[str]:
        from grader.languages.python.libraries import declared

        return declared(context)

    def saved_cells(self, name: str, data: bytes) -> list[Cell]:
        from grader.languages.python.notebook import saved_cells

        return saved_cells(name, data) if self.has_cells(name) else self.read_cells(name, data)

    def has_cells(self, name: str) -> bool:
        return name.lower().endswith(".ipynb")

    def read_cells(self, name: str, data: bytes) -> list[Cell]:
        if name.lower().endswith(DATA_SUFFIXES):
            return super().read_cells(name, b"")
        if not self.has_cells(name):
            cells = super().read_cells(name, data)
            if NOTEBOOK_JSON.match(cells[0].source):
                from grader.languages.runner import Unreadable

                raise Unreadable(f"{name} holds a notebook, not a Python program. Give it the ending .ipynb.")
            return cells
        from grader.languages.python.notebook import read_cells

        return read_cells(name, data)

    def write_cells(self, name: str, original: bytes, sources: Sequence[str]) -> bytes:
        if not self.has_cells(name):
            return super().write_cells(name, original, sources)
        from grader.languages.python.notebook import with_code

        return with_code(name, original, sources)

    def with_code(self, name: str, text: str, old: Sequence[str], new: Sequence[str]) -> str:
        from grader.languages.python.notebook_text import with_sources

        return with_sources(text, old, new) if self.has_cells(name) else new[0]

    def is_broken(self, cell: str) -> bool:
        from grader.languages.python.steps import parse

        return parse(cell) is None

    def scaffold_file(self, kind: str, name: str, text: str) -> tuple[str, str]:
        """A notebook assignment is the Python one, with each `work.py` made into a notebook."""
        if kind != "notebook" or not name.endswith("/work.py"):
            return name, text
        from grader.languages.python.notebook import scaffold_notebook

        return name.removesuffix(".py") + ".ipynb", scaffold_notebook(
            text, is_starter=name.startswith("starter/")
        )

    def parts(self, program: Program, runner: Runner) -> list[Part]:
        from grader.languages.python.edits import python_parts
        from grader.languages.suites import answers_only

        return answers_only(python_parts(program), program, runner)

    def outline(self, cell: str) -> Step:
        from grader.languages.python.steps import read_outline

        return read_outline(cell)

    def trap(self) -> Step:
        from grader.languages.python.steps import TRAP

        return TRAP

    def names_called(self, probe: Probe) -> Collection[str]:
        return cast("PythonProbe", probe).names

    def blame(
        self, cases: Sequence[FailedCase], run: RunResult, workspace: Workspace, runner: Runner
    ) -> Sequence[Blame | None]:
        from grader.languages.python.blame import blame

        return blame(cases, run, workspace)

    def can_forbid(self, name: str) -> bool:
        return all(part.isidentifier() for part in name.split("."))

    def forbidden_uses(
        self, bans: Sequence[Ban], file: FileResult, workspace: Workspace, runner: Runner, context: Context
    ) -> Sequence[Sequence[Use]]:
        from grader.languages.python.forbidden import find_uses

        return find_uses(bans, self.names_called, file, context.probes)

    def missing(self, context: Context) -> str:
        from grader.languages.python.libraries import missing

        return missing(context)

    def tokens(self, text: str) -> Code:
        from grader.languages.python.tokens import read_code

        return read_code(text)

    def read_examples(self, line: int, text: str) -> Sequence[Example]:
        from grader.languages.python.examples import read_examples

        return read_examples(line, text)

    def run_examples(
        self,
        blocks: Sequence[Sequence[Example]],
        solution: Workspace,
        probes: Iterable[Probe],
        context: Context,
    ) -> Iterator[str | None]:
        from grader.languages.python.examples import run_examples

        return run_examples(blocks, solution, context)


LANGUAGE = Python(
    "python",
    "grader.python",
    suffixes=(".py", ".ipynb"),
    requirements={"": ["ipython", "nbformat", "numpy"]},
    reads_data_sets=True,
    scaffolds={"notebook": "work.ipynb", "python": "work.py"},
)
