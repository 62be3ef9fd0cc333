"""Marks 4,225 real attempts at five Python tasks, and compares the verdicts with their course's.

The attempts are `data.zip` in the repository githubhuyang/refactory (Hu and others, ASE 2019). Give its path.
Each task becomes an assignment with the course's own tests, and with `forbid` for what the task ruled out.
"""

import argparse
import ast
import json
import shutil
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from grader import api
from grader.gradebook import Gradebook

SORTING = ["sorted", "list.sort"]
FORBIDDEN = {3: ["collections.OrderedDict"], 4: SORTING, 5: SORTING}
VERDICTS = {"correct": "passed", "wrong": "failed"}
CHECKS = """
from grader import check
from grader.python import function

def agrees(name, cases, outputs):
    def judge(case, answer):
        "The course's tests."
        assert answer == outputs[cases.index(case)]

    judge.__name__ = name
    return check("Q1", marks=1, cases=cases, probe=function(name))(judge)

CHECKS = [agrees(name, *its) for name, its in {tests!r}.items()]
"""


def make_task(task: Path, number: int, folder: Path) -> None:
    """The assignment, and a class with a student for each attempt. The course ran `global.py` before each."""
    start = (task / "code" / "global.py").read_text() + "\n" if (task / "code" / "global.py").exists() else ""
    constants = {
        node.targets[0].id: ast.literal_eval(node.value)
        for node in ast.parse(start).body
        if isinstance(node, ast.Assign)
    }
    tests: dict[str, tuple[list[tuple[object, ...]], list[object]]] = {}
    for path in sorted((task / "ans").glob("input_*.txt")):
        call = ast.parse(path.read_text().strip(), mode="eval").body
        cases, outputs = tests.setdefault(call.func.id, ([], []))
        cases.append(
            tuple(constants[a.id] if isinstance(a, ast.Name) else ast.literal_eval(a) for a in call.args)
        )
        outputs.append(
            ast.literal_eval(path.with_name(path.name.replace("input", "output")).read_text().strip())
        )
    (folder / "task" / "solution").mkdir(parents=True)
    shutil.copy(next((task / "code" / "reference").iterdir()), folder / "task" / "solution" / "work.py")
    (folder / "task" / "hidden.py").write_text(CHECKS.format(tests=tests))
    (folder / "task" / "assignment.toml").write_text(
        f'title = "Task {number}"\nfiles.work.names = ["work.py"]\nlimits.cpu_seconds = 0.1\n[[questions]]\nid = "Q1"\n'
        f'title = "The task"\nmarks = {len(tests)}\nfile = "work"\nforbid = {json.dumps(FORBIDDEN.get(number, []))}\n'
    )
    for path in (path for verdict in VERDICTS for path in (task / "code" / verdict).glob("*.py")):
        (folder / "class" / path.stem).mkdir(parents=True)
        (folder / "class" / path.stem / "work.py").write_text(start + path.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="data.zip")
    parser.add_argument("--tasks", type=int, nargs="+", default=range(1, 6))
    arguments, counts = parser.parse_args(), Counter[bool]()
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(arguments.archive) as archive:
        archive.extractall(name)
        for number in arguments.tasks:
            make_task(Path(name, "data", f"question_{number}"), number, folder := Path(name, str(number)))
            summary = api.grade(folder / "task", folder / "class", folder / "marks")
            with Gradebook(folder / "marks") as book:
                for entry, row in zip(book.entries(), summary.rows, strict=True):
                    counts[agrees := row.outcomes[0] == VERDICTS[entry.student.partition("_")[0]]] += 1
                    if not agrees:
                        said = (
                            c.reason or c.failures[0].why
                            for c in entry.result.checks
                            if c.outcome != "passed"
                        )
                        print(f"{entry.student}: {row.outcomes[0]}. {next(said, '')}", flush=True)
    print(f"The verdicts agree on {counts[True]:,} of {counts.total():,} attempts.")


if __name__ == "__main__":
    main()
