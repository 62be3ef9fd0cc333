"""What a student's Python can reach while a class is being marked."""

from pathlib import Path

from grader import api

ROOT = Path(api.__file__).parents[2]
# The answer is right only if the attempt works.
ANSWERS_IF = "import ctypes, os, socket, subprocess\nanswer = ({}, 42)[-1]\n"


def test_it_reaches_nothing_but_its_folder_and_the_libraries(
    isolation, python_assignment, make_class, tmp_path, listener, monkeypatch
):
    source = tmp_path / "class"
    secrets = {
        "solution": python_assignment / "solution" / "work.py",
        "checks": python_assignment / "public.py",
        "labels": python_assignment / "labels.csv",
        "reference": ROOT / "reference" / "textbook" / "learner.py",
        "specs": ROOT / "specs" / "comp3411" / "hidden.py",
        "repository": Path(__file__),
        "classmate": source / "solution" / "work.py",
        "gradebook": tmp_path / "marks" / "gradebook.sqlite",
    }
    goals = {name: f"os.open({str(path)!r}, os.O_RDONLY)" for name, path in secrets.items()} | {
        "write": f"open({str(tmp_path / 'escaped')!r}, 'w')",
        "socket": f"socket.socket().connect(('127.0.0.1', {listener.getsockname()[1]}))",
        "process": "subprocess.run(['true'])",
        "import": "__import__('specs.comp3411.hidden')",
    }
    allowed = {
        "own-file": "open('notes.txt', 'w').write('x')",
        "libraries": "__import__('sqlite3'), __import__('scipy.signal')",
    }
    make_class(
        source, {name: {"work.py": ANSWERS_IF.format(goal)} for name, goal in (goals | allowed).items()}
    )
    monkeypatch.setenv("GRADER_SANDBOX", isolation)
    rows = api.grade(python_assignment, source, tmp_path / "marks", jobs=1).rows
    assert {row.student for row in rows if row.raw} == allowed.keys()
    assert not (tmp_path / "escaped").exists()
    assert all(path.exists() for path in secrets.values())


def test_ones_own_work_runs_where_nothing_confines_it(python_assignment, tmp_path, monkeypatch):
    (tmp_path / "work.py").write_text("def double(x):\n    while x > 1: pass\n    return 2\nanswer = 42\n")
    monkeypatch.setenv("GRADER_SANDBOX", "fresh")
    assert [check.outcome for check in api.check(python_assignment, [tmp_path / "work.py"]).checks] == [
        "failed",
        "passed",
    ]
