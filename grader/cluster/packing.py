"""What travels to a worker: the job once, and then each submission. No worker opens a path of the client's."""

import io
import os
import pickle
import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.assignment.config import MEGABYTE, Config
from grader.assignment.data import DataSets
from grader.assignment.loading import load_assignment
from grader.checks import Options
from grader.cluster.software import Versions, describe_software, own_packages
from grader.errors import InputError
from grader.intake import choose_files
from grader.marking.fingerprints import file_digest, files_in
from grader.marking.marker import Marker, Task
from grader.marking.plan import Plan, Slot

MOST_MB = 1000
"""What an assignment and its data sets may come to. The scheduler and every worker hold them in memory."""


@dataclass(frozen=True)
class Job:
    """All that a marker needs, and what its machine must be like. The paths are the client's."""

    folder: Path
    options: Options
    locked: Mapping[str, Sequence[str]]
    data: DataSets
    kind: type[Marker]
    isolation: str
    versions: Mapping[Slot, Versions]
    """Those of each runner that will be used."""

    def plan(self, root: Path) -> Plan:
        """The plan, where the client's files have been unpacked into `root`."""
        found = {name: root / _inside(path) for name, path in self.data.found.items()}
        assignment = load_assignment(root / _inside(self.folder))
        return Plan(assignment, self.options, self.locked, replace(self.data, found=found))


def pack_job(
    plan: Plan, kind: type[Marker], isolation: str, versions: Mapping[Slot, Versions], skip: Iterable[Path]
) -> bytes:
    """A pickle of plain data, which any version can read: the packages, the software, the job and its files.

    The files are zipped under their whole paths, so that a `../` in the assignment's settings still leads to them.
    """
    assignment = plan.assignment
    own = list(files_in(assignment.folder, {*skip, *filter(None, [assignment.samples])}))
    pointers = [file.solution for file in assignment.config.files.values()]
    solutions = [assignment.locate(pointer) for pointer in pointers if ":" not in pointer]
    packages = own_packages(assignment, [file for file in own if file.suffix == ".py"])
    job = Job(assignment.folder, plan.options, plan.locked, plan.data, kind, isolation, versions)
    files = _zipped([*own, *filter(Path.is_file, solutions), *plan.data.found.values()])
    return pickle.dumps((packages, describe_software(packages), pickle.dumps(job), files))


def pack_task(task: Task, config: Config) -> bytes:
    """A submission, with the contents of the files that will be marked.

    Any other file holds only its digest, which is enough for the worker to tell copies apart, and choose alike.
    """
    submission, roles = task
    choices = choose_files(submission, config.files)
    digests = {path: file_digest(path) for path in (*submission.files.values(), *submission.aside.values())}
    taken = {submission.path(name) for role in roles for name in choices[role].taken.values()}
    contents = {digest: digest.encode() for digest in digests.values()}
    contents |= {digests[path]: path.read_bytes() for path in taken}
    files, aside = (
        {name: digests[path] for name, path in paths.items()}
        for paths in (submission.files, submission.aside)
    )
    return pickle.dumps((replace(submission, files={}, aside={}), roles, files, aside, contents))


def unpack_task(packed: bytes, folder: Path) -> Task:
    """The task, with its files in an empty folder."""
    submission, roles, files, aside, contents = pickle.loads(packed)
    for digest, content in contents.items():
        (folder / digest).write_bytes(content)
    files, aside = ({name: folder / digest for name, digest in named.items()} for named in (files, aside))
    return replace(submission, files=files, aside=aside), roles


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
