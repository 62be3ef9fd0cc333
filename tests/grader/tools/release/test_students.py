import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
import yaml

from grader import api
from grader.api.authoring import release
from grader.api.checking import watch
from grader.authoring.loading import load_assignment
from grader.errors import InputError


@pytest.fixture(scope="module")
def folder(tmp_path_factory, basics):
    return release(basics, tmp_path_factory.mktemp("release") / "my café work", "github")


@pytest.fixture(scope="module")
def bare_python(bare_environment, folder):
    return bare_environment((folder / "checks" / "constraints.txt").read_text()) / "bin" / "python"


def run(*command, cwd=None, **environment):
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, cwd=cwd, env=os.environ | environment
    )


@pytest.mark.parametrize(("student", "status", "sandbox"), [("s02", 0, "fresh"), ("s08", 1, "")])
def test_check_py_says_what_the_installed_grader_says(
    folder, bare_python, basics, program, run_grader, student, status, sandbox
):
    done = run(bare_python, folder / "check.py", program(student), GRADER_SANDBOX=sandbox)
    assert (done.returncode, done.stderr) == (status, "")
    assert done.stdout == run_grader("check", basics, program(student)).stdout
    assert "does not mean full marks" in done.stdout


def test_public_verdicts_are_those_of_marking(folder, basics, program, marker_for):
    for student in ("s04", "s09", "s14"):
        marked = marker_for(basics)({"basics.pl": program(student).read_text()})
        checked = api.check(folder / "checks" / "assignment", [program(student)])
        assert checked.checks == tuple(check for check in marked.checks if check.public)


def test_a_notebook_checks_the_files_beside_it(folder, bare_python):
    done = run(bare_python, "-c", "from check import check_my_work; check_my_work()", cwd=folder)
    assert (done.returncode, "0 of 8 public checks passed" in done.stdout) == (0, True)


def test_that_line_does_nothing_in_marking(python_assignment, marker_for, notebook):
    cells = notebook(
        "from check import check_my_work; check_my_work(); answer = 42", "double = lambda x: 2 * x"
    )
    result = marker_for(python_assignment)({"work.ipynb": cells})
    [file] = result.files
    assert (result.earned, file.messages, file.notes, file.cells[0].outputs) == (2, (), (), ())


def test_a_missing_file_is_named(folder):
    done = run(sys.executable, folder / "check.py", "basic.pl")
    assert (done.returncode, done.stderr.startswith("Error: basic.pl does not exist")) == (2, True)


def test_a_prolog_release_installs_nothing_for_python(folder):
    pins = (folder / "checks" / "constraints.txt").read_text()
    assert "pyswip==" in pins
    assert [name for name in ("numpy", "ipython", "hypothesis", "flask", "pytest") if name in pins] == []
    packages = json.loads((folder / "checks" / "release.json").read_text())["packages"]
    assert 5e6 < sum(package["bytes"] for package in packages.values()) < 30e6


def test_the_template_runs_the_public_checks(folder):
    workflow = yaml.safe_load((folder / ".github" / "workflows" / "check.yml").read_text())
    *_, check, save = workflow["jobs"]["check"]["steps"]
    assert check == {"run": "python check.py"}
    assert (save["uses"].startswith("actions/cache/save@"), "!cancelled()" in save["if"]) == (True, True)


def test_each_save_is_checked_however_the_editor_saves(tmp_path, basics, program):
    work, draft = tmp_path / "basics.pl", tmp_path / "draft"
    work.write_text("")
    with closing(watch(basics, [work])) as turns:
        assert next(turns).earned == 0
        work.write_text(program("s09").read_text())
        assert next(turns).earned == 1.5
        work.unlink()
        assert "does not exist" in str(next(turns))
        draft.write_text(program("s01").read_text())
        draft.replace(work)
        assert next(turns).earned == 2


PUBLIC = '''
@check("Q1", marks=0, cases=[(1,)], probe=double)
def example(answers, expected):
    """An example."""
    assert list(answers) == list(expected)
'''


def test_a_second_release_replaces_the_first_and_nothing_else(make_assignment, make_class, tmp_path):
    source = make_assignment(public=PUBLIC)
    make_class(source, {"starter": {"old/notes.txt": "", "double.pl": ""}})
    out = release(source, tmp_path / "out")
    (out / "mine.txt").write_text("mine")
    (source / "starter" / "old" / "notes.txt").unlink()
    release(source, out)
    assert {path.name for path in out.iterdir()} == {
        "README.md",
        "check.py",
        "checks",
        "double.pl",
        "mine.txt",
    }
    with pytest.raises(InputError, match="not empty"):
        release(source, tmp_path)
    with pytest.raises(InputError, match="goes to students"):
        release(source, out / "gradescope", "gradescope")
    with pytest.raises(InputError, match="part of a release"):
        release(out / "checks" / "assignment", tmp_path / "again")
    assert [
        check.id for check in load_assignment(out / "checks" / "assignment", public_only=True).checks
    ] == ["Q1-example"]
