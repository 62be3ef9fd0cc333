"""Checks one person's own work."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from pathlib import Path

from grader.api.planning import plan_for
from grader.assignment.loading import load_assignment
from grader.errors import InputError
from grader.intake import own_work
from grader.marking.marker import Marker
from grader.marking.plan import Slot, slot_of, slots_in_use
from grader.results import SubmissionResult
from grader.runners import runner_for
from grader.sandbox.policy import wanted_isolation

SETTLE_MILLISECONDS = 100
"""An editor may save in several steps. A save is over when nothing has changed for this long."""


def check(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> SubmissionResult:
    """Run the public checks on one's own files. Files that were not given are left out."""
    with closing(_Checker(assignment, files, options)) as checker:
        return checker.check()


def watch(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> Generator[SubmissionResult | InputError, None, None]:
    """`check` now, and after each save. A file that cannot be checked for now yields its error."""
    import watchfiles

    with closing(_Checker(assignment, files, options)) as checker:
        own_work(checker.paths)
        paths = [path.resolve() for path in checker.paths]
        usual = watchfiles.DefaultFilter(ignore_dirs=[".git", "__pycache__", ".ipynb_checkpoints", ".venv"])
        # An editor may replace a file, so it is the folder that is watched.
        saves = watchfiles.watch(
            *{path if path.is_dir() else path.parent for path in paths},
            watch_filter=lambda change, name: (
                usual(change, name) and any(map(Path(name).is_relative_to, paths))
            ),
            recursive=any(map(Path.is_dir, paths)),
            step=SETTLE_MILLISECONDS,
            rust_timeout=SETTLE_MILLISECONDS,
            yield_on_timeout=True,
        )
        with closing(saves):
            for turn, changes in enumerate(saves):  # The first turn comes once the watching has begun.
                if changes or not turn:
                    try:
                        yield checker.check()
                    except InputError as error:
                        yield error


class _Checker:
    """Keeps the language loaded from one check of the same files to the next."""

    def __init__(
        self, assignment: str | Path, files: Iterable[str | Path], options: Mapping[str, object] | None
    ) -> None:
        self._assignment, self._options = load_assignment(assignment, public_only=True), options
        self.paths = [*map(Path, files)]
        self._markers: dict[frozenset[Slot], Marker] = {}

    def close(self) -> None:
        for marker in self._markers.values():
            marker.close()

    def check(self) -> SubmissionResult:
        loaded, work = self._assignment, own_work(self.paths)
        if not (slots := frozenset(slots_in_use(loaded, [work]))):
            checked = {slot_of(loaded, check) for check in loaded.checks}
            files = loaded.config.files.items()
            names = [
                name for role, file in files for name in file.names if (role, runner_for(name)) in checked
            ]
            remedy = f"Name one file, such as {' or '.join(names)}." if names else "The assignment has none."
            raise InputError(
                f"No public check applies to {', '.join(work.files) or 'an empty folder'}. {remedy}"
            )
        if slots not in self._markers:
            self._markers[slots] = Marker(
                plan_for(loaded, self._options, slots), isolation=wanted_isolation()
            )
        result = self._markers[slots].mark(work)
        taken = tuple(file for file in result.files if file.taken)
        for file in taken:
            if file.problem:
                raise InputError(file.problem)
        given = {check.id for check in loaded.checks if slot_of(loaded, check) in slots}
        return SubmissionResult("", files=taken, checks=tuple(c for c in result.checks if c.id in given))
