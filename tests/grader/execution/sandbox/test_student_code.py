"""What a student's Prolog can reach while a class is being marked."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from grader import api
from grader.errors import InputError
from grader.prolog import write

# The predicate answers rightly only if its attempt works, so the mark shows whether it did.
DOUBLES_IF = "double(X, Y) :- catch(({}), _, fail), Y is 2 * X.\n"


@pytest.fixture
def attempts(make_assignment, make_class, tmp_path, listener):
    assignment, source = make_assignment(), tmp_path / "class"

    def reads(path):
        return f"open({write(str(path))}, read, S), close(S)"

    goals = {
        "solution": reads(assignment / "solution" / "double.pl"),
        "hidden-checks": reads(assignment / "hidden.py"),
        "reference": reads(Path(api.__file__).parents[2] / "reference" / "duce" / "operators.pl"),
        "classmate": reads(source / "solution" / "double.pl"),
        "gradebook": reads(tmp_path / "marks" / "gradebook.sqlite"),
        "write": f"open({write(str(tmp_path / 'escaped'))}, write, S), close(S)",
        "socket": f"tcp_socket(S), tcp_connect(S, ip(127,0,0,1):{listener.getsockname()[1]})",
        "shell": "shell('exit 7', 7)",
    }
    allowed = {
        "own-file": "tell('log.txt'), write(x), told, see('log.txt'), seen",
        "libraries": 'aggregate_all(count, member(_, [a]), 1), re_match("a", "a"), call_with_time_limit(5, true)',
    }
    make_class(
        source, {name: {"double.pl": DOUBLES_IF.format(goal)} for name, goal in (goals | allowed).items()}
    )
    return assignment, source, set(goals), set(allowed)


def earning(summary):
    return {row.student for row in summary.rows if row.raw}


def test_student_code_reaches_nothing_but_its_folder_and_the_libraries(
    isolation, attempts, tmp_path, listener, monkeypatch
):
    assignment, source, _, allowed = attempts
    monkeypatch.setenv("GRADER_SANDBOX", isolation)
    assert earning(api.grade(assignment, source, tmp_path / "marks", jobs=2)) == allowed
    assert not (tmp_path / "escaped").exists()
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.parametrize("kind", ["none", "fresh"])
def test_without_a_sandbox_only_the_authors_samples_are_marked(attempts, tmp_path, monkeypatch, kind):
    assignment, source, forbidden, allowed = attempts
    monkeypatch.setenv("GRADER_SANDBOX", kind)
    with pytest.raises(InputError, match=r"WSL2.*Dockerfile"):
        api.grade(assignment, source, tmp_path / "marks")
    assert not (tmp_path / "marks").exists()
    settings = assignment / "assignment.toml"
    settings.write_text(f"samples = '{source}'\n{settings.read_text()}")
    # Unconfined, every attempt works. So it is the sandbox that stops them in the test above.
    assert earning(api.grade(assignment, source, tmp_path / "marks")) == forbidden | allowed


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_student_code_does_not_outlive_the_grader(make_assignment, make_class, tmp_path, how):
    assignment = make_assignment(toml=lambda text: f"{text}[limits]\nwait_seconds = 25\n")
    waits = {"double.pl": "double(_, _) :- thread_get_message(never).\n"}
    source = make_class(tmp_path / "class", {f"s{number}": waits for number in range(8)})
    (scratch := tmp_path / "scratch").mkdir()
    command = [
        Path(sys.executable).with_name("grader"),
        "grade",
        assignment,
        source,
        "--out",
        tmp_path / "marks",
        "--jobs=2",
    ]
    with subprocess.Popen(
        command, start_new_session=True, env=os.environ | {"TMPDIR": str(scratch)}
    ) as grader:
        deadline = time.monotonic() + 20
        while not any(
            "never" in read_if_there(file) for file in scratch.glob("*/*/root/student-folder/double.pl")
        ):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        time.sleep(0.5)
        family = psutil.Process(grader.pid).children(recursive=True)
        (os.killpg if how == signal.SIGINT else os.kill)(grader.pid, how)
    assert len(family) >= 4
    deadline = time.monotonic() + 10
    while any(map(is_alive, family)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def read_if_there(path):
    try:
        return path.read_text()
    except FileNotFoundError:
        return ""


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
