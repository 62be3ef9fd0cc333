"""Counts how often comp3411 calls a real run of Weka's Explorer inconsistent. It never should.

    python benchmarks/weka_explorer.py FOLDER

The data is invented. The runs are kept in FOLDER, and are made only if they are not there. Each is audited whole,
and in every stretch from one of its headings to another. Without a display, start it with `xvfb-run`.
"""

import random
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from j48_weka import java

from specs.comp3411.report.consistency import contradictions
from specs.comp3411.report.pasted import find_runs

J48 = "weka.classifiers.trees.J48"
MODES = ["training", "folds 10", "folds 3", "split 66", "split 80.5", "test"]
SETTINGS = [
    "",
    "fold-models",
    "fold-models no-model",
    "predictions entropy costs seed in-order",
    "source no-matrix",
    "again",
]
SCHEMES = [
    *(f"{J48} {flags}" for flags in ("-U", "-R", "-B -C 0.025 -M 10", "-U -O -A -M 1", "-S -J", "-M 500")),
    *(f"weka.classifiers.trees.{name}" for name in ("REPTree", "RandomTree", "LMT", "HoeffdingTree -G 20")),
    "weka.classifiers.trees.RandomForest -I 3 -print",
    "weka.classifiers.rules.PART",
    "weka.classifiers.bayes.NaiveBayes",
    f"weka.classifiers.meta.AdaBoostM1 -I 3 -W {J48}",
    f"weka.classifiers.meta.Bagging -P 60 -I 3 -O -print -W {J48}",
    f"weka.classifiers.meta.AttributeSelectedClassifier -W {J48}",
    f'weka.classifiers.meta.CVParameterSelection -P "M 2 4 2" -X 3 -W {J48}',
    f'weka.classifiers.meta.FilteredClassifier -F "weka.filters.supervised.instance.Resample -Z 50" -W {J48}',
    f"weka.classifiers.meta.FilteredClassifier -F weka.filters.unsupervised.attribute.Discretize -W {J48}",
    f"weka.classifiers.misc.InputMappedClassifier -W {J48}",
]
TABLES = {  # Classes, and the shares of unknown values, of unknown classes and of weighted rows.
    "plain": (2, 0, 0, 0),
    "gaps": (3, 0.1, 0.04, 0),
    "weights": (2, 0.05, 0.02, 0.5),
    "classes": (30, 0, 0, 0),
}


def arff(rows: int, classes: int, unknown: float, unlabelled: float, weighted: float) -> str:
    chance = random.Random(rows)
    colours = ["red", "'dark green'", "'a:b (c)'", "<=50K", "x=y"]
    lines = ["@relation invented", "@attribute age numeric", "@attribute 'hours a week' numeric"]
    lines += [f"@attribute colour {{{','.join(colours)}}}", "@attribute sex {f,m}"]
    lines += [f"@attribute class {{{','.join(f'c{n}' for n in range(classes))}}}", "@data"]
    for _ in range(rows):
        age, hours, colour, sex = (chance.randrange(size) for size in (90, 60, len(colours), 2))
        label = (age // 30 + hours // 40 * 7 + colour * sex * 3 + (chance.random() < 0.1)) % classes
        cells = [
            "?" if chance.random() < unknown else str(cell)
            for cell in (age, hours, colours[colour], "fm"[sex])
        ]
        cells.append("?" if chance.random() < unlabelled else f"c{label}")
        lines.append(
            ",".join(cells) + (f",{{{chance.uniform(0.1, 3):.2f}}}" if chance.random() < weighted else "")
        )
    return "\n".join(lines) + "\n"


def make_runs(folder: Path) -> None:
    for name, shape in TABLES.items():
        (folder / f"{name}.arff").write_text(arff(203, *shape))
        (folder / f"{name}-test.arff").write_text(arff(77, *shape))
    jobs = [
        *product(TABLES, [J48], (f"{mode} {more}" for mode, more in product(MODES, SETTINGS))),
        *product(["plain", "gaps"], SCHEMES, ["training", "folds 3 fold-models", "split 66", "test"]),
    ]
    lines = (
        f"{folder / f'{number:03}.txt'}\t{folder / table}.arff\t{scheme}\t{settings}\n"
        for number, (table, scheme, settings) in enumerate(jobs)
    )
    subprocess.run(
        [*java(), str(Path(__file__).with_suffix(".java"))], input="".join(lines), text=True, check=True
    )


def pastes(output: str) -> Iterator[str]:
    """Stretches of a run from one heading to another, and its opening lines followed by each later stretch."""
    cuts = [*(heading.start() for heading in re.finditer(r"^===", output, re.MULTILINE)), len(output)]
    for start, end in combinations(cuts, 2):
        yield output[start:end]
    for start in cuts[2:-1]:
        yield output[: cuts[1]] + output[start:]


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.glob("*.txt")):
        make_runs(folder.resolve())
    runs, tried, accused = sorted(folder.glob("*.txt")), 0, 0
    for path in runs:
        faults = [
            next((fault for run in find_runs(text)[0] for fault in contradictions(run)), "")
            for text in pastes(path.read_text())
        ]
        tried += len(faults)
        if any(faults):
            accused += 1
            print(f"{path.name}: {next(filter(None, faults))}")
    print(f"{accused} of {len(runs)} runs are called inconsistent in any of their {tried:,} pastes.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
