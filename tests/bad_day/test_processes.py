"""Processes die, are interrupted, and are kept from the processor."""

import os
import signal
import time
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

import psutil
import pytest

from grader import api
from grader.errors import GraderFault, InputError
from grader.execution.pool import as_finished, run_all
from grader.execution.sandbox.scratch import scratch_folder

RIGHT = "double(X, Y) :- Y is X + X.\n"
SAYS_READY = (
    ":- open(ready, write, S), close(S), catch(call_with_time_limit(0.3, thread_get_message(_)), _, true).\n"
)
PYTHON = """
title = "Answering"
files.work.names = ["work.ipynb", "work.py"]
limits = { statement_seconds = 600, total_seconds = 600, wait_seconds = 0.15 }
questions = [{ id = "Q1", title = "Variable", marks = 1, file = "work" }]
"""
CHECK = '''
from grader import check
from grader.python import variable

@check("Q1", marks=1, cases=[()], probe=variable("answer"))
def is_right(answer):
    """The answer."""
    assert answer == 42
'''


@pytest.fixture
def answering(tmp_path):
    (folder := tmp_path / "answering" / "solution").mkdir(parents=True)
    (folder / "work.py").write_text("answer = 42\n")
    (folder.parent / "assignment.toml").write_text(PYTHON)
    (folder.parent / "public.py").write_text(CHECK)
    return folder.parent


def at_work(run):
    """The children in which a student's code has made the file `ready`."""
    found = []
    for process in run.family():
        with suppress(psutil.Error):
            is_child = process.parent().cmdline()[-1:] == ["grader.execution.sandbox.server"]
            if is_child and Path(process.cwd(), "ready").exists():
                found.append(process)
    return found


@pytest.mark.parametrize(
    ("victim", "how"), [("server", signal.SIGKILL), ("child", signal.SIGKILL), ("child", signal.SIGTERM)]
)
def test_a_death_in_the_middle_of_a_submission_changes_no_mark(
    make_assignment, make_class, tmp_path, launch, until, read_marks, victim, how
):
    source = make_class(tmp_path / "class", {"ada": {"double.pl": SAYS_READY + RIGHT}})
    run = launch(partial(api.grade, make_assignment(), source, tmp_path / "marks"))
    [child] = until(lambda: at_work(run))
    (child.parent() if victim == "server" else child).send_signal(how)
    assert run.status() == 0
    assert read_marks(tmp_path / "marks" / "marks.csv")["ada"]["total"] == "2"
    assert "had to be stopped" not in (tmp_path / "marks" / "reports" / "ada.html").read_text()


def test_work_whose_server_dies_twice_waits_and_the_next_run_marks_it(
    make_assignment, make_class, tmp_path, launch, until, living, read_marks, marks
):
    assignment, out = make_assignment(), tmp_path / "marks"
    source = make_class(
        tmp_path / "class", {"ada": {"double.pl": SAYS_READY + RIGHT}, "bo": {"double.pl": RIGHT}}
    )
    run = launch(partial(api.grade, assignment, source, out, jobs=1))
    for _ in range(2):
        [child] = until(lambda: at_work(run))
        child.parent().kill()
        until(lambda child=child: not living([child]))
    assert run.status() == 0
    assert [row["status"] for row in read_marks(out / "marks.csv").values()] == ["pending", "complete"]
    assert marks(assignment, source, out) == {"ada": 2, "bo": 2}


@pytest.mark.parametrize(("jobs", "send"), [(1, os.killpg), (2, os.killpg), (2, os.kill)])
def test_ctrl_c_in_a_slow_notebook_leaves_no_process_and_no_file(
    answering, make_class, notebook, tmp_path, temporary, launch, until, living, jobs, send
):
    """The notebooks would run for ten minutes. A terminal signals the whole group, and `kill` one process."""
    slow = notebook("open('ready', 'w').close()", "while True: pass")
    source = make_class(tmp_path / "class", {f"s{n}": {"work.ipynb": slow} for n in range(4)})

    def main():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            api.grade(answering, source, tmp_path / "marks", jobs=jobs)

    run = launch(main)
    until(lambda: len(at_work(run)) == jobs)
    family = run.family()
    send(run.process.pid, signal.SIGINT)
    until(lambda: not run.process.is_alive() and not living(family), seconds=10)
    assert run.status() == 0
    assert not list(temporary.iterdir())


def test_a_killed_runs_files_go_with_the_next_run_and_a_live_ones_stay(temporary, launch, until):
    def hold():
        with scratch_folder() as folder:
            (folder / "work.pl").touch()
            time.sleep(60)

    killed, _ = launch(hold), launch(hold)
    until(lambda: len(list(temporary.glob("*/work.pl"))) == 2)
    killed.process.kill()
    killed.status()
    with scratch_folder():
        assert len(list(temporary.glob("*/work.pl"))) == 1


SUM = "sum(range(4_000_000))"
THREADED = f"from threading import Thread\nt = Thread(target=lambda: {SUM})\nanswer = (t.start(), t.join(), 42)[-1]\n"


def stop_and_continue(child):
    child.suspend()
    time.sleep(0.4)
    child.resume()
    time.sleep(0.01)


@pytest.mark.parametrize("starved", [False, True])
def test_time_in_which_a_child_is_kept_from_the_processor_is_not_counted(
    answering, make_class, tmp_path, launch, until, living, read_marks, starved
):
    """It is stopped and continued, as by a batch system. Or it shares a core with a hog that has priority."""
    work = f"open('ready', 'w').close()\nwhile 'go' not in __import__('os').listdir(): pass\n{THREADED}"
    source = make_class(tmp_path / "class", {"ada": {"work.py": work}})
    run = launch(partial(api.grade, answering, source, tmp_path / "marks"))
    [child] = until(lambda: at_work(run))
    go = os.path.join(child.cwd(), "go")  # noqa: PTH118
    if starved:
        hog = psutil.Process(launch(partial(sum, iter(int, 1))).process.pid)
        for process in hog, child:
            process.cpu_affinity(child.cpu_affinity()[:1])
        child.nice(19)
        os.mkdir(go)  # noqa: PTH102
        until(lambda: not living([child]) or child.num_threads() > 1)
        time.sleep(1)
        hog.kill()
    else:
        stop_and_continue(child)
        os.mkdir(go)  # noqa: PTH102
    assert run.status() == 0
    assert read_marks(tmp_path / "marks" / "marks.csv")["ada"]["total"] == "1"
    assert "had to be stopped" not in (tmp_path / "marks" / "reports" / "ada.html").read_text()


class Doer:
    def close(self):
        pass

    def do(self, item):
        return item()


@pytest.fixture
def pool():
    return Doer, Doer.do


def test_a_slow_item_holds_up_no_other(pool):
    with closing(as_finished(*pool, [partial(time.sleep, 600), *[int] * 200], 2)) as results:
        assert dict(islice(results, 200)) == dict.fromkeys(range(1, 201), 0)


def test_results_can_be_had_in_order(pool):
    items = [partial(time.sleep, 0.2), *(partial(int, n) for n in range(9))]
    assert list(run_all(*pool, items, 2)) == [None, *range(9)]


def test_a_worker_that_dies_half_way_through_a_result_is_an_error_and_no_hang(pool):
    def doomed():
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        return bytes(5 << 20)

    def slow_reader():
        for _ in as_finished(*pool, [int, *[doomed] * 4], 2):
            time.sleep(0.5)

    with pytest.raises(GraderFault, match="a marking process died"):
        slow_reader()


def test_a_workers_error_is_raised_as_it_is(pool):
    def refuse():
        raise InputError("The model answer does not load.")

    with pytest.raises(InputError, match="does not load"):
        list(as_finished(*pool, [refuse] * 4, 2))
