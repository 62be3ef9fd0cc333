"""Marks a class of 100 on an existing assignment, with `grader grade` and with the assignment's own tool.

    python benchmarks/imported_class.py nbgrader|otter|pytest PATH [--solution PATH]

Four students in five hand in the solution, and the fifth the starter where there is one. Each file has a comment of
its own. Times are processor seconds. The peer is timed on a sample, and its start-up is counted once for nbgrader.
The tools are in `.venv/peers`, which `make test-slow` makes, or in `$GRADER_PEERS`.
"""

import argparse
import json
import os
import resource
import shutil
import sys
import tempfile
from pathlib import Path

from timing import GRADER, ROOT, read_rows, run

from grader import api
from grader.authoring.imported import read_suites

CLASS, SAMPLE = 100, 3
PEERS = Path(os.environ.get("GRADER_PEERS") or ROOT / ".venv/peers") / "bin"


def processor_seconds(*command: object, cwd: Path, may_fail: bool = False) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    status = run(*command, cwd=cwd, PATH=f"{PEERS}{os.pathsep}{os.environ['PATH']}", **threads)
    if status > may_fail:
        sys.exit(f"{command[0]} failed, so its time would mean nothing.")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def make_class(folder: Path, right: list[Path], blank: list[Path], within: str = "") -> list[Path]:
    students = [folder / f"s{number:03}" / within for number in range(CLASS)]
    for number, student in enumerate(students):
        student.mkdir(parents=True)
        for file in blank if blank and number % 5 == 4 else right:
            text = file.read_text()
            if file.suffix == ".ipynb":
                notebook = json.loads(text)
                cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
                notebook["cells"].append(cell | {"source": f"# Student {number}"})
                for each in notebook["cells"]:
                    each |= {"outputs": []} if "outputs" in each else {}
                (student / file.name).write_text(json.dumps(notebook))
            else:
                (student / file.name).write_text(f"{text}\n# Student {number}\n")
    return students


def nbgrader(path: Path, scratch: Path) -> float:
    name = (source := path if path.is_dir() else path.parent).name
    shutil.copytree(source, scratch / "source" / name)
    processor_seconds(PEERS / "nbgrader", "update", "source", cwd=scratch)
    processor_seconds(PEERS / "nbgrader", "generate_assignment", name, cwd=scratch)
    right, blank = (sorted((scratch / folder / name).glob("*.ipynb")) for folder in ("source", "release"))
    for student in make_class(scratch / "class", right, blank, name)[:SAMPLE]:
        shutil.copytree(student, scratch / "submitted" / student.parent.name / name)
    whole, start = (processor_seconds(PEERS / "nbgrader", "autograde", name, cwd=scratch) for _ in range(2))
    return start + (whole - start) * CLASS / SAMPLE


def otter(path: Path, scratch: Path) -> float:
    master = shutil.copytree(path.parent, scratch / "source") / path.name
    assign = PEERS / "otter", "assign", master.name, scratch / "dist", "--no-pdfs", "--no-run-tests"
    processor_seconds(*assign, cwd=master.parent)
    [autograder] = (scratch / "dist/autograder").glob("*.zip")
    right, blank = ([scratch / "dist" / folder / path.name] for folder in ("autograder", "student"))
    sample = make_class(scratch / "class", right, blank)[:SAMPLE]
    command = PEERS / "otter", "run", "--autograder", autograder, "--output-dir", scratch
    return sum(processor_seconds(*command, its / path.name, cwd=scratch) for its in sample) * CLASS / SAMPLE


def pytest(path: Path, scratch: Path) -> float:
    imported, total = scratch / "imported", 0.0
    right, blank = (sorted((imported / folder).glob("*.py")) for folder in ("solution", "starter"))
    tests = [name for suite in read_suites(imported).values() for name in suite.setting("test_files")]
    place = scratch / "run"
    for staff in filter(Path.is_dir, [imported / "support", imported / "marking_only"]):
        shutil.copytree(staff, place, dirs_exist_ok=True)
    for student in make_class(scratch / "class", right, blank)[:SAMPLE]:
        shutil.copytree(student, place, dirs_exist_ok=True)
        command = "env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", PEERS / "python", "-m", "pytest", "-q", *tests
        total += processor_seconds(*command, cwd=place, may_fail=True)
    return total * CLASS / SAMPLE


def main() -> None:
    peers = {peer.__name__: peer for peer in (nbgrader, otter, pytest)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", choices=peers)
    parser.add_argument("path", type=Path)
    parser.add_argument("--solution", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        api.import_tests(given.path, scratch / "imported", given.solution)
        theirs = peers[given.tool](given.path.resolve(), scratch)
        ours = processor_seconds(
            GRADER, "grade", "imported", "class", "--out", "marks", "--jobs", 1, cwd=scratch
        )
        marks = [float(row["raw"]) for row in read_rows(scratch / "marks/marks.csv")]
    if len(marks) != CLASS or sum(mark == max(marks) > 0 for mark in marks) < CLASS * 4 / 5:
        sys.exit("The marks are not those that are due.")
    print(
        f"{given.path.name}: ours {ours:.1f} s, {given.tool} {theirs:.0f} s, {theirs / ours:.1f} times ours"
    )


if __name__ == "__main__":
    main()
