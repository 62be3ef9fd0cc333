"""Runs `run_autograder` in Gradescope's layout. A bare Python stands in for the one that `setup.sh` installs."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest
from platformdirs import user_cache_path

from grader.api.authoring import release

DEADLINE = '[deadline]\ndue = 2021-04-23T22:00:00\nzone = "Australia/Sydney"\nrule = "subtract"\npercent_per_day = 5\n'
DUE = "2027-04-23T05:00:00.000000-07:00"
"""Gradescope's own, which counts in place of the assignment's old one."""


@pytest.fixture(scope="module")
def archive(tmp_path_factory, basics):
    folder = shutil.copytree(basics, tmp_path_factory.mktemp("course") / "basics")
    (folder / "assignment.toml").write_text((basics / "assignment.toml").read_text() + DEADLINE)
    return release(
        folder, tmp_path_factory.mktemp("zip"), "gradescope", options={"deadline.percent_per_day": 25}
    )


@pytest.fixture(scope="module")
def runtime(bare_environment, archive):
    return bare_environment(zipfile.Path(archive, "constraints.txt").read_text())


@pytest.fixture
def root(tmp_path, archive, runtime):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(tmp_path / "source")
        (tmp_path / "run_autograder").write_bytes(opened.read("run_autograder"))
        (tmp_path / "run_autograder").chmod(opened.getinfo("run_autograder").external_attr >> 16)
    (tmp_path / "runtime").symlink_to(runtime)
    (tmp_path / "cache").symlink_to(user_cache_path())
    (tmp_path / "submission").mkdir()
    return tmp_path


def results_of(root, program=None, created_at=DUE, users=(), **environment):
    if program is not None:
        (root / "submission" / "basics.pl").write_text(program)
    metadata = {"created_at": created_at, "assignment": {"due_date": DUE}, "users": users}
    (root / "submission_metadata.json").write_text(json.dumps(metadata))
    variables = os.environ | {"AUTOGRADER_ROOT": str(root)} | environment
    subprocess.run(
        ["./run_autograder"], cwd=root, env=variables, check=True, timeout=120, capture_output=True
    )
    results = json.loads((root / "results" / "results.json").read_text())
    assert (results["output_format"], results["stdout_visibility"]) == ("text", "hidden")
    assert "hidden" not in [test["visibility"] for test in results["tests"]], "that would hide the total"
    return results


def seen_early(results):
    return json.dumps(
        [results["output"], [test for test in results["tests"] if test["visibility"] == "visible"]]
    )


def test_hidden_results_are_concealed_until_publication(root, program):
    results = results_of(root, program("s07").read_text())
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"]) == 5
    assert {test["visibility"] for test in results["tests"] if test["status"] == "failed"} == {
        "after_published"
    }
    assert "does not mean full marks" in seen_early(results)
    assert "any input" not in seen_early(results)


def test_student_code_sees_no_secret_and_can_show_no_hidden_case(root):
    files = [root / "source" / "assignment" / name for name in ("hidden.py", "solution/basics.pl")]
    reads = "".join(f":- open('{file}', read, _), throw(was_read).\n" for file in files)
    shows = "eval(_, Cases) :- aggregate_all(count, grader_harness:case(_, _, _), Cases).\n"
    assert "Value = 4." in seen_early(results_of(root, shows))
    results = results_of(root, reads)
    assert "was_read" not in seen_early(results)
    assert results["output"].count("No permission to open") + results["output"].count("does not exist") == 2


def test_lateness_is_by_the_time_of_submission_and_an_extension_counts(root, program):
    right, late = program("s01").read_text(), "2027-04-24T05:00:01.000000-07:00"
    results = results_of(root, right, late)
    assert (results["score"], results["tests"][-2]["score"]) == (4, -4)
    extended = [{"assignment": {"due_date": "2027-04-24T05:00:00.000000-07:00"}}]
    assert results_of(root, right, late, extended)["score"] == 6


def test_an_unreadable_time_costs_nothing_and_staff_are_told(root, program):
    results = results_of(root, program("s01").read_text(), "yesterday")
    assert (results["score"], results["tests"][-1]["visibility"]) == (8, "after_published")


def test_the_build_fails_if_the_model_solution_loses_marks(root):
    solution = root / "source" / "assignment" / "solution" / "basics.pl"
    last_step = (root / "source" / "setup.sh").read_text().splitlines()[-1]
    command, variables = (
        f"source source/environment.sh; {last_step}",
        os.environ | {"AUTOGRADER_ROOT": str(root)},
    )
    solution.write_text(solution.read_text() + "eval(_, _) :- throw(oops).\n")
    done = subprocess.run(["bash", "-c", command], cwd=root, env=variables, capture_output=True, text=True)
    assert (done.returncode, "The model solution loses marks here: Q4-" in done.stderr) == (1, True)


def test_an_empty_submission_is_told_so(root):
    assert results_of(root)["output"] == "No file was handed in."


@pytest.mark.parametrize("accident", ["no sandbox", "no time", "no Python", "broken checks"])
def test_the_results_are_valid_whatever_happens(root, program, accident):
    environment = {"no sandbox": {"GRADER_SANDBOX": "none"}, "no time": {"AUTOGRADER_SECONDS": "0.01"}}
    if accident == "no Python":
        (root / "runtime").unlink()
    if accident == "broken checks":
        (root / "source" / "assignment" / "hidden.py").write_text("import os; os._exit(9)")
    results = results_of(
        root, program("s14").read_text().replace("120", "1"), **environment.get(accident, {})
    )
    assert "is not your mark" in results["output"]
    assert (len(results["tests"]) > 1) == (accident == "broken checks")
