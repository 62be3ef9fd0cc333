import json
import re
from pathlib import Path

import pytest

from grader import api
from grader.api.authoring import release
from grader.authoring.data import DataSets
from grader.authoring.loading import load_assignment
from grader.authoring.lockfile import read_lock
from grader.errors import InputError
from grader.grading.plan import Plan
from grader.tools.release.students import student_files

ROOT = Path(__file__).resolve().parents[4]
BUNDLED = sorted(path.parent for path in (ROOT / "specs").glob("*/assignment.toml"))


def passages(text):
    """Each three lines in a row that are long enough to be no coincidence."""
    lines = [line.strip() for line in text.splitlines() if not re.match(r"\s*($|from |import |:- |%)", line)]
    return {
        passage for passage in zip(lines, lines[1:], lines[2:], strict=False) if len("".join(passage)) > 120
    }


@pytest.mark.parametrize("folder", BUNDLED, ids=lambda folder: folder.name)
def test_a_bundled_release_holds_no_secret(folder):
    assignment = load_assignment(folder)
    plan = Plan(assignment, {}, read_lock(folder).cases, DataSets())
    files = {name: data.decode(errors="replace") for name, data in student_files(plan, {}).items()}
    assert [
        name
        for name in files
        if re.search("^(?!checks/grader/).*(hidden|solution|survivors)|scaffold|specs/", name)
    ] == []
    assert any("reference/" in name for name in files) == bool(assignment.config.python.lend)

    shipped = "\n".join(text for name, text in files.items() if not name.startswith("checks/grader/"))
    given = "\n".join(path.read_text() for path in (folder / "starter").iterdir() if path.is_file())
    unlent = [
        path
        for path in (ROOT / "reference").rglob("*.p[yl]")
        if path.relative_to(ROOT).as_posix() not in files and path not in assignment.support.values()
    ]
    secrets = [
        *folder.rglob("hidden.py"),
        *folder.glob("cases.py"),
        *assignment.solution_files().values(),
        *unlent,
    ]
    leaked = passages(shipped) - passages(given)
    assert [path for path in secrets if path.suffix != ".ipynb" and passages(path.read_text()) & leaked] == []

    public_sets = {cases.name for check in assignment.public for cases in check.cases}
    locked = map(json.loads, files["checks/assignment/cases.lock.jsonl"].splitlines()[1:])
    assert {record["set"] for record in locked} <= public_sets


def test_only_what_the_lent_module_loads_is_given_and_held_out_data_is_not_named():
    files = student_files(api.plan_for(load_assignment("comp3411"), slots=()), {})
    packages = {name.split("/")[1] for name in files if name.startswith("reference/")}
    assert "j48" in packages
    assert packages.isdisjoint({"duce", "textbook", "adult", "cli"})
    assert not re.search(rb"adult\.test|operators\.pl|rubric", files["checks/assignment/assignment.toml"])
    assert files["reading.csv"].count(b"\n") == 21


def public(cases="FEW", takes="answers"):
    return f'@check("Q1", marks=0, cases={cases}, probe=double)\ndef example({takes}):\n    "An example."\n'


def test_a_strategy_stays_behind_and_its_public_cases_go(make_assignment, tmp_path):
    folder = make_assignment(
        "from .cases import SETS\n"
        + public('SETS["hidden"]').replace("marks=0", "marks=2").replace("example(", "all("),
        "from .cases import SETS\n"
        + public('SETS["public"]', "answers, expected")
        + "    assert answers == expected\n",
    )
    (folder / "cases.py").write_text(
        "from hypothesis import strategies as st\nfrom grader import Cases\n"
        "SETS = {name: Cases(name, st.tuples(st.integers(low, low + 9)), 5) "
        "for name, low in [('public', 1), ('hidden', 777000)]}\n"
    )
    inside = release(folder, tmp_path / "out") / "checks" / "assignment"
    text = "".join(path.read_text() for path in inside.iterdir())
    assert ("77700" in text, "155400" in text) == (False, False)
    [result] = api.check(inside, [folder / "solution"]).checks
    assert (result.outcome, result.cases) == ("passed", 5)


@pytest.mark.parametrize(
    ("start", "files", "words"),
    [
        ("def later():\n    from .hidden import doubles", {}, "public.py, line 8 imports hidden.py"),
        ("from . import helper", {"helper.py": "import reference.errors"}, "helper.py, line 1 .*not lent"),
        ("SPARE = {1: Cases('secret', [(7,)])}", {}, "public.py holds the cases 'secret'"),
        ("from .cases import LIMIT", {"cases.py": "LIMIT = 3"}, "line 7 imports LIMIT from cases.py"),
        ("", {"starter/double.pl": "double(X, Y) :- Y is 2 * X.\n"}, "double.pl is the model answer"),
        ("", {"starter/check.py": ""}, "check.py of its own"),
        ("open(__file__ + '.txt').close()", {"public.py.txt": ""}, r"belongs under \[data\]"),
    ],
)
def test_a_release_that_would_leak_or_break_is_refused(make_assignment, tmp_path, start, files, words):
    folder = make_assignment(public=f"{start}\n{public()}")
    (folder / "starter").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    with pytest.raises(InputError, match=words):
        release(folder, tmp_path / "out")
    assert not (tmp_path / "out").exists()
