"""The record of Prolog."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from grader.languages.language import Ban, Diagnosis, Example, FailedCase, ProgrammingLanguage, Use

if TYPE_CHECKING:
    from grader.authoring.checks import Probe
    from grader.authoring.imported import Suite
    from grader.execution.workspace import Workspace
    from grader.languages.importing import Draft, Source, Trial
    from grader.languages.outline import Step
    from grader.languages.program import Part, Program
    from grader.languages.prolog.answers import PrologProbe
    from grader.languages.runner import Batch, Context, Runner, RunResult
    from grader.languages.suites import SuiteRunner
    from grader.languages.tokens import Code
    from grader.results import Blame, FileResult


class Prolog(ProgrammingLanguage):
    def open_runner(self, batches: Sequence[Batch], context: Context) -> Runner:
        from grader.languages.prolog.runner import PrologRunner
        from grader.languages.suites import open_mixed

        return open_mixed(batches, context, PrologRunner, self.open_suite)

    def import_tests(self, source: Source, trial: Trial) -> Draft | None:
        from grader.languages.prolog.plunit_suites import read

        return read(source, trial)

    def open_suite(self, suite: Suite, context: Context) -> SuiteRunner:
        from grader.languages.prolog.plunit import PlunitRunner

        return PlunitRunner(suite, context)

    def versions(self, context: Context) -> Mapping[str, str]:
        from grader.languages.prolog.runner import versions

        return versions(context)

    def diagnose(self, isolation: str) -> Iterator[Diagnosis]:
        from grader.languages.prolog.trial import diagnose

        return diagnose(isolation)

    def parts(self, program: Program, runner: Runner) -> list[Part]:
        from grader.languages.prolog.edits import prolog_parts

        return prolog_parts(program, runner)

    def outline(self, cell: str) -> Step:
        from grader.languages.prolog.steps import read_outline

        return read_outline(cell)

    def trap(self) -> Step:
        from grader.languages.prolog.steps import TRAP

        return TRAP

    def names_called(self, probe: Probe) -> Collection[str]:
        return cast("PrologProbe", probe).names

    def blame(
        self, cases: Sequence[FailedCase], run: RunResult, workspace: Workspace, runner: Runner
    ) -> Sequence[Blame | None]:
        from grader.languages.prolog.blame import blame

        return blame(cases, run.file, workspace, runner)

    def can_forbid(self, name: str) -> bool:
        from grader.languages.prolog.forbidden import as_term

        return as_term(name) is not None

    def forbidden_uses(
        self, bans: Sequence[Ban], file: FileResult, workspace: Workspace, runner: Runner, context: Context
    ) -> Sequence[Sequence[Use]]:
        from grader.languages.prolog.forbidden import find_uses

        return find_uses(bans, self.names_called, file, workspace, runner)

    def missing(self, context: Context) -> str:
        from grader.languages.prolog.libraries import missing

        return missing(context)

    def tokens(self, text: str) -> Code:
        from grader.languages.prolog.tokens import read_code

        return read_code(text)

    def read_examples(self, line: int, text: str) -> Sequence[Example]:
        from grader.languages.prolog.examples import read_examples

        return read_examples(line, text)

    def run_examples(
        self,
        blocks: Sequence[Sequence[Example]],
        solution: Workspace,
        probes: Iterable[Probe],
        context: Context,
    ) -> Iterator[str | None]:
        from grader.languages.prolog.examples import run_examples

        return run_examples(blocks, solution, probes, context)


LANGUAGE = Prolog(
    "prolog",
    "grader.prolog",
    suffixes=(".pl",),
    requirements={"": ["pyswip"], "linux x86_64": ["filelock"]},
    how_to_get=(
        "SWI-Prolog 9.0 or later, from <https://www.swi-prolog.org/download/stable>. Or run `brew install swi-prolog` "
        "on macOS, `winget install SWI-Prolog.SWI-Prolog` on Windows, or `sudo apt install swi-prolog` on Debian or Ubuntu."
    ),
    scaffolds={"prolog": "work.pl"},
    counts_inferences=True,
)
