"""Makes a failure's query one that gives the shown answer in a fresh interpreter, though the work keeps state."""

from collections.abc import Sequence
from dataclasses import replace

from grader.authoring.checks import Check, Probe
from grader.grading.judging import BatchReplies, Judging
from grader.grading.session import FileRun, RunnerSession
from grader.languages.runner import STOPPED, Batch, Replies
from grader.results import CheckResult, Failure

MOST_CHARACTERS = 20_000
"""Of earlier calls, in one query."""


class Reproducer:
    """It serves the checks of one run. Only work that keeps state is run again."""

    def __init__(self, session: RunnerSession, run: FileRun, judging: Judging) -> None:
        self._session, self._run, self._judging = session, run, judging
        self._fresh: dict[tuple[Probe, tuple[str, ...]], Replies] = {}

    def with_earlier_calls(self, check: Check, result: CheckResult) -> CheckResult:
        """The result, with each query preceded by what it needs."""
        if not result.failures:
            return result
        return replace(result, failures=tuple(self._placed(check, failure) for failure in result.failures))

    def _placed(self, check: Check, failure: Failure) -> Failure:
        case, reply, _ = failure.replies or ("", None, None)
        if reply is not None and not STOPPED.search(reply):
            for part in self._session.evidence(check, self._run.replies):
                pairs = list(zip(part.batch.cases, part.replies.lines, strict=False))
                if (case, reply) in pairs and part.replies.may_depend_on_earlier_calls(case, reply):
                    return self._reproduced(check, failure, part, pairs.index((case, reply)))
        return failure

    def _reproduced(self, check: Check, failure: Failure, part: BatchReplies, index: int) -> Failure:
        """The same case, failed after as few calls as can be found quickly, or else after all that came before it."""
        for earlier in dict.fromkeys([(), (max(index - 1, 0),), (0,)]):
            batch = Batch(check.probe, tuple(part.batch.cases[n] for n in (*earlier, index)))
            again = self._run_fresh(batch)
            if len(again.lines) != len(batch.cases):
                continue
            is_same = again.lines[-1] == part.replies.lines[index]
            if found := failure if is_same else self._failure(check, part, index, again.lines[-1]):
                return replace(found, query="\n".join([*_calls(batch, again, len(earlier)), failure.query]))
        calls: list[str] = []
        for batch, replies in self._run.replies.items():
            if batch is part.batch:
                calls += [*_calls(batch, replies, index), failure.query]
                break
            if replies.set_up is not None:
                calls += _calls(batch, replies, len(replies.lines))
        if len(query := "\n".join(calls)) <= MOST_CHARACTERS:
            return replace(failure, query=query)
        why = f"{failure.why} This answer came only after many other calls, whose effects the code keeps."
        return replace(failure, why=why)

    def _run_fresh(self, batch: Batch) -> Replies:
        if (key := (batch.probe, batch.cases)) not in self._fresh:
            self._fresh[key] = self._session.run_again(self._run, [batch]).replies.get(batch, Replies(""))
        return self._fresh[key]

    def _failure(self, check: Check, part: BatchReplies, index: int, reply: str) -> Failure | None:
        """The failure of one case if it had this reply."""
        case, lines = part.batch.cases[index], part.replies.lines
        if check.together:
            changed = part._replace(
                replies=part.replies.with_lines([*lines[:index], reply, *lines[index + 1 :]])
            )
            parts = self._session.evidence(check, self._run.replies)
            evidence = [changed if its.batch is part.batch else its for its in parts]
        else:
            expected = part.expected.with_lines(part.expected.lines[index : index + 1])
            evidence = [BatchReplies(Batch(check.probe, (case,)), Replies(f"{reply}\n"), expected)]
        failures = self._judging.judge(check, evidence).failures
        return next((its for its in failures if its.replies and its.replies[:2] == (case, reply)), None)


def _calls(batch: Batch, replies: Replies, count: int) -> Sequence[str]:
    """A probe has an `earlier_query` where its query would stop to wait for a key."""
    query = getattr(batch.probe, "earlier_query", batch.probe.query)
    return [
        *filter(None, [replies.set_up]),
        *(query(batch.probe.decode(case)) for case in batch.cases[:count]),
    ]
