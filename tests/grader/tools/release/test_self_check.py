"""How `check.py` gets its libraries, with invented ones that pip finds in a folder."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import rich

from grader.api.authoring import new, release
from grader.api.planning import plan_for
from grader.authoring.loading import load_assignment
from grader.tools.release import self_check
from grader.tools.release.instructions import readme
from grader.tools.release.requirements import requirement_groups
from grader.tools.release.secrecy import public_code
from grader.tools.release.self_check import Problem

RELEASE = {
    "python": "3.11",
    "packages": {
        "toy-a": {"bytes": 3e6, "requires": ["toy-b", "rich"]},
        "toy-b": {"bytes": 4e6, "requires": []},
        "rich": {"bytes": 50e6, "requires": []},
    },
}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Put a wheel where pip will look, and nowhere else."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my café"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))

    def put(name, version, tag="py3-none-any"):
        with zipfile.ZipFile(tmp_path / f"{name}-{version}-{tag}.whl", "w") as wheel:
            about = f"{name}-{version}.dist-info"
            wheel.writestr(f"{name}.py", f"version = {version!r}")
            wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
            wheel.writestr(f"{about}/RECORD", "")

    return put


def python_for(*needed, pins=()):
    return self_check.python_for(needed, RELEASE, pins)


def output(python, code):
    return subprocess.run([python, "-c", code], capture_output=True, text=True, check=True).stdout.strip()


def test_the_students_own_python_is_used_though_its_versions_are_not_ours(publish, capsys):
    needed = "rich>=13", "toy-a; sys_platform == 'other'"
    assert python_for(*needed, pins=["rich==13.0"]) == sys.executable
    assert capsys.readouterr().out == ""


def test_only_what_is_lacking_is_installed_at_our_version_and_assignments_share_it(publish, capsys):
    for version in "1.0", "2.0":
        publish("toy_a", version)
    python = python_for("toy-a", "rich", pins=["toy-a==1.0", "rich==0.1"])
    said = capsys.readouterr().out
    assert "The checks need toy-a.\nInstalling about 7 MB in " in said
    assert "Fetching toy_a 1.0" in said
    assert output(python, "import toy_a, rich; print(toy_a.version, rich.__file__)") == (
        f"1.0 {rich.__file__}"
    )
    assert python_for("toy-a", pins=["toy-a==2.0"]) == python
    assert capsys.readouterr().out == ""
    # Student code must find the borrowed libraries too.
    found = output(python, "from grader.languages.python.runner import _libraries as f; print(*f())")
    assert str(Path(rich.__file__).parents[1]) in found


@pytest.mark.slow
@pytest.mark.parametrize("other", ["1.0", "3.0"])
def test_another_version_is_taken_where_ours_has_no_wheel(publish, other):
    publish("toy_a", "2.0", "py3-none-other_machine")
    publish("toy_a", other)
    assert output(python_for("toy-a", pins=["toy-a==2.0"]), "import toy_a; print(toy_a.version)") == other


@pytest.mark.slow
def test_a_library_that_does_not_exist_here_is_named_and_the_network_is_not_blamed(publish):
    with pytest.raises(Problem, match=r"(?s)use Python 3\.11.*toy-a") as raised:
        python_for("toy-a")
    assert "network" not in str(raised.value)


@pytest.mark.slow
def test_a_newer_numpy_is_not_laid_over_libraries_built_for_the_old_one(publish):
    publish("numpy", "99.0")
    code = "import numpy, importlib.util as u; print(numpy.version, u.find_spec('pandas'))"
    assert output(python_for("numpy>=99"), code) == "99.0 None"


def test_the_readme_says_how_to_get_all_that_the_work_needs():
    text = readme(plan_for(load_assignment("comp3411"), slots=()), ["numba"]).decode()
    assert "- `part1.ipynb` or `part1.pdf`\n- `part2.pl`\n" in text
    for words in "SWI-Prolog 9.0", '"numba>=', '"scikit-learn>=', "/adult/adult.data>", "/adult/adult.names>":
        assert words in text
    assert "adult.test" not in text


def test_an_assignments_own_requirements_reach_students_whole(tmp_path):
    new(source := tmp_path / "source", "python")
    settings = source / "assignment.toml"
    lines = ["sklearn>=1.5,<99", 'toy-a; sys_platform == "other"']
    settings.write_text(f"libraries = {lines}\n{settings.read_text()}")
    out = release(source, tmp_path / "out")
    needed = json.loads((out / "checks" / "release.json").read_text())["requirements"]["python"]
    assert {"scikit-learn<99,>=1.5", lines[1]} <= set(needed)
    assert (
        """ "scikit-learn<99,>=1.5" "toy-a; sys_platform == 'other'"\n""" in (out / "README.md").read_text()
    )


def test_numba_is_installed_only_for_work_that_imports_what_needs_it():
    assignment = load_assignment("comp3411")
    code = public_code(assignment)
    groups = requirement_groups(plan_for(assignment, slots=()), code.for_checks, code.for_work, code.for_lent)
    assert {words for words, lines in groups.items() if "numba" in map(self_check.normal, lines)} == {
        "python --watch",
        "python import:numba",
        "python import:reference",
    }
