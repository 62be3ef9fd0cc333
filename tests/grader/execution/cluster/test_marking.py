"""A cluster gives the marks that one machine gives."""

import pytest

from grader import api
from grader.errors import GraderFault, InputError
from grader.execution.cluster import dispatch, packing

JUDGE = '''
import os, time
@check("Q1", marks=2, cases=FEW, probe=double)
def doubles(answers, expected):
    """It doubles."""
    print("A judge may print.", flush=True)
    {}
    assert list(answers) == list(expected)
'''


def written(out):
    return {path.name: path.read_bytes() for path in (out / "marks.csv", *(out / "reports").iterdir())}


def test_hints_odd_submissions_and_outside_files_travel(cluster, make_assignment, make_class, tmp_path):
    outside = '["double.pl"]\nsolution = "../model.pl"\n[data."factor.txt"]\nfile = "../factor.txt"'
    hidden = '''
    @check("Q1", marks=2, cases=FEW, probe=double, needs=["factor.txt"])
    def by_the_table(case, answers, data):
        """It multiplies."""
        assert list(answers) == [(case[0] * int(data["factor.txt"].read_text()),)]

    @check("Q2", marks=1, cases=FEW, probe=double)
    def doubles(answers, expected):
        """It doubles."""
        assert list(answers) == list(expected)
    '''
    second = '[[questions]]\nid = "Q2"\ntitle = "Again"\nmarks = 1\nfile = "work"\n'
    folder = make_assignment(hidden, toml=lambda toml: toml.replace('["double.pl"]', outside) + second)
    (folder / "solution" / "double.pl").rename(folder.parent / "model.pl")
    (folder.parent / "factor.txt").write_text("2")
    right, wrong = "double(X, Y) :- Y is X * 2.\n", "double(X, Y) :- Y is X + 2.\n"
    students = {
        "right": {"double.pl": right},
        "wrong": {"Double (1).pl": wrong},
        "copies": {"a/double.pl": right, "b/double.pl": right, "notes.txt": "Nothing."},
        "rivals": {"a/double.pl": right, "b/double.pl": wrong},
        "split": {"src/double.pl": ":- consult('../lib/sums').\n", "lib/sums.pl": right},
        "huge": {"double.pl": right + " " * (3 << 20)},
    }
    source = make_class(tmp_path / "class", students)
    api.grade(folder, source, tmp_path / "here", hints=True, jobs=1)

    def take_the_disk_away(done, _):
        if done == 0:
            folder.parent.rename(tmp_path / "gone")
            source.rename(tmp_path / "gone too")

    api.grade(
        folder, source, tmp_path / "there", hints=True, scheduler=cluster.address, progress=take_the_disk_away
    )
    there = written(tmp_path / "there")
    assert there == written(tmp_path / "here")
    assert b"Look at line 1" in there["wrong.html"]
    assert b"copies,,2,1,3" in there["marks.csv"]
    # Nothing stays behind.
    cluster.until(lambda: not list(cluster.folder.glob("steady/*/worker-*/grader-*")))
    cluster.until(lambda: len(cluster.processes("steady")) == 1)


def test_the_marks_are_the_same_when_a_worker_is_killed_half_way(
    cluster, make_assignment, doubling_class, tmp_path, monkeypatch
):
    # The doomed worker is sure to be in the middle of a submission, as it never finishes one.
    busy = tmp_path / "busy"
    stall = f"""if os.environ.get("WORKER") == "doomed": open("{busy}", "w").close(); time.sleep(600)
    while os.environ.get("WORKER") and not os.path.exists("{busy}"): time.sleep(0.05)"""
    folder, source = make_assignment(JUDGE.format(stall)), doubling_class(16)
    cluster.add("doomed", threads=2)
    sent, under_way = [], []
    monkeypatch.setattr(dispatch, "pack_task", lambda *given: sent.append(1) or packing.pack_task(*given))

    def kill(done, _):
        under_way.append(len(sent) - done)
        if done == 6:
            cluster.stop("doomed")

    summary = api.grade(folder, source, tmp_path / "there", scheduler=cluster.address, progress=kill)
    api.grade(folder, source, tmp_path / "here", jobs=1)
    assert (summary.marked, summary.warnings) == (16, [])
    assert len(sent) > 16
    assert max(under_way) <= 3 * dispatch.AHEAD  # Memory does not follow the class.
    assert written(tmp_path / "there") == written(tmp_path / "here")


def test_a_submission_that_kills_every_marker_stops_the_run(
    cluster, make_assignment, doubling_class, tmp_path, monkeypatch
):
    monkeypatch.setattr(dispatch, "ATTEMPTS", 2)
    folder = make_assignment(JUDGE.format("os._exit(7)"))
    with pytest.raises(GraderFault, match=r"s00 was sent out 2 times.*status 7"):
        api.grade(folder, doubling_class(1), tmp_path / "out", scheduler=cluster.address)


def test_a_fault_in_the_assignment_names_the_clients_file(cluster, make_assignment, doubling_class, tmp_path):
    folder = make_assignment(solution="double(X, Y) :- Y is is.(\n")
    with pytest.raises(InputError, match=f"does not load. Correct {folder}/solution/double.pl, line 1"):
        api.grade(folder, doubling_class(1), tmp_path / "out", scheduler=cluster.address)


def test_students_code_reads_nothing_that_was_sent(cluster, make_assignment, make_class, tmp_path):
    hidden = """
    from pathlib import Path
    def everything_sent(data):
        root = next(folder for folder in Path(__file__).parents if folder.name == "sent")
        return [(str(path),) for path in root.rglob("*") if path.is_file()]

    @check("Q1", marks=2, cases=everything_sent, probe=double, needs=["labels.csv"])
    def reads_none(trials):
        '''It reads none.'''
        assert {"hidden.py", "double.pl", "labels.csv"} <= {Path(trial.case[0]).name for trial in trials}
        assert [list(trial.answers) for trial in trials] == [[("refused",)]] * len(trials)
    """
    reader = "double(F, R) :- catch((open(F, read, _), R = read), error(permission_error(_, _, _), _), R = refused).\n"
    folder = make_assignment(
        hidden, toml=lambda toml: f'data."labels.csv".file = "labels.csv"\n{toml}', solution=reader
    )
    (folder / "labels.csv").write_text("secret\n")
    source = make_class(tmp_path / "class", {"reader": {"double.pl": reader}})
    api.grade(folder, source, tmp_path / "out", scheduler=cluster.address)
    assert "reader,,2,2,0" in (tmp_path / "out" / "marks.csv").read_text()
