"""The grader shares its one core with five busy programs, so everything takes six times as long."""

import os
import subprocess
import sys
from functools import partial

import pytest

# The limits are 0.4 seconds of processor time, and as many of waiting. `slow` needs a third, but is kept longer.
LIMITS = "[limits]\ncpu_seconds = 0.4\nwait_seconds = 0.4\ninferences = 1_000_000_000\n"
SPIN = "statistics(cputime, T), repeat, statistics(cputime, U), U > T + 0.13, !"
BODIES = {
    "right": "Y is X + X",
    "wrong": "Y = X",
    "slow": f"(X = 1 -> {SPIN} ; true), Y is X + X",
    "loops": "repeat, X = Y, fail",
    "waits": "thread_get_message(X-Y)",
}


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="a core cannot be chosen here")
def test_no_mark_changes_on_a_loaded_machine(make_assignment, make_class, run_grader, read_marks, tmp_path):
    assignment = make_assignment(toml=lambda usual: usual + LIMITS)
    work = {name: {"double.pl": f"double(X, Y) :- {body}."} for name, body in BODIES.items()}
    source = make_class(tmp_path / "class", work)
    pin = partial(os.sched_setaffinity, 0, [min(os.sched_getaffinity(0))])
    busy = [sys.executable, "-c", "import time\nwhile time.process_time() < 60: pass"]
    # Linux shares a core among sessions first, so each has its own.
    hogs = [subprocess.Popen(busy, preexec_fn=pin, start_new_session=True) for _ in range(5)]
    try:
        run_grader("grade", assignment, source, "--out", tmp_path / "marks", preexec_fn=pin)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    marks = {
        name: (row["total"], row["status"]) for name, row in read_marks(tmp_path / "marks/marks.csv").items()
    }
    assert marks == {name: ("2" if name in ("right", "slow") else "0", "complete") for name in BODIES}
