"""Measures `grade --hints` on the real wrong attempts that `refactory.py` describes. Give the path of `data.zip`.

A repair counts only if `patch` applies its exported diff, and `grade` then gives the file full marks. Its size is the
edit distance in Python's tokens, over the tokens of the attempt. The course's own `global.py` is not counted among them.
"""

import argparse
import io
import json
import random
import resource
import shutil
import subprocess
import tempfile
import tokenize
import zipfile
from pathlib import Path
from statistics import fmean, median

from rapidfuzz.distance import Levenshtein
from refactory import make_task

from grader import api

UNCOUNTED = {tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.ENDMARKER}


def tokens(source: str) -> list[str]:
    found = tokenize.generate_tokens(io.StringIO(source).readline)
    return [token.string.strip() or str(token.type) for token in found if token.type not in UNCOUNTED]


def processor_seconds() -> float:
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def exported(marks: Path) -> list[dict]:
    api.export(marks, "json", marks.with_suffix(".json"), allow_pending=True)
    return json.loads(marks.with_suffix(".json").read_text())["students"]


def measure(task: Path, folder: Path, students: list[Path]) -> tuple[int, list[tuple[int, int]], float]:
    """One class: its wrong attempts, each repair's tokens changed and in all, and the processor time of `grade`."""
    for student in students:
        shutil.copytree(student, folder / "class" / student.name)
    start = processor_seconds()
    api.grade(task / "task", folder / "class", folder / "marks", hints=True, jobs=1)
    seconds = processor_seconds() - start
    wrong = [row for row in exported(folder / "marks") if row["student"].startswith("wrong")]
    for row in wrong:
        for repair in row["repairs"]:
            copy = shutil.copytree(folder / "class" / row["student"], folder / "mended" / row["student"])
            subprocess.run(["patch", "-s", copy / repair["file"]], input=repair["diff"].encode(), check=True)
    api.grade(task / "task", folder / "mended", folder / "again", jobs=1)
    sizes = []
    for row in exported(folder / "again"):
        old, new = (
            tokens((folder / kind / row["student"] / "work.py").read_text()) for kind in ("class", "mended")
        )
        own = tokens(next(task.parent.glob(f"data/*/code/wrong/{row['student']}.py")).read_text())
        if all(check["outcome"] == "passed" for check in row["checks"]):
            sizes.append((Levenshtein.distance(old, new), len(own)))
        else:
            print(f"The repair of {row['student']} does not pass.")
    return len(wrong), sizes, seconds


def report(name: str, classes: list[tuple[int, list[tuple[int, int]], float]]) -> None:
    wrong, counts = sum(its[0] for its in classes), [size for its in classes for size in its[1]]
    sizes = [changed / tokens for changed, tokens in counts]
    pooled = sum(changed for changed, _ in counts) / sum(tokens for _, tokens in counts)
    print(
        f"{name}: {len(sizes)} of {wrong} repaired ({len(sizes) / wrong:.1%}), size {fmean(sizes):.3f} "
        f"(median {median(sizes):.2f}, of all tokens {pooled:.3f}, {sum(size > 1 for size in sizes)} over 1), "
        f"{sum(its[2] for its in classes) / wrong:.2f} s each",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="data.zip")
    parser.add_argument("--tasks", type=int, nargs="+", default=range(1, 6))
    parser.add_argument(
        "--classes", type=int, nargs="+", help="Draw a class of each of these sizes, for each task."
    )
    parser.add_argument("--wrong", type=int, help="Keep every right attempt, and draw this many wrong ones.")
    parser.add_argument(
        "--keep", type=Path, help="A new folder in which to leave the classes and their marks."
    )
    arguments, everything = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(arguments.archive) as archive:
        archive.extractall(root := arguments.keep or Path(name))
        for number in arguments.tasks:
            make_task(root / "data" / f"question_{number}", number, task := root / str(number))
            students = sorted((task / "class").iterdir())
            random.Random(number).shuffle(students)
            if arguments.wrong:
                left_out = set([its for its in students if its.name.startswith("wrong")][arguments.wrong :])
                students = [its for its in students if its not in left_out]
            sizes = arguments.classes or [len(students)]
            classes = [
                measure(task, task / f"class-{at}", students[sum(sizes[:at]) :][:size])
                for at, size in enumerate(sizes)
            ]
            report(f"Task {number}", classes)
            everything += classes
    report("Together", everything)


if __name__ == "__main__":
    main()
