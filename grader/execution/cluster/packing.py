"""What travels to a worker: the job once, and then each submission. No worker opens a path of the client's."""

import io
import os
import pickle
import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.checks import Options
from grader.authoring.config import MEGABYTE
from grader.authoring.data import DataSets
from grader.authoring.loading import load_assignment
from grader.errors import InputError
from grader.execution.cluster.software import Versions, describe_software, own_packages
from grader.fingerprints import files_in
from grader.grading.engine import Task
from grader.grading.plan import Plan, Slot

MOST_MB = 1000
"""What an assignment and its data sets may come to. The scheduler and every worker hold them in memory."""


@dataclass(frozen=True)
class Job:
    """All that marking needs, and what its machine must be like. The paths are the client's."""

    folder: Path
    options: Options
    locked: Mapping[str, Sequence[str]]
    data: DataSets
    isolation: str
    versions: Mapping[Slot, Versions]
    """Those of each runner that will be used."""

    def plan(self, root: Path) -> Plan:
        """The plan, where the client's files have been unpacked into `root`."""
        found = {name: root / _inside(path) for name, path in self.data.found.items()}
        assignment = load_assignment(root / _inside(self.folder))
        return Plan(assignment, self.options, self.locked, replace(self.data, found=found))


def pack_job(plan: Plan, isolation: str, versions: Mapping[Slot, Versions], skip: Iterable[Path]) -> bytes:
    """A pickle of plain data, which any version can read: the packages, the software, the job and its files.

    The files are zipped under their whole paths, so that a `../` in the assignment's settings still leads to them.
    """
    assignment = plan.assignment
    own = list(files_in(assignment.folder, {*skip, *filter(None, [assignment.samples])}))
    pointers = [file.solution for file in assignment.config.files.values()]
    solutions = [assignment.locate(pointer) for pointer in pointers if ":" not in pointer]
    packages = own_packages(assignment)
    job = Job(assignment.folder, plan.options, plan.locked, plan.data, isolation, versions)
    files = _zipped([*own, *filter(Path.is_file, solutions), *plan.data.found.values()])
    return pickle.dumps((packages, describe_software(packages), pickle.dumps(job), files))


def pack_task(task: Task) -> bytes:
    """An attempt, with the contents of the files that its workspaces hold."""
    attempt, roles = task
    submission = attempt.submission
    taken = {file for choice in attempt.choices.values() for file in choice.taken.values()}
    files = {name: submission.path(name).read_bytes() for name in {*submission.files, *taken}}
    return pickle.dumps((attempt, roles, files))


def unpack_task(packed: bytes, folder: Path) -> Task:
    """The task, with its files in an empty folder."""
    attempt, roles, contents = pickle.loads(packed)
    paths = {name: folder / str(number) for number, name in enumerate(contents)}
    for name, path in paths.items():
        path.write_bytes(contents[name])
    files, aside = (
        {name: paths.get(name, folder / "not sent") for name in named}
        for named in (attempt.submission.files, attempt.submission.aside)
    )
    return replace(attempt, submission=replace(attempt.submission, files=files, aside=aside)), roles


def _inside(path: Path) -> Path:
    return Path(*Path(os.path.normpath(path)).parts[1:])


def _zipped(files: Collection[Path]) -> bytes:
    buffer = io.BytesIO()
    try:
        sizes = {file: file.stat().st_size for file in files}
        if sum(sizes.values()) > MOST_MB * MEGABYTE:
            largest = max(sizes, key=sizes.__getitem__)
            raise InputError(
                f"The assignment and its data come to over {MOST_MB:,} MB, which is too much to send to workers. "
                f"Move what the checks do not need out of its folder. The largest file is {largest}"
            )
        with zipfile.ZipFile(
            buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            for name, file in {_inside(file): file for file in files}.items():
                archive.write(file, name)
    except OSError as error:
        raise InputError(f"{error.filename} cannot be sent to the workers: {error.strerror}.") from None
    return buffer.getvalue()
