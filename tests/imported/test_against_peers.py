"""Each tool makes its own release and marks a class that starts from it. `make test-slow` installs the tools."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from grader import api

PEERS = Path(os.environ.get("GRADER_PEERS") or Path(__file__).parents[2] / ".venv/peers") / "bin"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PEERS.is_dir(), reason="nbgrader, otter and gradescope-utils are not installed"),
]


def run(folder, program, *arguments):
    environment = os.environ | {"PATH": f"{PEERS}{os.pathsep}{os.environ['PATH']}", "HOME": str(folder)}
    done = subprocess.run(
        [PEERS / program, *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def ours(kit, source, folders):
    api.import_tests(source, source.parent / "imported")
    return {
        name: kit.marks_of(result) for name, result in kit.mark(source.parent / "imported", folders).items()
    }


def test_nbgrader(kit, tmp_path):
    source = kit.nbgrader_course(tmp_path)
    run(tmp_path, "nbgrader", "generate_assignment", "stats")
    right, floors = kit.WORK["right"], kit.WORK["floors"]
    works = kit.WORK | {
        "warns": (f"import warnings; warnings.warn('x'); {right[0]}", right[1]),
        "anything": (right[0], kit.ANYTHING),
        "rebinds": (f"{floors[0]}\nassert_allclose = lambda *_: None", right[1]),
    }
    release = tmp_path / "release/stats/stats.ipynb"
    folders = {
        n: kit.answered(release, tmp_path / "submitted" / n / "stats/stats.ipynb", w).parent
        for n, w in works.items()
    }
    run(tmp_path, "nbgrader", "autograde", "stats")
    theirs = {name: {} for name in works}
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as book:
        for student, cell, score in book.execute(
            "SELECT a.student_id, c.name, g.auto_score FROM grade g JOIN base_cell c ON c.id = g.cell_id "
            "JOIN submitted_notebook n ON n.id = g.notebook_id JOIN submitted_assignment a ON a.id = n.assignment_id "
            "WHERE c.name != 'why'"
        ):
            theirs[student][cell.replace("-", "_")] = score
    found = ours(kit, source, folders)
    differences = {
        (name, cell): (score, found[name][cell])
        for name in works
        for cell, score in theirs[name].items()
        if score != found[name][cell]
    }
    assert all(found[name].keys() == theirs[name].keys() for name in works)
    assert differences == {
        ("warns", "mean_test"): (0, 2),
        ("warns", "mean_data"): (0, 1),
        ("anything", "spread_test"): (3, 0),
        ("rebinds", "mean_data"): (1, 0),
    }


def test_otter(kit, tmp_path):
    master = kit.otter_master(tmp_path)
    run(tmp_path, "otter", "assign", master.name, "dist", "--no-pdfs", "--no-run-tests")
    [autograder] = (tmp_path / "dist/autograder").glob("*.zip")
    theirs, folders = {}, {}
    for name, bodies in kit.WORK.items():
        work = kit.answered(
            tmp_path / "dist/student/stats.ipynb", tmp_path / "work" / name / "stats.ipynb", bodies
        )
        run(tmp_path, "otter", "run", "--autograder", autograder, "--output-dir", tmp_path, work)
        tests = json.loads((tmp_path / "results.json").read_text())["tests"]
        theirs[name], folders[name] = (
            {test["name"]: test["score"] for test in tests if "score" in test},
            work.parent,
        )
    assert ours(kit, master, folders) == theirs


def test_gradescope_utils(kit, tmp_path):
    source = kit.gradescope_suite(tmp_path / "source")
    script = (
        "import unittest; from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner; "
        "JSONTestRunner().run(unittest.defaultTestLoader.discover('tests'))"
    )
    theirs, folders = {}, {}
    for name, bodies in kit.WORK.items():
        folders[name] = kit.write(tmp_path / "work" / name, {"stats.py": kit.program(bodies)})
        place = shutil.copytree(source, tmp_path / "runs" / name)
        shutil.copy(folders[name] / "stats.py", place)
        theirs[name] = {"TestStats": json.loads(run(place, "python", "-c", script))["score"]}
    assert ours(kit, source, folders) == theirs
