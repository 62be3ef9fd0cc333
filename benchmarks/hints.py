"""Counts the wrong answers of the sample classes for which `grade --hints` finds a repair.

python benchmarks/hints.py [ASSIGNMENT...]
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from timing import GRADER, run, seconds

from grader.authoring.loading import load_assignment
from grader.authoring.registry import installed_names
from grader.gradebook import Gradebook
from grader.results import Outcome

ABSENT = {"answer not defined", "predicate not defined"}


def repaired(name: str, out: Path) -> None:
    """An answer counts if it is there, its file runs, and it loses marks in a question that may get a hint."""
    assignment, wrong, hinted = load_assignment(name), 0, 0
    on_data = {check.question for check in assignment.checks if check.needs}
    took = seconds(run, GRADER, "grade", name, assignment.samples, "--out", out, "--hints")
    with Gradebook(out) as book:
        for entry in book.entries():
            questions = defaultdict(list)
            for check in book.entry(entry.key, whole=True).result.checks:
                if check.outcome is Outcome.FAILED and check.marks and check.question not in on_data:
                    questions[check.question].append(check)
            for checks in questions.values():
                mistakes = {f.mistake and f.mistake.name for check in checks for f in check.failures}
                if "starter" not in entry.student and mistakes and not mistakes & ABSENT:
                    wrong += 1
                    hinted += any(text.startswith("Repair of") for check in checks for text in check.evidence)
    print(f"{name:20}{hinted:4} of {wrong:3} wrong answers repaired{took:7.1f} s", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or installed_names():
        with tempfile.TemporaryDirectory() as out:
            repaired(name, Path(out, "marks"))
