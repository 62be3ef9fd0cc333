"""Makes a failure's query one that gives the shown answer in a fresh interpreter, though the work keeps state."""

from collections.abc import Sequence
from dataclasses import replace

from grader.authoring.checks import Check
from grader.grading.judging import BatchReplies, Judging
from grader.grading.session import FileRun, RunnerSession
from grader.languages.runner import STOPPED, Batch, Replies
from grader.results import CheckResult, Failure

MOST_CHARACTERS = 20_000
"""Of earlier calls, in one query."""


def with_earlier_calls(
    session: RunnerSession, run: FileRun, judging: Judging, check: Check, result: CheckResult
) -> CheckResult:
    """The result, with each query preceded by what it needs. Only work that keeps state is run again."""
    if not result.failures:
        return result
    parts = [part for part in session.evidence(check, run.replies) if part.replies.set_up is not None]
    failures = list(result.failures)
    for number, failure in enumerate(failures):
        places = (
            (part, index)
            for part in parts
            for index, reply in enumerate(part.replies.lines[: len(part.batch.cases)])
            if not STOPPED.search(reply) and _query(part.batch, index) == failure.query
        )
        if place := next((place for place in places if _is_its(failure, judging, check, *place)), None):
            failures[number] = _reproduced(session, run, judging, check, failure, *place)
    return replace(result, failures=tuple(failures))


def _reproduced(
    session: RunnerSession,
    run: FileRun,
    judging: Judging,
    check: Check,
    failure: Failure,
    part: BatchReplies,
    index: int,
) -> Failure:
    """The same case, failed after as few calls as can be found quickly, or else after all that came before it."""
    for earlier in dict.fromkeys([(), (max(index - 1, 0),), (0,)]):
        batch = Batch(check.probe, tuple(part.batch.cases[n] for n in (*earlier, index)))
        again = session.run_again(run, [batch]).replies.get(batch, Replies(""))
        if len(again.lines) != len(batch.cases):
            continue
        is_same = again.lines[-1] == part.replies.lines[index]
        if found := failure if is_same else _failure(judging, check, part, index, again.lines[-1]):
            return replace(found, query="\n".join([*_calls(batch, again, len(earlier)), failure.query]))
    calls: list[str] = []
    for batch, replies in run.replies.items():
        if batch is part.batch:
            calls += [*_calls(batch, replies, index), failure.query]
            break
        if replies.set_up is not None:
            calls += _calls(batch, replies, len(replies.lines))
    if len(query := "\n".join(calls)) <= MOST_CHARACTERS:
        return replace(failure, query=query)
    why = f"{failure.why} This answer came only after many other calls, whose effects the code keeps."
    return replace(failure, why=why)


def _is_its(failure: Failure, judging: Judging, check: Check, part: BatchReplies, index: int) -> bool:
    """A case may be asked twice, and be answered wrongly once."""
    if check.together:
        return True
    own = _failure(judging, check, part, index, part.replies.lines[index])
    return own is not None and own.answer == failure.answer


def _failure(judging: Judging, check: Check, part: BatchReplies, index: int, reply: str) -> Failure | None:
    if check.together:
        return None
    alone = BatchReplies(
        Batch(check.probe, part.batch.cases[index : index + 1]),
        Replies(f"{reply}\n"),
        part.expected.with_lines(part.expected.lines[index : index + 1]),
    )
    return next(iter(judging.judge(check, [alone]).failures), None)


def _calls(batch: Batch, replies: Replies, count: int) -> Sequence[str]:
    """A probe has an `earlier_query` where its query would stop to wait for a key."""
    query = getattr(batch.probe, "earlier_query", batch.probe.query)
    return [
        *filter(None, [replies.set_up]),
        *(query(batch.probe.decode(case)) for case in batch.cases[:count]),
    ]


def _query(batch: Batch, index: int) -> str:
    return batch.probe.query(batch.probe.decode(batch.cases[index]))
