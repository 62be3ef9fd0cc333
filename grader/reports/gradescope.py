"""Gradescope's `results.json`. Every text is declared plain, as its default would read `<-` as HTML."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from grader.authoring.config import Config
from grader.reports.excerpts import messages
from grader.reports.feedback import feedback
from grader.reports.scores import score_titles
from grader.reports.terminal import check_text
from grader.reports.text import one_line, plural, visible
from grader.results import (
    CheckResult,
    FileResult,
    Outcome,
    SubmissionResult,
    format_marks,
    rounded,
    signed_marks,
)

Json = dict[str, Any]

SETTINGS = "settings.json"
"""In the autograder: the options and the deadline that it marks with."""
FOR_THE_MARKER = "for_the_marker"
PENDING_LABEL = "[waits for a person]"
NOT_FULL_MARKS = (
    "These are the public checks. Marking uses hidden ones too, so passing these does not mean full marks."
)


def unfinished(cause: str, config: Config | None = None, public: SubmissionResult | None = None) -> Json:
    """Results that stand until marking is done. Gradescope insists on a score."""
    notice = f"{cause} The score of 0 is not your mark: tell the course's staff, who will mark this."
    waiting = _notice(f"{PENDING_LABEL} The whole submission", notice, "visible", failed=True)
    tests = list(_tests(config, public, list(public.checks))) if config and public else []
    return _results(Fraction(), notice, [waiting, *tests])


def finished(
    config: Config,
    result: SubmissionResult,
    total: Fraction,
    late_days: int | None = None,
    *,
    public: SubmissionResult | None = None,
    on_lateness: str = "",
    comments: Mapping[str, Sequence[str]] | None = None,
) -> Json:
    """The results of a marked submission. Only the public checks show before grades are published.

    They are taken from `public` if it is given: a run in which the student's code met no hidden case to repeat.
    """
    public = public or result
    tests = [
        *_tests(config, public, [check for check in public.checks if check.public]),
        *_tests(config, result, [c for c in result.checks if not c.public and (c.marks or c.score)]),
    ]
    for question, said in (comments or {}).items():
        added = {"score": float(signed_marks(result.adjustments.get(question, Fraction()))), "max_score": 0}
        text = "\n\n".join(map(visible, said))
        tests.append(
            _notice(f"{question} From the marker", text, "after_published", failed=added["score"] < 0) | added
        )
    if late_days:
        most = format_marks(config.deadline.total(config.marks, config.marks, late_days))
        words = f"The total, with any marks that a person gives, can be at most {most}."
        cost = {"score": round(rounded(total) - rounded(result.earned), 2), "max_score": 0}
        tests.append(
            _notice(f"{plural(late_days, 'day')} late", words, "after_published", failed=True) | cost
        )
    if on_lateness:
        tests.append(_notice("Lateness", on_lateness, "after_published"))
    lines = [one_line(line) for file in public.files for line in _about(file) if line]
    output = "\n".join([*lines, NOT_FULL_MARKS if result.checks else "No file was handed in."])
    # A test that is always hidden would hide the total from the student for good.
    notes = [f"{check.question}: {visible(note)}" for check in result.checks for note in check.evidence]
    results = _results(total, output, tests) | {"extra_data": {FOR_THE_MARKER: notes}}
    leaderboard = _leaderboard(public.checks)
    return results | ({"leaderboard": leaderboard} if leaderboard else {})


def _leaderboard(checks: Sequence[CheckResult]) -> list[Json]:
    """Students see it at once, so in marking it is given the public run's checks alone."""
    titles = score_titles(checks)
    return [
        {"name": titles[check.id], "value": score.value, "order": "asc" if score.lower_is_better else "desc"}
        for check in checks
        if (score := check.score) and score.value is not None
    ]


def _results(score: Fraction, output: str, tests: list[Json]) -> Json:
    return {
        "score": rounded(score),
        "output": output,
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _about(file: FileResult) -> list[str]:
    said = (f"{'; '.join([its.excerpt.place, *its.again])}: {its.text}" for its in messages(file))
    return [file.problem, *said, *file.notes]


def _tests(config: Config, result: SubmissionResult, checks: list[CheckResult]) -> Iterator[Json]:
    """Checks that become visible together. So none points to a cause that is still hidden."""
    questions = feedback(config, replace(result, checks=tuple(checks)), unmarked=True)
    for told in (told for question in questions for told in question.checks):
        check = told.check
        is_told = check.reason and not told.reason
        said = [
            "For the reason shown above." if is_told else "",
            *check_text(told),
            *map(one_line, check.notes),
        ]
        if check.score and check.score.value is not None:
            said.append(f"Your {check.score.name}: {check.score}")
        name = f"{check.question} {'Bonus: ' if check.bonus else ''}{check.title}"
        yield _notice(
            f"{PENDING_LABEL} {name}" if check.outcome is Outcome.PENDING else name,
            "\n\n".join(filter(None, said)),
            "visible" if check.public else "after_published",
            failed=check.outcome is not Outcome.PASSED,
        ) | {"score": rounded(check.earned), "max_score": 0 if check.bonus else rounded(check.marks)}


def _notice(name: str, output: str, visibility: str, *, failed: bool = False) -> Json:
    return {
        "name": name,
        "output": output,
        "status": "failed" if failed else "passed",
        "visibility": visibility,
    }
