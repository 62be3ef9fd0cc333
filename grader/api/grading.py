"""Marks a class."""

import os
import platform
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from grader.api.planning import Progress, plan_for, unseen
from grader.assignment.loading import load_assignment
from grader.assignment.lockfile import LOCK, is_stale
from grader.errors import InputError
from grader.intake import read_class
from grader.marking.plan import Plan, slots_in_use
from grader.reports.summary import ClassSummary
from grader.reports.text import plural
from grader.results import SubmissionResult
from grader.runners import runner_versions
from grader.sandbox.client import find_isolation
from grader.sandbox.policy import confines, describe, wanted_isolation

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
    jobs: int | None = None,
    options: Mapping[str, object] | None = None,
    progress: Progress = unseen,
) -> ClassSummary:
    """Mark a folder with one sub-folder a student, and write the marks and reports to `out`."""
    from grader.marking.pool import mark_all, usable_cores
    from grader.reports.folder import write_class

    loaded, source, out = load_assignment(assignment), Path(source), Path(out)
    _keep_apart(source.resolve(), out.resolve())
    submissions, loose = read_class(source, skip=out.resolve())
    chosen, slots = loaded.config.choose_options(options or {}), slots_in_use(loaded, submissions)
    isolation = find_isolation(wanted_isolation())
    if not confines(isolation) and source.resolve() != loaded.samples:
        raise InputError(NO_SANDBOX)
    plan = plan_for(loaded, chosen, slots)
    versions = {"ilp-grader": version("ilp-grader"), "Python": platform.python_version()}
    for slot in sorted(slots):
        versions |= runner_versions(slot.runner, plan.context(slot, (), isolation))
    summary = ClassSummary(loaded.name, loaded.config, chosen, versions, describe(isolation))
    summary.warnings += _warnings(plan, loose)
    hidden = source.resolve(), out.resolve(), *_linked_folders(source), *_unserved(plan)
    with closing(mark_all(plan, submissions, hidden, isolation, jobs or usable_cores())) as results:
        students = [submission.student for submission in submissions]
        write_class(out, summary, students, _counted(results, len(students), progress))
    return summary


def _keep_apart(source: Path, out: Path) -> None:
    """The marks may have a folder of their own beside the students', but no student's."""
    from grader.gradebook import GRADEBOOK

    own_folder = out.parent == source and (not out.exists() or (out / GRADEBOOK).exists())
    if out.is_relative_to(source) and not own_folder:
        raise InputError(f"The marks would be written among the submissions, in {out}. Choose another --out.")


def _linked_folders(source: Path) -> list[Path]:
    with os.scandir(source) as entries:
        return [Path(entry).resolve() for entry in entries if entry.is_symlink()]


def _unserved(plan: Plan) -> list[Path]:
    return [path for name, path in plan.data.found.items() if not plan.assignment.config.data[name].served]


def _warnings(plan: Plan, loose: list[str]) -> Iterator[str]:
    if plan.data.remedy:
        yield plan.data.remedy
    if is_stale(plan.assignment):
        yield f"The strategies have changed since {LOCK} was made. Its cases were used; `grader lock` draws new ones."
    if loose:
        listed = ", ".join(f"`{name}`" for name in loose[:5]) + (" and others" if len(loose) > 5 else "")
        yield f"{plural(len(loose), 'file')} lay in no student's folder, and went unmarked: {listed}."


def _counted(
    results: Iterable[SubmissionResult], total: int, progress: Progress
) -> Iterator[SubmissionResult]:
    progress(0, total)
    for done, result in enumerate(results, 1):
        yield result
        progress(done, total)
