"""What the scripts of a Gradescope autograder run: `python -m grader.api.gradescope mark|rehearse ROOT`."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from grader.api.planning import plan_for
from grader.assignment.deadline import Deadline
from grader.assignment.loading import Assignment, load_assignment
from grader.intake import Submission, read_submission
from grader.marking.marker import Marker
from grader.reports.gradescope import Json, finished, unfinished
from grader.results import Outcome, SubmissionResult
from grader.sandbox.client import find_isolation
from grader.sandbox.policy import confines, wanted_isolation

METADATA = "submission_metadata.json"


class Lateness(NamedTuple):
    """How late a submission is, and anything about that which staff should see."""

    days: int = 0
    doubt: str = ""


def mark(root: Path) -> None:
    """Mark the one submission, and write its results. Those at each stage are whole and valid."""
    isolation = find_isolation(wanted_isolation())
    if not confines(isolation):
        _write(root, unfinished("This machine cannot confine a program, so yours was not run."))
        return
    submission, folder = read_submission(root / "submission"), root / "source" / "assignment"
    public = _marked(root, load_assignment(folder, public_only=True), submission, isolation)
    _write(root, unfinished("Marking broke off, or ran out of time, after the public checks.", public))
    assignment = load_assignment(folder)
    whole = _marked(root, assignment, submission, isolation)
    config, (days, doubt) = assignment.config, _lateness(root, assignment.config.deadline)
    total = config.deadline.total(whole.earned, config.marks, days)
    _write(root, finished(config, whole, total, days, public=public, for_staff=[doubt]))


def rehearse(root: Path) -> None:
    """Mark the model solution, which also installs and compiles what marking needs."""
    assignment = load_assignment(root / "source" / "assignment")
    result = _marked(root, assignment, Submission("", assignment.solution_files()), wanted_isolation())
    checks = {check.id for check in assignment.checks}
    faults = [
        f"{check.id} {'fails' if check.failures else 'cannot be judged'}. {check.reason}".strip()
        for check in result.checks
        if check.id in checks and check.outcome is not Outcome.PASSED
    ]
    if faults:
        sys.exit(f"The model solution loses marks here: {' '.join(faults)} Run `grader verify`.")
    print("The model solution was marked, and lost nothing.")


def _marked(root: Path, assignment: Assignment, submission: Submission, isolation: str) -> SubmissionResult:
    hidden = [root / name for name in ("source", "results", "submission", METADATA)]
    with Marker(plan_for(assignment), hidden=hidden, isolation=isolation) as marker:
        return marker.mark(submission)


def _lateness(root: Path, deadline: Deadline) -> Lateness:
    """By the time of submission, never the clock, so that a regrade gives the same mark."""
    if not deadline.costs_marks:
        return Lateness()
    try:
        metadata = json.loads((root / METADATA).read_bytes())
        submitted, theirs = datetime.fromisoformat(metadata["created_at"]), _due(metadata)
        extensions = [own for user in metadata.get("users") or [] if (own := _due(user)) and own != theirs]
        if not (due := deadline.due_for(max(extensions, default=None) or deadline.due or theirs)):
            return Lateness(doubt="There is no due date, so no late rule was applied.")
    except (AttributeError, KeyError, OSError, TypeError, ValueError) as error:
        return Lateness(
            doubt=f"The time of submission cannot be read ({error!r}), so no late rule was applied."
        )
    differs = theirs and not extensions and theirs.timestamp() != due.timestamp()
    doubt = f"The due date in assignment.toml, {due}, was used. Gradescope's is {theirs}." if differs else ""
    return Lateness(deadline.late_days(submitted, due), doubt)


def _due(holder: dict[str, Any]) -> datetime | None:
    due = (holder.get("assignment") or {}).get("due_date")
    return datetime.fromisoformat(due) if due else None


def _write(root: Path, results: Json) -> None:
    draft = root / "results" / "results.new"
    draft.write_text(json.dumps(results, indent=1), "ascii")
    draft.replace(draft.with_suffix(".json"))


if __name__ == "__main__":
    {"mark": mark, "rehearse": rehearse}[sys.argv[1]](Path(sys.argv[2]).resolve())
