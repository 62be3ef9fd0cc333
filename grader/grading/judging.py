"""Turns a check's replies into its result."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import zip_longest
from math import isfinite
from numbers import Real
from statistics import fmean
from typing import Any, NamedTuple

from grader.authoring.checks import NOT_RUN, Check, Note, Score, Trial, Undecided, Words, Wrong
from grader.authoring.faults import blame
from grader.grading.cache import BoundedCache
from grader.grading.plan import Plan
from grader.languages.runner import Batch, Replies
from grader.results import CheckResult, Failure, Mistake, Outcome, ScoreResult, add_up

SHOWN_FAILURES = 3
SHOWN_NOTES = 3
SHOWN_EVIDENCE = 50
SHOWN_CHARACTERS = 2000


class BatchReplies(NamedTuple):
    """One batch, with the student's replies and the model solution's."""

    batch: Batch
    replies: Replies
    expected: Replies


class CaseReplies(NamedTuple):
    """One case, with the two replies to it. A reply is `None` if the case was not run."""

    case: str
    reply: str | None
    expected: str | None


@dataclass(frozen=True)
class Verdict:
    """What a judge made of a case. With no field set, the answer is right."""

    failure: Failure | None = None
    credit: Fraction = Fraction(1)
    notes: tuple[Note, ...] = ()
    pending: str = ""
    score: float | None = None
    trial: Trial | None = None
    """The one that the failure is about, unless the failure has its replies."""
    to_show: tuple[Any, Any] = (None, None)
    """What the judge gave to show as the answer and as the right answer."""


RIGHT = Verdict()
UNSOLVED = Replies("")
"""In place of the model solution's replies, where it was not asked."""


class Judging:
    """Judges checks. Most students give the same answers, so each is judged only once.

    With `debug`, whatever a judge raises is let through, for pytest to show.
    """

    def __init__(self, plan: Plan, *, debug: bool = False) -> None:
        self._assignment, self._debug = plan.assignment, debug
        self._shared = {"options": plan.options, "data": plan.data.found}
        self._results: BoundedCache[CheckResult] = BoundedCache()
        self._verdicts: BoundedCache[Verdict] = BoundedCache()

    def blank(self, check: Check, outcome: Outcome) -> CheckResult:
        """A result with nothing earned and nothing said."""
        public = check in self._assignment.public
        score = ScoreResult(check.score.name, None, check.score.lower_is_better) if check.score else None
        return CheckResult(
            check.id,
            check.question,
            check.title,
            public,
            check.marks,
            outcome,
            bonus=check.bonus,
            score=score,
        )

    def judge(self, check: Check, evidence: Sequence[BatchReplies]) -> CheckResult:
        """The result of a check, leaving aside any check that it requires."""
        size = sum(len(part.replies.text) for part in evidence)
        try:
            return self._results.get((check, *evidence), size, partial(self._judge, check, evidence))
        except Exception as fault:
            if self._debug:
                raise
            return self._add_up(check, [self._own_fault(fault)], 0)

    def judge_some(
        self, check: Check, evidence: Sequence[BatchReplies], wanted: Callable[[str], bool]
    ) -> CheckResult:
        """The result of a check on only the cases whose replies are wanted. Its judge must take one case at a time."""
        answered = (replies for part in self._shown(check, evidence) for replies in _by_case(part))
        verdicts = [
            self._verdict(check, its) for its in answered if its.reply is not None and wanted(its.reply)
        ]
        return self._add_up(check, verdicts or [RIGHT], len(verdicts))

    def _shown(self, check: Check, evidence: Sequence[BatchReplies]) -> Sequence[BatchReplies]:
        if check in self._assignment.public and not check.compares:  # It must not give the answer away.
            return [part._replace(expected=UNSOLVED) for part in evidence]
        return evidence

    def _own_fault(self, fault: Exception) -> Verdict:
        return Verdict(pending=f"The check has a fault of its own ({blame(fault, self._assignment.folder)}).")

    def _judge(self, check: Check, evidence: Sequence[BatchReplies]) -> CheckResult:
        evidence = self._shown(check, evidence)
        answered = sorted((a for part in evidence for a in _by_case(part)), key=lambda a: len(a.case))
        unfinished = [Verdict(pending=part.replies.pending) for part in evidence if part.replies.pending]
        if not check.together:
            verdicts = [self._verdict(check, replies) for replies in answered if replies.reply is not None]
        else:
            verdicts = [] if unfinished else [self._call(check, answered)]
        if not (check.together and "trouble" in check.takes) and not any(v.credit == 0 for v in verdicts):
            verdicts += [self._cut_short(check, part) for part in evidence if _is_cut_short(part)]
        environment_error = next(filter(None, (part.replies.environment_error for part in evidence)), "")
        if environment_error and any(verdict.failure or verdict.pending for verdict in verdicts):
            verdicts = [Verdict(pending=environment_error)]
        result = self._add_up(check, verdicts + unfinished, len(answered))
        return replace(result, unrun_cases=sum(replies.reply is None for replies in answered))

    def _verdict(self, check: Check, replies: CaseReplies) -> Verdict:
        return self._verdicts.get(
            (check, replies), len(replies.reply or ""), partial(self._call, check, [replies])
        )

    def _call(self, check: Check, answered: Sequence[CaseReplies]) -> Verdict:
        trials = [_trial(check, replies) for replies in answered]
        verdict = self._verdict_on(check, trials)
        return _with_replies(
            verdict, next((r for r, t in zip(answered, trials, strict=True) if t is verdict.trial), None)
        )

    def _verdict_on(self, check: Check, trials: list[Trial]) -> Verdict:
        probe, shown = check.probe, None if check.together else trials[0]
        if check.compares:
            for trial in trials:
                if trial.expected is NOT_RUN or probe.trouble(trial.expected):
                    return Verdict(pending=f"The model solution does not finish `{probe.query(trial.case)}`")
        troubled = ((trial, probe.trouble(trial.answers)) for trial in trials if trial.answers is not NOT_RUN)
        where, trouble = next(((trial, wrong) for trial, wrong in troubled if wrong), (None, None))
        if trouble and "trouble" not in check.takes:
            return _failed(trouble, where)
        given = {
            **trials[0]._asdict(),
            **self._shared,
            "answer": trials[0].answers,
            "trials": trials,
            "trouble": trouble,
        }
        try:
            return _returned(check, check.judge(**{name: given[name] for name in check.takes}), shown)
        except Undecided as error:
            return Verdict(pending=str(error) or "Needs manual marking.")
        except Exception as error:
            if self._debug:
                error.add_note(
                    f"The case: {probe.query(shown.case)}" if shown else "It saw all cases together."
                )
                raise
            return self._raised(error, where if error is trouble else shown)

    def _raised(self, error: Exception, shown: Trial | None) -> Verdict:
        if not isinstance(error, AssertionError):
            return self._own_fault(error)
        wrong = error if isinstance(error, Wrong) else Wrong(str(error) or "This answer is not right.")
        return _failed(wrong, wrong.trial or shown)

    def _cut_short(self, check: Check, part: BatchReplies) -> Verdict:
        """Cases that were never run cannot pass, even if the judge forgives what stopped them."""
        run = [replies for replies in _by_case(part) if replies.reply is not None]
        if run and (trouble := check.probe.trouble((last := _trial(check, run[-1])).answers)):
            return _with_replies(_failed(trouble, last), run[-1])
        return Verdict(pending="The program's replies broke off, for no reason that the grader can see.")

    def _add_up(self, check: Check, verdicts: list[Verdict], cases: int) -> CheckResult:
        wrong = sorted(
            (verdict for verdict in verdicts if verdict.failure), key=lambda verdict: verdict.credit
        )
        pending = next((verdict.pending for verdict in verdicts if verdict.pending), "")
        if check.partial and not pending:  # A case that was never run earns nothing.
            credit = add_up(verdict.credit for verdict in verdicts) / max(cases, len(verdicts))
        else:
            credit = wrong[0].credit if wrong and not check.partial else Fraction(1)
        result = self.blank(check, Outcome.PENDING)
        scores = [verdict.score for verdict in verdicts if verdict.score is not None]
        if check.score and result.score and len(scores) == len(verdicts):
            result = replace(result, score=replace(result.score, value=(mean := fmean(scores))))
            if (credit := check.score.credit(mean)) < 1:
                wrong = [Verdict(_low_score(check.score, mean), credit)]
        if pending and credit > 0:
            result = replace(result, reason=_short(pending))
        else:
            result = replace(
                result, outcome=Outcome.FAILED if wrong else Outcome.PASSED, earned=credit * check.marks
            )
        notes = dict.fromkeys(note for verdict in verdicts for note in verdict.notes)
        return replace(
            result,
            failures=_shown_failures(check, wrong),
            notes=tuple(_short(note.text) for note in notes if not note.for_marker)[:SHOWN_NOTES],
            evidence=tuple(_short(note.text) for note in notes if note.for_marker)[:SHOWN_EVIDENCE],
            cases=cases,
            wrong_cases=0 if check.together or scores else len(wrong),
        )


def require(result: CheckResult, required: CheckResult) -> CheckResult:
    """A result, given that of the check that it requires."""
    if required.outcome is Outcome.PASSED or result.outcome is required.outcome is Outcome.PENDING:
        return result
    failures = _worth_showing([*result.failures, *required.failures])
    if result.outcome is Outcome.FAILED and not result.earned:
        return replace(result, failures=failures)
    condition = f"These marks count only if this holds: {required.title}"
    reason = f"{condition} {required.reason}".strip()
    return replace(result, outcome=required.outcome, earned=Fraction(), failures=failures, reason=reason)


def _returned(check: Check, returned: object, shown: Trial | None) -> Verdict:
    """The verdict of a judge that raised nothing."""
    items = [] if returned is None else returned if isinstance(returned, list) else [returned]
    notes = tuple(item for item in items if isinstance(item, Note))
    others = [item for item in items if not isinstance(item, Note)]
    if not check.score:
        if others:
            raise TypeError(f"a judge returns None or Notes, and raises Wrong; it returned {returned!r}")
        return Verdict(notes=notes) if notes else RIGHT
    if len(others) != 1 or isinstance(others[0], bool) or not isinstance(others[0], Real):
        raise TypeError(
            f"a judge with a score returns a number, alone or in a list of Notes; it returned {returned!r}"
        )
    if not isfinite(others[0]):
        return _failed(
            Wrong(f"The {check.score.name} is `{others[0]}`, which is not a finite number."), shown
        )
    return Verdict(notes=notes, score=float(others[0]))


def _low_score(score: Score, value: float) -> Failure:
    why = f"The {score.name} is {value:.6g}. The marks go from none at {score.zero_at:g} to all at {score.full_at:g}."
    return Failure(why, mistake=Mistake(f"{score.name} short of full marks"))


def _by_case(part: BatchReplies) -> Iterator[CaseReplies]:
    count = len(part.batch.cases)
    return map(
        CaseReplies._make,
        zip_longest(part.batch.cases, part.replies.lines[:count], part.expected.lines[:count]),
    )


def _is_cut_short(part: BatchReplies) -> bool:
    return not part.replies.pending and part.replies.text.count("\n") < len(part.batch.cases)


def _trial(check: Check, replies: CaseReplies) -> Trial:
    answers, expected = (NOT_RUN if reply is None else check.probe.read(reply) for reply in replies[1:])
    return Trial(check.probe.decode(replies.case), answers, expected)


def _failed(wrong: Wrong, trial: Trial | None) -> Verdict:
    failure = Failure(_short(str(wrong)), hint=_short(wrong.hint), mistake=wrong.mistake, figure=wrong.figure)
    return Verdict(failure, wrong.credit, trial=trial, to_show=(wrong.answer, wrong.right_answer))


def _with_replies(verdict: Verdict, replies: CaseReplies | None) -> Verdict:
    """The trial is dropped, as verdicts are kept for the whole class and its answers may be large."""
    if not (verdict.failure and replies):
        return verdict
    return replace(verdict, failure=replace(verdict.failure, replies=replies), trial=None)


def _shown_failures(check: Check, wrong: Sequence[Verdict]) -> tuple[Failure, ...]:
    """Only the few failures that are shown have their case and answers written out."""
    verdicts = {id(verdict.failure): verdict for verdict in wrong}
    shown = _worth_showing([verdict.failure for verdict in wrong if verdict.failure])
    return tuple(_written_out(check, failure, verdicts[id(failure)]) for failure in shown)


def _written_out(check: Check, failure: Failure, verdict: Verdict) -> Failure:
    trial = _trial(check, CaseReplies(*failure.replies)) if failure.replies else verdict.trial
    if not trial:
        return failure

    def show(chosen: Any, default: Any) -> str:
        answers = default if chosen is None else chosen
        if isinstance(answers, Words):
            return _short(answers)
        return "" if answers is NOT_RUN else _short(check.probe.show(answers))

    answer, right_answer = map(show, verdict.to_show, (trial.answers, trial.expected))
    return replace(failure, query=check.probe.query(trial.case), answer=answer, right_answer=right_answer)


def _worth_showing(failures: list[Failure]) -> tuple[Failure, ...]:
    """The smallest failure, and the smallest of each other known mistake."""
    shown = {failures[0].mistake: failures[0]} if failures else {}
    for failure in failures:
        if failure.is_known:
            shown.setdefault(failure.mistake, failure)
    return tuple(shown.values())[:SHOWN_FAILURES]


def _short(text: str) -> str:
    """Text that may quote a student's, made short enough to show and fit to store."""
    text = text.encode(errors="backslashreplace").decode()
    if len(text) <= SHOWN_CHARACTERS:
        return text
    return re.sub(r"\b\w{1,40}$", "", text[:SHOWN_CHARACTERS]) + "... (cut short)"
