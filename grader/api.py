"""A function for each command. Wrong use or input raises `grader.errors.InputError`.

The heavier libraries are imported by the functions that need them, so that a self-check starts quickly.
"""

import os
import platform
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from grader.assignment.config import Config, read_config
from grader.assignment.loading import Assignment, load_assignment
from grader.assignment.lockfile import LOCK, Lock, drawn_sets, is_stale, read_lock, write_lock
from grader.assignment.registry import CONFIG, find_assignment, installed_names
from grader.errors import InputError
from grader.intake import Submission, choose_files, own_work, read_class
from grader.marking.marker import Marker
from grader.marking.plan import Plan, make_plan
from grader.reports.summary import ClassSummary
from grader.reports.text import plural
from grader.results import SubmissionResult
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
    plan = plan_for(loaded, options)
    hidden = source.resolve(), out.resolve(), *_linked_folders(source)
    with Marker(plan, hidden=hidden, isolation=wanted_isolation()) as marker:
        if not confines(marker.isolation) and source.resolve() != loaded.samples:
            raise InputError(NO_SANDBOX)
        versions = {
            "ilp-grader": version("ilp-grader"),
            "Python": platform.python_version(),
            **marker.versions,
        }
        summary = ClassSummary(loaded.name, loaded.config, plan.options, versions, describe(marker.isolation))
        summary.warnings += _warnings(loaded, loose)
        with closing(mark_all(marker, submissions, hidden, jobs or usable_cores())) as results:
            students = [submission.student for submission in submissions]
            write_class(out, summary, students, _counted(results, len(students), progress))
    return summary


def check(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> SubmissionResult:
    """Run the public checks on one's own files. Files that were not given are left out."""
    loaded, work = load_assignment(assignment, public_only=True), own_work(map(Path, files))
    choices = choose_files(work, loaded.config.files)
    given = {question.id for question in loaded.config.questions if choices[question.file].taken}
    if not any(check.question in given for check in loaded.checks):
        roles = {question.file for question in loaded.config.questions if loaded.checks_of(question)}
        names = [name for role, file in loaded.config.files.items() if role in roles for name in file.names]
        remedy = f"Name one file, such as {' or '.join(names)}." if names else "The assignment has none."
        raise InputError(f"No public check applies to {', '.join(work.files) or 'an empty folder'}. {remedy}")
    with Marker(plan_for(loaded, options), isolation=wanted_isolation()) as marker:
        result = marker.mark(work)
    taken = tuple(file for file in result.files if file.taken)
    for file in taken:
        if file.problem:
            raise InputError(file.problem)
    return SubmissionResult("", "", taken, tuple(check for check in result.checks if check.question in given))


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


def plan_for(assignment: Assignment, options: Mapping[str, object] | None = None) -> Plan:
    """What to ask of submissions. Cases that were never locked are locked now; locked ones never change."""
    chosen = assignment.config.choose_options(options or {})
    wanted = drawn_sets(assignment).keys()
    locked = read_lock(assignment.folder) if wanted else Lock("", {})
    if not wanted <= locked.cases.keys():
        from grader.marking.locking import make_lock

        made = make_lock(load_assignment(assignment.folder), [], wanted_isolation(), _unseen)
        locked = Lock(locked.fingerprint or made.fingerprint, {**made.cases, **locked.cases})
        write_lock(assignment.folder, locked)
    return make_plan(assignment, chosen, locked.cases)


def _keep_apart(source: Path, out: Path) -> None:
    """The marks may have a folder of their own beside the students', but no student's."""
    from grader.gradebook import GRADEBOOK

    own_folder = out.parent == source and (not out.exists() or (out / GRADEBOOK).exists())
    if out.is_relative_to(source) and not own_folder:
        raise InputError(f"The marks would be written among the submissions, in {out}. Choose another --out.")


def _linked_folders(source: Path) -> list[Path]:
    with os.scandir(source) as entries:
        return [Path(entry).resolve() for entry in entries if entry.is_symlink()]


def _warnings(assignment: Assignment, loose: list[str]) -> Iterator[str]:
    if is_stale(assignment):
        yield f"The strategies have changed since {LOCK} was made. Its cases were used; `grader lock` draws new ones."
    if loose:
        listed = ", ".join(f"`{name}`" for name in loose[:5]) + (" and others" if len(loose) > 5 else "")
        yield f"{plural(len(loose), 'file')} lay in no student's folder, and went unmarked: {listed}."


def _counted(
    results: Iterable[SubmissionResult], total: int, progress: Progress
) -> Iterator[SubmissionResult]:
    for done, result in enumerate(results, 1):
        yield result
        progress(done, total)
