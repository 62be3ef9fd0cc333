"""The pass that follows the marking of a class with `--hints`."""

from collections.abc import Sequence
from contextlib import closing

from grader.api.planning import Progress
from grader.api.workers import Workers
from grader.gradebook import Gradebook
from grader.gradebook.recording import Candidate
from grader.gradebook.repairs import record_repairs
from grader.grading.plan import Plan
from grader.grading.repair.requests import RepairRequest, RightAnswers
from grader.submissions import Attempt


def repair_class(
    plan: Plan,
    workers: Workers,
    book: Gradebook,
    candidates: Sequence[Candidate],
    progress: Progress,
    marked: int,
) -> None:
    """Look for the repairs that are still to be sought. Each student's are recorded as they come.

    What is due is worked out from the gradebook alone, so a run that is killed is taken up by the next. The progress goes on
    from the number that this run has `marked`.
    """
    right, attempts = RightAnswers(plan), {candidate.student: candidate.attempt for candidate in candidates}
    for entry in book.entries(whole=True):
        right.add(entry.automatic)
    due: list[tuple[int, Attempt, RepairRequest]] = []
    for entry in book.entries(whole=True):
        request = right.request(entry.automatic)
        if request and any(file.repairs_sought != request.key() for file in request.result.files):
            due.append((entry.key, attempts[entry.student], request))
    if not due:
        return
    with closing(workers.as_finished([(attempt, request) for _, attempt, request in due])) as results:
        for done, (index, found) in enumerate(results, 1):
            key, _, request = due[index]
            repaired = {check.question for check in found.checks if check.repairs}
            record_repairs(book, key, found.checks, request.key(repaired))
            progress(marked + done, marked + len(due))
