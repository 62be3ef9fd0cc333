"""The sample class's marks are pinned with the other classes'. These are the words that go with them."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "specs" / "prolog_basics"


@pytest.mark.parametrize(
    ("student", "mistakes"),
    [
        ("s02-libraries-and-floats", set()),
        ("s03-repeats-its-answers", set()),
        ("s04-unguarded-last-clause", {"wrong answer on backtracking"}),
        ("s05-runs-without-a-cut", {"wrong answer on backtracking"}),
        ("s08-never-evaluates", {"arithmetic not evaluated"}),
        ("s09-base-ten", {"logarithm to another base"}),
        ("s10-empty-lists", {"an empty run", "fails where there is an answer"}),
        ("s11-integer-division", {"integer division"}),
        ("s15-unbound-tail", {"leaves a variable unbound"}),
    ],
)
def test_feedback_names_the_mistake(marker_for, student, mistakes):
    program = (ROOT / "submissions" / "prolog_basics" / student / "basics.pl").read_text()
    checks = marker_for(FOLDER)({"basics.pl": program}).checks
    named = {failure.mistake.name for check in checks for failure in check.failures}
    assert named - {"wrong answer"} == mistakes


def test_it_uses_only_the_public_interface():
    nodes = [node for path in FOLDER.glob("*.py") for node in ast.walk(ast.parse(path.read_text()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    assert {name for name in modules if name.startswith(("grader", "reference"))} == {
        "grader",
        "grader.prolog",
    }


def test_a_huge_number_is_wrong(marker_for):
    huge = "".join(
        f"{name}(_, X) :- X is 10 ** 400.\n" for name in ("sumsq_even", "log_table", "paruns", "eval")
    )
    assert {check.outcome for check in marker_for("prolog_basics")({"basics.pl": huge}).checks} == {"failed"}
