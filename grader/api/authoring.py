"""What an author does with an assignment."""

from collections.abc import Sequence
from pathlib import Path

from grader.api.planning import Progress, unseen
from grader.assignment.config import Config, read_config
from grader.assignment.loading import load_assignment
from grader.assignment.lockfile import Lock, write_lock
from grader.assignment.registry import CONFIG, find_assignment, installed_names
from grader.intake import Submission, read_class
from grader.sandbox.policy import wanted_isolation


def lock(assignment: str | Path, samples: str | Path | None = None, *, progress: Progress = unseen) -> Lock:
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
