"""Checks one person's own work."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from grader.api.importing import load_current
from grader.api.planning import plan_for
from grader.errors import InputError
from grader.execution.sandbox.policy import wanted_isolation
from grader.grading.engine import PreparedAssignment, grade_one
from grader.grading.plan import Slot, slot_for, slot_of, slots_in_use
from grader.grading.preloading import for_one_run
from grader.results import SubmissionResult
from grader.submissions import own_attempt

SETTLE_MILLISECONDS = 100
"""An editor may save in several steps. A save is over when nothing has changed for this long."""


def check(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> SubmissionResult:
    """Run the public checks on one's own files. Questions on files that were not given are left out."""
    with closing(_Checker(assignment, files, options)) as checker:
        return checker.check(is_last=True)


def watch(
    assignment: str | Path, files: Iterable[str | Path], *, options: Mapping[str, object] | None = None
) -> Generator[SubmissionResult | InputError, None, None]:
    """`check` now, and after each save. A file that cannot be checked for now yields its error."""
    import watchfiles

    with closing(_Checker(assignment, files, options)) as checker:
        paths = [path.resolve() for path in checker.paths]
        folders = {path if path.is_dir() else path.parent for path in (*paths, *checker.files())}
        usual = watchfiles.DefaultFilter(ignore_dirs=[".git", "__pycache__", ".ipynb_checkpoints", ".venv"])

        def is_work(change: watchfiles.Change, name: str) -> bool:
            if not usual(change, name):
                return False
            with suppress(InputError):  # A file may be gone for the moment.
                return any(map(Path(name).is_relative_to, paths)) or Path(name) in checker.files()
            return False

        # An editor may replace a file, so it is the folder that is watched.
        saves = watchfiles.watch(
            *folders,
            watch_filter=is_work,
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
        self._assignment, self._options = load_current(assignment, public_only=True), options
        self.paths = [*map(Path, files)]
        self._prepared: dict[frozenset[Slot], PreparedAssignment] = {}

    def close(self) -> None:
        for prepared in self._prepared.values():
            prepared.close()

    def files(self) -> list[Path]:
        """The files that were named, and their helpers."""
        attempt = own_attempt(self._assignment, self.paths)
        return [path.resolve() for path in attempt.submission.files.values()]

    def check(self, *, is_last: bool = False) -> SubmissionResult:
        loaded, attempt = self._assignment, own_attempt(self._assignment, self.paths)
        if not (slots := frozenset(slots_in_use(loaded, [attempt]))):
            checked = {slot_of(loaded, check) for check in loaded.checks}
            files = loaded.config.files.items()
            names = [
                name for role, file in files for name in file.names if slot_for(loaded, role, name) in checked
            ]
            remedy = f"Name one file, such as {' or '.join(names)}." if names else "The assignment has none."
            raise InputError(
                f"No public check applies to {', '.join(attempt.submission.files) or 'an empty folder'}. {remedy}"
            )
        if slots not in self._prepared:
            plan = plan_for(loaded, self._options, slots)
            if is_last:
                plan = for_one_run(plan, map(attempt.submission.path, attempt.submission.files))
            self._prepared[slots] = PreparedAssignment(plan, isolation=wanted_isolation())
        result = grade_one(self._prepared[slots], attempt)
        taken = tuple(file for file in result.files if file.taken)
        for file in taken:
            if file.problem:
                raise InputError(file.problem)
        given = {check.id for check in loaded.checks if slot_of(loaded, check) in slots}
        return SubmissionResult("", files=taken, checks=tuple(c for c in result.checks if c.id in given))
