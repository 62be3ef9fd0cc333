"""Runs a Prolog file's batches in the sandbox, and resumes in a new child when one has to be killed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from grader.errors import GraderFault
from grader.results import LoadMessage
from grader.runners.base import Batch, Context, Replies, Run
from grader.runners.prolog.diagnosis import describe_file, why_undefined
from grader.runners.prolog.install import find_swipl
from grader.runners.prolog.probe import Ending, Predicate
from grader.runners.prolog.reply import Loading, split_reply
from grader.runners.prolog.terms import Compound, String, Term, write
from grader.runners.text import source_text
from grader.sandbox.client import REPLY, Sandbox, Settings
from grader.sandbox.watch import Stop

HUNG_DIRECTIVES = 10
"""How many directives may have to be killed before the file is left to a person."""

STOPS = {
    Stop.CPU: "it used too much processor time",
    Stop.WAITING: "it was waiting for something that never came",
    Stop.MEMORY: "it used too much memory",
    Stop.WRITING: "it wrote too much",
    Stop.THREADS: "it started too many threads",
    Stop.TOTAL_TIME: "it used too much time",
    None: "it ended or crashed Prolog",
}


@dataclass
class _Progress:
    """How far a batch has got."""

    batch: Batch
    max_answers: int
    text: str = ""
    unjudged: str = ""

    @property
    def done(self) -> int:
        return self.text.count("\n")


class PrologRunner:
    """See `grader.runners.base.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        self._swipl = find_swipl()
        self._ids = {batch: number for number, batch in enumerate(batches)}
        self._arities = {batch: _arity(batch) for batch in batches}
        self._operators = sorted({operator for batch in batches for operator in _probe(batch).operators})
        limits = context.limits
        harness_limits = {
            "inferences": limits.inferences,
            "stack_bytes": limits.sandbox.memory_bytes // 4,
            "wait_seconds": limits.wait_seconds,
        }
        prepare = _harness_goal(
            "prepare",
            tuple(Compound("limit", limit) for limit in harness_limits.items()),
            tuple(Compound("op", operator) for operator in self._operators),
            _cases(self._ids),
        )
        harness = Path(__file__).with_name("harness.pl").as_posix()
        self._sandbox = Sandbox(
            Settings(
                runtime="grader.runners.prolog.runtime",
                limits=limits.sandbox,
                setup={"load": write(Compound("use_module", (harness, ()))), "prepare": prepare},
                environment=self._swipl.environment,
                readable=(self._swipl.home,),
                hidden=context.hidden,
                isolation=context.isolation,
            )
        )

    @property
    def isolation(self) -> str:
        return self._sandbox.isolation

    @property
    def versions(self) -> Mapping[str, str]:
        return {"SWI-Prolog": self._swipl.version}

    def close(self) -> None:
        self._sandbox.close()

    def run(self, name: str, data: bytes, batches: Sequence[Batch]) -> Run:
        source = source_text(name, data)
        progress = [_Progress(batch, _probe(batch).max_answers) for batch in batches]
        waiting = list(progress)
        hung: dict[int, str] = {}
        while True:
            finished = self._sandbox.run({name: source}, self._job(name, waiting, hung))
            loading, texts, complete = split_reply(finished.reply)
            if not loading.started:
                raise GraderFault("the sandbox did not start")
            cause = STOPS[finished.stop]
            if loading.loaded and texts:
                waiting = _advance(waiting, texts, complete, finished.stop)
            elif loading.directive and loading.directive not in hung and len(hung) < HUNG_DIRECTIVES:
                hung[loading.directive] = cause
            else:
                for part in waiting:
                    part.unjudged = f"{name} could not be loaded: {cause}."
                break
            if not waiting:
                break
        loading.messages += [
            LoadMessage(line, f"This directive had to be stopped: {cause}.", True)
            for line, cause in hung.items()
        ]
        replies = {part.batch: _replies(part, source, loading) for part in progress}
        return Run(describe_file(name, source, loading, self._operators), replies)

    def _job(self, name: str, waiting: list[_Progress], hung: Mapping[int, str]) -> dict[str, str]:
        unprepared = [part.batch for part in waiting if part.batch not in self._ids]
        extra = {batch: -number for number, batch in enumerate(unprepared, 1)}
        batches = []
        for part in waiting:
            batch = part.batch
            number, arity = (
                (extra[batch], _arity(batch)) if batch in extra else (self._ids[batch], self._arities[batch])
            )
            batches.append(
                Compound("batch", (number, _probe(batch).name, arity, part.done, part.max_answers))
            )
        return {"goal": _harness_goal("run", REPLY, name, tuple(hung), _cases(extra), tuple(batches))}


def _advance(
    waiting: list[_Progress], texts: list[str], complete: bool, stop: Stop | None
) -> list[_Progress]:
    """Take in one child's replies, and return the batches that are left for the next."""
    *ended, (current, text) = zip(waiting, texts, strict=False)
    for part, whole in ended:
        part.text += whole
    later = waiting[len(ended) + 1 :]
    lines, newline, unfinished = text.rpartition("\n")
    current.text += lines + newline
    if complete or current.done >= len(current.batch.cases) or text.startswith(f"{Ending.UNDEFINED} "):
        return later
    if stop is Stop.TOTAL_TIME:
        if ended:  # Earlier batches used up some of its time.
            return [current, *later]
        current.unjudged = "No single call was too slow, but together they passed the time limit."
        return later
    answers, tab, _ = unfinished.rpartition("\t")
    current.text += f"{answers}{tab}{Ending.STOPPED} {STOPS[stop]}\n"
    if answers and current.max_answers > 1 and current.done < len(current.batch.cases):
        current.max_answers = 1  # Only backtracking hung, so first answers can still be had.
        return [current, *later]
    return later


def _replies(part: _Progress, source: str, loading: Loading) -> Replies:
    word, _, detail = part.text[:100_000].partition("\n")[0].partition(" ")
    if word == Ending.UNDEFINED:
        return Replies(
            f"{word} {why_undefined(detail, source, loading, _probe(part.batch).given)}\n"
            * len(part.batch.cases)
        )
    return Replies(part.text, part.unjudged)


def _probe(batch: Batch) -> Predicate:
    return cast(Predicate, batch.probe)


def _arity(batch: Batch) -> int:
    probe = _probe(batch)
    return len(cast(tuple[Term, ...], probe.decode(batch.cases[0]))) + len(probe.outputs)


def _cases(ids: Mapping[Batch, int]) -> Term:
    """The cases, already Prolog text, as one string for `add_cases/1`."""
    parts = (
        f"cases({number},{write(_probe(batch).name)},{len(_probe(batch).outputs)},[{','.join(batch.cases)}])"
        for batch, number in ids.items()
    )
    return String(f"[{','.join(parts)}]")


def _harness_goal(name: str, *arguments: Term) -> str:
    return write(Compound(":", ("grader_harness", Compound(name, arguments))))


start = PrologRunner
