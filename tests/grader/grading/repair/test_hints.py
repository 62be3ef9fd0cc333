from dataclasses import replace

import pytest

from grader import api
from grader.authoring.loading import load_assignment
from grader.grading.engine import PreparedAssignment, grade_one
from grader.grading.repair import hints
from grader.submissions import make_attempt, read_submission

PYTHON_TOML = """
title = "Mean"
files.work.names = ["mean.ipynb", "mean.py"]
questions = [{ id = "Q1", title = "Mean", marks = 1, file = "work" }]
"""
PYTHON_CHECKS = '''
from grader import check
from grader.python import assert_same, function

@check("Q1", marks=1, cases=[([1, 2],), ([1, 2, 7],), ([5],)], probe=function("mean"))
def means(answer, expected):
    """The mean."""
    assert_same(answer, expected)
'''


@pytest.fixture(scope="module")
def duce():
    with PreparedAssignment(api.plan_for(load_assignment("comp3411"), None, []), hints=True) as marker:
        yield marker


@pytest.fixture
def hinted(duce, marker_for, tmp_path):
    def mark(source):
        (tmp_path / "part2.pl").write_text(source)
        result = grade_one(duce, make_attempt(duce.plan.assignment, read_submission(tmp_path)))
        plain = marker_for("comp3411")({"part2.pl": source})
        assert [replace(c, notes=(), evidence=()) for c in result.checks] == [
            replace(c, notes=(), evidence=()) for c in plain.checks
        ]
        return [(check.notes[-1], text) for check in result.checks for text in check.evidence]

    return mark


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


def test_the_marker_sees_the_edit_and_the_student_only_its_line(hinted, right):
    wrong = right.replace("subset(B2, B1)", "subset(B1, B2)")
    [(note, evidence)] = hinted(wrong)
    line = line_of(wrong, "subset(")
    assert evidence == f"Repair of part2.pl, line {line}: swap the arguments of `subset`."
    assert f"line {line} " in note
    assert "subset" not in note


def test_two_different_faults_get_two_edits(hinted, right):
    wrong = right[: right.index("truncation(")] + (
        "truncation(H <- A, _ <- B, H <- C) :-\n    atom(H),\n    intersection(A, B, C).\n"
    )
    [(_, evidence)] = hinted(wrong)
    line = line_of(wrong, "truncation(")
    assert evidence == f"Repair of part2.pl, line {line}: change `_` to `H`; line {line + 1}: drop `atom(H)`."


def test_right_work_and_work_that_is_far_from_right_get_no_hint(hinted, right):
    assert hinted(right) == []
    assert hinted(right[: right.index("truncation(")] + "truncation(A, _, A).\n") == []


def test_the_budget_is_a_count_of_runs(hinted, right, monkeypatch):
    monkeypatch.setattr(hints, "MOST_RUNS", 3)
    assert hinted(right.replace("subset(B2, B1)", "subset(B1, B2)")) == []


def test_a_fault_in_the_search_leaves_the_marks_and_tells_the_marker(duce, right, tmp_path, monkeypatch):
    monkeypatch.setattr(hints.Search, "repair", lambda *_: 1 / 0)
    (tmp_path / "part2.pl").write_text(right.replace("subset(B2, B1)", "subset(B1, B2)"))
    result = grade_one(duce, make_attempt(duce.plan.assignment, read_submission(tmp_path)))
    assert result.earned == 8
    assert ["broke off" in text for check in result.checks for text in check.evidence] == [True]


def test_grade_hints_a_notebook_by_its_cell(tmp_path, make_class, notebook):
    files = {
        "assignment.toml": PYTHON_TOML,
        "public.py": PYTHON_CHECKS,
        "solution/mean.py": "def mean(xs):\n    return sum(xs) / len(xs)\n",
    }
    folder = make_class(tmp_path, {"mean": files}) / "mean"
    work = notebook("scratch = 1", "def mean(values):\n    return sum(values) // len(values)")
    api.grade(
        folder, make_class(tmp_path / "class", {"ada": {"mean.ipynb": work}}), tmp_path / "out", hints=True
    )
    report = (tmp_path / "out" / "reports" / "ada.html").read_text()
    assert "Look at cell 2, line 2" in report
    assert "Repair of" not in report
    assert "cell 2, line 2: change" in (tmp_path / "out" / "index.html").read_text()
