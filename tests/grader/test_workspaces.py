"""Work in several files, from the download to the report, and through each command that runs it."""

import subprocess
import sys
from contextlib import closing

import pytest

from grader import api
from grader.errors import InputError
from grader.gradebook import Gradebook

RIGHT, WRONG = "double(X, Y) :- Y is 2 * X.\n", "double(X, Y) :- Y is 2 + X.\n"
TWICE = "def twice(x):\n    return 2 * x\n"
ANSWER = "\nanswer = 42\n"

BAGGING = {
    "assignment.toml": """
title = "Bagging"
files = { knn.names = ["knn.py"], bag.names = ["bag.py"] }
python.lend = ["util"]
data.train = { file = "rows/train.csv", served = true }
questions = [{ id = "Q1", title = "A", marks = 1, file = "knn" }, { id = "Q2", title = "B", marks = 1, file = "bag" }]
""",
    "public.py": """
from grader import check
from grader.python import assert_same, function

@check("Q1", marks=1, cases=[(1,), (5,)], probe=function("near"))
def nearest(answer, expected):
    "The nearest."
    assert_same(answer, expected)

@check("Q2", marks=1, cases=[(1,), (5,)], probe=function("bag"))
def bagged(answer, expected):
    "The bag."
    assert_same(answer, expected)
""",
    "util.py": "from units import ONE\n",
    "units.py": "ONE = 1\n",
    "rows/train.csv": "10",
    "support/given/scale.py": "SCALE = 3\n",
    "solution/knn.py": "from util import ONE\ndef near(x):\n    return x + ONE + int(open('train.csv').read())\n",
    "solution/bag.py": "from knn import near\nimport votes\ndef bag(x):\n    return votes.total(near(x))\n",
    "solution/votes.py": "from given.scale import SCALE\ndef total(n):\n    return n * SCALE if n < 99 else 0\n",
}
BAGGED = {
    name.removeprefix("solution/"): text for name, text in BAGGING.items() if name.startswith("solution/")
}


@pytest.fixture(scope="module")
def bagging(tmp_path_factory, make_class):
    return make_class(tmp_path_factory.mktemp("course"), {"bagging": BAGGING}) / "bagging"


@pytest.fixture
def doubling(make_assignment):
    return make_assignment()


def totals(summary):
    return {row.student: (row.total, row.status) for row in summary.rows}


def test_prolog_loads_its_other_files_as_at_home(doubling, make_class, zipped, tmp_path):
    module = ":- module(sums, [double/2]).\n" + RIGHT
    students = {
        "consult": {"double.pl": ":- consult(helpers).", "helpers.pl": RIGHT},
        "list": {"double.pl": ":- [helpers].", "helpers.pl": ":- ensure_loaded(double).\n" + RIGHT},
        "include": {"double.pl": ":- include('helpers.pl').", "helpers.pl": RIGHT},
        "module": {"a/src/double.pl": ":- use_module('../lib/sums').", "a/lib/sums.pl": module},
        "zipped": {"double.pl": ":- ensure_loaded(lib/sums).", "rest.zip": zipped({"lib/sums.pl": RIGHT})},
        "sent-again": {"double-1.pl": ":- consult(helpers).", "helpers-1.pl": RIGHT},
        "utf-16": {"double.pl": ":- consult(helpers).", "helpers.pl": f"% é\r\n{RIGHT}".encode("utf-16")},
        "facts": {
            "double.pl": ":- consult(facts).",
            "facts.pl": "".join(f"f({n}).\n" for n in range(60_000)) + RIGHT,
        },
        "slips": {"double.pl": ":- consult(helpers).", "helpers.pl": ":- repeat, fail.\nodd(1)\n" + RIGHT},
        "data": {
            "double.pl": "double(X, Y) :- open('n.txt', read, In), read(In, N), close(In), Y is N * X.",
            "n.txt": "2.",
        },
    }
    summary = api.grade(doubling, make_class(tmp_path / "class", students), tmp_path / "marks", jobs=1)
    assert totals(summary) == dict.fromkeys(students, (2, "complete"))
    report = (tmp_path / "marks" / "reports" / "slips.html").read_text()
    assert "Error in helpers.pl, line 1" in report
    assert "Error in helpers.pl, line 2" in report
    for student, helper in ("include", "helpers.pl"), ("module", "a/lib/sums.pl"):
        report = (tmp_path / "marks" / "reports" / f"{student}.html").read_text()
        assert f"A file that it loaded: {helper}" in report
        assert "not run" not in report


def test_python_loads_its_other_files_as_at_home(python_assignment, marker_for, notebook):
    use = "\ndouble = twice" + ANSWER
    works = {
        "module": {"work.py": "from sums import twice" + use, "sums.py": TWICE},
        "package": {
            "work.ipynb": notebook("from lib.sums import twice" + use),
            "lib/__init__.py": "",
            "lib/sums.py": TWICE,
        },
        "run": {"work.ipynb": notebook("%run sums.py", use), "sums.py": TWICE},
        "run a notebook": {"work.ipynb": notebook("%run sums.ipy", use), "sums.ipy": TWICE},
        "above": {
            "a/work.py": "import sys\nsys.path.append('..')\nfrom sums import twice" + use,
            "sums.py": TWICE,
        },
        "a library's name": {"work.py": "from statistics import twice" + use, "statistics.py": TWICE},
        "late": {
            "work.py": "def double(x):\n    import sums\n    return sums.twice(x)" + ANSWER,
            "sums.py": TWICE,
        },
        "windows": {"work.py": "from sums import twice" + use, "sums.py": f"# é\r\n{TWICE}".encode("cp1252")},
        "data": {
            "work.py": TWICE + "double = twice\nanswer = int(open('data/n.txt').read())",
            "data/n.txt": "42",
        },
    }
    for name, files in works.items():
        result = marker_for(python_assignment)(files)
        assert (name, result.earned, result.files[0].messages) == (name, 2, ())
        assert [helper.name for helper in result.files[0].helpers] == list(files)[1:]


def test_an_error_in_a_helper_names_its_file_and_line(python_assignment, marker_for, notebook):
    broken = "def double(x):\n    return x / 0\n1 / 0\n"
    result = marker_for(python_assignment)({"work.ipynb": notebook("%run sums.py"), "sums.py": broken})
    assert result.checks[0].failures[0].why.endswith("(in sums.py, line 2)")
    assert result.files[0].messages[0].text.endswith("(in sums.py, line 3)")


def test_staff_files_lie_over_the_students_copies(make_assignment, make_class, tmp_path):
    public = """
    @check("Q1", marks=0, cases=[(1,)], probe=double)
    def shows(answers):
        "What it says."
        raise Wrong(str(answers[0]))
    """
    program = ":- consult(bk), consult(db/facts).\ndouble(X, Y) :- factor(F), extra(E), Y is F * X + E.\n"
    served = '[data."bk.pl"]\nfile = "bk.pl"\nserved = true\n'
    folder = make_assignment(public=public, toml=lambda usual: usual + served, solution=program)
    make_class(
        folder, {"support": {"db/facts.pl": "extra(100)."}, "marking_only": {"db/facts.pl": "extra(0)."}}
    )
    (folder / "bk.pl").write_text("factor(2).")
    students = {
        "ada": {"a/mine.pl": program, "a/bk.pl": "factor(7).", "a/db/facts.pl": "extra(1)."},
        "bo": {"double.pl": RIGHT},
    }
    source = make_class(tmp_path / "class", students)
    assert totals(api.grade(folder, source, tmp_path / "marks")) == dict.fromkeys(students, (2, "complete"))
    assert api.check(folder, [source / "ada"]).checks[0].failures[0].why == "(102,)"
    released = api.release(folder, tmp_path / "release")
    assert {path.read_text() for path in released.rglob("facts.pl")} == {"extra(100)."}
    assert (released / "bk.pl").exists()
    (folder / "marking_only" / "db" / "facts.pl").write_text("extra(1).")
    assert api.grade(folder, source, tmp_path / "marks").moves == {
        "bo": "Q1 2 to 0, total 2 to 0 (the checks changed)"
    }


def test_a_file_that_students_hand_in_cannot_be_support(doubling, make_class):
    make_class(doubling, {"support": {"double.pl": "% Your work."}})
    with pytest.raises(InputError, match=r"double\.pl is a file that students hand in"):
        api.check(doubling, [doubling / "solution"])


def test_an_assignment_may_name_a_files_language(make_assignment, make_class, tmp_path):
    folder = make_assignment(
        toml=lambda usual: usual.replace('["double.pl"]', '["double.b"]\nlanguage = "prolog"')
    )
    (folder / "solution" / "double.pl").rename(folder / "solution" / "double.b")
    source = make_class(tmp_path / "class", {"ada": {"double.b": RIGHT}})
    assert totals(api.grade(folder, source, tmp_path / "marks")) == {"ada": (2, "complete")}


def test_a_change_to_a_helper_marks_the_work_again_and_a_hint_finds_it(doubling, make_class, tmp_path):
    main = ":- op(700, xfx, ~>).\n:- consult(helpers).\ndouble(X, Y) :- X ~> Y."
    source = make_class(
        tmp_path / "class", {"ada": {"double.pl": main, "helpers.pl": "\nX ~> Y :- Y is 2 + X.\n"}}
    )
    api.grade(doubling, source, tmp_path / "marks", hints=True)
    assert "Look at line 2 of helpers.pl" in (tmp_path / "marks" / "reports" / "ada.html").read_text()
    (source / "ada" / "helpers.pl").write_text("X ~> Y :- Y is 2 * X.")
    assert api.grade(doubling, source, tmp_path / "marks").moves == {
        "ada": "Q1 0 to 2, total 0 to 2 (helpers.pl changed)"
    }


def test_one_declared_file_imports_another_under_the_name_that_the_assignment_gives(
    bagging, make_class, tmp_path
):
    renamed = {"KNN (1).py" if name == "knn.py" else name: text for name, text in BAGGED.items()}
    source = make_class(tmp_path / "class", {"ada": BAGGED, "bo": renamed})
    assert totals(api.grade(bagging, source, tmp_path / "marks")) == dict.fromkeys(
        ["ada", "bo"], (2, "complete")
    )
    (source / "ada" / "knn.py").write_text("def near(x):\n    return 0\n")
    assert api.grade(bagging, source, tmp_path / "marks").rows[0].marks == (0, 0)


def test_verify_mutates_the_solutions_helper_files(bagging):
    faults = [
        fault for finding in api.verify(bagging, mutants=True, jobs=1).findings for fault in finding.faults
    ]
    assert {(fault.file.name, fault.line) for fault in faults} == {("votes.py", 3)}


def test_a_release_checks_work_in_several_files(bagging, tmp_path):
    folder = api.release(bagging, tmp_path / "release")
    assert {"train.csv", "util.py", "units.py", "given"} <= {path.name for path in folder.iterdir()}
    assert not list(folder.rglob("votes.py"))
    for name, text in (BAGGED | {"given/scale.py": "SCALE = 0"}).items():
        (folder / name).write_text(text)
    done = subprocess.run([sys.executable, folder / "check.py"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert "bag.py uses knn.py, votes.py." in done.stdout


def test_a_self_check_takes_only_the_neighbours_that_the_work_mentions(
    python_assignment, make_class, tmp_path
):
    work = "import os\nfrom sums import double\nanswer = 42 if 'classmate' + '.py' not in os.listdir() else 0"
    files = {
        "work.py": work.replace("classmate", "class' + 'mate"),
        "sums.py": "from more import twice as double",
    }
    folder = make_class(tmp_path, {"home": files | {"more.py": TWICE, "classmate.py": ""}}) / "home"
    with closing(api.watch(python_assignment, [folder / "work.py"])) as turns:
        assert next(turns).earned == 2
        (folder / "more.py").write_text("twice = abs")
        assert next(turns).earned == 1


def test_similar_compares_helper_files(doubling, make_class, tmp_path):
    copied = "double(X, Y) :- peculiar(X, Y).\npeculiar(A, B) :- C is A << 3, D is C >> 2, B = D.\n"
    helpers = {"ada": copied, "bo": copied} | {
        f"s{n}": f"double(X, Y) :- Y is X + X + {n} - {n}." for n in range(6)
    }
    students = {name: {"double.pl": ":- consult(h).", "h.pl": text} for name, text in helpers.items()}
    api.grade(doubling, make_class(tmp_path / "class", students), tmp_path / "marks", jobs=1)
    first = api.similar(tmp_path / "marks")[0]
    assert (first.one, first.other) == ("ada", "bo")
    assert "peculiar" in (tmp_path / "marks" / "similar.html").read_text()


def test_a_public_check_never_shows_the_model_answer(make_assignment, make_class, tmp_path):
    public = """
    SHARED = Cases("shared", [(4321,)])

    @check("Q1", marks=0, cases=SHARED, probe=double)
    def is_even(answers):
        "It is even."
        assert answers[0][0] % 2 == 0
    """
    hidden = """
    from .public import SHARED

    @check("Q1", marks=2, cases=SHARED, probe=double)
    def doubles(answers, expected):
        "It doubles."
        assert list(answers) == list(expected)
    """
    api.grade(
        make_assignment(hidden, public),
        make_class(tmp_path / "class", {"ada": {"double.pl": WRONG}}),
        tmp_path / "marks",
    )
    with Gradebook(tmp_path / "marks") as book:
        checks = next(book.entries()).result.checks
    assert [(check.public, check.failures[0].right_answer) for check in checks] == [
        (True, ""),
        (False, "X = 8642."),
    ]
