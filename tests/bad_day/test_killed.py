"""`grade` is killed, and then run again."""

import os
import random
import shutil
import sqlite3
import sys
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing import Pipe

import pytest

from grader import api
from grader.gradebook import Gradebook

KILLS = 100
REAL_EVERY = 8
"""Every eighth run starts its own servers. The others replay the sandbox's replies, which is far quicker."""

RIGHT, WRONG, HALF = (f"double(X, Y) :- Y is {sum}.\n" for sum in ("X + X", "X", "X + X, X < 5"))
BEFORE = {"ada": RIGHT, "bo": WRONG, "cy": HALF, "di": WRONG, "gone": RIGHT}
AFTER = {"ada": RIGHT, "bo": WRONG, "cy": RIGHT, "di": HALF, "eve": RIGHT, "fay": "double(", "gus": WRONG}
ON_DISK = {"open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "subprocess.Popen", "os.fork"}


def grade_counting(grade, moment, pipe):
    """Count the steps that touch a file or the gradebook. Tell when the `moment` has come, or else the count."""
    steps, connect, own = count(), sqlite3.connect, os.getpid()

    def step(*_):
        if os.getpid() == own and next(steps) == moment:
            pipe.send(None)
            os.sched_yield()

    def traced(*arguments, **settings):
        connection = connect(*arguments, **settings)
        connection.set_trace_callback(lambda statement: statement.startswith("SELECT") or step())
        return connection

    sqlite3.connect = traced
    sys.addaudithook(lambda event, _: event in ON_DISK and step())
    grade()
    pipe.send(next(steps))


def outcome(out):
    """All that people read, but for the times."""
    with Gradebook(out) as book:
        assert book.sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        history = {e.student: [c[1:4] for c in book.history(e.key)] for e in book.entries()}
        moved = sorted(change[:4] for change in book.moved())
    pages = {page.name: page.read_text() for page in (out / "reports").iterdir()}
    files = sorted(path.name for path in out.iterdir() if not path.name.endswith(".lock"))
    return {
        "sheet": (out / "marks.csv").read_text(),
        "history": history,
        "moved": moved,
        "files": files,
    } | pages


def test_a_run_that_is_killed_at_any_moment_resumes_to_the_same_marks(
    make_assignment, make_class, tmp_path, temporary, launch, by_hand, replay, read_marks, until, living
):
    assignment, marked, out = make_assignment(), tmp_path / "marked", tmp_path / "marks"
    before, after = (
        make_class(tmp_path / name, {student: {"double.pl": text} for student, text in work.items()})
        for name, work in {"before": BEFORE, "after": AFTER}.items()
    )
    grade = partial(api.grade, assignment, after, out, jobs=1)

    def begin(again):
        """The first run of a class, or a run after a new download."""
        shutil.rmtree(out, ignore_errors=True)
        if again:
            shutil.copytree(marked, out)

    def run_until(moment, real):
        ours, theirs = Pipe()
        with ours, theirs, pytest.MonkeyPatch.context() as patch:
            if not real:
                replay(patch)
            run = launch(partial(grade_counting, partial(grade, jobs=1 + real), moment, theirs))
            theirs.close()
            steps = ours.recv()
            family = run.family() if real else []
            run.process.kill()
            run.status()
            with suppress(EOFError):
                steps = steps or ours.recv()
        until(lambda: not living(family))
        return steps

    def finish(again):
        with pytest.MonkeyPatch.context() as patch:
            replay(patch)
            if again:
                by_hand(out, "ada", "0.5")  # Between the kill and the next run.
            grade()
        return outcome(out)

    with pytest.MonkeyPatch.context() as patch:
        replay(patch)
        api.grade(assignment, before, marked, jobs=1)
    by_hand(marked, "bo", "1.5")
    expected, steps = {}, {}
    for again in False, True:
        begin(again)
        expected[again] = finish(again)
        for real in False, True:
            begin(again)
            steps[again, real] = run_until(-1, real)
    begin(True)
    finish(True)
    totals = {student: float(row["total"]) for student, row in read_marks(out / "marks.csv").items()}
    assert totals == {"ada": 0.5, "bo": 1.5, "cy": 2, "di": 0, "eve": 2, "fay": 0, "gone": 2, "gus": 0}

    chance, kills = random.Random(9), 0
    while kills < KILLS:
        again, real = chance.random() < 0.7, kills % REAL_EVERY == 0
        begin(again)
        if run_until(moment := chance.randrange(steps[again, real]), real):
            continue  # It ended before the signal came.
        kills += 1
        shown = (out / "marks.csv").exists() and "gus" in (out / "marks.csv").read_text()
        resumed = finish(again)
        if shown and not resumed["moved"]:  # It had finished, so this was a run of its own.
            resumed["moved"] = expected[again]["moved"]
        assert resumed == expected[again], (again, real, moment)
