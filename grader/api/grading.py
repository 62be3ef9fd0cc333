"""A function for each command. Wrong use or input raises `grader.errors.InputError`.

The heavier libraries are imported by the functions that need them, so that a self-check starts quickly.
"""

import os
import platform
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from grader.assignment.config import Config, read_config
from grader.assignment.data import find_data
from grader.assignment.loading import Assignment, load_assignment
from grader.assignment.lockfile import LOCK, Lock, drawn_sets, is_stale, read_lock, write_lock
from grader.assignment.registry import CONFIG, find_assignment, installed_names
from grader.errors import InputError
from grader.intake import Submission, own_work, read_class
from grader.marking.marker import Marker
from grader.marking.plan import Plan, Slot, data_for, slot_of, slots_in_use
from grader.reports.summary import ClassSummary
from grader.reports.text import plural
from grader.results import SubmissionResult
from grader.runners import runner_for, runner_versions
from grader.sandbox.client import find_isolation
from grader.sandbox.policy import confines, describe, wanted_isolation

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""

NO_SANDBOX = (
    "This machine cannot confine other people's code, so it will not mark a class. That takes Linux, with "
    "Landlock (5.13 or later) or as root. On Windows use WSL2; anywhere, use the Dockerfile that comes with "
    "ilp-grader. `grader check` still runs your own work."
)


def _unseen(done: int, total: int) -> None:
    """Progress that no one watches."""


def grade(
    assignment: str | Path,
    source: str | Path,
    out: str | Path = "marks",
    *,
    jobs: int | None = None,
    options: Mapping[str, object] | None = None,
    progress: Progress = _unseen,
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


def check(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> SubmissionResult:
    """Run the public checks on one's own files. Files that were not given are left out."""
    loaded, work = load_assignment(assignment, public_only=True), own_work(map(Path, files))
    if not (slots := slots_in_use(loaded, [work])):
        checked = {slot_of(loaded, check) for check in loaded.checks}
        files_of = loaded.config.files.items()
        names = [
            name for role, file in files_of for name in file.names if (role, runner_for(name)) in checked
        ]
        remedy = f"Name one file, such as {' or '.join(names)}." if names else "The assignment has none."
        raise InputError(f"No public check applies to {', '.join(work.files) or 'an empty folder'}. {remedy}")
    with Marker(plan_for(loaded, options, slots), isolation=wanted_isolation()) as marker:
        result = marker.mark(work)
    taken = tuple(file for file in result.files if file.taken)
    for file in taken:
        if file.problem:
            raise InputError(file.problem)
    given = {check.id for check in loaded.checks if slot_of(loaded, check) in slots}
    return SubmissionResult("", "", taken, tuple(check for check in result.checks if check.id in given))


def lock(assignment: str | Path, samples: str | Path | None = None, *, progress: Progress = _unseen) -> Lock:
    """Draw an assignment's cases and write its lock. `samples` defaults to the assignment's own."""
    from grader.marking.locking import make_lock

    loaded = load_assignment(assignment)
    folder = Path(samples) if samples else loaded.samples
    submissions: Sequence[Submission] = read_class(folder)[0] if folder else []
    made = make_lock(loaded, submissions, wanted_isolation(), progress)
    write_lock(loaded.folder, made)
    return made


def assignments() -> dict[str, Config]:
    """The installed assignments, by name."""
    return {name: read_config(find_assignment(name) / CONFIG) for name in installed_names()}


def plan_for(
    assignment: Assignment, options: Mapping[str, object] | None = None, slots: Collection[Slot] | None = None
) -> Plan:
    """What to ask of submissions, with the data that the given files call for, or else all files.

    Cases that were never locked are locked now. Locked ones never change.
    """
    chosen = assignment.config.choose_options(options or {})
    wanted = drawn_sets(assignment).keys()
    locked = read_lock(assignment.folder) if wanted else Lock("", {})
    if not wanted <= locked.cases.keys():
        from grader.marking.locking import make_lock

        made = make_lock(load_assignment(assignment.folder), [], wanted_isolation(), _unseen)
        locked = Lock(locked.fingerprint or made.fingerprint, {**made.cases, **locked.cases})
        write_lock(assignment.folder, locked)
    names = assignment.config.data if slots is None else data_for(assignment, slots)
    return Plan(assignment, chosen, locked.cases, find_data(assignment, names))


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
