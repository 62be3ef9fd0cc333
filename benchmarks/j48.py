"""Time J48 beside Weka 3.9.6 on Adult, and check that both give the same trees.

    python benchmarks/j48.py [FOLDER]

FOLDER holds adult.data and adult.names; by default it is $GRADER_DATA/adult. It takes about three minutes.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from j48_weka import DRIVER, java, untimed

from reference.data import Dataset, read_dataset
from reference.data.frames import to_frame
from reference.j48 import J48Classifier, learn_j48
from reference.names import as_label

REFERENCE = [str(Path(sys.executable).with_name("reference")), "j48"]


def write_arff(data: Dataset, path: Path) -> Path:
    header = [
        f"@attribute {a.name} {'numeric' if a.is_number else '{' + ','.join(a.labels) + '}'}"
        for a in data.attributes
    ]
    columns = [map(as_label, data.column(i)) for i in range(len(header))]
    path.write_text(
        "\n".join(["@relation adult", *header, "@data", *map(",".join, zip(*columns, strict=True))])
    )
    return path


def jittered(data: Dataset, copies: int) -> Dataset:
    """The rows many times over, with every number moved by up to a half, to three decimals."""
    larger = data.take(np.tile(np.arange(len(data)), copies))
    numeric = [attribute.is_number for attribute in data.attributes]
    values = larger.values.copy()
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, (len(larger), sum(numeric)))
    values[:, numeric] = (values[:, numeric] + noise).round(3)
    return replace(larger, values=values)


def median_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def show(what: str, weka: float, ours: float, target: float | None = None) -> None:
    verdict = f"target {target:g}: {'met' if weka / ours >= target else 'MISSED'}" if target else ""
    print(f"{what:52}{weka:8.3f} s{ours:8.3f} s{weka / ours:7.1f}x  {verdict}", flush=True)


def compare_builds(what: str, path: Path, warm_up: int, runs: int, target: float) -> None:
    tree = path.with_suffix(".tree")
    command = [*java(), DRIVER, "build", str(path), str(warm_up + runs), str(tree)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    weka = statistics.median(map(float, printed.split()[warm_up:]))
    data = read_dataset(path)
    if str(learn_j48(data)) != tree.read_text():
        sys.exit(f"{what}: the trees differ.")
    show(f"{what}, learn_j48", weka, median_seconds(lambda: learn_j48(data), max(runs, 3)), target)
    X = to_frame(data)
    y = X.pop(data.target.name)
    show(f"{what}, J48Classifier.fit", weka, median_seconds(lambda: J48Classifier().fit(X, y), max(runs, 3)))


def compare_commands(what: str, arguments: list[str], runs: int, target: float | None = None) -> None:
    outputs = set()

    def seconds(command: list[str]) -> float:
        def run() -> None:
            done = subprocess.run([*command, *arguments], capture_output=True, text=True, check=True)
            outputs.add(untimed(done.stdout))

        return median_seconds(run, runs)

    show(what, seconds([*java(), "weka.classifiers.trees.J48"]), seconds(REFERENCE), target)
    if len(outputs) > 1:
        sys.exit(f"{what}: the outputs differ.")


def peak_megabytes(arguments: list[str]) -> float:
    # A process inherits its parent's peak, so a small one in between does the measuring.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    printed = subprocess.check_output([sys.executable, "-c", measure, *REFERENCE, *arguments])
    return int(printed) * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(os.environ.get("GRADER_DATA", "."), "adult")
    if not (folder / "adult.data").exists():
        sys.exit(
            f"There is no adult.data in {folder}. Give its folder, or set GRADER_DATA: see docs/adult.md."
        )
    adult = read_dataset(folder / "adult.data")
    with tempfile.TemporaryDirectory() as scratch:
        whole = write_arff(adult, Path(scratch, "adult.arff"))
        large = write_arff(jittered(adult, 10), Path(scratch, "large.arff"))
        print(f"{'':52}{'Weka':>10}{'ours':>10}{'ratio':>8}")
        compare_builds("Build on Adult", whole, warm_up=5, runs=11, target=3)
        compare_commands("Command on Adult, 10-fold cross-validation", ["-t", str(whole)], runs=5, target=2.5)
        compare_builds("Build on Adult x 10, jittered", large, warm_up=1, runs=1, target=8)
        compare_commands("Command on Adult x 10, -no-cv", ["-t", str(large), "-no-cv"], runs=1)
        peak = peak_megabytes(["-t", str(large), "-no-cv"])
        print(
            f"Peak memory of that command: {peak:.0f} MB  target 1000: {'met' if peak < 1000 else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
