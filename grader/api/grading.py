"""Marks a class."""

from __future__ import annotations

import platform
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from grader.api.markers import Markers, Run, markers_for
from grader.api.planning import Progress, plan_for, unseen
from grader.assignment.config import Config
from grader.assignment.loading import load_assignment
from grader.assignment.lockfile import LOCK, is_stale
from grader.errors import InputError
from grader.intake import Submission, read_class
from grader.intake.choosing import listed
from grader.marking.plan import Plan, slots_in_use
from grader.reports.text import plural, report_names
from grader.results import SubmissionResult
from grader.runners import runner_versions
from grader.sandbox.client import find_isolation
from grader.sandbox.policy import confines, describe, wanted_isolation

if TYPE_CHECKING:
    from grader.gradebook import Gradebook
    from grader.gradebook.hand_in import Keeper
    from grader.gradebook.recording import Recorder, Update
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
    hints: bool = False,
    afresh: bool = False,
    scheduler: str | None = None,
    progress: Progress = unseen,
) -> ClassSummary:
    """Mark a download into the folder `out`. What has not changed since the last run is kept, unless `afresh`.

    An option such as `deadline.due` replaces that setting. The roster is by default the last run's.
    With the address of a Dask `scheduler`, its workers do the marking.
    """
    from grader.gradebook import Gradebook
    from grader.gradebook.hand_in import Keeper
    from grader.gradebook.recording import Recorder
    from grader.reports.folder import claim, publish

    loaded, source, out = load_assignment(assignment), Path(source), Path(out)
    _keep_apart(source.resolve(), out.resolve())
    deadline, options = loaded.config.deadline.with_options(options or {})
    config, chosen = (
        loaded.config.model_copy(update={"deadline": deadline}),
        loaded.config.choose_options(options),
    )
    isolation = find_isolation(wanted_isolation())
    if not confines(isolation) and (source.resolve() != loaded.samples or scheduler is not None):
        raise InputError(NO_SANDBOX)
    with claim(out, loaded.name) as (scratch, last_roster):
        roster = Path(roster).absolute() if roster else last_roster
        layout, submissions, warnings = _intake(config, source, roster, scratch, out.resolve())
        slots = slots_in_use(loaded, submissions)
        plan = plan_for(loaded, chosen, slots)
        versions = {
            slot: runner_versions(slot.runner, plan.context(slot, (), isolation)) for slot in sorted(slots)
        }
        run = Run(plan, source.resolve(), out.resolve(), isolation, hints, versions)
        # A cluster that cannot be used is found out before the gradebook is touched.
        with markers_for(run, scheduler, jobs) as markers, Gradebook(out, create=True) as book:
            recorder = Recorder(book, config)
            book.set(
                **_facts(run),
                download=layout,
                roster=roster and str(roster),
                warnings=[*_warnings(plan), *warnings],
            )
            due = _bring_up_to_date(run, recorder, Keeper(out, scratch), submissions, afresh=afresh)
            _mark_and_record(markers, due, recorder, book, progress)
            summary = publish(book, finish=True)
    summary.marked = len(due)
    summary.warnings += markers.warnings
    return summary


def _intake(
    config: Config, source: Path, roster: Path | None, scratch: Path, out: Path
) -> tuple[str, Sequence[Submission], list[str]]:
    """The download's layout, everyone's submission, and warnings."""
    from grader.intake.joining import enrol
    from grader.intake.roster import read_roster

    people = read_roster(roster) if roster else None
    if people and not config.deadline.zone and any(person.receipt.due for person in people.people):
        raise InputError(
            f"{roster} has due dates, but the assignment has no time zone. "
            "Give it one, such as --option deadline.zone=Australia/Sydney."
        )
    names = [name for file in config.files.values() for name in file.names]
    submissions, loose, layout = read_class(source, names, scratch=scratch, skip=out)
    loose = [name for name in loose if not (roster and source / name == roster)]
    warnings = [
        f"{plural(len(loose), 'file')} belonged to no student, and went unmarked: {listed(loose)}."
    ] * bool(loose)
    if people:
        submissions, doubts = enrol(submissions, people)
        warnings += doubts
    return layout, submissions, warnings


def _facts(run: Run) -> dict[str, object]:
    """What the gradebook records of how its marks came about."""
    return {
        "assignment": run.plan.assignment.name,
        "folder": str(run.plan.assignment.folder),
        "options": run.plan.options,
        "versions": _versions(run, run.plan.assignment.config.files),
        "sandbox": describe(run.isolation),
    }


def _versions(run: Run, roles: Collection[str]) -> dict[str, str]:
    """The software that the marks for these files depend on."""
    from importlib.metadata import version

    runners = (its.items() for slot, its in run.versions.items() if slot.role in roles)
    return {"ilp-grader": version("ilp-grader"), "Python": platform.python_version(), **dict(chain(*runners))}


def _bring_up_to_date(
    run: Run, recorder: Recorder, keeper: Keeper, submissions: Sequence[Submission], *, afresh: bool
) -> list[Update]:
    """Record the changes that call for no marking, and return those that do."""
    from grader.marking.inputs import role_inputs

    plan = run.plan
    versions = {role: _versions(run, [role]) for role in plan.assignment.config.files}
    shared = role_inputs(plan, versions, {run.source, run.out})
    inputs = {role: {**its, "hints": run.hints} for role, its in shared.items()}
    together = any(c.requires and plan.slots[c.requires].role != slot.role for c, slot in plan.slots.items())
    names = report_names(work.student for work in submissions)
    compared = (
        recorder.compare(
            row, *keeper.keep(work), names[work.student], inputs, together=together, afresh=afresh
        )
        for row, work in zip(recorder.enrol(submissions), submissions, strict=True)
    )
    updates = list(filter(None, compared))
    recorder.record((update, SubmissionResult("")) for update in updates if not update.inputs)
    return [update for update in updates if update.inputs]


def _mark_and_record(
    markers: Markers, due: Sequence[Update], recorder: Recorder, book: Gradebook, progress: Progress
) -> None:
    from grader.reports.folder import publish_reports

    with closing(
        markers.as_finished([(update.submission, tuple(update.inputs)) for update in due])
    ) as results:
        for batch in _batches(_counted(results, len(due), progress)):
            publish_reports(book, recorder.record((due[index], result) for index, result in batch))


def _keep_apart(source: Path, out: Path) -> None:
    """The marks may have a folder of their own beside the students', but no student's."""
    from grader.reports.folder import is_ours

    own_folder = out.parent == source and (not out.exists() or is_ours(out))
    if out.is_relative_to(source) and not own_folder:
        raise InputError(f"The marks would be written among the submissions, in {out}. Choose another --out.")


def _warnings(plan: Plan) -> Iterator[str]:
    if plan.data.remedy:
        yield plan.data.remedy
    if is_stale(plan.assignment):
        yield f"The strategies have changed since {LOCK} was made. Its cases were used; `grader lock` draws new ones."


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
