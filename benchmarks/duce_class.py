"""Marks 1,000 different Duce submissions, beside the two usual ways of doing it.

python benchmarks/duce_class.py [--students N] [--seed N] [--rounds N]
"""

import argparse
import re
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from timing import GRADER, ROOT, on_all_cores, read_rows, require_marks, run, seconds

from grader.authoring.lockfile import read_lock
from grader.execution.pool import usable_cores
from grader.languages.prolog.install import find_swipl
from grader.prolog import write
from specs.comp3411.duce.clauses import PROBES
from specs.comp3411.duce.validity import readings

PEERS = ROOT / "benchmarks" / "duce_peers"
HARNESS_SAMPLE = 30
"""The harness takes seconds a submission, so it is timed on this many."""

# The peers have no limits, so samples that hang them are left out, with those that are accidents of saving.
LEFT_OUT = re.compile("module|utf16|gbk|misnamed|forever|loop|floods|halts|sleeps|hog|stop|bracket|starter")


class Section(NamedTuple):
    """One sample's answer to one question, with the helpers that it needs and the marks that it should get."""

    helpers: str
    text: str
    marks: str


def sections() -> dict[str, list[Section]]:
    """The distinct answers to each question in the sample class."""
    found: dict[str, dict[Section, None]] = {question: {} for question in PROBES}
    expected = read_rows(ROOT / "submissions" / "comp3411.expected.csv")
    samples = [row for row in expected if not LEFT_OUT.search(row["student"])]
    for row in samples:
        path = ROOT / "submissions" / "comp3411" / row["student"] / "part2.pl"
        if row["Q2.1"] and path.read_bytes().isascii():
            top, *parts = re.split(r"^% (Q2\.\d)\n", path.read_text(), flags=re.MULTILINE)
            helpers = re.sub(r"^(% An invented|:- op).*\n", "", top, flags=re.MULTILINE).strip()
            for question, text in zip(parts[::2], parts[1::2], strict=True):
                found[question][Section(helpers, text.strip(), row[question])] = None
    return {question: list(answers) for question, answers in found.items()}


def make_class(folder: Path, students: int, seed: int) -> dict[str, list[str]]:
    """Mix the samples' answers into different files, every third with a mistake. Returns the marks due."""
    random, pool, due = Random(seed), sections(), {}
    for number in range(students):
        wrong = random.choice(list(pool)) if number % 3 == 0 else None
        chosen = [random.choice([s for s in pool[q] if (s.marks != "2") == (q == wrong)]) for q in pool]
        text = "\n\n".join([*dict.fromkeys(s.helpers for s in chosen), *(s.text for s in chosen)])
        text = text.replace("gensym(z,", f"gensym({random.choice(['z'] * 7 + ['new', 'z_', 'n'])},")
        text = re.sub(r"\b[A-Z]\w*", rf"\g<0>_{number}", text)
        path = folder / f"z{number:07}" / "part2.pl"
        path.parent.mkdir(parents=True)
        path.write_text(f":- op(300, xfx, <-).\n\n{text}\n")
        due[path.parent.name] = [section.marks for section in chosen]
    return due


def fixed_cases(path: Path) -> None:
    """Ten of the locked cases for each operator, with their answers, for plunit."""
    locked, facts = read_lock(ROOT / "specs" / "comp3411").cases, []
    for question, probe in PROBES.items():
        for case in map(probe.decode, locked[f"{question} applies"][::12][:10]):
            wanted = write(readings(question, case)[0].answer).replace("z1", "New")
            facts.append(f"case({write(probe.goal(case))}, [{','.join(probe.outputs)}], {wanted}).\n")
    path.write_text("".join(facts))


def plunit(cases: Path, file: Path) -> int:
    tests = f"load_files({write([str(file), str(PEERS / 'fixed_tests.pl'), str(cases)])}, [])"
    return run(find_swipl().executable, "-g", tests, "-g", "(run_tests -> halt(0) ; halt(1))")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    arguments, swipl = parser.parse_args(), find_swipl()

    with tempfile.TemporaryDirectory() as scratch:
        source, cases = Path(scratch, "class"), Path(scratch, "cases.pl")
        due = make_class(source, arguments.students, arguments.seed)
        files = sorted(source.glob("*/part2.pl"))
        fixed_cases(cases)

        def harness(file: Path) -> int:
            command = sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", PEERS / "harness.py"
            return run(*command, SUBMISSION=str(file), **swipl.environment)

        def grade(out: Path) -> None:
            run(GRADER, "grade", "comp3411", source, "--out", out)

        times: dict[str, list[float]] = {name: [] for name in ("grade", "plunit", "harness", "check", "one")}
        for number in range(arguments.rounds):
            out, sample = Path(scratch, f"marks{number}"), files[:HARNESS_SAMPLE]
            times["grade"].append(seconds(grade, out) / len(files))
            times["plunit"].append(seconds(on_all_cores, partial(plunit, cases), files) / len(files))
            times["harness"].append(seconds(on_all_cores, harness, sample) / len(sample))
            times["check"].append(seconds(run, GRADER, "check", "comp3411", files[1]))
            times["one"].append(seconds(harness, files[1]))
            require_marks(out, list(PROBES), due)

    ms = {name: 1000 * median(values) for name, values in times.items()}
    print(
        f"{len(files):,} submissions, {usable_cores()} cores, SWI-Prolog {swipl.version}; every mark as due."
    )
    print(f"Wall time a submission, median of {arguments.rounds} rounds:")
    print(f"  grader grade, with reports        {ms['grade']:8.1f} ms")
    print(
        f"  swipl and plunit, 50 tests        {ms['plunit']:8.1f} ms   {ms['plunit'] / ms['grade']:6.1f} times"
    )
    print(
        f"  pytest, pyswip, Hypothesis, 500   {ms['harness']:8.1f} ms   {ms['harness'] / ms['grade']:6.1f} times"
    )
    print("One right file:")
    print(f"  grader check                      {ms['check']:8.1f} ms")
    print(f"  pytest, pyswip, Hypothesis, 500   {ms['one']:8.1f} ms   {ms['one'] / ms['check']:6.1f} times")


if __name__ == "__main__":
    main()
