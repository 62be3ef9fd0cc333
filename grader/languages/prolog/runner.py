"""The grader's side of the Prolog runner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import cast

from grader.execution.sandbox.client import REPLY, Sandbox, Settings
from grader.execution.workspace import Workspace
from grader.languages.helpers import helper_files, in_utf_8, named_as_handed_in
from grader.languages.prolog.answers import PrologProbe
from grader.languages.prolog.diagnosis import describe_file, why_undefined
from grader.languages.prolog.environment_errors import environment_error
from grader.languages.prolog.install import find_swipl
from grader.languages.prolog.loading import read_loading
from grader.languages.prolog.state import with_set_ups
from grader.languages.prolog.terms import Compound, Opaque, String, Term, write
from grader.languages.resuming import Part, Resumer
from grader.languages.runner import Batch, Context, RunResult
from grader.languages.text import source_text

HUNG_DIRECTIVES = 10
"""How many directives may have to be killed before the file is pending."""


def versions(context: Context) -> Mapping[str, str]:
    """The programs that a mark depends on."""
    return {"SWI-Prolog": find_swipl().version}


class PrologRunner:
    """See `grader.languages.runner.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        swipl, limits = find_swipl(), context.limits.sandbox(context.limits.cpu_seconds)
        self._operators = sorted({operator for batch in batches for operator in _probe(batch).operators})
        harness_limits = {
            "inferences": context.limits.inferences,
            "cpu_seconds": limits.step_cpu_seconds,
            "stack_bytes": limits.memory_bytes // 4,
            "wait_seconds": limits.step_wait_seconds,
        }
        prepare = _harness_goal(
            "prepare",
            tuple(Compound("limit", limit) for limit in harness_limits.items()),
            tuple(Compound("op", operator) for operator in self._operators),
            _cases(enumerate(batches)),
        )
        harness = Path(__file__).with_name("harness.pl").as_posix()
        self._sandbox = Sandbox(
            Settings(
                runtime="grader.languages.prolog.runtime",
                limits=limits,
                setup={"load": write(Compound("use_module", (harness, ()))), "prepare": prepare},
                environment=swipl.environment,
                readable=(swipl.home,),
                hidden=context.hidden,
                isolation=context.isolation,
            )
        )
        self._sandbox.start()
        self._resumer = Resumer(self._sandbox, batches, HUNG_DIRECTIVES)

    def close(self) -> None:
        self._sandbox.close()

    def run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        name = workspace.name
        source = source_text(name, workspace.read(workspace.main))
        workspace = in_utf_8(workspace, ".pl").with_files({workspace.main: source.encode()})
        log = self._resumer.run(workspace, batches, partial(_job, name, time_factor), time_factor)
        loading = read_loading(log)
        loading.messages = named_as_handed_in(loading.messages, workspace)
        helpers = helper_files(workspace, log.read, "")  # Whatever Prolog loads is a program.
        code = "\n".join([source, *(helper.source for helper in helpers)])
        explain = partial(why_undefined, source=source, loading=loading)
        answered = [
            part.replies(
                partial(explain, given=probe.given), environment_error(part.text, probe.names, loading)
            )
            for part in log.parts
            for probe in [_probe(part.batch)]
        ]
        replies = dict(zip(batches, with_set_ups(code, answered), strict=True))
        return log.result(
            replace(describe_file(name, source, loading, self._operators), helpers=helpers), replies
        )


def _job(name: str, time_factor: float, parts: list[Part], hung: list[int]) -> dict[str, str]:
    extra = _cases((part.number, part.batch) for part in parts if part.number < 0)
    batches = (
        _batch(part.number, part.done, 1 if part.first_answers_only else _probe(part.batch).max_answers)
        for part in parts
    )
    return {"goal": _harness_goal("run", REPLY, name, float(time_factor), tuple(hung), extra, tuple(batches))}


@lru_cache(maxsize=1024)
def _batch(number: int, done: int, max_answers: int) -> Opaque:
    """Most students get the same batches, so each is written out once."""
    return Opaque(write(Compound("batch", (number, done, max_answers))))


def _probe(batch: Batch) -> PrologProbe:
    return cast(PrologProbe, batch.probe)


def _cases(numbered: Iterable[tuple[int, Batch]]) -> Term:
    """The cases, already Prolog text, as one string for `add_cases/1`."""
    parts = (
        f"cases({number},{write(probe.request)},{write(probe.database)},[{','.join(batch.cases)}])"
        for number, batch in numbered
        for probe in [_probe(batch)]
    )
    return String(f"[{','.join(parts)}]")


def _harness_goal(name: str, *arguments: Term) -> str:
    return write(Compound(":", ("grader_harness", Compound(name, arguments))))
