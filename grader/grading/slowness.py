"""Slow is not wrong: work that ran out of time gets a longer limit, and is pending if it is right with that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from grader.authoring.checks import Check
from grader.execution.sandbox.policy import LONGEST_FACTOR
from grader.grading.judging import BatchReplies, Judging
from grader.grading.partial import FULL_LIMIT_STOPS
from grader.grading.session import FileRun, RunnerSession
from grader.languages.runner import OUT_OF_TIME, STOPPED, Batch, Replies
from grader.results import CheckResult, Outcome


def only_slow(
    session: RunnerSession, run: FileRun, judging: Judging, results: Mapping[Check, CheckResult]
) -> Iterator[tuple[Check, CheckResult]]:
    """Among one file's checks, those that lost marks only to a limit on time, each with its pending result.

    An endless loop uses up the longer limit, so a question is given it until that happens once, and not at all if
    its loop can be seen never to end.
    """
    failed = {check: result for check, result in results.items() if result.outcome is Outcome.FAILED}
    seconds = 0.0
    endless = {
        c.question for c, result in failed.items() for f in result.failures if f.blame and f.blame.is_endless
    }
    if failed and run.is_slow_to_load:
        run = session.run_longer(run, None)
        if run.is_slow_to_load or run.file.problem:
            return
        seconds = run.seconds
    replies = dict(run.replies)
    for check, result in failed.items():
        evidence = session.evidence(check, replies)
        for part in evidence if _time_may_help(check, evidence, judging) else ():
            if check.question not in endless and OUT_OF_TIME.search(replies[part.batch].text):
                numbers = _unfinished(part)
                again = session.run_longer(
                    run, [Batch(check.probe, tuple(part.batch.cases[n] for n in numbers))]
                )
                more = next(iter(again.replies.values()), Replies("", again.file.problem))
                replies[part.batch] = _merged(part.replies, numbers, more)
                seconds = max(seconds, again.seconds)
                if STOPPED.search(more.text):
                    endless.add(check.question)
        longer = judging.judge(check, session.evidence(check, replies))
        if longer.outcome is Outcome.PENDING or longer.earned > result.earned:
            reason = longer.reason or _times(session, longer, seconds)
            yield (
                check,
                replace(
                    longer,
                    outcome=Outcome.PENDING,
                    earned=Fraction(),
                    reason=reason,
                    failures=result.failures,
                ),
            )


def _time_may_help(check: Check, evidence: list[BatchReplies], judging: Judging) -> bool:
    """It cannot if a case that finished has lost every mark, or if a partial check has come to its short limit."""
    stops = [len(OUT_OF_TIME.findall(part.replies.text)) for part in evidence]
    if check.partial or check.together or not any(stops):
        return any(stops) and not (check.partial and max(stops) >= FULL_LIMIT_STOPS)
    finished = judging.judge_some(check, evidence, lambda reply: not OUT_OF_TIME.search(reply))
    return finished.outcome is not Outcome.FAILED or finished.earned > 0


def _unfinished(part: BatchReplies) -> list[int]:
    lines = part.replies.lines
    return [n for n in range(len(part.batch.cases)) if n >= len(lines) or OUT_OF_TIME.search(lines[n])]


def _merged(replies: Replies, numbers: list[int], more: Replies) -> Replies:
    lines = dict(enumerate(replies.lines)) | dict(zip(numbers, more.lines, strict=False))
    merged = Replies("", more.pending, replies.environment_error or more.environment_error)
    return merged.with_lines(lines.values())


def _times(session: RunnerSession, longer: CheckResult, seconds: float) -> str:
    verdict = "is right" if longer.outcome is Outcome.PASSED else "earns more"
    took = f" That run took {seconds:.1f} s of processor time" if seconds else ""
    if took and session.model_seconds is not None:
        took += f", and the model solution takes {session.model_seconds:.2f} s on all the checks"
    return (
        f"Needs manual marking: this is slow. It passed its limit ({session.limit_words}), and {verdict} with "
        f"{LONGEST_FACTOR} times that.{took}{'.' if took else ''}"
    )
