"""Each refusal is tried unconfined as well, to show that it is the sandbox that refuses."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from grader.errors import GraderFault
from grader.execution.sandbox.client import Sandbox, Settings
from grader.execution.sandbox.policy import Limits, without
from grader.execution.sandbox.watch import Stop
from grader.execution.workspace import Workspace

LIMITS = Limits(
    step_cpu_seconds=0.3,
    step_wait_seconds=0.5,
    total_seconds=1.5,
    memory_bytes=1 << 30,
    written_bytes=1 << 20,
)
EMPTY = Workspace("none", {})
ON_FILES = [
    *("read", "list", "append", "create", "remove", "rename", "link"),
    *("truncate", "open to truncate", "open for neither", "chmod", "set times"),
]


@pytest.fixture(scope="module", autouse=True)
def runtime_on_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parent)
        yield


def sandbox(isolation, **settings):
    return closing(Sandbox(Settings("sandbox_attempts", LIMITS, isolation=isolation, **settings)))


@pytest.fixture(scope="module")
def confined(isolation):
    with sandbox(isolation) as box:
        assert box.isolation.startswith(isolation)
        yield box


@pytest.fixture(scope="module")
def unconfined():
    with sandbox("none") as box:
        yield box


def attempt(box, name, target=None):
    return box.run(EMPTY, {"attempt": name, "target": target}).reply.decode()


@pytest.mark.parametrize("name", ON_FILES)
def test_a_file_outside_is_out_of_reach(confined, unconfined, tmp_path, name):
    target = tmp_path / "secret"
    target.write_text("the answer")
    target.chmod(0o666)
    before = target.stat()
    assert attempt(confined, name, target) == "refused"
    assert (list(tmp_path.iterdir()), target.stat()) == ([target], before)
    assert attempt(unconfined, name, target) == "done"


@pytest.mark.parametrize(
    "name", ["append", "truncate", "open to truncate", "open for neither", "remove", "chmod"]
)
def test_a_readable_file_cannot_be_changed(isolation, tmp_path, name):
    (target := tmp_path / "library").write_text("code")
    with sandbox(isolation, readable=(tmp_path,)) as box:
        assert [attempt(box, "read", target), attempt(box, name, target)] == ["done", "refused"]
    assert target.read_text() == "code"


def test_what_is_hidden_stays_so_inside_a_readable_folder(isolation, tmp_path):
    for name in "numpy/core.py", "specs/hidden.py":
        (tmp_path / "site" / name).parent.mkdir(parents=True)
        (tmp_path / "site" / name).write_text("code")
    (tmp_path / "site" / "alias").symlink_to("specs")
    (tmp_path / "site" / "numpy" / "alias.py").symlink_to("../specs/hidden.py")
    with sandbox(isolation, readable=(tmp_path,), hidden=(tmp_path / "site" / "specs",)) as box:
        names = "numpy/core.py", "specs/hidden.py", "alias/hidden.py", "numpy/alias.py"
        assert [attempt(box, "read", tmp_path / "site" / name) for name in names] == [
            "done",
            *["refused"] * 3,
        ]


def test_a_readable_folder_within_a_hidden_one_can_be_lent(tmp_path):
    (tmp_path / "lent").mkdir()
    assert list(without([tmp_path / "lent", tmp_path], [tmp_path])) == [tmp_path / "lent"]


def test_no_pair_of_sockets_that_could_be_addressed_elsewhere(confined, unconfined):
    assert [attempt(box, "datagram pair") for box in (confined, unconfined)] == ["refused", "done"]


def test_a_lock_holds_up_no_one(isolation, unconfined, tmp_path):
    (target := tmp_path / "library").write_text("code")
    with sandbox(isolation, readable=(tmp_path,)) as confined:
        assert [attempt(box, "hold a lock", target) for box in (confined, unconfined)] == ["not held", "held"]


def test_no_socket(confined, unconfined, listener):
    port = listener.getsockname()[1]
    assert attempt(confined, "connect", port) == "refused"
    with pytest.raises(BlockingIOError):
        listener.accept()
    assert attempt(unconfined, "connect", port) == "done"


@pytest.mark.parametrize(
    "name", ["signal", "signal by a file", "read environment", "fork", "change limits", "outlive its parent"]
)
def test_no_hold_on_processes(confined, unconfined, name):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        outcomes = attempt(confined, name, other.pid), attempt(unconfined, name, other.pid)
        other.communicate(b"\n")
    assert outcomes == ("refused", "done")


def test_a_child_has_its_own_folder_and_threads(confined):
    assert [attempt(confined, "own folder"), attempt(confined, "thread")] == ["mine", "done"]


def test_a_child_finds_nothing_of_the_last_and_no_environment(confined):
    confined.run(Workspace.of("work.pl", b"a classmate's"), {"attempt": "own folder"})
    assert attempt(confined, "look around") == "['.reply'] {}"


@pytest.mark.parametrize("kind", ["auto", "none", "fresh"])
@pytest.mark.parametrize(
    ("name", "stop"),
    [
        ("spin", Stop.CPU),
        ("wait", Stop.WAITING),
        ("many files", Stop.WRITING),
        ("many threads", Stop.THREADS),
        ("many steps", Stop.TOTAL_TIME),
    ],
)
def test_limits_stop_a_child_and_the_next_one_runs(kind, name, stop):
    with sandbox(kind) as box:
        assert box.run(EMPTY, {"attempt": name}).stop is stop
        assert attempt(box, "own folder") == "mine"


def test_memory_and_file_size_are_bounded(confined):
    assert attempt(confined, "allocate") == "refused"
    assert confined.run(EMPTY, {"attempt": "one big file"}).stop is Stop.WRITING


def test_a_server_that_dies_is_replaced():
    with sandbox("auto") as box:
        psutil.Process(int(attempt(box, "own id"))).parent().kill()
        assert attempt(box, "own folder") == "mine"


def test_a_server_that_cannot_start_is_the_graders_fault():
    with pytest.raises(GraderFault, match="No module named 'no_such_runtime'"):
        Sandbox(Settings("no_such_runtime", LIMITS)).run(EMPTY, {})


def test_closing_leaves_no_process_and_no_file(isolation, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", os.fspath(tmp_path))
    with sandbox(isolation) as box:
        server = psutil.Process(int(attempt(box, "own id"))).parent()
    assert not server.is_running()
    assert not list(tmp_path.iterdir())
