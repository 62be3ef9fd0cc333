"""A worker that might mark otherwise is refused."""

import os
import sys

import pytest

from grader import api
from grader.authoring.loading import load_assignment
from grader.errors import InputError
from grader.execution.cluster import admission, packing
from grader.execution.cluster.software import describe_software, differences, own_packages

HELD_JUDGE = '''
import os, time
@check("Q1", marks=2, cases=FEW, probe=double)
def doubles(answers, expected):
    """It doubles."""
    while not os.path.exists("{}"):
        time.sleep(0.05)
    assert os.environ["WORKER"] == "steady"
    assert list(answers) == list(expected)
'''


def test_late_workers_that_differ_are_refused_and_the_rest_go_on(
    cluster, make_assignment, doubling_class, read_marks, tmp_path, monkeypatch, capsys
):
    (tmp_path / "site-packages" / "seaborn_like-1.0.dist-info").mkdir(parents=True)
    (tmp_path / "grader.py").touch()
    late = {
        "bare": {"GRADER_SANDBOX": "none"},
        "richer": {"PYTHONPATH": os.pathsep.join([*sys.path, str(tmp_path / "site-packages")])},
        "without": {"PYTHONPATH": str(tmp_path)},
    }
    go, refuse = tmp_path / "go", admission.Workers.refuse

    def go_once_all_are_refused(workers, *given):
        refuse(workers, *given)
        if len(workers.refusals) == len(late):
            go.touch()

    def join(done, _):
        for name, environment in late.items() if done == 0 else ():
            cluster.add(name, **environment)

    monkeypatch.setattr(admission.Workers, "refuse", go_once_all_are_refused)
    folder, out = make_assignment(HELD_JUDGE.format(go)), tmp_path / "out"
    summary = api.grade(folder, doubling_class(9), out, scheduler=cluster.address, progress=join)
    assert [row["total"] for row in read_marks(out / "marks.csv").values()] == ["0", "2", "2"] * 3
    for told in "\n".join(summary.warnings), capsys.readouterr().err:
        assert told.count("Refused the worker at `tcp://127.0.0.1:") == 3
        assert "it has no sandbox" in told
        assert "it has seaborn-like, which the client lacks" in told
        assert "it cannot import ilp-grader" in told


@pytest.mark.parametrize(
    ("patched", "value", "reason"),
    [
        ("languages.prolog.runner.versions", {"SWI-Prolog": "8.0"}, r"SWI-Prolog is \d+\.[\d.]+, not 8.0"),
        (
            "api.grading.find_isolation",
            "landlock:99",
            r"its sandbox is .*, not Landlock \(ABI 99\).*GRADER_SANDBOX=",
        ),
    ],
)
def test_with_every_worker_refused_nothing_is_written(
    patched, value, reason, cluster, make_assignment, doubling_class, tmp_path, monkeypatch
):
    monkeypatch.setattr(f"grader.{patched}", lambda *_: value)
    with pytest.raises(InputError, match=f"No worker can mark.*\n.*{reason}"):
        api.grade(make_assignment(), doubling_class(1), tmp_path / "out", scheduler=cluster.address)
    assert not (tmp_path / "out").exists()


def test_the_courses_own_code_counts_though_its_version_is_the_same(make_assignment, tmp_path, monkeypatch):
    (helpers := tmp_path / "course_helpers.py").write_text("PASS_MARK = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    folder = make_assignment(public="def later():\n    import course_helpers, numpy, reference.trees")
    packages = own_packages(load_assignment(folder))
    assert packages == ["course_helpers", "grader", "reference"]
    before = describe_software(packages)
    assert differences(before, describe_software(packages)) == ""
    helpers.write_text("PASS_MARK = 2\n")
    assert differences(before, describe_software(packages)) == "the code of course_helpers differs"


def test_an_assignment_too_large_to_send_is_refused(cluster, make_assignment, doubling_class, tmp_path):
    folder = make_assignment()
    with (folder / "lecture.mp4").open("wb") as file:
        file.truncate(packing.MOST_MB << 20)
    with pytest.raises(InputError, match=r"over 1,000 MB.*lecture.mp4"):
        api.grade(folder, doubling_class(1), tmp_path / "out", scheduler=cluster.address)
