"""A marking process on a worker.

It is a process of its own so that judges never share an interpreter, and so that the code which it checks on
disk is the code which it runs, however long the worker has been up. It reads pickles, and answers each with one:

- to the job, `None` if it is ready, or else why it must not mark;
- to a packed task, a pickle of the result, or of the error.
"""

import os
import pickle
import signal
import tempfile
from pathlib import Path

from grader.errors import GraderFault, InputError
from grader.execution.cluster.packing import Job, unpack_task
from grader.execution.cluster.software import Versions, describe_software, differences
from grader.execution.sandbox.client import find_isolation
from grader.execution.sandbox.confinement import die_with
from grader.execution.sandbox.policy import AUTO, confines, describe, wanted_isolation
from grader.grading.engine import PreparedAssignment
from grader.languages import languages
from grader.results import SubmissionResult

SAME_SOFTWARE = "Give it the software that the client has"


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A judge may print.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def answer(reply: object) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    parent, root, hidden, packages, software, job = pickle.load(requests)
    die_with(parent)
    try:
        _compare(software, describe_software(packages))
        assignment = _start(pickle.loads(job), root, hidden)
    except (GraderFault, InputError) as error:
        answer(_words(error, root))
        return
    answer(None)
    with assignment:
        while requests.peek(1):
            answer(pickle.dumps(_mark(assignment, pickle.load(requests), root)))


def _compare(clients: Versions, workers: Versions) -> None:
    if found := differences(clients, workers):
        raise InputError(f"{found}. {SAME_SOFTWARE}")


def _start(job: Job, root: Path, hidden: Path) -> PreparedAssignment:
    # A newer kernel can confine as an older one does.
    wanted = wanted_isolation()
    try:
        isolation = find_isolation(job.isolation if wanted == AUTO else wanted)
    except GraderFault:
        isolation = find_isolation(wanted)
    if not confines(isolation):
        raise InputError("it has no sandbox. That takes Linux, with Landlock or as root")
    if isolation != job.isolation:
        raise InputError(
            f"its sandbox is {describe(isolation)}, not {describe(job.isolation)}. "
            f"To mark with that one, set GRADER_SANDBOX={isolation} for the client"
        )
    plan = job.plan(root)
    for slot, versions in job.versions.items():
        _compare(versions, languages()[slot.language].versions(plan.context(slot, (), isolation)))
    return PreparedAssignment(plan, hidden=[hidden], isolation=isolation)


def _mark(assignment: PreparedAssignment, packed: bytes, root: Path) -> SubmissionResult | Exception:
    try:
        with tempfile.TemporaryDirectory(dir=root) as folder:
            return assignment.perform(unpack_task(packed, Path(folder)))
    except InputError as error:
        return InputError(_words(error, root))
    except Exception as error:
        return GraderFault(_words(error, root) if isinstance(error, GraderFault) else repr(error))


def _words(error: Exception, root: Path) -> str:
    """An error's message, with the paths that the client knows."""
    return str(error).replace(str(root), "")


if __name__ == "__main__":
    main()
