"""What the scripts of a Gradescope autograder run: `python -m grader.api.gradescope mark|rehearse ROOT`."""

import json
import sys
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.api.planning import plan_for
from grader.authoring.deadline import Deadline
from grader.authoring.loading import Assignment, load_assignment
from grader.execution.sandbox.client import find_isolation
from grader.execution.sandbox.policy import confines, wanted_isolation
from grader.files import replace_file
from grader.grading.engine import PreparedAssignment, grade_one
from grader.reports.gradescope import FOR_THE_MARKER, SETTINGS, Json, finished, unfinished
from grader.results import Outcome, Receipt, SubmissionResult
from grader.submissions import Attempt, make_attempt, model_attempt, read_submission
from grader.submissions.lateness import ANOTHER_TERM_DAYS, Lateness, lateness

METADATA = "submission_metadata.json"


def mark(root: Path) -> None:
    """Mark the one submission, and write its results. Those at each stage are whole and valid."""
    isolation = find_isolation(wanted_isolation())
    if not confines(isolation):
        _write(root, unfinished("This machine cannot confine a program, so yours was not run."))
        return
    submission, folder = read_submission(root / "submission"), root / "source" / "assignment"
    assignment = load_assignment(folder, public_only=True)
    public = _marked(root, assignment, make_attempt(assignment, submission), isolation)
    cause = "Marking broke off, or ran out of time, after the public checks."
    _write(root, unfinished(cause, assignment.config, public))
    assignment = load_assignment(folder)
    whole = _marked(root, assignment, make_attempt(assignment, submission), isolation)
    config = assignment.config.model_copy(
        update={"deadline": Deadline.model_validate(_settings(root)["deadline"])}
    )
    late = _lateness(root, config.deadline)
    total = config.deadline.total(whole.earned, config.marks, late.days or 0)
    results = finished(config, whole, total, late.days, public=public, on_lateness=late.pending)
    _write(root, results)
    for note in results["extra_data"][FOR_THE_MARKER]:  # Only staff see what is printed.
        print(f"For the marker. {note}")


def rehearse(root: Path) -> None:
    """Mark the model solution, which also installs and compiles what marking needs."""
    assignment = load_assignment(root / "source" / "assignment")
    result = _marked(root, assignment, model_attempt(assignment), wanted_isolation())
    checks = {check.id for check in assignment.checks}
    faults = [
        f"{check.id} {'fails' if check.failures else 'cannot be judged'}. {check.reason}".strip()
        for check in result.checks
        if check.id in checks and check.outcome is not Outcome.PASSED
    ]
    if faults:
        sys.exit(f"The model solution loses marks here: {' '.join(faults)} Run `grader verify`.")
    print("The model solution was marked, and lost nothing.")


def _marked(root: Path, assignment: Assignment, attempt: Attempt, isolation: str) -> SubmissionResult:
    hidden = [root / name for name in ("source", "results", "submission", METADATA)]
    with PreparedAssignment(
        plan_for(assignment, _settings(root)["options"]), hidden=hidden, isolation=isolation
    ) as prepared:
        return grade_one(prepared, attempt)


def _lateness(root: Path, deadline: Deadline) -> Lateness:
    """By the time of submission, never the clock, so that a regrade gives the same mark."""
    if not deadline.costs_marks:
        return Lateness()
    try:
        metadata = json.loads((root / METADATA).read_bytes())
        submitted, theirs = datetime.fromisoformat(metadata["created_at"]), _due(metadata)
        extensions = [own for user in metadata.get("users") or [] if (own := _due(user)) and own != theirs]
    except (AttributeError, KeyError, OSError, TypeError, ValueError) as error:
        return Lateness(
            pending=f"The time of submission cannot be read ({error!r}), so no late rule was applied."
        )
    ours = deadline.due_for()
    # Where the two disagree the later counts, so the disagreement costs no mark.
    if not (due := max(extensions or filter(None, [theirs, ours]), default=None)):
        return Lateness(pending="There is no due date, so no late rule was applied.")
    late = lateness(deadline, Receipt(submitted=(submitted,), due=(due,)))
    if not (theirs or extensions) and (late.days or 0) > ANOTHER_TERM_DAYS:
        return Lateness(
            pending=f"deadline.due, {ours}, seems to be another term's, so no late rule was applied."
        )
    if theirs and ours and not extensions and theirs.timestamp() != ours.timestamp():
        return replace(
            late, pending=f"Gradescope's due date is {theirs}, and deadline.due is {ours}. The later counts."
        )
    return late


def _settings(root: Path) -> Any:
    return json.loads((root / "source" / SETTINGS).read_bytes())


def _due(holder: dict[str, Any]) -> datetime | None:
    due = (holder.get("assignment") or {}).get("due_date")
    return datetime.fromisoformat(due) if due else None


def _write(root: Path, results: Json) -> None:
    replace_file(root / "results" / "results.json", json.dumps(results, indent=1).encode())


if __name__ == "__main__":
    {"mark": mark, "rehearse": rehearse}[sys.argv[1]](Path(sys.argv[2]).resolve())
