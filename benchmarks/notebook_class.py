"""Marks a class of notebooks, beside nbclient merely executing them.

python benchmarks/notebook_class.py [--students N] [--seed N] [--rounds N]
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

import nbformat
from nbclient import NotebookClient
from timing import GRADER, ROOT, read_rows, require_marks, run, seconds

from grader.authoring.data import find_data
from grader.authoring.loading import load_assignment
from grader.execution.pool import usable_cores

QUESTIONS = ["Q1", "Q2", "Q3", "Q4", "Q5"]
RIGHT = "by-the-book", "numpy-and-other-ties"
WRONG = (
    "natural-logarithm",
    "two-classes",
    "unweighted-gain",
    "shares-one",
    "stops-at-no-gain",
    "prints-and-forgets",
)
LIBRARIES = """import pandas as pd
from sklearn.tree import DecisionTreeClassifier

table = pd.DataFrame(rows * {repeats})
DecisionTreeClassifier(criterion="entropy").fit(pd.get_dummies(table[["sky", "wind"]]), table["go"]).get_n_leaves()
"""


def make_class(folder: Path, students: int, seed: int) -> dict[str, list[str]]:
    """Different notebooks made from the samples, every third with a mistake. Returns the marks due."""
    random, due = Random(seed), {}
    samples = read_rows(ROOT / "submissions" / "decision_trees.expected.csv")
    for number in range(students):
        kind = random.choice(WRONG if number % 3 == 0 else RIGHT)
        sample = next(row for row in samples if kind in row["student"])
        notebook = nbformat.read(
            ROOT / "submissions" / "decision_trees" / sample["student"] / "trees.ipynb", 4
        )
        notebook.cells.append(nbformat.v4.new_code_cell(LIBRARIES.format(repeats=number + 1)))
        for cell in notebook.cells:
            cell.source = re.sub(
                r"\b(labels|features|best|branches|rows|feature)\b", rf"\1_{number}", cell.source
            )
        (folder / f"s{number:04}").mkdir(parents=True)
        nbformat.write(notebook, folder / f"s{number:04}" / "trees.ipynb")
        due[f"s{number:04}"] = [sample[question] for question in QUESTIONS]
    return due


def adult_class(folder: Path, data: dict[str, Path], students: int | None = None) -> int:
    """The sample notebooks of comp3411 that read Adult from their own folder, with a copy there for the peer.

    For more `students` than there are samples, the samples come round again, each with another comment.
    """
    paths = sorted((ROOT / "submissions" / "comp3411").glob("*/part1.ipynb"))
    plain = [path for path in paths if not re.search("Users|https:|NotImplemented", path.read_text())]
    for number, path in zip(range(students or len(plain)), cycle(plain)):
        (own := folder / f"s{number:04}").mkdir(parents=True)
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(f"# Student {number}"))
        nbformat.write(notebook, own / path.name)
        shutil.copy(data["adult.data"], own)
    return students or len(plain)


def execute(path: Path) -> None:
    """What nbgrader and otter-grader must at least do. nbclient is imported once, which is in its favour."""
    os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    resources = {"metadata": {"path": str(path.parent)}}
    client = NotebookClient(nbformat.read(path, 4), allow_errors=True, resources=resources)
    notebook = client.execute(stderr=subprocess.DEVNULL)
    if not any(cell.get("execution_count") for cell in notebook.cells):
        raise RuntimeError(f"nbclient did not run {path}")


def execute_all(source: Path) -> None:
    with ProcessPoolExecutor(usable_cores()) as pool:
        list(pool.map(execute, sorted(source.glob("*/*.ipynb"))))


def compare(assignment: str, source: Path, count: int, rounds: int) -> Path:
    """Print both times, and return the folder of the last marks."""
    ours, theirs = [], []
    for number in range(rounds):
        out = source.with_name(f"{source.name}-marks-{number}")
        ours.append(seconds(run, GRADER, "grade", assignment, source, "--out", out))
        theirs.append(seconds(execute_all, source))
    print(f"{count} notebooks of {assignment}, {usable_cores()} cores. Wall time, median of {rounds}:")
    print(f"  grader grade, with reports   {median(ours):7.1f} s")
    print(
        f"  nbclient, executing only     {median(theirs):7.1f} s   {median(theirs) / median(ours):5.1f} times"
    )
    return out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        due = make_class(source := Path(scratch, "trees"), arguments.students, arguments.seed)
        require_marks(compare("decision_trees", source, len(due), arguments.rounds), QUESTIONS, due)
        data = find_data(load_assignment("comp3411"), ["adult.data", "adult.test"])
        if data.remedy:
            print(data.remedy)
            return
        for students in None, arguments.students:
            source = Path(scratch, f"adult-{students or 'samples'}")
            compare("comp3411", source, adult_class(source, data.found, students), arguments.rounds)


if __name__ == "__main__":
    main()
