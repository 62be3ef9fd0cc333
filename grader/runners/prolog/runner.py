"""The grader's side of the Prolog runner."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from grader.runners.base import Batch, Context, Run
from grader.runners.prolog.diagnosis import describe_file, why_undefined
from grader.runners.prolog.install import find_swipl
from grader.runners.prolog.loading import read_loading
from grader.runners.prolog.probe import Predicate
from grader.runners.prolog.terms import Compound, String, Term, write
from grader.runners.resuming import Part, Resumer
from grader.runners.text import source_text
from grader.sandbox.client import REPLY, Sandbox, Settings

HUNG_DIRECTIVES = 10
"""How many directives may have to be killed before the file is left to a person."""


def versions(context: Context) -> Mapping[str, str]:
    """The programs that a mark depends on."""
    return {"SWI-Prolog": find_swipl().version}


class PrologRunner:
    """See `grader.runners.base.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        swipl, limits = find_swipl(), context.limits.sandbox(context.limits.cpu_seconds)
        self._operators = sorted({operator for batch in batches for operator in _probe(batch).operators})
        harness_limits = {
            "inferences": context.limits.inferences,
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
                runtime="grader.runners.prolog.runtime",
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

    def run(self, name: str, data: bytes, batches: Sequence[Batch]) -> Run:
        source = source_text(name, data)
        session = self._resumer.run(name, {name: source}, batches, partial(_job, name))
        loading = read_loading(session)
        explain = partial(why_undefined, source=source, loading=loading)
        replies = {p.batch: p.replies(partial(explain, given=_probe(p.batch).given)) for p in session.parts}
        return Run(describe_file(name, source, loading, self._operators), replies)


def _job(name: str, parts: list[Part], hung: list[int]) -> dict[str, str]:
    extra = _cases((part.number, part.batch) for part in parts if part.number < 0)
    batches = (
        Compound(
            "batch", (part.number, probe.name, part.done, 1 if part.first_answers_only else probe.max_answers)
        )
        for part in parts
        for probe in [_probe(part.batch)]
    )
    return {"goal": _harness_goal("run", REPLY, name, tuple(hung), extra, tuple(batches))}


def _probe(batch: Batch) -> Predicate:
    return cast(Predicate, batch.probe)


def _cases(numbered: Iterable[tuple[int, Batch]]) -> Term:
    """The cases, already Prolog text, as one string for `add_cases/1`."""
    parts = (
        f"cases({number},{write(_probe(batch).name)},{len(_probe(batch).outputs)},[{','.join(batch.cases)}])"
        for number, batch in numbered
    )
    return String(f"[{','.join(parts)}]")


def _harness_goal(name: str, *arguments: Term) -> str:
    return write(Compound(":", ("grader_harness", Compound(name, arguments))))


start = PrologRunner
