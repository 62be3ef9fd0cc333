"""Compares the ranking of `grader similar` with copydetect's, on copies planted among real right attempts.

The attempts are `data.zip` in the repository githubhuyang/refactory (Hu and others, ASE 2019). Give its path.
It needs `pip install copydetect`. A row such as 2+4+5 gives each student one attempt at each of those tasks.
"""

import argparse
import ast
import io
import zipfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from disguises import DISGUISES, disguise, variables, without_comments

from grader.results import FileResult
from grader.similarity.evidence import likeliest
from grader.similarity.work import Work

STUDENTS, COPIES = 100, 10
LISTED = 50
"""How many pairs `grader similar` lists by default. A copy below those counts as missed."""
TUNED_NOISE, TUNED_SHARE = 10, "min"
SHARES = {"min": min, "mean": fmean, "max": max}

Pairs = list[tuple[int, int]]


def right_attempts(archive: zipfile.ZipFile, task: str) -> list[str]:
    """Attempts that differ only in comments and layout are taken once: the data does not say whose they are."""
    found: dict[str, str] = {}
    for name in sorted(archive.namelist()):
        if name.startswith(f"data/question_{task}/code/correct/") and name.endswith(".py"):
            text = archive.read(name).decode().replace("\r\n", "\n")
            found.setdefault(ast.dump(without_comments(text)), text)
    return list(found.values())


def make_class(tasks: list[list[str]], random: Random) -> tuple[list[str], dict[tuple[int, int], str]]:
    """Each student's file, and the planted pairs with their disguises. However short an attempt is, it may be copied."""
    files = ["\n\n".join(its) for its in zip(*(random.sample(t, STUDENTS) for t in tasks), strict=True)]
    names = [name for text in files for name in sorted(variables(ast.parse(text)))]
    chosen, planted = random.sample(range(STUDENTS), 2 * COPIES), {}
    for number, (source, copier) in enumerate(zip(chosen[::2], chosen[1::2], strict=True)):
        files[copier] = disguise(files[source], level := number % len(DISGUISES), names, random)
        planted[min(source, copier), max(source, copier)] = DISGUISES[level]
    return files, planted


def ours(files: list[str]) -> Pairs:
    """The pairs that the page would list. No starter is given, to either tool."""
    works = [Work(FileResult("work.py", language="python", source=text)) for text in files]
    return [pair[1:] for pair, _ in likeliest(works.__getitem__, [""] * len(files), LISTED)]


def copydetect(files: list[str], noise: int, share: str) -> Pairs:
    """It gives the share of each file that is in the other. Those two are made one by `share`."""
    from copydetect import CodeFingerprint, compare_files

    prints = [CodeFingerprint("work.py", noise, 1, fp=io.StringIO(text)) for text in files]
    pairs = combinations(range(len(files)), 2)
    return sorted(pairs, key=lambda pair: -SHARES[share](compare_files(*(prints[n] for n in pair))[1]))[
        :LISTED
    ]


def average_precision(ranked: Pairs, planted: dict[tuple[int, int], str]) -> float:
    places = [place for place, pair in enumerate(ranked, 1) if pair in planted]
    return sum(found / place for found, place in enumerate(places, 1)) / len(planted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="data.zip")
    parser.add_argument("--tasks", nargs="+", default=["1", "3", "2", "4", "5", "2+4+5"])
    parser.add_argument("--classes", type=int, default=10)
    parser.add_argument("--noise", type=int, default=TUNED_NOISE, help="for copydetect, tuned")
    parser.add_argument("--share", choices=SHARES, default=TUNED_SHARE, help="for copydetect, tuned")
    arguments = parser.parse_args()
    rankers: dict[str, Callable[[list[str]], Pairs]] = {
        "ours": ours,
        "copydetect": partial(copydetect, noise=25, share="max"),
        "copydetect, tuned": partial(copydetect, noise=arguments.noise, share=arguments.share),
    }
    for row in arguments.tasks:
        with zipfile.ZipFile(arguments.archive) as archive:
            tasks = [right_attempts(archive, task) for task in row.split("+")]
        classes = [make_class(tasks, Random(f"{row} {seed}")) for seed in range(arguments.classes)]
        print(f"Task {row}, drawn from {' and '.join(str(len(task)) for task in tasks)} attempts")
        for name, ranker in rankers.items():
            start = process_time()
            runs = [(ranker(files), planted) for files, planted in classes]
            taken = (process_time() - start) / len(classes)
            found = Counter(planted[pair] for ranked, planted in runs for pair in ranked if pair in planted)
            precision = fmean(average_precision(*run) for run in runs)
            print(f"  {name:18} average precision {precision:.2f}, {taken:.2f} s a class, ", end="")
            each = ", ".join(f"{found[its]} {its}" for its in DISGUISES)
            print(f"{found.total()} of {COPIES * len(classes)} listed ({each})", flush=True)


if __name__ == "__main__":
    main()
