import json
import subprocess
from dataclasses import replace

import pytest

from grader import api
from grader.gradebook import Gradebook
from grader.grading.repair import hints, search
from grader.review.anonymise import Anonymiser
from grader.review.class_list import ClassList
from grader.review.panel import Panel

TOML = """
title = "Positions"
files.work.names = ["work.py", "work.ipynb"]
questions = [{ id = "Q1", title = "Position", marks = 1, file = "work", forbid = ["bisect"] }]
"""
CHECKS = '''
from grader import check
from grader.python import assert_same, function

CASES = [(3, [1, 3, 5]), (9, [1, 3]), (0, [2, 4]), (4, []), (4, [1, 2, 7, 8])]

@check("Q1", marks=1, cases=CASES, probe=function("position"))
def positions(answer, expected):
    """Where a number belongs in a sorted list."""
    assert_same(answer, expected)
'''
MODEL = "def position(x, xs):\n    return len([each for each in xs if each < x])\n"
CLASSMATE = """def position(item, row):
    # Only Ada would say so.
    for at, each in enumerate(row):
        if item <= each:
            return at
    return row.__len__()
"""
NO_ENDING = """def position(x, seq):
    for i, e in enumerate(seq):
        if x <= e:
            return i
"""
SLIP = "def position(x, seq):  # caf\u00e9\n\n\n    return len([e for e in seq if e <= x])"


@pytest.fixture(scope="module")
def assignment(tmp_path_factory, make_class):
    files = {"assignment.toml": TOML, "hidden.py": CHECKS, "solution/work.py": MODEL}
    return make_class(tmp_path_factory.mktemp("course"), {"positions": files}) / "positions"


def results(out):
    with Gradebook(out) as book:
        return {entry.student: entry.result.checks for entry in book.entries()}


def changed_lines(checks):
    diffs = (repair.shown for check in checks for repair in check.repairs)
    return [line for diff in diffs for line in diff.split("\n") if line.startswith(("+", "-"))]


@pytest.fixture(scope="module")
def marked(assignment, tmp_path_factory, make_class, notebook):
    folder = tmp_path_factory.mktemp("hinted")
    cells = json.loads(notebook("scratch = 1", SLIP))
    cells["cells"][1]["source"] = SLIP.splitlines(keepends=True)
    students = {
        "ada": {"work.py": CLASSMATE},
        "no-ending": {"work.py": NO_ENDING},
        "windows": {"work.py": SLIP.replace("\n", "\r\n").encode("utf-8-sig")},
        "latin": {"my work/work.py": SLIP.encode("latin-1")},
        "notebook": {"work.ipynb": json.dumps(cells, indent=1)},
        "banned": {
            "work.py": "import bisect\ndef position(x, seq):\n    return bisect.bisect_left(seq, x)\n"
        },
        "absent": {"work.py": "scratch = 1\n"},
    }
    api.grade(assignment, make_class(folder / "class", students), folder / "out", hints=True, jobs=1)
    return folder


def test_a_classmates_line_is_borrowed_in_the_students_own_names(marked):
    assert changed_lines(results(marked / "out")["no-ending"]) == ["+    return seq.__len__()"]


def test_the_tutor_sees_the_diff_and_the_student_only_the_line(marked):
    report = (marked / "out" / "reports" / "no-ending.html").read_text()
    assert "Look at line 4 of work.py" in report
    assert "__len__" not in report
    assert "Look at cell 2, line 4" in (marked / "out" / "reports" / "notebook.html").read_text()
    index = (marked / "out" / "index.html").read_text()
    assert "__len__" in index
    assert "Only Ada" not in index
    with Gradebook(marked / "out") as book:
        [entry] = (entry for entry in book.entries() if entry.student == "no-ending")
        panel = Panel(book, ClassList(book), entry, "Q1", Anonymiser()).as_json()
    assert "<ins>+    return seq.__len__()</ins>" in panel["above"]


def test_exported_diffs_mend_the_files_as_handed_in_and_hints_change_no_mark(marked, assignment):
    api.export(marked / "out", "json", marked / "marks.json")
    repairs = {
        row["student"]: row["repairs"] for row in json.loads((marked / "marks.json").read_text())["students"]
    }
    assert repairs.pop("ada") == repairs.pop("absent") == []
    assert {**repairs["latin"][0], "diff": ""} == {
        "question": "Q1",
        "file": "my work/work.py",
        "lines": [4],
        "diff": "",
    }
    api.grade(assignment, marked / "class", marked / "plain", jobs=1)
    wordless = {
        student: tuple(replace(check, notes=(), evidence=(), repairs=()) for check in checks)
        for student, checks in results(marked / "out").items()
    }
    assert wordless == results(marked / "plain")
    for student, [repair] in repairs.items():
        subprocess.run(
            ["patch", "-p0", "--fuzz=0"],
            cwd=marked / "class" / student,
            input=repair["diff"].encode(),
            check=True,
        )
    api.grade(assignment, marked / "class", marked / "plain", jobs=1)
    assert [student for student, [check] in results(marked / "plain").items() if not check.earned] == [
        "absent"
    ]
    mended = SLIP.replace("<=", "<").replace("\n", "\r\n").encode("utf-8-sig")
    assert (marked / "class" / "windows" / "work.py").read_bytes() == mended


def test_a_broken_off_run_is_taken_up_and_a_later_classmate_is_borrowed_from(
    assignment, make_class, tmp_path, monkeypatch
):
    searched, find = [], hints.HintFinder.find
    monkeypatch.setattr(hints, "LARGEST", 0.3)  # The model answer is then too far off.
    source = make_class(tmp_path / "class", {"bo": {"work.py": NO_ENDING}})

    def grade():
        api.grade(assignment, source, tmp_path / "out", hints=True, jobs=1)
        return changed_lines(results(tmp_path / "out")["bo"])

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(hints.HintFinder, "find", interrupt)
    with pytest.raises(KeyboardInterrupt):
        grade()
    monkeypatch.setattr(hints.HintFinder, "find", lambda *given: searched.append(1) or find(*given))
    monkeypatch.setattr(hints, "BUDGET", search.Budget(20, 20))
    assert (grade(), grade(), len(searched)) == ([], [], 1)
    make_class(source, {"ada": {"work.py": CLASSMATE}})
    assert grade() == grade() == ["+    return seq.__len__()"]
    assert len(searched) == 2
    assert len(results(tmp_path / "out")["bo"][0].notes) == 1


def test_a_fault_in_the_search_leaves_the_marks_and_tells_the_marker(
    make_assignment, make_class, tmp_path, monkeypatch
):
    monkeypatch.setattr(hints.Search, "repair", lambda *_: 1 / 0)
    source = make_class(tmp_path / "class", {"bo": {"double.pl": "double(X, X)."}})
    api.grade(make_assignment(), source, tmp_path / "out", hints=True)
    [check] = results(tmp_path / "out")["bo"]
    assert (check.earned, check.repairs) == (0, ())
    assert "broke off" in check.evidence[0]


def test_a_useless_clause_is_dropped_and_not_disabled(make_assignment, make_class, tmp_path):
    work = "double(X, Y) :- Y is 2 * X.\ndouble(X, Y) :- number(X), Y is X + 7.\n"
    api.grade(
        make_assignment(),
        make_class(tmp_path / "class", {"bo": {"double.pl": work}}),
        tmp_path / "out",
        hints=True,
    )
    lines = changed_lines(results(tmp_path / "out")["bo"])
    assert lines[0] == "-double(X, Y) :- number(X), Y is X + 7."
    assert all("X + X" in line or "2" in line for line in lines[1:])


def test_a_repair_must_pass_cases_that_are_not_locked(assignment, make_class, tmp_path):
    checks = '''
from hypothesis import strategies
from grader import Cases, check
from grader.python import assert_same, function

@check("Q1", marks=1, cases=Cases("any", strategies.tuples(strategies.integers(3, 99)), 20), probe=function("square"))
def squares(answer, expected):
    """It squares."""
    assert_same(answer, expected)
'''
    files = {
        "assignment.toml": TOML,
        "hidden.py": checks,
        "solution/work.py": "def square(n):\n    return pow(n, 2)\n",
    }
    folder = make_class(tmp_path, {"squares": files}) / "squares"
    api.lock(folder)
    head, *cases = (folder / "cases.lock.jsonl").read_text().splitlines(keepends=True)
    (folder / "cases.lock.jsonl").write_text(head + cases[0])  # Only 3 is left, which `n * 3` gets right.
    source = make_class(tmp_path / "class", {"bo": {"work.py": "def square(n):\n    return n * 2\n"}})
    api.grade(folder, source, tmp_path / "out", hints=True)
    [check] = results(tmp_path / "out")["bo"]
    assert check.cases == 1
    assert changed_lines([check])[1] in ("+    return n ** 2", "+    return pow(n, 2)")


@pytest.mark.slow
def test_prolog_slips_in_a_bundled_assignment_get_the_smallest_repair(right, make_class, tmp_path):
    ending = right[: right.index("truncation(")]
    students = {
        "right": right.removeprefix(ending),
        "head": "truncation(H <- A, G <- B, H <- C) :-\n    intersection(A, B, C).\n",
        "stop": "truncation(H <- A, H <- B, H <- C) :-\n    intersection(A, B, C)\nother(1).\n",
        "helper": "truncation(H <- A, H <- B, H <- C) :-\n    shared(A, B, C).\n",
    }
    source = make_class(
        tmp_path / "class", {name: {"part2.pl": ending + text} for name, text in students.items()}
    )
    api.grade("comp3411", source, tmp_path / "out", hints=True, jobs=1)
    added = {name: changed_lines(checks)[1:] for name, checks in results(tmp_path / "out").items()}
    assert added["stop"] == ["+    intersection(A, B, C)."]
    assert added["head"] in (
        ["+truncation(H <- A, H <- B, H <- C) :-"],
        ["+truncation(G <- A, G <- B, G <- C) :-"],
    )
    assert added["helper"] == ["+    intersection(A, B, C)."]
