import os
import subprocess
import sys

import pytest

from grader import api
from grader.errors import InputError

RIGHT = {"double.pl": "double(X, Y) :- Y is 2 * X."}


def test_grade_shows_progress_a_summary_and_the_page(demo):
    out, done = demo
    assert done.returncode == 0
    assert "Marking: 39 of 39" in done.stderr  # One handed in nothing.
    assert (
        "2 students (Q2.1): keeps the whole first body (to accept it: --option accept_misprint=true)"
        in done.stdout
    )
    assert done.stdout.endswith(f"Open {out / 'index.html'}\n")
    assert sorted(path.name for path in out.glob("[!.]*")) == [
        "files",
        "gradebook.sqlite",
        "index.html",
        "marks.csv",
        "reports",
    ]
    header = "student,name,Q1.1,Q1.2,Q2.1,Q2.2,Q2.3,Q2.4,Q2.5,raw,pending,late_days,total,status"
    lines = (out / "marks.csv").read_text().splitlines()
    assert (lines[0], lines[-1]) == (header, "z0000040-handed-in-nothing" + "," * 13 + "missing")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("grade comp3141 class", "no assignment 'comp3141'. Did you mean comp3411?"),
        ("grade empty class", "has no assignment.toml"),
        ("grade comp3411 nowhere", "nowhere does not exist. Give a course system"),
        ("grade comp3411 empty", "empty is empty, so there is no work to mark"),
        ("grade comp3411 class/ada", "For one person's work, use `grader check`"),
        ("grade comp3411 class/ada/part2.pl", "is a file"),
        (
            "grade comp3411 class --out file/marks",
            "cannot be written to file/marks: Not a directory",
        ),
        ("grade comp3411 class --out class/ada", "among the submissions"),
        ("grade comp3411 class --out class", "among the submissions"),
        ("grade comp3411 class --option either_ordr=1", "Did you mean either_order?"),
        ("grade comp3411 class --option either_order=maybe", "Give it true or false"),
        ("grade comp3411 class --option either_order", "has no value"),
        ("grade comp3411 class --jobs 0", "--jobs"),
        ("check comp3411 nothing.pl", "nothing.pl does not exist"),
        (
            "check comp3411 class/ada/part2.pl",
            "part2.pl is a binary file, not plain text, so it cannot be run. Save",
        ),
        ("check comp3411 empty", "Name one file, such as"),
    ],
)
def test_bad_input_gets_the_cause_and_the_remedy(run_grader, make_class, tmp_path, arguments, words):
    make_class(tmp_path, {"empty": {}, "class/ada": {"part2.pl": b"\x00\x01\x02\xff"}})
    (tmp_path / "file").touch()
    done = run_grader(*arguments.split(), cwd=tmp_path)
    assert done.returncode == 2
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "marks").exists()


def test_a_fault_of_our_own_exits_3_without_a_traceback(run_grader, samples, tmp_path):
    (tmp_path / "pyswip.py").write_text("raise RuntimeError('a broken install')")
    done = run_grader(
        "check", "comp3411", samples / "z0000001-by-the-book", env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    assert (done.returncode, "a broken install" in done.stderr, "Traceback" in done.stderr) == (
        3,
        True,
        False,
    )


def test_judges_are_never_run_without_assert(run_grader, samples):
    done = run_grader(
        "check", "comp3411", samples / "z0000001-by-the-book", env=os.environ | {"PYTHONOPTIMIZE": "1"}
    )
    assert (done.returncode, "PYTHONOPTIMIZE" in done.stderr) == (2, True)


def test_check_passes_right_work_and_says_what_that_means(run_grader, samples):
    done = run_grader("check", "comp3411", samples / "z0000015-no-subset-test" / "part2.pl")
    assert done.returncode == 0
    assert "10 of 10 public checks passed" in done.stdout
    assert "does not mean full marks" in done.stdout


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("z0000028-drops-a-literal", "`c` is missing from the body of the second output"),
        ("z0000035-missing-full-stop", ">   17 |     subtract(B1, B2, Rest)"),
        ("z0000027-near-misses", "did you mean `dichotomisation`?"),
    ],
)
def test_check_explains_a_failure(run_grader, samples, student, words):
    done = run_grader("check", "comp3411", samples / student / "part2.pl")
    assert done.returncode == 1
    assert words in done.stdout


def test_a_prolog_self_check_imports_nothing_heavy_or_secret(samples):
    code = "import sys; from grader import api; api.check('comp3411', sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code, samples / "z0000001-by-the-book" / "part2.pl"], text=True
    )
    assert not {"hypothesis", "pytest", "numpy", "jinja2"} & set(modules.split())
    assert ".hidden" not in modules


def test_list_names_assignments_and_options(run_grader):
    done = run_grader("list")
    assert done.returncode == 0
    assert all(word in done.stdout for word in ("comp3411", "20 marks", "either_order", "accept_misprint"))


@pytest.mark.parametrize(
    ("sandbox", "status", "words"), [("auto", 0, "seccomp; a trial program ran"), ("none", 2, "WSL2")]
)
def test_doctor_says_which_sandbox_is_used(run_grader, sandbox, status, words):
    done = run_grader("doctor", env=os.environ | {"GRADER_SANDBOX": sandbox})
    assert (done.returncode, words in done.stdout) == (status, True)


def test_one_students_bad_file_never_stops_the_class(make_assignment, make_class, tmp_path):
    assignment = make_assignment()
    source = make_class(
        tmp_path / "class", {"link": {}, "pipe": {}, "folder": {"double.pl/x": ""}, "right": RIGHT}
    )
    (source / "link" / "double.pl").symlink_to(assignment / "solution" / "double.pl")
    os.mkfifo(source / "pipe" / "double.pl")
    rows = api.grade(assignment, source, tmp_path / "marks").rows
    assert {row.student: (row.raw, row.pending) for row in rows} == {
        "folder": (0, 2),
        "link": (0, 2),
        "pipe": (0, 2),
        "right": (2, 0),
    }
    assert "Y is 2" not in (tmp_path / "marks" / "reports" / "link.html").read_text()


def test_marking_again_drops_old_reports_and_keeps_a_sheet_edited_by_hand(
    make_assignment, make_class, tmp_path
):
    assignment, out = make_assignment(), tmp_path / "marks"
    api.grade(assignment, make_class(tmp_path / "a", {"ada": RIGHT, "bo": RIGHT}), out)
    (out / "reports" / "my notes.txt").touch()
    api.drop(out, ["bo"])
    assert api.grade(assignment, make_class(tmp_path / "b", {"ada": RIGHT}), out).warnings == []
    assert sorted(path.name for path in (out / "reports").iterdir()) == ["ada.html", "my notes.txt"]
    (out / "marks.csv").write_text("edited")
    [warning] = api.grade(assignment, tmp_path / "b", out).warnings
    assert "marks-edited-1.csv" in warning
    assert (out / "marks-edited-1.csv").read_text() == "edited"


def test_other_files_and_other_assignments_are_not_overwritten(make_assignment, make_class, tmp_path):
    assignment, source = make_assignment(), make_class(tmp_path / "class", {"ada": RIGHT})
    make_class(tmp_path, {"site": {"index.html": "mine"}})
    with pytest.raises(InputError, match="would be overwritten"):
        api.grade(assignment, source, tmp_path / "site")
    api.grade(assignment, source, tmp_path / "marks")
    with pytest.raises(InputError, match="another assignment, doubling"):
        api.grade("comp3411", source, tmp_path / "marks")


def test_a_model_answer_that_does_not_load_stops_the_run(make_assignment, make_class, tmp_path):
    with pytest.raises(InputError, match=r"double\.pl, line 1: Syntax error"):
        api.grade(
            make_assignment(solution="double(X, Y :- a."),
            make_class(tmp_path / "class", {"ada": RIGHT}),
            tmp_path / "out",
        )
