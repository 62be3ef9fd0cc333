"""Times each command that has no benchmark of its own, from start to exit.

python benchmarks/commands.py [--seed N]

`reference` gets tables of 200 and of 20,000 generated rows, with labels, numbers, gaps and noise.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from timing import GRADER, run

MARKING = [
    "--help",
    "list",
    "doctor",
    "new lists --kind prolog",
    "lock lists",
    "verify lists",
    "release lists --out released",
    "release comp3411 --for gradescope --out gradescope",
    "grade lists lists/samples --out marks",
    "similar marks",
    "export marks --to json --out marks.json",
]
LEARNERS = "j48", "ripper", "irep", "covering", "cba", "lad", "multiclass-lad", "decompose"
LEARNING = [
    "tree labels.csv",
    "duce labels.csv",
    "abduce mixed.csv --given a0=b,x0=0.5",
    "itemsets labels.csv --rules",
    "rules search mixed.csv",
    "rules weighted mixed.csv",
    "binarize mixed.csv",
    "quin mixed.csv --target y --ignore class",
    "compare j48 ripper mixed.csv",
    *(f"evaluate {learner} mixed.csv" for learner in LEARNERS),
]


def write_tables(folder: Path, rows: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    labels = pd.DataFrame({f"a{i}": random.choice([*"abc"][: 2 + i % 2], rows) for i in range(7)})
    numbers = pd.DataFrame({f"x{i}": random.normal(size=rows).round(2) for i in range(4)})
    numbers["y"] = (numbers.x0**2 - numbers.x1 + random.normal(0, 0.1, rows)).round(2)
    by_labels = np.where(
        (labels.a0 == labels.a2) & (labels.a1 != "c"), "p", np.where(labels.a3 == "a", "q", "r")
    )
    labels.assign(**{"class": by_labels}).to_csv(folder / "labels.csv", index=False)
    truth = np.where(numbers.x0 + numbers.x2 > 1, "p", by_labels)
    noisy = np.where(random.random(rows) < 0.05, random.choice([*"pqr"], rows), truth)
    features = labels.join(numbers).mask(random.random((rows, 12)) < 0.02)
    features.assign(**{"class": noisy}).to_csv(folder / "mixed.csv", index=False)


def timed(program: Path, arguments: str, folder: Path) -> str:
    start = time.perf_counter()
    if status := run(program, *arguments.split(), cwd=folder):
        sys.exit(f"{program.name} {arguments} ended with status {status}.")
    return f"{time.perf_counter() - start:8.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed, reference = parser.parse_args().seed, GRADER.with_name("reference")
    with tempfile.TemporaryDirectory() as name:
        for arguments in MARKING:
            print(timed(GRADER, arguments, Path(name)), "grader", arguments.split(" /")[0], flush=True)
        sizes = {Path(name, "small"): 200, Path(name, "large"): 20_000}
        for folder, rows in sizes.items():
            folder.mkdir()
            write_tables(folder, rows, seed)
        for arguments in LEARNING:
            timed(reference, arguments, Path(name, "small"))  # Numba compiles once on a machine.
            print(
                *(timed(reference, arguments, folder) for folder in sizes), "reference", arguments, flush=True
            )


if __name__ == "__main__":
    main()
