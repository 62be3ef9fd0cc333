"""Marks a class."""

from __future__ import annotations

import platform
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from grader.api.importing import load_current
from grader.api.planning import Progress, plan_for, unseen
from grader.api.workers import ClassRun, Workers, workers_for
from grader.authoring.imported import source_name
from grader.authoring.loading import Assignment
from grader.authoring.lockfile import LOCK, is_stale
from grader.errors import InputError
from grader.execution.sandbox.client import find_isolation
from grader.execution.sandbox.policy import confines, describe, wanted_isolation
from grader.grading.plan import Plan, slots_in_use
from grader.languages import languages
from grader.reports.text import report_names
from grader.results import SubmissionResult
from grader.submissions.choosing import listed

if TYPE_CHECKING:
    from grader.gradebook import Gradebook
    from grader.gradebook.recording import Candidate, Recorder, Update
    from grader.reports.summary import ClassSummary

T = TypeVar("T")

RECORD_SECONDS = 0.5
"""Results are recorded together, at most this often."""

NO_SANDBOX = (
    "This machine cannot confine other people's code, so it will not mark a class. That takes Linux, with "
    "Landlock (5.13 or later) or as root. On Windows use WSL2; anywhere, use the Dockerfile that comes with "
    "ilp-grader. `grader check` still runs your own work."
)


def grade(
    assignment: str | Path,
    source: str | Path,
    out: str | Path = "marks",
    *,
    roster: str | Path | None = None,
    jobs: int | None = None,
    options: Mapping[str, object] | None = None,
    hints: bool | None = None,
    assign: Mapping[str, str | Iterable[str]] | None = None,
    columns: Mapping[str, str] | None = None,
    reset: Iterable[str] = (),
    afresh: bool = False,
    scheduler: str | None = None,
    progress: Progress = unseen,
) -> ClassSummary:
    """Mark a download into the folder `out`. What has not changed since the last run is kept, unless `afresh`.

    A download adds to the class that is there. An option such as `deadline.due` replaces that setting. `assign` says
    whose a submission is, and `columns` what a column of the roster holds. These, the options, the roster and `hints`
    hold for later runs too, until they are given anew or are named in `reset`.
    With the address of a Dask `scheduler`, its workers do the marking.
    """
    from grader.api import intake
    from grader.gradebook import Gradebook
    from grader.gradebook.enrolment import enrol
    from grader.gradebook.facts import LastRun, Location
    from grader.gradebook.folder import claim
    from grader.gradebook.recording import Recorder
    from grader.gradebook.store import FileStore
    from grader.reports.folder import publish

    loaded, source, out = load_current(assignment), Path(source), Path(out)
    _keep_apart(source.resolve(), out.resolve())
    isolation = find_isolation(wanted_isolation())
    if not confines(isolation) and (source.resolve() != loaded.samples or scheduler is not None):
        raise InputError(NO_SANDBOX)
    with claim(out, loaded.name) as (scratch, earlier):
        settings = earlier.without([reset] if isinstance(reset, str) else reset, loaded.config)
        settings = replace(
            settings.with_options(options or {}, loaded.config),
            hints=settings.hints if hints is None else hints,
        )
        deadline, own_options = loaded.config.deadline.with_options(settings.options)
        config = loaded.config.model_copy(update={"deadline": deadline})
        people, settings = intake.roster_for(roster, columns or {}, settings, deadline, out)
        layout, download, warnings = intake.read_download(
            config, source, people, scratch, out.resolve(), source_name(loaded.folder)
        )
        with Gradebook(out, create=True) as book:
            recorder = Recorder(
                book, loaded, config, FileStore(out, scratch), Location.of(source, out).relative
            )
            enrolment = enrol(book, download, people, settings.assigned, assign or {})
            settings = replace(settings, assigned=enrolment.assigned)
            candidates = [recorder.candidate(member) for member in enrolment.members]
            warnings += intake.check_class(book, deadline, people, candidates)
            run = _plan_run(loaded, own_options, candidates, source, out, isolation, hints=settings.hints)
            # A cluster that cannot be used is found out before any mark is touched.
            with workers_for(run, scheduler, jobs) as workers:
                last_run = LastRun(
                    loaded.name,
                    Location.of(loaded.folder, out),
                    run.plan.options,
                    _versions(run, config.files),
                    describe(isolation),
                    layout,
                    enrolment.not_in_download,
                    (*_warnings(run.plan, candidates), *warnings),
                )
                recorder.begin(settings, last_run, enrolment)
                due = _bring_up_to_date(run, recorder, candidates, afresh=afresh)
                _mark_and_record(workers, due, recorder, book, progress)
                if run.hints:
                    from grader.api.repairing import repair_class

                    repair_class(run.plan, workers, book, candidates, progress, len(due))
                summary = publish(book, finish=True)
    summary.marked = sum(not update.candidate.is_dropped for update in due)
    summary.warnings += workers.warnings
    return summary


def _plan_run(
    assignment: Assignment,
    options: Mapping[str, object],
    candidates: Sequence[Candidate],
    source: Path,
    out: Path,
    isolation: str,
    *,
    hints: bool,
) -> ClassRun:
    slots = slots_in_use(assignment, (candidate.attempt for candidate in candidates))
    plan = plan_for(assignment, options, slots)
    versions = {
        slot: languages()[slot.language].versions(plan.context(slot, (), isolation)) for slot in sorted(slots)
    }
    return ClassRun(plan, source.resolve(), out.resolve(), isolation, hints, versions)


def _versions(run: ClassRun, roles: Collection[str]) -> dict[str, str]:
    """The software that the marks for these files depend on."""
    from importlib.metadata import version

    runners = (its.items() for slot, its in run.versions.items() if slot.role in roles)
    return {"ilp-grader": version("ilp-grader"), "Python": platform.python_version(), **dict(chain(*runners))}


def _bring_up_to_date(
    run: ClassRun, recorder: Recorder, candidates: Sequence[Candidate], *, afresh: bool
) -> list[Update]:
    """Record the changes that call for no marking, and return those that do."""
    from grader.grading.remarking import Remarking

    versions = {role: _versions(run, [role]) for role in run.plan.assignment.config.files}
    remarking = Remarking(run.plan, versions, {run.source, run.out}, hints=run.hints, afresh=afresh)
    names = report_names(candidate.student for candidate in candidates)
    updates = list(
        filter(None, (recorder.compare(each, names[each.student], remarking) for each in candidates))
    )
    recorder.record((update, SubmissionResult("")) for update in updates if not update.due)
    return [update for update in updates if update.due]


def _mark_and_record(
    workers: Workers, due: Sequence[Update], recorder: Recorder, book: Gradebook, progress: Progress
) -> None:
    from grader.reports.folder import publish_reports

    with closing(
        workers.as_finished([(update.candidate.attempt, tuple(update.due)) for update in due])
    ) as results:
        for batch in _batches(_counted(results, len(due), progress)):
            publish_reports(book, recorder.record((due[index], result) for index, result in batch))


def _keep_apart(source: Path, out: Path) -> None:
    """The marks may have a folder of their own beside the students', but no student's."""
    from grader.gradebook.folder import is_ours

    own_folder = out.parent == source and (not out.exists() or is_ours(out))
    if out.is_relative_to(source) and not own_folder:
        raise InputError(f"The marks would be written among the submissions, in {out}. Choose another --out.")


def _warnings(plan: Plan, candidates: Sequence[Candidate]) -> Iterator[str]:
    if plan.data.remedy:
        yield plan.data.remedy
    if is_stale(plan.assignment):
        yield f"The strategies have changed since {LOCK} was made. Its cases were used; `grader lock` draws new ones."
    works = [candidate.attempt.submission for candidate in candidates]
    if timed := [work.student for work in works if work.receipt.submitted and not work.is_handed_in]:
        yield f"The roster has a time of submission, but the download has no work, for: {listed(timed)}."
    if later := [candidate.student for candidate in candidates if candidate.is_superseding]:
        yield f"This download has older work than another had, so the later work stands, for: {listed(later)}."


def _counted(results: Iterable[T], total: int, progress: Progress) -> Iterator[T]:
    progress(0, total)
    for done, result in enumerate(results, 1):
        yield result
        progress(done, total)


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    batch, since = [], monotonic()
    for item in items:
        batch.append(item)
        if monotonic() - since > RECORD_SECONDS:
            yield batch
            batch, since = [], monotonic()
    yield batch
