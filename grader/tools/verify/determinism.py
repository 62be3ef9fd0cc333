"""Marks a second time in a new process, so that nothing drawn, hashed or remembered in the first is shared."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from grader.errors import GraderFault
from grader.execution.sandbox.scratch import scratch_folder
from grader.grading.engine import PreparedAssignment, grade_one
from grader.reports.text import plural
from grader.results import CheckResult, SubmissionResult, format_marks
from grader.submissions import Attempt
from grader.tools.verify.answers import Scope, Solved, solve
from grader.tools.verify.findings import Fault, Finding

REMARKED = 4
"""How many samples are marked again. All would double the time."""


Marking = tuple[Solved, list[SubmissionResult]]


@contextmanager
def second_run(scope: Scope, samples: Sequence[Attempt]) -> Iterator[Callable[[], Marking]]:
    """Start it beside the first. Gives a function that waits for its outcome."""
    chosen = samples[:: -max(1, len(samples) // REMARKED)][:REMARKED]
    environment = os.environ | {"PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)}
    with scratch_folder() as scratch, (scratch / "log").open("w+", errors="replace") as log:
        (file := scratch / "job").write_bytes(pickle.dumps((scope, chosen)))
        command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()", str(file)]

        def outcome() -> Marking:
            if process.wait():
                log.seek(0)
                raise GraderFault(f"the second run stopped: {log.read().strip().rpartition(chr(10))[2]}")
            return cast(Marking, pickle.loads(file.read_bytes()))

        with subprocess.Popen(
            command, env=environment | {"TMPDIR": str(scratch)}, stdout=log, stderr=log
        ) as process:
            try:
                if scope.jobs == 1:
                    process.wait()
                yield outcome
            finally:
                process.kill()


def two_runs_agree(scope: Scope, first: Marking, second: Marking) -> Finding:
    (solved, results), (solved_again, remarked) = first, second
    folder, earlier = scope.plan.assignment.folder, {result.student: result for result in results}
    faults = [*_other_replies(solved, solved_again, folder)][:1]
    faults += _other_marks("The solution", solved.results.values(), solved_again.results.values(), folder)
    for result in remarked:
        faults += _other_marks(result.student, earlier[result.student].checks, result.checks, folder)
    return Finding("Two runs agree", tuple(faults), f"the solution and {plural(len(remarked), 'sample')}")


def _other_replies(first: Solved, second: Solved, folder: Path) -> Iterator[Fault]:
    for key, reply in first.replies.items():
        query = key.partition("\0")[0]
        if key not in second.replies:
            text = "A case was put in one run alone. Draw cases from a strategy, not from chance or a set's order."
            yield Fault(text, folder, detail=query)
        elif reply != second.replies[key]:
            text = "The solution gives two answers to one case. Seed its chance, and keep it from the clock."
            yield Fault(
                text, folder, detail=f"{query}\nFirst:  {reply[:300]}\nSecond: {second.replies[key][:300]}"
            )


def _other_marks(
    who: str, first: Iterable[CheckResult], second: Iterable[CheckResult], folder: Path
) -> Iterator[Fault]:
    for pair in zip(first, second, strict=False):
        one, other = (
            f"{c.outcome} with {format_marks(c.earned)}" + "".join(f" at `{f.query}`" for f in c.failures[:1])
            for c in pair
        )
        if one != other:
            text = f"{who} has two results in {pair[0].id}. A judge must depend on its arguments alone."
            yield Fault(text, folder, detail=f"First:  {one}\nSecond: {other}")


def main() -> None:
    """The second process. It replaces its job with the outcome, in a file that no sandbox can reach."""
    file = Path(sys.argv[1])
    scope, attempts = pickle.loads(file.read_bytes())
    with PreparedAssignment(scope.plan, isolation=scope.isolation) as prepared:
        outcome = solve(scope, prepared), [grade_one(prepared, attempt, scope.roles) for attempt in attempts]
    file.write_bytes(pickle.dumps(outcome))
