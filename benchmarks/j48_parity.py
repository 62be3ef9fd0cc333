"""Compare `reference j48` with Weka on random tables and random flags.

python benchmarks/j48_parity.py 1000      try this many runs, and list those that differ
python benchmarks/j48_parity.py --record  rewrite the tests' tables, and Weka's output for them
"""

import argparse
import contextlib
import io
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from j48_weka import DRIVER, java, untimed

from reference.cli import main as reference

GENERATED = Path(__file__).parents[1] / "tests/reference/j48/generated"

RECORDED_TABLES = {
    "whole": {"rows": 150, "classes": 2},
    "gaps": {"rows": 250, "classes": 3, "unknown": 0.15},
    "weighted": {"rows": 150, "classes": 3, "unknown": 0.1, "weighted": True, "classless": 0.05},
    "many-valued": {"rows": 40, "classes": 2, "kinds": (13, 14)},
}
RECORDED_RUNS = {
    "whole": ["", "-U -O -M 1", "-C 0.6", "-M 30", "-c 2 -x 3", "-split-percentage 70 -preserve-order -v"],
    "gaps": [
        "",
        "-U",
        "-B",
        "-S -C 0.4",
        "-J -A",
        "-R",
        "-R -N 4 -Q 7 -B",
        "-x 4 -s 9 -o",
        "-T weighted.arff",
        "-T weighted.arff -p 1,2-3,last -distribution",
    ],
    "weighted": ["", "-U -A", "-R", "-doNotMakeSplitPointActualValue -no-cv", "-split-percentage 66 -s 5"],
    "many-valued": [
        "-M 1 -U",
        "-B",
        "-x 3 -p 2,1",
        "-split-percentage 60 -p 0 -distribution",
        "-M 1 -U -no-cv -p first-last",
    ],
}


def table(
    seed: int | str,
    rows: int,
    classes: int,
    kinds: tuple[int, ...] = (0, 3, 0, 5, 0, 2),
    unknown: float = 0,
    classless: float = 0,
    weighted: bool = False,
) -> str:
    """An ARFF file whose class depends noisily on its attributes. A kind is how many labels, 0 if numeric."""
    draw = random.Random(seed)
    lines = ["@relation generated"]
    for a, labels in enumerate(kinds):
        declared = "{" + ",".join(f"v{v}" for v in range(labels)) + "}"
        lines.append(f"@attribute a{a} {declared if labels else 'numeric'}")
    lines += ["@attribute class {" + ",".join(f"c{c}" for c in range(classes)) + "}", "@data"]
    effects = [draw.uniform(-2, 2) for _ in kinds]
    decimals = [draw.choice([0, 1, 1, 3, 7]) for _ in kinds]
    for _ in range(rows):
        shares = [draw.random() ** 1.5 for _ in kinds]
        score = sum(effect * share for effect, share in zip(effects, shares, strict=True)) + draw.gauss(
            0, 0.3
        )
        cells = [
            f"v{int(share * labels)}" if labels else f"{share * 12 - 3:.{places}f}"
            for share, labels, places in zip(shares, kinds, decimals, strict=True)
        ]
        cells = ["?" if draw.random() < unknown else cell for cell in cells]
        cells.append("?" if draw.random() < classless else f"c{int(score // 0.9) % classes}")
        if weighted and draw.random() < 0.5:
            cells.append(f"{{{draw.choice([0.1, 0.35, 1.7, 3, 12])}}}")
        lines.append(",".join(cells))
    return "\n".join(lines) + "\n"


def random_run(seed: int) -> str:
    """Write a table, and give the arguments for it."""
    draw = random.Random(seed)
    kinds = tuple(draw.choice([0, 0, 0, 1, 2, 3, 6, 20]) for _ in range(draw.randint(1, 7)))
    text = table(
        seed,
        draw.choice([6, 12, 30, 100, 400, 1500]),
        draw.choice([2, 2, 3, 5, 30]),
        kinds,
        unknown=draw.choice([0, 0.05, 0.3, 0.7]),
        classless=draw.choice([0, 0, 0.1]),
        weighted=draw.random() < 0.3,
    )
    Path(f"{seed}.arff").write_text(text)
    choices = [
        ["", "", "-U", "-S", "-C 0.05", "-C 0.5", "-C 0.7", "-R", f"-R -N {draw.randint(2, 5)} -Q {seed}"],
        ["", "", "-M 0" if len(kinds) < 3 else "", "-M 1", "-M 5", "-M 40"],
        *(["", "", flag] for flag in ("-B", "-O", "-J", "-A", "-doNotMakeSplitPointActualValue")),
        ["-x 2", f"-x 5 -s {seed}", f"-split-percentage 60 -s -{seed}", "-no-cv"],
        ["", "", "", "", "", "-p 0", "-p first-last -distribution"],
    ]
    return " ".join(filter(None, [f"-t {seed}.arff", *map(draw.choice, choices)]))


def weka_outputs(runs: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        (listing := Path(folder, "runs")).write_text("\n".join(runs))
        done = subprocess.run(
            [*java(), DRIVER, "evaluate", listing], capture_output=True, text=True, check=True
        )
    return untimed(done.stdout).split("\f")[:-1]


def our_output(run: str) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        status = reference(["j48", *run.split()])
    return "REFUSED" if status == 2 else untimed(out.getvalue())


def record() -> None:
    GENERATED.mkdir(exist_ok=True)
    with contextlib.chdir(GENERATED):
        for name, settings in RECORDED_TABLES.items():
            Path(f"{name}.arff").write_text(table(name, **settings))
        for name, flag_sets in RECORDED_RUNS.items():
            runs = [f"-t {name}.arff {flags}".strip() for flags in flag_sets]
            for number, (run, output) in enumerate(zip(runs, weka_outputs(runs), strict=True), 1):
                Path(f"{name}-{number}.txt").write_text(f"{run}\n{output}")


def compare(count: int) -> None:
    folder = tempfile.mkdtemp(prefix="j48-parity-")
    with contextlib.chdir(folder):
        runs = [random_run(seed) for seed in range(1, count + 1)]
        expected, differing = weka_outputs(runs), 0
        for run, theirs in zip(runs, expected, strict=True):
            table_file = Path(run.split()[1])
            if (ours := our_output(run)) == theirs:
                table_file.unlink()
                continue
            differing += 1
            print(run)
            table_file.with_suffix(".weka").write_text(theirs)
            table_file.with_suffix(".ours").write_text(ours)
    print(f"{count - differing} of {count} runs agree; Weka refused {expected.count('REFUSED')}.")
    if differing:
        sys.exit(f"The tables and outputs that differ are in {folder}")
    Path(folder).rmdir()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", type=int, nargs="?", default=1000)
    parser.add_argument("--record", action="store_true")
    options = parser.parse_args()
    record() if options.record else compare(options.runs)
