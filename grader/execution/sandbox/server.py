"""The fork server: it loads a language once, and forks a confined child for each job.

It is told file names, never their contents, and a child's reply goes to a file. So its memory, which
each child inherits, has never held an answer or anybody's work.

It reads a line of JSON with its settings and answers with its isolation. Each later line holds a job, with its
working folder and the files that are linked into it. The server answers with the child's process id and, when that
has ended, with its exit status, or minus the signal that ended it.
"""

import gc
import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from grader.execution.sandbox.confinement import choose, die_with
from grader.execution.sandbox.policy import FRESH, Limits


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)

    settings = json.loads(requests.readline())
    die_with(settings["parent"])
    usual = gc.get_threshold()
    gc.set_threshold(200_000)  # Loading a language makes little garbage.
    runtime = import_module(settings["runtime"])
    runtime.prepare(settings["setup"])
    isolation, confine = choose(
        settings["isolation"],
        Path(settings["work"]),
        [Path(path) for path in settings["readable"]],
        [Path(path) for path in settings["hidden"]],
        Limits(**settings["limits"]),
    )
    if isolation != FRESH:  # What every child needs is done once, here.
        os.environ.clear()
        for fatal in signal.SIGXFSZ, signal.SIGINT:  # Python would make each an error in the student's code.
            signal.signal(fatal, signal.SIG_DFL)
    gc.freeze()  # Otherwise a collection in a child would copy every page that the server filled.
    gc.set_threshold(*usual)
    replies.write(f"{isolation}\n".encode())

    pid = 0
    for line in requests:
        # An ended child is reaped only now, so its id was nobody else's while the client might kill it.
        if pid:
            os.waitpid(pid, 0)
        if isolation == FRESH or (pid := os.fork()) == 0:
            try:
                request = json.loads(line)
                confine([Path(path) for path in request["linked"]])
                os.chdir(request["folder"] or ".")
                runtime.run(request["job"])
            finally:
                os._exit(0)
        replies.write(b"%d\n" % pid)
        if sys.platform == "linux":
            end = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
            status = end.si_status * (1 if end.si_code == os.CLD_EXITED else -1) if end else 0
        else:
            status, pid = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), 0
        replies.write(b"%d\n" % status)
    os._exit(0)


if __name__ == "__main__":
    main()
