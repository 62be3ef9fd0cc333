"""Marks a second time in a new process, so that nothing drawn, hashed or remembered in the first is shared."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.assignment.loading import load_assignment
from grader.errors import GraderFault
from grader.intake import Submission
from grader.marking.marker import Marker
from grader.marking.plan import Plan
from grader.reports.text import plural
from grader.results import CheckResult, SubmissionResult, format_marks
from grader.verify.answers import Scope, Solved, solve
from grader.verify.findings import Fault, Finding

REMARKED = 4
"""How many samples are marked again. All would double the time."""


def two_runs_agree(
    scope: Scope, solved: Solved, marked: Sequence[tuple[Submission, SubmissionResult]]
) -> Finding:
    chosen = marked[:: -max(1, len(marked) // REMARKED)][:REMARKED]
    solved_again, results = _in_a_new_process(scope, [submission for submission, _ in chosen])
    folder = scope.plan.assignment.folder
    faults = [*_other_replies(solved, solved_again, folder)][:1]
    faults += _other_marks("The solution", solved.results.values(), solved_again.results.values(), folder)
    for (_, first), second in zip(chosen, results, strict=True):
        faults += _other_marks(first.student, first.checks, second.checks, folder)
    return Finding("Two runs agree", tuple(faults), f"the solution and {plural(len(chosen), 'sample')}")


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


def _in_a_new_process(scope: Scope, submissions: list[Submission]) -> tuple[Solved, list[SubmissionResult]]:
    plan = scope.plan
    job = plan.assignment.folder, (plan.options, plan.locked, plan.data), scope.roles, scope.isolation
    with tempfile.TemporaryDirectory(prefix="grader-") as scratch:
        (file := Path(scratch, "job")).write_bytes(pickle.dumps((*job, submissions)))
        environment = os.environ | {"PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()", str(file)]
        done = subprocess.run(command, env=environment, capture_output=True, errors="replace", check=False)
        if done.returncode:
            raise GraderFault(f"the second run stopped: {done.stderr.strip().rpartition(chr(10))[2]}")
        outcome: tuple[Solved, list[SubmissionResult]] = pickle.loads(file.read_bytes())
    return outcome


def main() -> None:
    """The second process. It replaces its job with the outcome, in a file that no sandbox can reach."""
    file = Path(sys.argv[1])
    folder, settings, roles, isolation, submissions = pickle.loads(file.read_bytes())
    scope = Scope(Plan(load_assignment(folder), *settings), roles, isolation, 1)
    with Marker(scope.plan, isolation=isolation) as marker:
        file.write_bytes(
            pickle.dumps((solve(scope, marker), [marker.mark(sample, roles) for sample in submissions]))
        )
