"""What an author does with an assignment."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, get_args

from grader.api.importing import load_current
from grader.api.planning import Progress, plan_for, unseen
from grader.authoring.config import Config, read_config
from grader.authoring.loading import load_assignment
from grader.authoring.lockfile import Lock, write_lock
from grader.authoring.registry import CONFIG, find_assignment, installed_names
from grader.errors import InputError
from grader.execution.sandbox.policy import wanted_isolation
from grader.grading.plan import slot_of
from grader.submissions import Submission, read_class
from grader.submissions.items import on_disk

Audience = Literal["students", "gradescope", "github"]


def new(folder: str | Path, kind: str) -> Path:
    """Make a small, complete assignment in a new folder, with its cases locked."""
    from grader.grading.locking import make_lock
    from grader.tools.scaffold import kinds, write_scaffold

    _choose("kind", kind, list(kinds()))
    write_scaffold(Path(folder), kind)
    loaded = load_assignment(Path(folder).resolve())
    write_lock(loaded.folder, make_lock(loaded, [], wanted_isolation(), unseen))
    return loaded.folder


def release(
    assignment: str | Path,
    out: str | Path,
    audience: Audience = "students",
    *,
    options: Mapping[str, object] | None = None,
) -> Path:
    """Write a release into `out`. Returns that folder, or for Gradescope the zip in it, which marks with `options`."""
    from grader.tools.release.files import MANIFEST, write_files, write_release
    from grader.tools.release.gradescope import ZIP, autograder_zip
    from grader.tools.release.students import github_files, record, student_files

    _choose("audience", audience, get_args(Audience))
    loaded, out = load_current(assignment), Path(out)
    if out.resolve().is_relative_to(loaded.folder / "starter"):
        raise InputError("The next release would take this one for starter files. Choose another --out.")
    if audience == "gradescope":
        if any((folder / MANIFEST).exists() for folder in (out, *out.resolve().parents)):
            raise InputError(
                f"{out} goes to students, and the autograder holds the answers. Choose another --out."
            )
        deadline, own_options = loaded.config.deadline.with_options(options or {})
        write_files(out, {ZIP: autograder_zip(plan_for(loaded, own_options), deadline)})
        return out / ZIP
    if options:
        raise InputError("--option is for the autograder. A release for students uses each option's default.")
    if (out / ZIP).exists():
        raise InputError(f"{out} has an autograder in it, which holds the answers. Choose another --out.")
    comparing = {slot_of(loaded, check) for check in loaded.public if check.compares}
    plan = plan_for(loaded, slots=comparing)
    files = student_files(plan, record(plan, wanted_isolation()))
    write_release(out, files | (github_files() if audience == "github" else {}))
    return out


def _choose(what: str, word: str, choices: Sequence[str]) -> None:
    if word not in choices:
        raise InputError(f"There is no {what} '{word}'. Give one of: {', '.join(choices)}.")


def lock(assignment: str | Path, samples: str | Path | None = None, *, progress: Progress = unseen) -> Lock:
    """Draw an assignment's cases and write its lock. `samples` defaults to the assignment's own."""
    from grader.grading.locking import make_lock

    loaded = load_assignment(assignment)
    folder = Path(samples) if samples else loaded.samples
    is_empty = not folder or (folder.is_dir() and not on_disk(folder).children)
    submissions: Sequence[Submission] = read_class(folder)[0] if folder and not is_empty else []
    made = make_lock(loaded, submissions, wanted_isolation(), progress)
    write_lock(loaded.folder, made)
    return made


def assignments() -> dict[str, Config]:
    """The installed assignments, by name."""
    return {name: read_config(find_assignment(name) / CONFIG) for name in installed_names()}
