"""`reference induce` against Aleph: held-out accuracy and processor time, on the same files and settings.

    python benchmarks/induce.py --aleph PATH --popper PATH

The paths are checkouts of github.com/friguzzi/aleph and github.com/logic-and-learning-lab/Popper. Each learner is timed
as a whole process, on the same SWI-Prolog. A third process scores both theories.
"""

import random
import re
import resource
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, mean
from typing import NamedTuple

from reference.ilp.swipl import swipl

HERE = Path(__file__).with_name("induce_tasks")
REFERENCE = Path(sys.executable).with_name("reference")
ALEPH_EXAMPLES = ["trains/train", "recursion/mem", "gcws/cal", "good/train", "numbers/guess"]
POPPER_EXAMPLES = {
    "trains": ["trains1", "trains2", "trains3", "trains4"],
    "zendo": ["zendo1", "zendo2", "zendo3", "noisy-zendo2-10"],
    "alzheimer": [f"noisy-alzheimer_{name}" for name in ("acetyl", "amine", "mem", "toxic")],
}


class Task(NamedTuple):
    name: str
    background: str
    positives: list[str]
    negatives: list[str]


def aleph_tasks(checkout: Path) -> Iterator[Task]:
    for name in ALEPH_EXAMPLES:
        background, *examples = (
            (checkout / "prolog/examples" / f"{name}.{end}").read_text() for end in "bfn"
        )
        yield Task(name, background, *(re.findall(r"(?m)^\w.*\)\.", text) for text in examples))


def popper_tasks(checkout: Path) -> Iterator[Task]:
    """Our modes, for the predicates that the task's bias allows and its background knowledge defines."""
    for family, names in POPPER_EXAMPLES.items():
        for name in names:
            bias, facts, examples = (
                (checkout / "examples" / name / f"{file}.pl").read_text() for file in ("bias", "bk", "exs")
            )
            target, arity = re.findall(r"(?m)^head_pred\((\w+),(\d)\)", bias)[0]
            allowed = [
                p for p in re.findall(r"(?m)^body_pred\((\w+),(\d)\)", bias) if f"\n{p[0]}(" in f"\n{facts}"
            ]
            lines = [
                line.replace("TARGET", target)
                for line in (HERE / f"{family}.b").read_text().splitlines()
                if not (mode := re.match(r":- modeb\(., (\w+)", line)) or mode[1] in dict(allowed)
            ]
            lines += [f":- determination({target}/{arity}, {body}/{count})." for body, count in allowed]
            if name.startswith("noisy"):
                lines.append((HERE / "noisy.b").read_text())
            signed = (re.findall(rf"(?m)^{sign}\((.*)\)\.", examples) for sign in ("pos", "neg"))
            yield Task(name, "\n".join([*lines, facts]), *([f"{e}." for e in each] for each in signed))


def write_fold(task: Task, fold: int, folds: int, seed: int, folder: Path) -> None:
    """Stratified. The training examples keep their order, which decides the seeds."""
    (folder / "train.b").write_text(task.background)
    for end, examples in (("f", task.positives), ("n", task.negatives)):
        held_out = set(random.Random(seed).sample(range(len(examples)), len(examples))[fold::folds])
        for stem, is_test in (("train", False), ("test", True)):
            chosen = (example for place, example in enumerate(examples) if (place in held_out) == is_test)
            (folder / f"{stem}.{end}").write_text("".join(f"{example}\n" for example in chosen))


def run(folder: Path, *command: object) -> tuple[str, float]:
    """What a command prints, and the processor time of it and its children."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ours(folder: Path) -> float:
    theory, seconds = run(folder, REFERENCE, "induce", "train")
    (folder / "theory.pl").write_text(theory)
    return seconds


def aleph(folder: Path, checkout: Path) -> float:
    """Silenced, because by default it prints every clause that it tries."""
    (folder / "theory.pl").write_text("")
    goal = "read_all(train), set(verbosity, 0), induce, write_rules('theory.pl')"
    program = checkout.resolve() / "prolog/aleph_orig.pl"
    return run(folder, swipl(), "-q", "--on-error=print", "-g", goal, "-t", "halt", program)[1]


def accuracy(folder: Path) -> float:
    return float(run(folder, swipl(), HERE / "score.pl")[0])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--aleph", type=Path, required=True)
    parser.add_argument("--popper", type=Path, required=True)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="a part of the names of the tasks to run")
    options = parser.parse_args()
    ratios, gaps = [], []
    print(
        "| Task | Examples | Our accuracy | Aleph's | Our seconds | Aleph's | Ratio |\n|---|---|---|---|---|---|---|"
    )
    for task in (*aleph_tasks(options.aleph), *popper_tasks(options.popper)):
        if options.only not in task.name:
            continue
        rows, folds = [], min(options.folds, len(task.positives))
        for fold in range(folds):
            with tempfile.TemporaryDirectory() as name:
                write_fold(task, fold, folds, options.seed, folder := Path(name))
                rows.append((ours(folder), accuracy(folder), aleph(folder, options.aleph), accuracy(folder)))
        our_time, our_score, its_time, its_score = map(mean, zip(*rows, strict=True))
        gaps.append(our_score - its_score)
        if its_time > 1:
            ratios.append(its_time / our_time)
        print(
            f"| {task.name} | {len(task.positives + task.negatives):,} | {our_score:.1f} | {its_score:.1f} "
            f"| {our_time:.2f} | {its_time:.2f} | {its_time / our_time:.1f} |",
            flush=True,
        )
    print(f"Accuracy, ours less Aleph's: {mean(gaps):+.1f} points on average, and {min(gaps):+.1f} at worst.")
    if ratios:
        print(
            f"On the {len(ratios)} tasks that take Aleph over a second: {geometric_mean(ratios):.1f} times as fast."
        )


if __name__ == "__main__":
    main()
