"""Counts the wrong answers of the sample classes for which `grade --hints` finds a repair.

python benchmarks/hints.py [ASSIGNMENT...]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from timing import GRADER, run, seconds

from grader.authoring.loading import load_assignment
from grader.authoring.registry import installed_names
from grader.gradebook import Gradebook
from grader.results import Outcome


def repaired(name: str, out: Path) -> None:
    """An answer counts if its file runs, and it loses marks in a question that is not judged on a data set."""
    assignment, wrong, hinted = load_assignment(name), Counter[str](), Counter[str]()
    on_data = {check.question for check in assignment.checks if check.needs}
    roles = {question.id: question.file for question in assignment.config.questions}
    took = seconds(run, GRADER, "grade", name, assignment.samples, "--out", out, "--hints")
    with Gradebook(out) as book:
        for entry in (entry for entry in book.entries() if "starter" not in entry.student):
            languages = {file.role: file.language for file in entry.result.files if not file.problem}
            lost = [check for check in entry.result.checks if check.outcome is Outcome.FAILED and check.marks]
            for question in {check.question for check in lost} - on_data:
                if language := languages.get(roles[question]):
                    wrong[language] += 1
                    hinted[language] += any(check.repairs for check in lost if check.question == question)
    counts = ", ".join(f"{hinted[language]} of {count} in {language}" for language, count in wrong.items())
    print(f"{name}: repaired {counts}, in {took:.1f} s", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or installed_names():
        with tempfile.TemporaryDirectory() as out:
            repaired(name, Path(out, "marks"))
